"""Compares symbols, and builds on that to make sets and to sort."""

import ast
from dataclasses import replace
from itertools import pairwise

from hanoi_proofs.logic.formula import FALSE, TRUE, And, Before, Eq, Lt, Not, Unsupported, truth
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.lists import at, every, length, position, some
from hanoi_proofs.logic.lowering.symbols import Item, Items, PegSymbol, StateSymbol, Symbol, fields_of
from hanoi_proofs.logic.nodes import Node, Sort


def compared(context: Context, relation: ast.cmpop, x: Symbol, y: Symbol) -> Node:
    """Whether x stands in this relation to y."""
    match relation:
        case ast.Eq():
            return _equal_noting_faults(context, x, y)
        case ast.NotEq():
            return Not(_equal_noting_faults(context, x, y))
        case ast.In():
            return contains(y, x)
        case ast.NotIn():
            return Not(contains(y, x))
        case ast.LtE():
            return _at_most(x, y)
        case ast.GtE():
            return _at_most(y, x)
        case ast.Lt():
            return _less(x, y)
    assert isinstance(relation, ast.Gt)
    return _less(y, x)


def _equal_noting_faults(context: Context, x: Symbol, y: Symbol) -> Node:
    """Like `equal`, but it also takes states whose sizes may differ, alone or in sequences whose items are known."""
    if isinstance(x, StateSymbol):
        context.require_one_size(x, y)
        return Eq(x.disks, y.disks)
    if not _has_state(x) or x.members or x.values is None or y.values is None:
        return equal(x, y)
    # The evaluator compares items up to the first pair that differs, and only then the lengths.
    holds = TRUE
    for left, right in zip(x.values, y.values, strict=False):
        with context.given(holds):
            holds = And(holds, _equal_noting_faults(context, left, right))
    return holds if len(x.values) == len(y.values) else FALSE


def _has_state(x: Symbol) -> bool:
    if isinstance(x, Items):
        return any(_has_state(item.value) for item in x.items)
    return isinstance(x, StateSymbol)


def equal(x: Symbol, y: Symbol) -> Node:
    """Python's `==`. It declines states whose sizes may differ, so it has no fault to note."""
    match x:
        case Node():
            return Eq(x, y)
        case Items():
            return _equal_sequences(x, y)
        case StateSymbol() if x.size is not y.size:
            raise Unsupported("the states in a sequence must have one size")
    return And(*map(equal, fields_of(x), fields_of(y)))


def _equal_sequences(x: Items, y: Items) -> Node:
    if x.members or (_rises(x) and _rises(y)):
        # Like a set, a rising sequence is fixed by which values it has.
        return And(_is_subset(x, y), _is_subset(y, x))
    xs, ys = x.values, y.values
    if xs is not None and ys is not None:
        # The evaluator compares the items before the lengths, so it may meet states of two sizes in either case.
        return And(*map(equal, xs, ys), truth(len(xs) == len(ys)))
    if not x.items or not y.items:
        return Not(some([*x, *y]))
    # Either way round is right. The formula is simpler if the plainer sequence gives the indices.
    if ys is not None or (xs is None and y.length and not x.length):
        x, y = y, x
    same_length = Eq(length(x), length(y))
    same_values = every(x, lambda item: equal(item.value, at(y, position(x, item))))
    return And(same_length, same_values)


def _rises(sequence: Items) -> bool:
    """Whether it is known that each item is a number greater than the one before, as in a stack."""
    values = sequence.values
    if values is None:
        # The keys always rise, so the values do if they are the keys.
        items = sequence.items
        return len(items) == 1 and items[0].key == (items[0].value,)
    are_numbers = all(isinstance(x, Node) and x.sort is Sort.NUMBER for x in values)
    return are_numbers and all(Lt(x, y) is TRUE for x, y in pairwise(values))


def contains(sequence: Items, wanted: Symbol) -> Node:
    """Python's `wanted in sequence`."""
    return some(sequence.with_repeats, lambda item: equal(wanted, item.value))


def _is_subset(x: Items, y: Items) -> Node:
    return every(x.with_repeats, lambda item: contains(y, item.value))


def as_set(sequence: Items) -> Items:
    """Python's `set`, in the evaluator's order: it keeps each item that is equal to none before it."""
    members = sequence.with_repeats
    firsts = [item.where(Not(_is_repeat(members, item))) for item in members]
    return Items(firsts, members=members)


def _is_repeat(sequence: Items, item: Item) -> Node:
    def is_earlier_copy(other: Item) -> Node:
        is_earlier = Before(other.key, item.key)
        if is_earlier is FALSE:
            return FALSE  # This spares a comparison, which may be large or declined.
        return And(is_earlier, equal(other.value, item.value))

    return some(sequence, is_earlier_copy)


def _is_set(x: Symbol) -> bool:
    return isinstance(x, Items) and x.members is not None


def sort_key(x: Symbol) -> tuple[Node, ...]:
    """A row of numbers whose lexicographic order is the order of x among values of its type."""
    if isinstance(x, PegSymbol):
        return (x.index,)
    if not isinstance(x, Items):
        return (x,)
    # Nested sequences are declined: put in one row, their items could be compared with the wrong partners.
    values = x.values
    if values is None or any(isinstance(value, Items) for value in values):
        raise Unsupported("only sequences of a fixed length are put in order")
    return tuple(part for value in values for part in sort_key(value))


def _at_most(x: Symbol, y: Symbol) -> Node:
    """Python's `<=`. If two sequences agree as far as the shorter one goes, the shorter one is the lesser."""
    if _is_set(x):
        return _is_subset(x, y)
    xs, ys = sort_key(x), sort_key(y)
    if len(xs) <= len(ys):
        return Not(Before(ys, xs))
    return Before(xs, ys)


def _less(x: Symbol, y: Symbol) -> Node:
    """Python's `<`. Only with sets can it be that neither of two values is at most the other."""
    if _is_set(x):
        return And(_at_most(x, y), Not(_at_most(y, x)))
    return Not(_at_most(y, x))


def in_rising_order(sequence: Items) -> Items:
    """Python's `sorted`. Each key gets the item's value in front, and the old key still tells equal values apart."""
    if len({len(sort_key(item.value)) for item in sequence.items}) > 1:
        raise Unsupported("only sequences of one length are put in order")
    if _rises(sequence):
        return Items(sequence.items, sequence.length)
    items = [replace(item, key=sort_key(item.value) + item.key, position=None) for item in sequence]
    return Items(items, sequence.length)
