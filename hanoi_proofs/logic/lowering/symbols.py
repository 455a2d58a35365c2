"""The values of a claim while n and the states are unknown. A number or a truth value is a `Node`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from hanoi_proofs.claims.meaning.values import Set, Value
from hanoi_proofs.logic.formula import FALSE, TRUE, And, If, Not, Unsupported, truth
from hanoi_proofs.logic.nodes import Node, Sort, number
from hanoi_proofs.logic.substitution import Substitution, renaming
from hanoi_proofs.puzzle import Peg

Symbol: TypeAlias = Any  # The type checker of claims knows which kind each one is.
MOST_ITEMS = 1_000


@dataclass(frozen=True)
class PegSymbol:
    index: Node


@dataclass(frozen=True)
class StateSymbol:
    disks: Node
    size: Node


@dataclass(frozen=True)
class MoveSymbol:
    disk: Node
    source: PegSymbol
    target: PegSymbol


@dataclass(frozen=True)
class Item:
    """It stands for one item for each value of its variables that makes it present.

    The items of a sequence are in the order of their keys. `position` is the index, where that is plain to see.
    """

    variables: tuple[Node, ...]
    present: Node
    value: Symbol
    key: tuple[Node, ...]
    position: Node | None = None

    def fresh(self) -> "Item":
        """With variables that occur nowhere else, so that two loops over one sequence stay apart."""
        names = renaming(self.variables)
        return mapped(self, Substitution(names)) if names else self


@dataclass(frozen=True)
class Items:
    """A sequence. A path also has its `states`. A set has `members`: its items with their repeats."""

    items: tuple[Item, ...]
    length: Node | None = None
    states: "Items | None" = None
    members: "Items | None" = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", tuple(item for item in self.items if item.present is not FALSE))

    @staticmethod
    def of(*values: Symbol) -> "Items":
        items = (Item((), TRUE, value, (number(i),), number(i)) for i, value in enumerate(values))
        return Items(tuple(items), number(len(values)))

    def __iter__(self) -> Iterator[Item]:
        return (item.fresh() for item in self.items)

    @property
    def values(self) -> list[Symbol] | None:
        """The items in order, if it is known which there are."""
        if any(item.variables or item.present is not TRUE for item in self.items):
            return None
        if not all(part.is_constant for item in self.items for part in item.key):
            return None
        return [item.value for item in sorted(self.items, key=lambda item: [part.constant for part in item.key])]


def mapped(symbol: Symbol, change: Callable[[Node], Node]) -> Symbol:
    """With each node in it changed."""
    if symbol is None or isinstance(symbol, Node):
        return symbol and change(symbol)
    if isinstance(symbol, tuple):
        return tuple(mapped(part, change) for part in symbol)
    return type(symbol)(*(mapped(part, change) for part in vars(symbol).values()))


def symbol_of(value: Value) -> Symbol:
    if isinstance(value, tuple | Set):
        if len(value) > MOST_ITEMS:
            raise Unsupported(f"a written sequence may have at most {MOST_ITEMS:,} items")
        items = Items.of(*map(symbol_of, value))
        return replace(items, members=items) if isinstance(value, Set) else items
    if isinstance(value, bool | Peg):
        return PegSymbol(number(int(value))) if isinstance(value, Peg) else truth(value)
    return number(value)


def value_of(symbol: Symbol) -> Value | None:
    """The symbol's value, if that is a constant."""
    match symbol:
        case Node(is_constant=True):
            return symbol is TRUE if symbol.sort is Sort.TRUTH else symbol.constant
        case PegSymbol(Node(is_constant=True) as index):
            return Peg(index.integer)
        case Items(states=None) if (known := symbol.values) is not None:
            values = tuple(map(value_of, known))
            return None if None in values else Set(values) if symbol.members else values
    return None


def select(condition: Node, x: Symbol, y: Symbol) -> Symbol:
    if condition.is_constant:
        return x if condition is TRUE else y
    if x is None or y is None:
        return None
    if isinstance(x, Node):
        return If(condition, x, y)
    if not isinstance(x, Items):
        return type(x)(*(select(condition, *pair) for pair in zip(vars(x).values(), vars(y).values(), strict=True)))
    xs, ys = x.values, y.values
    if xs is not None and ys is not None and len(xs) == len(ys):
        items = Items.of(*(select(condition, *pair) for pair in zip(xs, ys, strict=True))).items
    else:
        items = tuple(
            replace(item, present=And(side, item.present), key=(number(place), *item.key))
            for place, (side, sequence) in enumerate([(condition, x), (Not(condition), y)])
            for item in sequence
        )
    others = ((x.length, y.length), (x.states, y.states), (x.members, y.members))
    return Items(items, *(select(condition, *pair) for pair in others))
