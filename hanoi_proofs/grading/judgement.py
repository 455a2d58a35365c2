"""What was found about a move list, or about one run of a program."""

from dataclasses import dataclass
from enum import StrEnum

from hanoi_proofs.claims.source import Problem
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.puzzle import State

MOVES_THAT_TELL = 7  # This many moves show how their writer names the pegs and counts the disks.


class Outcome(StrEnum):
    OPTIMAL = "optimal"  # The moves are legal, reach the goal, and no fewer would.
    LONGER = "longer"
    ILLEGAL = "illegal"
    UNFINISHED = "unfinished"
    WASTEFUL = (
        "wasteful"  # A proof has found a legal move that leaves the shortest path, and has not followed the rest.
    )
    UNKNOWN = "unknown"  # The moves reach the goal, but the optimum is out of reach; or no proof covers the range.
    CRASHED = "crashed"
    TIMEOUT = "timeout"  # The program met the limit on its time or on its output.
    AMBIGUOUS = "ambiguous"
    ERROR = "error"


@dataclass(frozen=True)
class Judgement:
    """Moves count from 1. `line`, `text` and `state` belong to the illegal move, or else to the first wasted one."""

    name: str
    verdict: Outcome
    start: State
    goal: State | None  # None is any tower but the start.
    moves: int | None = None
    optimum: int | None = None
    optimum_from: str = ""
    at: int | None = None
    wasted: int | None = None
    line: int | None = None
    text: str = ""
    state: State | None = None  # Just before that move.
    end: State | None = None
    remaining: int | None = None
    reason: str = ""  # It ends with an option that would make the verdict optimal, if there is one.
    reading: str = ""
    notes: tuple[str, ...] = ()
    stated: int | None = None
    problem: Problem | None = None
    cases: int = 1  # For a program: how many tasks with this n it has been run on.
    failures: int | None = None  # How many of those it failed, if it was run on after the first.
    record: int | None = None  # Its place in a file of many answers, from 1.
    has_task: bool = True  # Or else a record gives no number of disks, and `start` and `goal` say nothing.
    is_own_fault: bool = False  # The problem is a fault in this package.
    is_about_a_range: bool = False  # It closes the rows of a program, and its own task says only which pegs are meant.
    disks: DiskRange | None = None  # For such a row: the n for which the program was shown to be optimal.
    methods: tuple[str, ...] = ()  # The methods of the proof, if the verdict rests on one and not on a run.

    @property
    def solved(self) -> bool:
        return self.verdict in (Outcome.OPTIMAL, Outcome.LONGER, Outcome.UNKNOWN)

    @property
    def passed(self) -> bool:
        return self.verdict is Outcome.OPTIMAL

    @property
    def begins_well(self) -> bool:
        """Whether so many of the first moves are legal that the text was surely read in the right way."""
        legal = self.at - 1 if self.at else self.moves or 0
        return legal >= MOVES_THAT_TELL

    @property
    def exit_code(self) -> int:
        if self.is_own_fault:
            return 4
        return 2 if self.problem else int(not self.passed)

    def __bool__(self) -> bool:
        raise TypeError("a Judgement is neither true nor false: test .passed, or compare .verdict")
