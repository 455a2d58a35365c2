"""The types of claims, and when two of them are alike."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias


class Atom(Enum):
    """A type that has no parts. Its value is its name in messages."""

    NUMBER = "number"
    BOOLEAN = "truth value"
    PEG = "peg"
    STATE = "state"
    MOVE = "move"
    PATH = "path"
    TEXT = "text in quotes"
    NOTHING = "value"  # The items of an empty list, or a call that never returns. It fits everywhere.


NUMBER, BOOLEAN, PEG, STATE, MOVE, PATH, TEXT, NOTHING = Atom


@dataclass(frozen=True)
class ListOf:
    """The type of a sequence of any length, whose items are alike."""

    item: "Type"


@dataclass(frozen=True)
class TupleOf:
    """The type of a sequence of a fixed length, with a type for each item."""

    items: tuple["Type", ...]


@dataclass(frozen=True)
class SetOf:
    """The type of a set, whose items are alike."""

    item: "Type"


Type: TypeAlias = Atom | ListOf | TupleOf | SetOf
# Each attribute, with the type that has it and the type of its value.
ATTRIBUTES: dict[str, tuple[Type, Type]] = {
    "states": (PATH, ListOf(STATE)),
    "disk": (MOVE, NUMBER),
    "source": (MOVE, PEG),
    "target": (MOVE, PEG),
}


def join(*types: Type) -> Type | None:
    """The least type that holds all of these, or None if they are unlike."""
    result: Type = NOTHING
    for other in types:
        joined = _join_two(result, other)
        if joined is None:
            return None
        result = joined
    return result


def _join_two(x: Type, y: Type) -> Type | None:
    if x is NOTHING:
        return y
    if y is NOTHING or x == y:
        return x
    match x, y:
        case SetOf(), SetOf():
            item = _join_two(x.item, y.item)
            return None if item is None else SetOf(item)
        case (SetOf(), _) | (_, SetOf()):
            return None
        case TupleOf(xs), TupleOf(ys) if len(xs) == len(ys):
            return _join_tuples(xs, ys)
    # Lists, paths, and tuples of different lengths are alike if their items are.
    x_item, y_item = item_of(x), item_of(y)
    if x_item is None or y_item is None:
        return None
    item = _join_two(x_item, y_item)
    return None if item is None else ListOf(item)


def _join_tuples(xs: tuple[Type, ...], ys: tuple[Type, ...]) -> TupleOf | None:
    items = []
    for x, y in zip(xs, ys, strict=True):
        item = _join_two(x, y)
        if item is None:
            return None
        items.append(item)
    return TupleOf(tuple(items))


def item_of(sequence: Type) -> Type | None:
    """What a loop over this type yields, or None if there can be no such loop."""
    match sequence:
        case ListOf(item) | SetOf(item):
            return item
        case TupleOf(items):
            return join(*items)
        case Atom.PATH:
            return MOVE
        case Atom.NOTHING:
            return NOTHING
    return None


def parts(compound: Type) -> tuple[Type, ...]:
    """The types that stand directly inside a type."""
    match compound:
        case ListOf(item) | SetOf(item):
            return (item,)
        case TupleOf(items):
            return items
    return ()


def is_ordered(subject: Type) -> bool:
    """Whether, of any two such values that differ, one is the lesser. That is not so for sets."""
    if isinstance(subject, ListOf | TupleOf):
        return all(map(is_ordered, parts(subject)))
    return subject in (NUMBER, PEG, NOTHING)


def describe(subject: Type) -> str:
    """Names a type for a message, as in "a list of pegs"."""
    match subject:
        case ListOf(item):
            return f"a list of {_noun(item)}s"
        case SetOf(item):
            return f"a set of {_noun(item)}s"
        case TupleOf(items):
            kinds = ", ".join(map(_noun, items[:6]))
            if len(items) > 6:
                kinds += ", ..."
            return f"a tuple ({kinds})"
    return subject.value if subject is TEXT else f"a {subject.value}"


def _noun(subject: Type) -> str:
    if isinstance(subject, Atom):
        return subject.value
    return "set" if isinstance(subject, SetOf) else "sequence"
