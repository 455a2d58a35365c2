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
    """For each state, by its place in `states`."""

    distances: list[int]
    counts: list[int]


class PathCounts:
    """An end gets a table once its single pairs have cost as much as the table will."""

    def __init__(self, puzzle: Puzzle, size: int, states: Callable[[], Sequence[State]]) -> None:
        self._puzzle, self._size, self._states = puzzle, size, states
        self._tables: dict[End, Table] = {}
        self._edges: dict[bool, list[list[int]]] = {}
        self._spent: Counter[End] = Counter()
        self._spent_in_all = 0

    def known(self, start: State, goal: State) -> tuple[int, int] | None:
        """The distance and the count, if a table has them."""
        for end, other in zip(self._ends(start, goal), (goal, start), strict=True):
            if table := self._tables.get(end):
                return table.distances[place := self._places[other]], table.counts[place]
        return None

    def note(self, start: State, goal: State, steps: int) -> None:
        """Counting for this pair alone took so many steps."""
        self._spent.update(dict.fromkeys(self._ends(start, goal), steps))
        self._spent_in_all += steps
        end = max(self._ends(start, goal), key=self._spent.__getitem__)
        if min(self._spent_in_all, self._spent[end] * _STATES_A_STEP) > self._size:
            del self._spent[end]
            self.table(end)

    def table(self, end: End) -> Table:
        if end not in self._tables:
            if len(self._tables) == _KEPT_ENDS:
                del self._tables[next(iter(self._tables))]
            self._tables[end] = _search(self._neighbours(end.forwards), self._places[end.root])
        return self._tables[end]

    def _ends(self, start: State, goal: State) -> tuple[End, End]:
        return End(start, True), End(goal, self._puzzle.is_two_way)

    @cached_property
    def _places(self) -> dict[State, int]:
        return {state: place for place, state in enumerate(self._states())}

    def _neighbours(self, forwards: bool) -> list[list[int]]:
        if forwards not in self._edges:
            puzzle, places = self._puzzle if forwards else self._puzzle.reversed(), self._places
            self._edges[forwards] = [[places[x] for _, x in successors(puzzle, state)] for state in places]
        return self._edges[forwards]


def _search(neighbours: list[list[int]], root: int) -> Table:
    distances, counts, queue = [-1] * len(neighbours), [0] * len(neighbours), [root]
    distances[root], counts[root] = 0, 1
    for here in queue:
        farther, count = distances[here] + 1, counts[here]
        for there in neighbours[here]:
            if distances[there] < 0:
                distances[there], counts[there] = farther, count
                queue.append(there)
            elif distances[there] == farther:
                counts[there] += count
    return Table(distances, counts)
