"""Searches, counts, indexes, slices and joins sequences of symbols. Whoever calls these notes the faults."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

from hanoi_proofs.logic.arithmetic import IsWhole, floor, maximum, minimum, total
from hanoi_proofs.logic.formula import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    And,
    Before,
    Eq,
    Exists,
    If,
    Le,
    Lt,
    Not,
    Or,
    The,
    Unsupported,
    variable,
)
from hanoi_proofs.logic.lowering.symbols import Item, Items, PegSymbol, StateSymbol, Symbol, mapped, select, value_of
from hanoi_proofs.logic.nodes import Node, Sort, add
from hanoi_proofs.logic.ranges import few_values, is_unary, lowest
from hanoi_proofs.logic.substitution import Substitution

Test = Callable[[Item], Node]


def _always(item: Item) -> Node:
    return TRUE


def some(items: Iterable[Item], holds: Test = _always) -> Node:
    """Whether some item that is present passes the test. With no test, whether any item is present."""
    return Or(*(Exists(item.variables, And(item.present, holds(item))) for item in items))


def every(items: Iterable[Item], holds: Test) -> Node:
    """Whether every item that is present passes the test."""
    return Not(some(items, lambda item: Not(holds(item))))


def count(items: Iterable[Item], holds: Test = _always) -> Node:
    """The number of items that are present and pass the test."""
    return add(total(item.variables, And(item.present, holds(item))) for item in items)


def filtered(sequence: Items, holds: Callable[[Symbol], Node]) -> Items:
    """The items whose values pass the test, in the same order."""
    return Items([item.where(holds(item.value)) for item in sequence])


def length(sequence: Items) -> Node:
    """Python's `len`."""
    if sequence.length:
        return sequence.length
    if sequence.members:
        members = [replace(item, value=_as_node(item.value)) for item in sequence.members]
        if all(isinstance(item.value, Node) for item in members):
            # To count the values that occur takes fewer variables than to count the first occurrence of each.
            return _count_distinct(members)
    return count(sequence)


def _as_node(symbol: Symbol) -> Symbol:
    """The node that tells a peg or a state from the others in a set. `as_set` has declined states of two sizes."""
    match symbol:
        case PegSymbol(node) | StateSymbol(node, _):
            return node
    return symbol


def _count_distinct(items: list[Item]) -> Node:
    """The number of different values among items whose values are nodes."""

    def occurs(value: Symbol) -> Node:
        return some(items, lambda item: Eq(item.value, value))

    candidates: list[Symbol] = []
    for item in items:
        values = (FALSE, TRUE) if item.value.sort is Sort.TRUTH else few_values(item.value)
        if values is None:
            term = covering_term([item.value for item in items])
            return total(term.free, occurs(term))
        candidates += values
    return add(If(occurs(value), ONE, ZERO) for value in dict.fromkeys(candidates))


def covering_term(terms: list[Node]) -> Node:
    """A new variable plus a constant. It takes, once each, all the values that these terms can take."""
    if terms[0].sort is Sort.STATE:
        return variable("state")
    if any(floor(term) is not term for term in terms):
        raise Unsupported(
            "a set of numbers is counted only if their form shows that they are whole, and here it does not; "
            "if they are whole, put floor(...) around each"
        )
    lower_bounds = [bound for bound in map(lowest, terms) if bound is not None]
    if len(lower_bounds) == len(terms) and all(map(is_unary, terms)):
        # A unary variable is never negative, so it is shifted down to below the least value. It starts from 1 if it
        # can, as the disks do, so that counts over both can be matched.
        least = math.floor(min(lower_bounds))
        return variable("unary") + min(0, least - 1)
    return variable("number")


def position(sequence: Items, item: Item) -> Node:
    """The index of an item of the sequence, which is the number of items before it."""
    return item.position or count(sequence, lambda other: Before(other.key, item.key))


def has_index(sequence: Items, index: Node) -> Node:
    """Whether the sequence has an item at this index, which is a natural number."""
    return Lt(index, length(sequence)) if sequence.items else FALSE


def at(sequence: Items, index: Node) -> Symbol:
    """The value at an index that the sequence has. The caller must make sure that `sequence.items` is not empty."""
    if all(map(_can_be_solved, sequence.items)):
        return _by_cases([_solved(item, index) for item in sequence])
    return _the_value(sequence, lambda item: Eq(position(sequence, item), index))


def from_the_end(sequence: Items, later: int) -> Symbol:
    """The value of the item that has so many items after it. The sequence must have such an item."""
    if sequence.length and all(map(_can_be_solved, sequence.items)):
        return at(sequence, sequence.length - (later + 1))

    def is_wanted(item: Item) -> Node:
        after = count(sequence, lambda other: Before(item.key, other.key))
        return Eq(after, later)

    return _the_value(sequence, is_wanted)


def _can_be_solved(item: Item) -> bool:
    """Whether the item's position is known, and is linear in its one variable, if it has any."""
    if item.position is None or len(item.variables) > 1:
        return False
    if not item.variables:
        return True
    (unknown,) = item.variables
    return [atom for atom in item.position.parts if unknown in atom.free] == [unknown]


def _solved(item: Item, index: Node) -> tuple[Node, Symbol]:
    """Solves position = index for the item's variable. Gives whether the item is at that index, and its value there."""
    assert item.position
    if not item.variables:
        return And(item.present, Eq(item.position, index)), item.value
    (unknown,) = item.variables
    slope = item.position.parts[unknown]
    solution = unknown + (index - item.position) / slope  # The unknown cancels.
    at_solution = Substitution({unknown: solution})
    present = at_solution(item.present)
    if unknown.kind == "unary":
        # `present` need not say this, since it goes without saying of a unary variable.
        present = And(Le(0, solution), present)
    return present, mapped(item.value, at_solution)


def _the_value(sequence: Items, holds: Test) -> Symbol:
    """The value of the only item that passes the test. As there is only one, each of its variables has one value."""
    cases = []
    for item in sequence:
        condition = And(item.present, holds(item))
        descriptions = {}
        for unknown in item.variables:
            others = [x for x in item.variables if x is not unknown]
            descriptions[unknown] = The(unknown, Exists(others, condition))
        value = mapped(item.value, Substitution(descriptions))
        cases.append((Exists(item.variables, condition), value))
    return _by_cases(cases)


def _by_cases(cases: list[tuple[Node, Symbol]]) -> Symbol:
    """The value of the one case whose condition holds. If none holds there is a fault, and any value will do."""
    possible = [(condition, value) for condition, value in cases if condition is not FALSE]
    _, result = possible.pop() if possible else cases[0]
    for condition, value in reversed(possible):
        result = select(condition, value, result)
    return result


def concatenation(first: Items, second: Items) -> Items:
    """Python's `+`. The keys get 0 or 1 in front, which puts all items of the first sequence before the others."""
    offset = first.length
    items = [replace(item, key=(ZERO, *item.key)) for item in first]
    for item in second:
        index = item.position + offset if item.position and offset else None
        items.append(replace(item, key=(ONE, *item.key), position=index))
    return Items(items, offset + second.length if offset and second.length else None)


def zipped(first: Items, *others: Items) -> Items:
    """Python's `zip`. Each item of the first sequence is joined with those at its index, if all others have one."""
    sequences = (first, *others)
    columns = [sequence.values for sequence in sequences]
    if all(columns):
        rows = [Items.of(*row) for row in zip(*columns, strict=False)]
        return Items.of(*rows)
    items = []
    for item in first:
        index = position(first, item)
        present = And(item.present, *(has_index(other, index) for other in others))
        if present is not FALSE:
            row = Items.of(item.value, *(at(other, index) for other in others))
            items.append(replace(item, present=present, value=row))
    lengths = [sequence.length for sequence in sequences if sequence.length]
    return Items(items, reduce(minimum, lengths) if len(lengths) == len(sequences) else None)


def is_negative_constant(x: Node) -> bool:
    """Whether x is a constant below zero. As an index, it counts from the end."""
    return x.is_constant and x.constant < 0


def at_least_zero(x: Node) -> Node:
    """The greater of x and 0."""
    least = lowest(x)
    if least is not None and least >= 0:
        return x
    return maximum(x, ZERO)


def constant_step(x: Node) -> int:
    """The step of a slice or of a range. One that could be a fault is declined."""
    if x is ZERO or not x.is_constant:
        raise Unsupported("a step must be a constant other than 0")
    if floor(x) is not x:
        raise Unsupported("a step must be a whole number")
    return x.integer


def is_on_step(index: Node, step: int) -> Node:
    """Whether `index`, which is a whole number divided by the step, is whole."""
    return TRUE if abs(step) == 1 else IsWhole(index)


def sliced(sequence: Items, start: Node | None, stop: Node | None, stride: Node) -> Items:
    """Python's `sequence[start:stop:stride]`. Each end is None, a natural number, or a negative constant."""
    step = constant_step(stride)
    values = sequence.values
    if values is not None and all(end is None or end.is_constant for end in (start, stop)):
        return Items.of(*values[value_of(start) : value_of(stop) : step])
    size = length(sequence)
    first = _first_index(start, step, size)
    if stop and is_negative_constant(stop):
        stop = size + stop
    # The slice covers `span` places of the sequence, from `first` up to the stop or the edge.
    if step > 0:
        span = (minimum(stop, size) if stop else size) - first
    else:
        span = first - (maximum(stop, -ONE) if stop else -ONE)
    items = []
    for item in sequence:
        old_index = position(sequence, item)
        new_index = (old_index - first) / step
        is_before_stop = TRUE
        if stop:
            is_before_stop = Lt(old_index, stop) if step > 0 else Lt(stop, old_index)
        present = And(item.present, Le(0, new_index), is_before_stop, is_on_step(new_index, step))
        key = item.key if step > 0 else (-old_index,)
        items.append(Item(item.variables, present, item.value, key, new_index))
    return Items(items, at_least_zero(-floor(-span / abs(step))))


def _first_index(start: Node | None, step: int, size: Node) -> Node:
    """The index at which a slice begins.

    Python moves a start that lies before the first item to be met onto that item. One that lies past the last item to
    be met can stay, since the slice is then empty.
    """
    if start is None:
        return ZERO if step > 0 else size - 1
    if is_negative_constant(start):
        start = size + start
        if step > 0:
            return at_least_zero(start)
    return start if step > 0 else minimum(start, size - 1)
