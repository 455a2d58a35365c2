"""What a loop's variable stands for in a sweep: one layer, many layers, or a batch of states."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.values import require_same_size
from hanoi_proofs.finite.path_counts import PathCounts
from hanoi_proofs.finite.surveys import End, Field, Layers, StandIn, Surveyor
from hanoi_proofs.finite.sweeps.columns import NotSimple, fits
from hanoi_proofs.puzzle import Peg, Puzzle, State
from hanoi_proofs.puzzle.numbering import numbering_of

Integers = NDArray[np.int64]
_MOST_ENDS = 32  # Their surveys are all kept until the sweep is over.


class NotDistanceOnly(Exception):
    """The outcome may depend on more than each state's distance from one end, so layers cannot stand for states."""


def is_only_measured(program: Program, variable: str, nodes: Sequence[ast.AST]) -> bool:
    """Whether the variable goes nowhere but into `distance`, directly or through definitions."""
    seen: set[tuple[ast.AST, str]] = set()
    pending = [(node, variable) for node in nodes]
    while pending:
        if (visit := pending.pop()) in seen:
            continue
        seen.add(visit)
        node, name = visit
        if isinstance(node, ast.Name) and node.id == name:
            return False
        meant = program.names.get(node)
        for place, part in enumerate(node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)):
            is_variable = isinstance(part, ast.Name) and part.id == name
            if is_variable and isinstance(meant, Function) and meant.parameters:
                pending.append((meant.body, meant.parameters[place]))
            elif not (is_variable and meant is WORDS["distance"]):
                pending.append((part, name))
    return True


def _end(puzzle: Puzzle, sizes: int, root: State | StandIn, forwards: bool) -> End:
    if isinstance(root, StandIn):
        raise NotDistanceOnly
    require_same_size(sizes, root)
    return End(root, forwards or puzzle.is_two_way)


class Layering:
    """The layers around the one end that the body asks about. Until it asks, all states are one layer."""

    def __init__(self, puzzle: Puzzle, sizes: int, surveyor: Surveyor) -> None:
        self._puzzle, self._surveyor, self.size = puzzle, surveyor, sizes
        self._end: End | None = None
        self.forget()

    def forget(self) -> None:
        """Frees the survey: a definition's memo may keep this object long after the sweep."""
        self.layers = Layers(*np.array([[0], [self._puzzle.count_states(self.size)], [0]]))

    def __len__(self) -> int:
        return len(self.layers.depths)

    def depths(self, root: State | StandIn, forwards: bool) -> Integers:
        end = _end(self._puzzle, self.size, root, forwards)
        if self._end is None:
            self._end, self.layers = end, self._surveyor.layers(end)
        if end != self._end:
            raise NotDistanceOnly
        return self.layers.depths


class OneLayer(StandIn):
    def __init__(self, layering: Layering, row: int) -> None:
        self._layering, self._row = layering, row

    def distance(self, root: State | StandIn, forwards: bool) -> int:
        return int(self._layering.depths(root, forwards)[self._row])


class SomeLayers:
    """A row for each of at most `count` layers from `start` on."""

    def __init__(self, layering: Layering, start: int, count: int) -> None:
        self._layering, self._rows = layering, slice(start, start + count)
        self.numbers, self.weights = layering.layers.firsts[self._rows], layering.layers.counts[self._rows]

    def __len__(self) -> int:
        return len(self.numbers)

    def distance(self, root: State | StandIn, forwards: bool) -> Integers:
        return self._layering.depths(root, forwards)[self._rows]


class Batch:
    """A row for each state from number `start` on. `fields` keeps the surveys that the batches of a sweep share."""

    weights = None

    def __init__(
        self, puzzle: Puzzle, sizes: int, surveyor: Surveyor, fields: dict[End, Field], start: int, count: int
    ) -> None:
        self._puzzle, self._surveyor, self._fields, self.size = puzzle, surveyor, fields, sizes
        self._start, self._count = start, count
        self._numbering = numbering_of(puzzle)
        self._distances: dict[End, Integers] = {}

    def __len__(self) -> int:
        return self._count

    @cached_property
    def numbers(self) -> Integers:
        return np.arange(self._start, self._start + self._count)

    def distance(self, root: State | StandIn, forwards: bool) -> Integers:
        end = _end(self._puzzle, self.size, root, forwards)
        if end not in self._fields:
            if len(self._fields) == _MOST_ENDS:
                raise NotSimple
            self._fields[end] = self._surveyor.field(end)
        if end not in self._distances:
            self._distances[end] = self._fields[end].read(self._start, self._count)
        return self._distances[end]

    def count_paths(self, root: State, forwards: bool, tables: PathCounts | None) -> Integers:
        if not tables:
            raise NotSimple
        distances, rows = self.distance(root, forwards), slice(self._start, self._start + self._count)
        table = tables.table(_end(self._puzzle, self.size, root, forwards))
        if distances.tolist() != table.distances[rows]:
            raise RuntimeError(f"two searches disagree on the distances of {root}")
        if not fits(max(table.counts[rows])):
            raise NotSimple
        return np.array(table.counts[rows], np.int64)

    def equals(self, state: State) -> NDArray[np.bool_]:
        require_same_size(self.size, state)
        same: NDArray[np.bool_] = self.numbers == self._numbering.number(state)
        return same

    def peg(self, disk: int) -> Integers | Peg:
        """With one copy of each size, a placement's number is its peg. A large disk has one peg in a whole batch."""
        first, last = (x // self._numbering.base ** (disk - 1) for x in (self._start, self._start + self._count - 1))
        return Peg(first % self._numbering.base) if first == last else self._placements(disk)

    def _placements(self, disk: int) -> Integers:
        rest: Integers = self.numbers // self._numbering.base ** (disk - 1)
        return rest - rest // self._numbering.base * self._numbering.base  # NumPy's % is far slower than its //.

    def stack(self, peg: int) -> Iterator[tuple[NDArray[np.bool_], int]]:
        """Each disk that may be on the peg, top first, with the rows in which it is."""
        heights = np.array([len(placement[peg]) for placement in self._numbering.placements])
        for disk in range(1, self.size + 1):
            here = heights[self._placements(disk)]
            yield from ((here > copy, disk) for copy in range(self._puzzle.copies))
