"""Counts the shortest paths between one state and all the others, in one breadth-first search."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from hanoi_proofs.finite.surveys import End
from hanoi_proofs.puzzle import Puzzle, State, successors

_KEPT_ENDS = 8
_STATES_A_STEP = 16  # A search here takes about so many states in the time of one step along a single pair's paths.


class Table(NamedTuple):
    """Each state's distance from one end, and its number of shortest paths, by the state's place in `states`."""

    distances: list[int]
    counts: list[int]


class PathCounts:
    """Keeps the tables of a few ends. An end gets one once its single pairs have cost as much as the table will."""

    def __init__(self, puzzle: Puzzle, state_count: int, states: Callable[[], Sequence[State]]) -> None:
        self._puzzle = puzzle
        self._state_count = state_count
        self._states = states
        self._tables: dict[End, Table] = {}
        self._edges: dict[bool, list[list[int]]] = {}
        self._spent: Counter[End] = Counter()
        self._spent_in_all = 0

    def known(self, start: State, goal: State) -> tuple[int, int] | None:
        """Gives the distance and the number of shortest paths, if a table has them."""
        for end, other in zip(self._ends(start, goal), (goal, start), strict=True):
            table = self._tables.get(end)
            if table is not None:
                place = self._places[other]
                return table.distances[place], table.counts[place]
        return None

    def note(self, start: State, goal: State, steps: int) -> None:
        """Records how many steps it took to count for this pair alone, and makes a table if that now pays."""
        ends = self._ends(start, goal)
        self._spent.update(dict.fromkeys(ends, steps))
        self._spent_in_all += steps
        costliest = max(ends, key=lambda end: self._spent[end])
        if min(self._spent_in_all, self._spent[costliest] * _STATES_A_STEP) > self._state_count:
            del self._spent[costliest]
            self.table(costliest)

    def table(self, end: End) -> Table:
        """Gives the table of an end. If it has to be made, the oldest one may be dropped."""
        if end not in self._tables:
            if len(self._tables) == _KEPT_ENDS:
                oldest = next(iter(self._tables))
                del self._tables[oldest]
            self._tables[end] = _search(self._neighbours(end.forwards), self._places[end.root])
        return self._tables[end]

    def _ends(self, start: State, goal: State) -> tuple[End, End]:
        """Gives the two ends whose tables have this pair. If all moves go both ways, one direction serves for both."""
        return End(start, forwards=True), End(goal, forwards=self._puzzle.is_two_way)

    @cached_property
    def _places(self) -> dict[State, int]:
        return {state: place for place, state in enumerate(self._states())}

    def _neighbours(self, forwards: bool) -> list[list[int]]:
        if forwards not in self._edges:
            puzzle = self._puzzle if forwards else self._puzzle.reversed()
            places = self._places
            edges = []
            for state in places:
                edges.append([places[neighbour] for _, neighbour in successors(puzzle, state)])
            self._edges[forwards] = edges
        return self._edges[forwards]


def _search(neighbours: list[list[int]], root: int) -> Table:
    distances = [-1] * len(neighbours)
    counts = [0] * len(neighbours)
    distances[root] = 0
    counts[root] = 1
    queue = [root]
    for here in queue:
        farther = distances[here] + 1
        count = counts[here]
        for there in neighbours[here]:
            if distances[there] < 0:
                distances[there] = farther
                counts[there] = count
                queue.append(there)
            elif distances[there] == farther:
                counts[there] += count
    return Table(distances, counts)
