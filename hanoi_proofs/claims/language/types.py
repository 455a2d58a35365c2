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


@dataclass(frozen=True)
class SetOf:
    item: "Type"


Type: TypeAlias = Atom | ListOf | TupleOf | SetOf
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
    if isinstance(x, SetOf) or isinstance(y, SetOf):
        item = _join(x.item, y.item) if isinstance(x, SetOf) and isinstance(y, SetOf) else None
        return item and SetOf(item)
    if isinstance(x, TupleOf) and isinstance(y, TupleOf) and len(x.items) == len(y.items):
        items = [item for pair in zip(x.items, y.items, strict=True) if (item := _join(*pair))]
        return TupleOf(tuple(items)) if len(items) == len(x.items) else None
    item = join(item_of(x), item_of(y))
    return item and ListOf(item)


def item_of(sequence: Type) -> Type | None:
    """What a loop over this type yields, or None if there can be no such loop."""
    match sequence:
        case ListOf(item) | SetOf(item):
            return item
        case TupleOf(items):
            return join(*items)
    return {PATH: MOVE, NOTHING: NOTHING}.get(sequence)


def parts(compound: Type) -> tuple[Type, ...]:
    return (compound.item,) if isinstance(compound, ListOf | SetOf) else getattr(compound, "items", ())


def is_ordered(subject: Type) -> bool:
    """Whether, of any two such values that differ, one is the lesser. That is not so for sets."""
    if isinstance(subject, ListOf | TupleOf):
        return all(map(is_ordered, parts(subject)))
    return subject in (NUMBER, PEG, NOTHING)


def describe(subject: Type) -> str:
    match subject:
        case ListOf(item):
            return f"a list of {_noun(item)}s"
        case SetOf(item):
            return f"a set of {_noun(item)}s"
        case TupleOf(items):
            kinds = ", ".join(map(_noun, items[:6]))
            return f"a tuple ({kinds}{', ...' * (len(items) > 6)})"
    return subject.value if subject is TEXT else f"a {subject.value}"


def _noun(subject: Type) -> str:
    if isinstance(subject, Atom):
        return subject.value
    return "set" if isinstance(subject, SetOf) else "sequence"
