"""The distance between two states on three pegs, in time polynomial in n, for the evaluator of witnesses.

A largest disk can go from one peg to another only while all smaller disks are a tower on the third. So if the
distances of the smaller disks are known, among the towers, from the start and to the goal, then Dijkstra's algorithm
gives the same distances with one more size.
"""

from collections.abc import Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import product

from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.induction.hints import Counts
from hanoi_proofs.methods.induction.smallest_first import after_move, all_on
from hanoi_proofs.puzzle import Move, Puzzle, State

# An end is one of five states. The ends 0, 1 and 2 are the towers on those pegs.
_START = 3
_GOAL = 4
_SOURCES = (0, 1, 2, _START)
_TARGETS = (0, 1, 2, _GOAL)
_Distances = dict[tuple[int, int], int]  # From each source to each target, for the sizes up to some height.


class ExactDistances:
    """Gives the evaluator its distances on a puzzle with three pegs and no labels."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._moves_from = cache(self._list_moves)

    def distance(self, start: State, goal: State) -> int:
        """The least number of moves from the start to the goal."""
        puzzle = self._puzzle
        towers = [all_on(peg, puzzle) for peg in range(3)]
        distances = dict.fromkeys(product(_SOURCES, _TARGETS), 0)
        for in_start, in_goal in zip(puzzle.take_apart(start), puzzle.take_apart(goal), strict=True):
            placements = [*towers, tuple(map(len, in_start)), tuple(map(len, in_goal))]
            distances = self._with_one_more_size(distances, placements)
        return distances[_START, _GOAL]

    def path(self, start: State, goal: State) -> Sequence[Move]:
        """Only an explanation asks for a path, and the kernel gives none."""
        raise OutOfReach("the path is too long to show")

    def _with_one_more_size(self, smaller: _Distances, placements: list[Counts]) -> _Distances:
        """Adds a size that has these placements in the five ends."""
        distances = {}
        for source in _SOURCES:
            costs = self._search(smaller, placements[source], source)
            for target in _TARGETS:
                arrivals = costs[placements[target]]
                distances[source, target] = min(cost + smaller[end, target] for end, cost in arrivals.items())
        return distances

    def _search(self, smaller: _Distances, first: Counts, source: int) -> dict[Counts, dict[int, int]]:
        """Finds the fewest moves to each placement of the new size, by the end at which the smaller disks then are."""
        costs: dict[Counts, dict[int, int]] = {}
        queue = [(0, first, source)]
        while queue:
            cost, placement, end = heappop(queue)
            arrivals = costs.setdefault(placement, {})
            if end not in arrivals:
                arrivals[end] = cost
                for moved, third_peg in self._moves_from(placement):
                    heappush(queue, (cost + smaller[end, third_peg] + 1, moved, third_peg))
        return costs

    def _list_moves(self, placement: Counts) -> list[tuple[Counts, int]]:
        """Lists the placements after one move of the new size, each with the peg that the move does not use."""
        arcs = [(p, q) for p, q in self._puzzle.arcs if placement[p] > 0]
        return [(after_move(placement, p, q), 3 - p - q) for p, q in arcs]
