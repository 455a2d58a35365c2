"""How a value of the language of claims is held in Lean, and how it is converted where two types meet.

| In a claim | In Lean |
|---|---|
| a truth value | a `Prop`, or a `Bool` where it is an item or an argument |
| a tuple | nested pairs; a tuple of fewer than two items is a list |
| a set | a list with no item twice |
| a path | the list of its states; it becomes the list of its moves where it is used as a sequence |
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hanoi_proofs.claims.language import types
from hanoi_proofs.claims.language.types import ListOf, SetOf, TupleOf, Type
from hanoi_proofs.lean import terms
from hanoi_proofs.lean.terms import FALSE, TRUE, Call, LeanType, Term, call, for_each, items_of, listed

_LEAN_TYPES = {
    types.NUMBER: terms.NUMBER,
    types.BOOLEAN: terms.BOOL,
    types.PEG: terms.PEG,
    types.STATE: terms.STATE,
    types.MOVE: terms.MOVE,
    types.PATH: terms.PATH,
    types.NOTHING: terms.NUMBER,  # An empty list needs some type for its items.
}


class Untranslatable(Exception):
    """A construct has no translation. The message is worded to follow the construct's text: "is a set of paths"."""


@dataclass(frozen=True)
class Value:
    """A Lean term, and its type in the language of claims. `needs` is the condition under which it has a value."""

    term: Term
    type: Type
    needs: Term = TRUE


def both(*conditions: Term) -> Term:
    """The conjunction of the conditions, without those that are `True` or repeated."""
    result: Term = TRUE
    for condition in reversed(dict.fromkeys(conditions)):
        if condition != TRUE:
            result = condition if result == TRUE else call("∧", condition, result)
    return result


def provided(condition: Term, conclusion: Term) -> Term:
    """The implication, or `True` if that is evident."""
    if conclusion == TRUE or condition == FALSE:
        return TRUE
    return call("→", condition, conclusion)


def lean_type(subject: Type) -> LeanType:
    """The type in which such a value is held as an item or an argument."""
    match subject:
        case ListOf(item) | SetOf(item):
            return terms.list_type(lean_type(item))
        case TupleOf((first, second)):
            return terms.pair_type(lean_type(first), lean_type(second))
        case TupleOf((first, *others)):
            return terms.pair_type(lean_type(first), lean_type(TupleOf(tuple(others))))
    assert isinstance(subject, types.Atom)
    return _LEAN_TYPES[subject]


def default_of(subject: LeanType) -> Term:
    """Some value of the type."""
    if subject.name == "List":
        return listed([], subject.parameters[0])
    return terms.numeral(0) if subject == terms.NUMBER else Call("default", (), subject)


def held_type(subject: Type) -> Type:
    """The type with a list for each tuple of fewer than two items, as `tuple_of` makes it."""
    match subject:
        case ListOf(item) | SetOf(item):
            return replace(subject, item=held_type(item))
        case TupleOf(items) if len(items) < 2:
            return ListOf(held_type(common_type(items)))
        case TupleOf(items):
            return TupleOf(tuple(held_type(item) for item in items))
    return subject


def as_data(value: Value) -> Term:
    """The term that stands for the value as an item or an argument."""
    match value.term:
        case Call("=", (data, Call("true"))):
            return data
    return call("decide", value.term) if value.type is types.BOOLEAN else value.term


def from_data(term: Term, subject: Type) -> Value:
    """The value for which an item or a parameter stands."""
    if subject is not types.BOOLEAN:
        return Value(term, subject)
    match term:
        case Call("decide", (proposition,)):
            return Value(proposition, subject)
    return Value(call("=", term, call("true")), subject)


def common_type(subjects: Sequence[Type]) -> Type:
    common = types.join(*subjects)
    assert common is not None  # The type checker has seen to that.
    return common


def list_of(items: Sequence[Value]) -> Value:
    item = common_type([value.type for value in items])
    data = [as_data(converted(value, item)) for value in items]
    return Value(listed(data, lean_type(item)), ListOf(item), both(*[value.needs for value in items]))


def tuple_of(items: Sequence[Value]) -> Value:
    if len(items) < 2:
        return list_of(items)
    term = as_data(items[-1])
    for value in reversed(items[:-1]):
        term = call(",", as_data(value), term)
    return Value(term, TupleOf(tuple(value.type for value in items)), both(*[value.needs for value in items]))


def components(value: Value) -> list[Value]:
    """The items of a tuple."""
    assert isinstance(value.type, TupleOf)
    rest = value.term
    found = []
    for subject in value.type.items[:-1]:
        match rest:
            case Call(",", (first, second)):
                rest = second
            case _:
                first = call(".1", rest)
                rest = call(".2", rest)
        found.append(from_data(first, subject))
    return [*found, from_data(rest, value.type.items[-1])]


def as_list(value: Value) -> Value:
    """The list of what a loop over the value yields."""
    match value.type:
        case ListOf(item) | SetOf(item):
            return replace(value, type=ListOf(item))
        case TupleOf():
            return replace(list_of(components(value)), needs=value.needs)
    return Value(call("moves", value.term), ListOf(types.MOVE), value.needs)


def item_type_of(items: Value) -> Type:
    assert isinstance(items.type, ListOf | SetOf)
    return items.type.item


def converted(value: Value, wanted: Type) -> Value:
    """Converts the value to a wider type, such as a tuple to a list. `wanted` must come from `common_type`."""
    if value.type == wanted:
        return value
    match wanted:
        case TupleOf(subjects):
            parts = [converted(part, subject) for part, subject in zip(components(value), subjects, strict=True)]
            return replace(tuple_of(parts), needs=value.needs)
        case ListOf(item) | SetOf(item):
            return Value(_with_items_converted(as_list(value), item), wanted, value.needs)
    raise Untranslatable("uses an item of a list that is always empty")


def _with_items_converted(items: Value, wanted: Type) -> Term:
    present = item_type_of(items)
    if present == wanted:
        return items.term
    if present is types.NOTHING:  # Such a list is always empty.
        return listed([], lean_type(wanted))

    def convert(item: Term) -> Term:
        return as_data(converted(from_data(item, present), wanted))

    written = items_of(items.term)
    if written is None:
        return for_each("map", items.term, "x", convert)
    return listed([convert(item) for item in written], lean_type(wanted))


def comparable_type(subject: Type) -> Type:
    """The type in which Lean's equality is the equality of the language. Paths are equal if their moves are."""
    match subject:
        case ListOf(item):
            return ListOf(comparable_type(item))
        case TupleOf(items):
            return TupleOf(tuple(comparable_type(item) for item in items))
        case SetOf():
            raise Untranslatable("compares collections whose items are sets")
    return ListOf(types.MOVE) if subject is types.PATH else subject


def set_of(items: Value) -> Value:
    item = item_type_of(items)
    if comparable_type(item) != item:
        raise Untranslatable("is a set of paths")
    return Value(call("distinct", items.term), SetOf(item), items.needs)
