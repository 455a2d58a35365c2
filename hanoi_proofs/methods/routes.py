"""Distances at any n from the solver `shortest`, which shares no code with the methods for every n."""

from collections.abc import Sequence

from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import Move, State
from hanoi_proofs.solvers import routes

_LONGEST_PATH = 10_000


class Routes:
    def distance(self, start: State, goal: State) -> int:
        return routes.length(routes.shortest(start, goal))

    def path(self, start: State, goal: State) -> Sequence[Move]:
        if self.distance(start, goal) > _LONGEST_PATH:
            raise OutOfReach("the path is too long to show")
        return list(routes.follow(routes.shortest(start, goal)))
