"""Distances and paths at any n from the solver `shortest`, for explanations and cross-checks. No kernel uses it."""

from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import CLASSIC, Move, Puzzle, State
from hanoi_proofs.solvers import shortest

_LONGEST_PATH = 10_000


@dataclass(frozen=True)
class Routes:
    """Gives the evaluator its distances on a puzzle with three pegs and no labels."""

    puzzle: Puzzle = CLASSIC

    def distance(self, start: State, goal: State) -> int:
        return shortest(self.puzzle, start, goal).count()

    def path(self, start: State, goal: State) -> Sequence[Move]:
        if self.distance(start, goal) > _LONGEST_PATH:
            raise OutOfReach("the path is too long to show")
        return list(shortest(self.puzzle, start, goal).moves())
