"""The values of expressions: numbers, truth values, pegs, states, moves, and tuples and sets of those."""

import ast
from collections.abc import Callable, Iterable, Iterator
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, TypeAlias

from hanoi_proofs import limits
from hanoi_proofs.notation.numbers import write_number
from hanoi_proofs.puzzle import Move, State

Value: TypeAlias = Any  # The type checker of claims, not Python's, knows which kind each one is.
Scope = dict[str, Value]  # The variables that are in sight, by name.


class Fault(Exception):
    """An expression has no value, as when it divides by zero. A fault is never read as false."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.node: ast.AST | None = None
        self.variables: Scope = {}

    def passing(self, node: ast.AST, scope: Scope) -> "Fault":
        """Notes a node that the fault passes on its way out. It keeps the innermost node, and all the variables."""
        self.node = self.node or node
        self.variables = scope | self.variables
        return self


class Path(tuple[Move, ...]):
    """A sequence of legal moves that also knows its states, from the start on."""

    states: tuple[State, ...]
    origin: str  # Words that say where it comes from, for a caption.

    @staticmethod
    def of(moves: Iterable[Move], states: Iterable[State], origin: str = "a shortest path") -> "Path":
        """Makes a path from moves and the states that replaying them gives."""
        path = Path(moves)
        path.states = tuple(states)
        path.origin = origin
        return path


class Set(AbstractSet[Value]):
    """A set that keeps its items in the order in which they first occurred. Comparisons ignore the order."""

    def __init__(self, items: Iterable[Value]) -> None:
        self._items: dict[Value, None] = {}
        for item in items:
            self._items[item] = None
            require_storable(len(self._items))

    def __iter__(self) -> Iterator[Value]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: Value) -> bool:
        return item in self._items

    def __hash__(self) -> int:
        return hash(frozenset(self._items))

    def __and__(self, other: AbstractSet[Value]) -> "Set":
        """Gives the intersection, in this set's order. The inherited method would take the other's order."""
        return Set(item for item in self if item in other)


@dataclass(frozen=True)
class Stream:
    """A sequence that can be counted, searched and looped over without being stored."""

    length: int
    items: Callable[[], Iterator[Value]]
    holds: Callable[[Value], bool]

    def __iter__(self) -> Iterator[Value]:
        return self.items()


def require_storable(length: int) -> None:
    """Raises `OutOfReach` if a collection of this length would be too large to store."""
    if length > limits.STORED_ITEMS:
        raise limits.OutOfReach(f"a stored collection may have at most {limits.STORED_ITEMS:,} items")


def stored(value: Value) -> Value:
    """Turns a stream or an iterator into a tuple, and leaves any other value as it is."""
    if isinstance(value, Stream):
        require_storable(value.length)
    elif not isinstance(value, Iterator):
        return value
    items = tuple(islice(value, limits.STORED_ITEMS + 1))
    require_storable(len(items))
    return items


def require_same_size(size: int, *states: State) -> None:
    """Raises a fault unless each state has this number of sizes."""
    for state in states:
        if state.size != size:
            raise Fault(f"states of different sizes are compared: {size} and {state.size}")


def equal(x: Value, y: Value) -> bool:
    """Whether two values are equal. It is a fault to compare states of different sizes, alone or in lists."""
    kind = type(x)
    if kind is State:
        if x == y:
            return True
        require_same_size(x.size, y)
        return False
    if kind is tuple:
        return all(map(equal, x, y)) and len(x) == len(y)
    return bool(x == y)


def contains(items: Iterable[Value], wanted: Value) -> bool:
    """Whether a list, a stream or a set has an item."""
    if isinstance(items, Stream):
        return items.holds(wanted)
    if type(items) is Set:
        return wanted in items
    if type(wanted) in (State, tuple):
        return any(equal(wanted, item) for item in items)
    return wanted in items


def identity(value: Value) -> Value:
    """Makes a key that is equal only for values that no expression tells apart.

    Equal paths may differ in their start, and equal sets in their order.
    """
    kind = type(value)
    if kind is tuple or kind is Set:
        return (kind, *map(identity, value))
    if kind is Path:
        return kind, value.states
    return kind, value


def write(value: Value, most: int | None = None) -> str:
    """Writes a value as text. A sequence is cut short after about `most` characters."""
    pieces: list[str] = []
    length = 0
    for piece in _pieces(value):
        if most is not None and length > most:
            return "".join(pieces).rstrip() + " ..."
        pieces.append(piece)
        length += len(piece)
    return "".join(pieces)


def _pieces(value: Value) -> Iterator[str]:
    """Gives the text of a value piece by piece, so that a long one need not be written in full."""
    if type(value) in (int, Fraction):
        yield write_number(value)
    elif type(value) in (tuple, Path, Set):
        opener, closer = "{}" if type(value) is Set else "[]"
        yield opener
        for place, item in enumerate(value):
            if place > 0:
                yield ", "
            yield from _pieces(item)
        yield closer
    else:
        yield str(value)
