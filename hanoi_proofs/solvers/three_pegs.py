"""A shortest path between any two states on three pegs, with any arcs and any number of unlabelled copies.

It is measured and indexed in time polynomial in n. The sizes are added smallest first, and after each the distances
are known from the start and from each tower, to the goal and to each tower.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import accumulate, islice, pairwise, product
from typing import NamedTuple

from hanoi_proofs.puzzle import Move, Peg, Puzzle, State
from hanoi_proofs.solvers import largest
from hanoi_proofs.solvers.largest import Counts, LargestRoute

Table = dict[tuple[int, int], int]  # The distances between ends, for the sizes up to some height.
_START, _GOAL = 3, 4  # The ends 0 to 2 are the towers.
_BLOCK = 256  # One table in so many is kept, since all of them would take memory quadratic in n.


class _Leg(NamedTuple):
    """The sizes up to `height` go from where one end has them to where another has."""

    height: int
    source: int
    target: int


class ShortestPath:
    def __init__(self, puzzle: Puzzle, start: State, goal: State) -> None:
        self._puzzle = puzzle
        towers = [[tuple(puzzle.copies * (p == q) for q in range(3))] * start.size for p in range(3)]
        self._ends: list[list[Counts]] = [*towers, _placements(puzzle, start), _placements(puzzle, goal)]
        self._whole = whole = _Leg(start.size, *(self._ends.index(self._ends[end]) for end in (_START, _GOAL)))
        self._first: Table = dict.fromkeys(product({0, 1, 2, whole.source}, {0, 1, 2, whole.target}), 0)
        self._routes = cache(lambda x, y: largest.routes(puzzle, x, y))
        self._parts, self._block = cache(self._parts_of), lru_cache(maxsize=2)(self._block_of)

    def count(self) -> int:
        smaller = deque(islice(self._tables(0, self._first), self._whole.height), maxlen=1)
        return self._best(smaller[0], *self._whole)[0] if smaller else 0

    def moves(self) -> Iterator[Move]:
        pending: list[Move | _Leg] = [self._whole]
        while pending:
            if isinstance(part := pending.pop(), Move):
                yield part
            else:
                pending += reversed(self._parts(part))

    def move(self, k: int) -> Move | None:
        """Move k, from 1, if the path is that long."""
        pending: list[Move | _Leg] = [self._whole]
        while pending:
            part = pending.pop()
            if k > (length := 1 if isinstance(part, Move) else self._table(part.height)[part[1:]]):
                k -= length
            elif isinstance(part, Move):
                return part
            else:
                pending = self._parts_of(part)[::-1]
        return None

    def _parts_of(self, leg: _Leg) -> list[Move | _Leg]:
        size, source, target = leg
        if not size or source == target:
            return []
        parts: list[Move | _Leg] = []
        _, route = self._best(self._table(size - 1), size, source, target)
        for p, q in route.arcs:
            parts += [_Leg(size - 1, source, 3 - p - q), Move(size, Peg(p), Peg(q))]
            source = 3 - p - q
        parts.append(_Leg(size - 1, source, target))
        return [part for part in parts if isinstance(part, Move) or (part.height and part.source != part.target)]

    def _best(self, smaller: Table, size: int, source: int, target: int) -> tuple[int, LargestRoute]:
        x, y = self._ends[source][size - 1], self._ends[target][size - 1]
        if x == y:
            return smaller[source, target], LargestRoute((), ())
        return min(
            (sum(map(smaller.__getitem__, pairwise((source, *route.stops, target))), len(route.arcs)), route)
            for route in self._routes(x, y)
        )

    def _tables(self, height: int, table: Table) -> Iterator[Table]:
        """From this one on."""

        def following(smaller: Table, size: int) -> Table:
            return {ends: self._best(smaller, size, *ends)[0] for ends in smaller}

        return accumulate(range(height + 1, self._whole.height + 1), following, initial=table)

    @cached_property
    def _kept(self) -> list[Table]:
        return list(islice(self._tables(0, self._first), 0, None, _BLOCK))

    def _block_of(self, number: int) -> list[Table]:
        return list(islice(self._tables(number * _BLOCK, self._kept[number]), _BLOCK))

    def _table(self, height: int) -> Table:
        return self._block(height // _BLOCK)[height % _BLOCK]


def _placements(puzzle: Puzzle, state: State) -> list[Counts]:
    return [tuple(map(len, placement)) for placement in puzzle.take_apart(state)]
