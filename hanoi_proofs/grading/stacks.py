"""Judges the moves that a program made between the lists of `{stacks}`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.reader import Habits, Hints, Reading, Written
from hanoi_proofs.grading.replaying import judge
from hanoi_proofs.grading.task import Task
from hanoi_proofs.grading.texts import setting_of
from hanoi_proofs.puzzle import Peg


@dataclass(frozen=True)
class Watched:
    """What became of the lists. The moves themselves are in the file `moved`."""

    moves: int = 0
    kept_moves: int = 0  # How many are left when each move that is taken back is cancelled.
    ends_at_start: bool = True
    fault: str = ""  # How the change after the last move breaks the rule.

    @property
    def saw_a_move(self) -> bool:
        return bool(self.moves or self.fault)

    def is_a_search(self, given_moves: int) -> bool:
        """Whether the program only tried moves on the lists. It then took back all, or all but those that it gives."""
        took_moves_back = self.kept_moves < self.moves and not self.fault
        return self.ends_at_start or (took_moves_back and self.kept_moves == given_moves)


def watched_in(folder: Path) -> Watched:
    path = folder / "watched.json"
    return Watched(**json.loads(path.read_text())) if path.exists() else Watched()


def judge_stacks(name: str, folder: Path, task: Task, hints: Hints) -> Judgement:
    watched = watched_in(folder)
    setting = setting_of(task, hints)

    def moves() -> Iterator[Written]:
        with (folder / "moved").open() as file:
            for line in file:
                disk, source, target = map(int, line.split())
                text = f"disk {disk} from {Peg(source)} to {Peg(target)}"
                yield Written(setting.size_of(disk, 1), None, source, target, 0, text)

    result = judge(name, Reading(moves, watched.moves, "the moves between the lists of {stacks}", Habits()), task)
    if result.verdict is Outcome.ILLEGAL or not watched.fault:
        return replace(result, line=None)
    number = watched.moves + 1
    result = replace(result, verdict=Outcome.ILLEGAL, moves=number, at=number, reason=watched.fault, state=result.end)
    return replace(result, line=None, text="", wasted=None, end=None, remaining=None)
