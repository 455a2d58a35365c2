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
        node, name = pending.pop()
        if (node, name) in seen:
            continue
        seen.add((node, name))
        if isinstance(node, ast.Name) and node.id == name:
            return False
        meant = program.names.get(node)
        parts = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        for place, part in enumerate(parts):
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
        self._puzzle = puzzle
        self._sizes = sizes
        self._surveyor = surveyor
        self._end: End | None = None
        self.forget()

    def forget(self) -> None:
        """Frees the survey, since a definition's memo may keep this object long after the sweep."""
        states = self._puzzle.count_states(self._sizes)
        self.layers = Layers(
            depths=np.array([0]),
            counts=np.array([states]),
            firsts=np.array([0]),
        )

    def __len__(self) -> int:
        return len(self.layers.depths)

    def depths(self, root: State | StandIn, forwards: bool) -> Integers:
        """Gives each layer's distance from `root`, or to it. Raises `NotDistanceOnly` if that is a second end."""
        end = _end(self._puzzle, self._sizes, root, forwards)
        if self._end is None:
            self.layers = self._surveyor.layers(end)
            self._end = end
        if end != self._end:
            raise NotDistanceOnly
        return self.layers.depths


class OneLayer(StandIn):
    """Stands for any state of one layer, in the evaluator."""

    def __init__(self, layering: Layering, row: int) -> None:
        self._layering = layering
        self._row = row

    def distance(self, root: State | StandIn, forwards: bool) -> int:
        """Gives the layer's distance from `root`, or to it if not `forwards`."""
        return int(self._layering.depths(root, forwards)[self._row])


class SomeLayers:
    """A row for each of at most `count` layers from `start` on."""

    def __init__(self, layering: Layering, start: int, count: int) -> None:
        self._layering = layering
        self._rows = slice(start, start + count)
        self.numbers = layering.layers.firsts[self._rows]  # The number of each layer's first state.
        self.weights = layering.layers.counts[self._rows]  # How many states each layer has.

    def __len__(self) -> int:
        return len(self.numbers)

    def distance(self, root: State | StandIn, forwards: bool) -> Integers:
        """Gives each row's distance from `root`, or to it if not `forwards`."""
        return self._layering.depths(root, forwards)[self._rows]


class Batch:
    """A row for each of `count` states from number `start` on. The batches of a sweep share their `fields`."""

    weights = None  # Each row counts once.

    def __init__(
        self, puzzle: Puzzle, sizes: int, surveyor: Surveyor, fields: dict[End, Field], start: int, count: int
    ) -> None:
        self.size = sizes
        self._puzzle = puzzle
        self._surveyor = surveyor
        self._fields = fields
        self._start = start
        self._count = count
        self._numbering = numbering_of(puzzle)
        self._distances: dict[End, Integers] = {}

    def __len__(self) -> int:
        return self._count

    @cached_property
    def numbers(self) -> Integers:
        """The number of each row's state."""
        return np.arange(self._start, self._start + self._count)

    def distance(self, root: State | StandIn, forwards: bool) -> Integers:
        """Gives each row's distance from `root`, or to it if not `forwards`."""
        end = _end(self._puzzle, self.size, root, forwards)
        if end not in self._fields:
            if len(self._fields) == _MOST_ENDS:
                raise NotSimple
            self._fields[end] = self._surveyor.field(end)
        if end not in self._distances:
            self._distances[end] = self._fields[end].read(self._start, self._count)
        return self._distances[end]

    def count_paths(self, root: State, forwards: bool, tables: PathCounts | None) -> Integers:
        """Gives each row's number of shortest paths from `root`, or to it if not `forwards`."""
        if tables is None:
            raise NotSimple
        distances = self.distance(root, forwards)
        table = tables.table(_end(self._puzzle, self.size, root, forwards))
        rows = slice(self._start, self._start + self._count)
        if distances.tolist() != table.distances[rows]:
            raise RuntimeError(f"two searches disagree on the distances of {root}")
        if not fits(max(table.counts[rows])):
            raise NotSimple
        return np.array(table.counts[rows], np.int64)

    def equals(self, state: State) -> NDArray[np.bool_]:
        """Marks the row that is this state, if there is one."""
        require_same_size(self.size, state)
        same: NDArray[np.bool_] = self.numbers == self._numbering.number(state)
        return same

    def peg(self, disk: int) -> Integers | Peg:
        """Gives a disk's peg in each row, or one peg if it is the same in all. There must be one copy of each size."""
        base = self._numbering.base
        place_value = base ** (disk - 1)
        first = self._start // place_value
        last = (self._start + self._count - 1) // place_value
        if first == last:
            return Peg(first % base)
        return self._placements(disk)  # With one copy, the number of a placement is its peg.

    def _placements(self, disk: int) -> Integers:
        """Gives the digit for this size in the number of each row's state."""
        base = self._numbering.base
        rest: Integers = self.numbers // base ** (disk - 1)
        digits: Integers = rest - rest // base * base  # NumPy's % is far slower than its //.
        return digits

    def stack(self, peg: int) -> Iterator[tuple[NDArray[np.bool_], int]]:
        """Gives each disk that may be on the peg, top first, with the rows in which it is there."""
        copies_on_peg = np.array([len(placement[peg]) for placement in self._numbering.placements])
        for disk in range(1, self.size + 1):
            copies = copies_on_peg[self._placements(disk)]
            for copy in range(self._puzzle.copies):
                yield copies > copy, disk
