"""A start and a goal, and the fewest moves between states."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from hanoi_proofs import limits, machine
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.grading.ends import read_end, size_of_ends
from hanoi_proofs.grading.reader import Hints
from hanoi_proofs.methods.search import Search
from hanoi_proofs.puzzle import Peg, Puzzle, State
from hanoi_proofs.solvers import has_shortest, shortest

End = State | str | int | None  # As it is typed: a state, a peg's letter, name or number, "any" or "all".


class Optimum:
    """Raises `OutOfReach` where it cannot answer."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.origin = "an exhaustive search"
        if has_shortest(puzzle):
            self.origin = "the solver 'shortest'"

    @cached_property
    def _search(self) -> Search:
        return Search(self.puzzle, machine.free_memory())

    def between(self, start: State, goal: State) -> int:
        if has_shortest(self.puzzle):
            return shortest(self.puzzle, start, goal).count()
        return 0 if start == goal else self._search.distance(start, goal)


@dataclass(frozen=True)
class Task:
    optimum: Optimum
    start: State
    goal: State | None  # None is any tower but the start.
    first_peg: int | None = None  # The number of the first peg, if the task names pegs by their numbers.

    @property
    def puzzle(self) -> Puzzle:
        return self.optimum.puzzle

    @cached_property
    def towers(self) -> dict[State, Peg]:
        return {self.puzzle.tower(peg, self.start.size): peg for peg in self.puzzle.all_pegs}

    @cached_property
    def goals(self) -> list[State]:
        return [self.goal] if self.goal else [tower for tower in self.towers if tower != self.start] or [self.start]

    @cached_property
    def fewest(self) -> int:
        return self.remaining(self.start)

    def remaining(self, state: State) -> int:
        return 0 if state in self.goals else min(self.optimum.between(state, goal) for goal in self.goals)

    @property
    def roles(self) -> tuple[Peg, Peg, Peg] | None:
        """The source, the spare and the target, where a tower goes to another of three pegs."""
        # If any peg will do and all are alike, it does not matter which is called the target.
        goal = self.goal or (self.goals[-1] if self.puzzle.moves_freely else None)
        if self.puzzle.pegs != 3 or goal == self.start or goal is None or not {self.start, goal} <= self.towers.keys():
            return None
        source, target = self.towers[self.start], self.towers[goal]
        return source, Peg(3 - source - target), target


def is_all(end: End) -> bool:
    return str(end).strip().lower() == "all"


def task_of(disks: int | None, start: End, goal: End, optimum: Optimum, hints: Hints) -> Task:
    """Raises `ValueError` if these are no start and no goal."""
    puzzle = optimum.puzzle
    ends = ["a" if start is None else str(start), str(puzzle.all_pegs[-1] if goal is None else goal)]
    numbers = [int(end) for end in ends if re.fullmatch(r"\s*[0-9]{1,2}\s*", end)]
    first_peg = _first_peg(numbers, puzzle.pegs, hints.first_peg) if numbers else None
    # A peg's own letter always means that peg.
    spellings = [hints.names, [str(peg + (first_peg or 0)) for peg in puzzle.all_pegs], list(map(str, puzzle.all_pegs))]
    letters = {name: str(peg) for names in spellings for name, peg in zip(names, puzzle.all_pegs, strict=False)}
    first, last = (letters.get(end.strip().lower(), end) for end in ends)
    is_any = last.strip().lower() == "any"
    sizes = size_of_ends(disks, first, "" if is_any else last, puzzle, limits.DISKS)
    state = read_end("start", first, puzzle, sizes)
    return Task(optimum, state, None if is_any else read_end("goal", last, puzzle, sizes), first_peg)


def _first_peg(numbers: list[int], pegs: int, told: int | None) -> int:
    fits = [first for first in (0, 1) if told in (None, first) and all(0 <= x - first < pegs for x in numbers)]
    if len(fits) > 1:
        raise ValueError(f"peg {numbers[0]} may count from 0 or from 1; give --first-peg 0 or 1, or the peg's letter")
    if not fits:
        ranges = (f"{first} to {first + pegs - 1}" for first in (0, 1) if told in (None, first))
        raise ValueError(f"the pegs of --from and --to are numbered {', or '.join(ranges)}")
    return fits[0]


def tasks_of(n: int | None, start: End, goal: End, optimum: Optimum, hints: Hints) -> list[Task]:
    """With `all` for an end, each state stands there in turn. The tasks that take the fewest moves come first."""
    task = task_of(n, None if is_all(start) else start, None if is_all(goal) else goal, optimum, hints)
    if not (is_all(start) or is_all(goal)):
        return [task]
    if optimum.puzzle.count_states(n := task.start.size) ** (is_all(start) + is_all(goal)) > limits.STARTS:
        options = " with ".join(f"--{name} all" for name, end in (("from", start), ("to", goal)) if is_all(end))
        raise limits.OutOfReach(f"{options} takes at most {limits.STARTS:,} tasks, and n = {n} has more")
    states = list(optimum.puzzle.states(n))
    goals: list[State | None] = [*states] if is_all(goal) else [task.goal]
    tasks = (replace(task, start=x, goal=y) for x in (states if is_all(start) else [task.start]) for y in goals)
    return sorted(tasks, key=lambda task: task.fewest)


@dataclass(frozen=True)
class Tasks:
    """The tasks for a range of n. `every` has the ends, "from" or "to", that are `all`."""

    first: Task
    disks: DiskRange
    start: End
    goal: End
    hints: Hints

    @staticmethod
    def read(disks: DiskRange | None, start: End, goal: End, puzzle: Puzzle, hints: Hints) -> "Tasks":
        """With no range, the ends must say how many disks there are. Raises `ValueError` if they do not fit it."""
        ends = [None if is_all(end) else end for end in (start, goal)]
        first = task_of(disks.first if disks else None, ends[0], ends[1], Optimum(puzzle), hints)
        tasks = Tasks(first, disks or DiskRange(first.start.size, first.start.size), start, goal, hints)
        tasks.usual(tasks.sizes[-1] if tasks.disks.last else tasks.sizes[:2][-1])
        return tasks

    @property
    def optimum(self) -> Optimum:
        return self.first.optimum

    @property
    def sizes(self) -> range:
        return range(self.disks.first, (limits.DISKS if self.disks.last is None else self.disks.last) + 1)

    @property
    def every(self) -> tuple[str, ...]:
        return tuple(name for name, end in (("from", self.start), ("to", self.goal)) if is_all(end))

    @property
    def has_any_size(self) -> bool:
        """Whether the ends fit every n, as pegs do and written states do not."""
        try:
            self.usual(1)
            self.usual(2)
        except ValueError:
            return False
        return True

    def usual(self, n: int) -> Task:
        """The task for this n, with the usual peg for an end that is `all`."""
        start, goal = (None if is_all(end) else end for end in (self.start, self.goal))
        return task_of(n, start, goal, self.optimum, self.hints)

    def of(self, n: int) -> list[Task]:
        return tasks_of(n, self.start, self.goal, self.optimum, self.hints)
