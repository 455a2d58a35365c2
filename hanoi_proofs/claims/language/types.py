"""The types of claims, and when two of them are alike."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias


class Atom(Enum):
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
    item: "Type"


@dataclass(frozen=True)
class TupleOf:
    items: tuple["Type", ...]


Type: TypeAlias = Atom | ListOf | TupleOf
ATTRIBUTES: dict[str, tuple[Type, Type]] = {
    "states": (PATH, ListOf(STATE)),
    "disk": (MOVE, NUMBER),
    "source": (MOVE, PEG),
    "target": (MOVE, PEG),
}


def join(*types: Type | None) -> Type | None:
    """The least type that holds all of these, or None if they are unlike."""
    result: Type | None = NOTHING
    for other in types:
        result = None if result is None or other is None else _join(result, other)
    return result


def _join(x: Type, y: Type) -> Type | None:
    if x == y or NOTHING in (x, y):
        return y if x is NOTHING else x
    if isinstance(x, TupleOf) and isinstance(y, TupleOf) and len(x.items) == len(y.items):
        items = [item for pair in zip(x.items, y.items, strict=True) if (item := _join(*pair))]
        return TupleOf(tuple(items)) if len(items) == len(x.items) else None
    item = join(item_of(x), item_of(y))
    return item and ListOf(item)


def item_of(sequence: Type) -> Type | None:
    """What a loop over this type yields, or None if there can be no such loop."""
    match sequence:
        case ListOf(item):
            return item
        case TupleOf(items):
            return join(*items)
    return {PATH: MOVE, NOTHING: NOTHING}.get(sequence)


def parts(compound: Type) -> tuple[Type, ...]:
    return (compound.item,) if isinstance(compound, ListOf) else getattr(compound, "items", ())


def is_ordered(subject: Type) -> bool:
    return all(map(is_ordered, parts(subject))) if not isinstance(subject, Atom) else subject in (NUMBER, PEG, NOTHING)


def describe(subject: Type) -> str:
    match subject:
        case ListOf(Atom() as item):
            return f"a list of {item.value}s"
        case ListOf():
            return "a list of sequences"
        case TupleOf(items):
            kinds = ", ".join(item.value if isinstance(item, Atom) else "sequence" for item in items[:6])
            return f"a tuple ({kinds}{', ...' * (len(items) > 6)})"
    return subject.value if subject is TEXT else f"a {subject.value}"
