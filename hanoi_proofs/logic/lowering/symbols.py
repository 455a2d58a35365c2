"""Symbols stand for the values of a claim while n and the states are unknown.

The symbol of a number or of a truth value is a `Node`. Pegs, states, moves and sequences have the classes below.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from hanoi_proofs.claims.meaning.values import Set, Value
from hanoi_proofs.logic.formula import FALSE, TRUE, And, If, Not, Unsupported, truth
from hanoi_proofs.logic.nodes import Boolean, Node, number
from hanoi_proofs.logic.substitution import Substitution, renaming
from hanoi_proofs.puzzle import Peg

Symbol: TypeAlias = Any  # The type checker of claims knows which kind each one is.
Scope = dict[str, Symbol]
MOST_ITEMS = 1_000


@dataclass(frozen=True)
class PegSymbol:
    """A peg, whose index is 0, 1 or 2."""

    index: Node


@dataclass(frozen=True)
class StateSymbol:
    """A state with `size` disks. The node `disks` says where they are, and has all larger disks on peg 0."""

    disks: Node
    size: Node


@dataclass(frozen=True)
class MoveSymbol:
    """A move. Its fields have the names by which a claim asks for them."""

    disk: Node
    source: PegSymbol
    target: PegSymbol


@dataclass(frozen=True)
class Item:
    """Stands for one item of a sequence for each value of the `variables` that makes `present` true.

    So `disks` is a single `Item`, with the variable d, present if 1 ≤ d ≤ n, with the value d and the key (d,).

    The keys give the order: no two items of a sequence have the same key, and `Before` compares them. `position` is
    the item's index, or None if it can only be found by counting the items with earlier keys.
    """

    variables: tuple[Node, ...]
    present: Node
    value: Symbol
    key: tuple[Node, ...]
    position: Node | None = None

    def fresh(self) -> "Item":
        """The same item, with variables that occur nowhere else."""
        if not self.variables:
            return self
        renamed: Item = mapped(self, Substitution(renaming(self.variables)))
        return renamed

    def where(self, condition: Node) -> "Item":
        """The item, present only where the condition holds too. With others left out, its index is not known."""
        return replace(self, present=And(self.present, condition), position=None)


@dataclass(frozen=True)
class Items:
    """A list, a tuple, a path or a set. `length` is None if it can only be found by counting.

    Only a path has `states`. Only a set has `members`, which is the sequence that it was made from, repeats and all.
    """

    items: Sequence[Item]
    length: Node | None = None
    states: "Items | None" = None
    members: "Items | None" = None

    def __post_init__(self) -> None:
        possible = tuple(item for item in self.items if item.present is not FALSE)
        object.__setattr__(self, "items", possible)

    @staticmethod
    def of(*values: Symbol) -> "Items":
        """The sequence of exactly these values."""
        items = []
        for i, value in enumerate(values):
            items.append(Item((), TRUE, value, (number(i),), number(i)))
        return Items(items, number(len(values)))

    def __iter__(self) -> Iterator[Item]:
        """Each loop gets variables of its own, so that two nested loops over one sequence are independent."""
        return map(Item.fresh, self.items)

    @property
    def with_repeats(self) -> "Items":
        """The members of a set, or else the sequence itself. It is simpler, and will do where repeats do not matter."""
        return self.members or self

    @property
    def values(self) -> list[Symbol] | None:
        """The values in order, or None if it is not known which items are present or what their order is."""
        for item in self.items:
            has_known_key = all(part.is_constant for part in item.key)
            if item.variables or item.present is not TRUE or not has_known_key:
                return None
        in_order = sorted(self.items, key=lambda item: [part.constant for part in item.key])
        return [item.value for item in in_order]


def fields_of(symbol: Symbol) -> Sequence[Symbol]:
    """The values of the fields of a symbol that is not a `Node`, in the order in which its class takes them."""
    return tuple(vars(symbol).values())


def mapped(symbol: Symbol, change: Callable[[Node], Node]) -> Symbol:
    """A copy of the symbol in which the change is applied to each node."""
    match symbol:
        case None:
            return None
        case Node():
            return change(symbol)
        case tuple():
            return tuple(mapped(part, change) for part in symbol)
    return type(symbol)(*mapped(fields_of(symbol), change))


def symbol_of(value: Value) -> Symbol:
    """The symbol of a constant that has no state in it."""
    match value:
        case tuple() | Set():
            if len(value) > MOST_ITEMS:
                raise Unsupported(f"a written sequence may have at most {MOST_ITEMS:,} items")
            items = Items.of(*map(symbol_of, value))
            return replace(items, members=items) if isinstance(value, Set) else items
        case bool():
            return truth(value)
        case Peg():
            return PegSymbol(number(int(value)))
    return number(value)


def value_of(symbol: Symbol) -> Value | None:
    """The constant that the symbol stands for, or None if it may vary. A state, a move and a path always give None."""
    match symbol:
        case Boolean(value):
            return value
        case Node(is_constant=True):
            return symbol.constant
        case PegSymbol(index) if index.is_constant:
            return Peg(index.integer)
        case Items(states=None, values=list(symbols)):
            values = tuple(map(value_of, symbols))
            if None not in values:
                return Set(values) if symbol.members else values
    return None


def select(condition: Node, x: Symbol, y: Symbol) -> Symbol:
    """The symbol that is x if the condition holds, and y if not. A field that either lacks is None in the result."""
    if condition.is_constant:
        return x if condition is TRUE else y
    if x is None or y is None:
        return None
    if isinstance(x, Node):
        return If(condition, x, y)
    if not isinstance(x, Items):
        return type(x)(*_select_each(condition, fields_of(x), fields_of(y)))
    return Items(
        _select_items(condition, x, y),
        select(condition, x.length, y.length),
        select(condition, x.states, y.states),
        select(condition, x.members, y.members),
    )


def _select_each(condition: Node, xs: Sequence[Symbol], ys: Sequence[Symbol]) -> list[Symbol]:
    return [select(condition, x, y) for x, y in zip(xs, ys, strict=True)]


def _select_items(condition: Node, x: Items, y: Items) -> Sequence[Item]:
    xs, ys = x.values, y.values
    if xs is not None and ys is not None and len(xs) == len(ys):
        return Items.of(*_select_each(condition, xs, ys)).items
    # The items of only one side are present at a time, so each keeps its position.
    items = []
    for side, (is_taken, sequence) in enumerate([(condition, x), (Not(condition), y)]):
        for item in sequence:
            present = And(is_taken, item.present)
            items.append(replace(item, present=present, key=(number(side), *item.key)))
    return items
