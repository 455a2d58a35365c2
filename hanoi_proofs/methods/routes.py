"""Distances at any n from the solver `shortest`. On the classic puzzle, it shares no code with any method."""

from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import CLASSIC, Move, Puzzle, State
from hanoi_proofs.solvers import shortest

_LONGEST_PATH = 10_000


@dataclass(frozen=True)
class Routes:
    puzzle: Puzzle = CLASSIC

    def distance(self, start: State, goal: State) -> int:
        return shortest(self.puzzle, start, goal).count()

    def path(self, start: State, goal: State) -> Sequence[Move]:
        if self.distance(start, goal) > _LONGEST_PATH:
            raise OutOfReach("the path is too long to show")
        return list(shortest(self.puzzle, start, goal).moves())
