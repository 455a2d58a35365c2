"""Python's operations on sequences and sets, on symbols."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from hanoi_proofs.logic import arithmetic, nodes
from hanoi_proofs.logic.arithmetic import IsWhole, floor, maximum, minimum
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
    truth,
    variable,
)
from hanoi_proofs.logic.lowering.symbols import (
    MOST_ITEMS,
    Item,
    Items,
    PegSymbol,
    StateSymbol,
    Symbol,
    mapped,
    select,
)
from hanoi_proofs.logic.nodes import Node, Sort, add, number
from hanoi_proofs.logic.ranges import FEW, few_values, is_unary, lowest
from hanoi_proofs.logic.substitution import Substitution


def some(items: Iterable[Item], holds: Callable[[Item], Node]) -> Node:
    return Or(*(Exists(item.variables, And(item.present, holds(item))) for item in items))


def every(items: Iterable[Item], holds: Callable[[Item], Node]) -> Node:
    return Not(some(items, lambda item: Not(holds(item))))


def count(items: Iterable[Item], holds: Callable[[Item], Node]) -> Node:
    return add(arithmetic.total(item.variables, And(item.present, holds(item))) for item in items)


def length(sequence: Items) -> Node:
    if sequence.length:
        return sequence.length
    if not sequence.members or not all(isinstance(item.value, Node) for item in _flat(sequence.members)):
        return count(sequence, lambda item: TRUE)
    # To count the values that occur takes fewer variables than to count the first occurrence of each.
    members = _flat(sequence.members)
    options = [(FALSE, TRUE) if item.value.sort is Sort.TRUTH else few_values(item.value) for item in members]
    if all(options):
        values = dict.fromkeys(value for some_values in options for value in some_values or ())
        return add(If(some(members, lambda item, v=v: Eq(item.value, v)), ONE, ZERO) for v in values)  # type: ignore[misc]
    value, unknown = any_number([item.value for item in members])
    return arithmetic.total([unknown], some(members, lambda item: Eq(item.value, value)))


def _flat(sequence: Items) -> list[Item]:
    """With each peg as its index, and each state as its disks."""
    sizes = {item.value.size for item in sequence.items if isinstance(item.value, StateSymbol)}
    field = "disks" if len(sizes) == 1 else "index"
    return [replace(item, value=getattr(item.value, field, item.value)) for item in sequence]


def any_number(like: list[Node]) -> tuple[Node, Node]:
    """A term that can take each value that these can, and its variable."""
    if like[0].sort is Sort.STATE:
        return (unknown := variable("state")), unknown
    if any(floor(x) is not x for x in like):
        raise Unsupported("these numbers must be whole")
    ends = [end for end in map(lowest, like) if end is not None]
    if len(ends) == len(like) and all(map(is_unary, like)):
        # The variable starts from 1 if it can, as the disks do, so that counts over both can be matched.
        return (unknown := variable("unary")) + min(0, math.floor(min(ends)) - 1), unknown
    return (unknown := variable("number")), unknown


def position(sequence: Items, item: Item) -> Node:
    return item.position or count(sequence, lambda other: Before(other.key, item.key))


def at(sequence: Items, index: Node) -> Symbol:
    """The item at an index that the sequence has."""
    if all(map(_can_be_solved, sequence.items)):
        return _only([_solved(item, index) for item in sequence])
    return the_item(sequence, lambda item: Eq(position(sequence, item), index))


def from_the_end(sequence: Items, later: int) -> Symbol:
    if sequence.length and all(map(_can_be_solved, sequence.items)):
        return at(sequence, sequence.length - (later + 1))
    return the_item(sequence, lambda item: Eq(count(sequence, lambda other: Before(item.key, other.key)), later))


def _can_be_solved(item: Item) -> bool:
    """Whether its position is known, and is linear in its one variable, if it has any."""
    if item.position is None or len(item.variables) > 1:
        return False
    atoms = item.position.parts
    return all([atom for atom in atoms if unknown in atom.free] == [unknown] for unknown in item.variables)


def _solved(item: Item, index: Node) -> Item:
    """The item, present only at this index."""
    assert item.position
    if not item.variables:
        return replace(item, present=And(item.present, Eq(item.position, index)))
    (unknown,) = item.variables
    solution = unknown + (index - item.position) / item.position.parts[unknown]
    solved: Item = mapped(replace(item, variables=()), Substitution({unknown: solution}))
    return replace(solved, present=And(Le(0, solution), solved.present)) if unknown.kind == "unary" else solved


def the_item(sequence: Items, holds: Callable[[Item], Node]) -> Symbol:
    """The one item for which this holds."""
    options = []
    for item in sequence:
        condition = And(item.present, holds(item))
        others = {x: [y for y in item.variables if y is not x] for x in item.variables}
        described = Substitution({x: The(x, Exists(rest, condition)) for x, rest in others.items()})
        options.append(Item((), Exists(item.variables, condition), mapped(item.value, described), ()))
    return _only(options)


def _only(options: list[Item]) -> Symbol:
    if not (options := [option for option in options if option.present is not FALSE] or options[:1]):
        raise Unsupported("this sequence is always empty")
    return reduce(lambda rest, option: select(option.present, option.value, rest), options[-2::-1], options[-1].value)


def numbers(start: Node, stop: Node, step: int = 1) -> Items:
    """Python's `range`."""
    size = _at_least_zero(-floor((start - stop) / step))
    if size.is_constant and size.constant <= MOST_ITEMS:
        return Items.of(*(start + step * i for i in range(size.integer)))
    if step == 1 and start.is_constant and (ranks := _ranks(start, stop)):
        return ranks
    low, high = (start, stop - 1) if step > 0 else (stop + 1, start)
    if (
        (lows := few_values(low))
        and (highs := few_values(high))
        and (lows[1:] or highs[1:])
        and highs[-1] - lows[0] < FEW
    ):
        options = (number(k) for k in range(math.floor(lows[0]), math.floor(highs[-1]) + 1))
        return Items(tuple(_in_range((), k, start, stop, step) for k in options), size)
    is_near = is_unary(high) and not (low.is_constant and high.is_constant) and low.constant > -MOST_ITEMS
    value, unknown = any_number([floor(low)]) if is_near else ((unknown := variable("number")), unknown)
    return Items((_in_range((unknown,), value, start, stop, step),), size)


def _in_range(variables: tuple[Node, ...], value: Node, start: Node, stop: Node, step: int) -> Item:
    index, sign = (value - start) / step, 1 if step > 0 else -1
    is_between = And(Le(0, (value - start) * sign), Le(1, (stop - value) * sign))
    return Item(variables, And(is_between, TRUE if abs(step) == 1 else IsWhole(index)), value, (value * sign,), index)


def _at_least_zero(x: Node) -> Node:
    least = lowest(x)
    return x if least is not None and least >= 0 else maximum(x, ZERO)


def _ranks(start: Node, stop: Node) -> Items | None:
    """The numbers below a count are the ranks of what is counted, so that `xs[i]` can be found for each."""
    counted, offset = stop - stop.constant, stop.constant
    if not isinstance(counted, nodes.Total) or counted.value is not ONE or offset - start.constant > MOST_ITEMS:
        return None
    things = Items((Item(counted.bound, counted.condition, None, counted.bound),))
    (thing,) = things
    rank = position(things, thing) + offset
    present = And(thing.present, TRUE if offset >= start.constant else Le(start, rank))
    first = Items.of(*map(number, range(start.integer, math.floor(offset))))
    return concatenation(first, Items((replace(thing, present=present, value=rank),)))


def concatenation(first: Items, second: Items) -> Items:
    shift = first.length
    items = [replace(item, key=(ZERO, *item.key)) for item in first]
    items += (replace(x, key=(ONE, *x.key), position=shift and x.position and x.position + shift) for x in second)
    return Items(tuple(items), shift and second.length and shift + second.length)


def part(sequence: Items, start: Node | None, stop: Node | None, step: int) -> Items:
    """A slice. An end that is a negative constant counts from the end; the other ends are natural."""
    if (values := sequence.values) is not None and all(end is None or end.is_constant for end in (start, stop)):
        return Items.of(*values[start.integer if start else None : stop.integer if stop else None : step])
    size = length(sequence)
    from_end = [end is not None and end.is_constant and end.constant < 0 for end in (start, stop)]
    first, last = (
        end and (size + end if is_back else end) for end, is_back in zip((start, stop), from_end, strict=True)
    )
    if step > 0:
        first = ZERO if first is None else _at_least_zero(first) if from_end[0] else first
        span = (minimum(last, size) if last else size) - first
    else:
        first = minimum(first, size - 1) if first else size - 1
        span = first - (maximum(last, -ONE) if last else -ONE)
    items = []
    for item in sequence:
        place = position(sequence, item)
        index = (place - first) / step
        is_before_stop = TRUE if last is None else Lt(place, last) if step > 0 else Lt(last, place)
        present = And(item.present, Le(0, index), is_before_stop, TRUE if abs(step) == 1 else IsWhole(index))
        key = item.key if step > 0 else (-place,)
        items.append(Item(item.variables, present, item.value, key, index))
    return Items(tuple(items), _at_least_zero(-floor(-span / abs(step))))


def zipped(first: Items, *others: Items) -> Items:
    if all(columns := [sequence.values for sequence in (first, *others)]):
        return Items.of(*(Items.of(*row) for row in zip(*columns, strict=False)))
    items = []
    for item in first:
        index = position(first, item)
        present = And(item.present, *(has_index(other, index) for other in others))
        if present is not FALSE:
            items.append(replace(item, present=present, value=Items.of(item.value, *(at(x, index) for x in others))))
    lengths = [sequence.length for sequence in (first, *others) if sequence.length]
    return Items(tuple(items), reduce(minimum, lengths) if lengths[len(others) :] else None)


def has_index(sequence: Items, index: Node) -> Node:
    """Of a natural number."""
    return Lt(index, length(sequence)) if sequence.items else FALSE


def as_set(sequence: Items) -> Items:
    """Each item counts where it first occurs."""
    members = sequence.members or Items(sequence.items)

    def is_repeat(item: Item) -> Node:
        return some(members, lambda other: _lazily(Before(other.key, item.key), other.value, item.value))

    def _lazily(is_earlier: Node, x: Symbol, y: Symbol) -> Node:
        return FALSE if is_earlier is FALSE else And(is_earlier, equal(x, y))

    firsts = (replace(item, present=And(item.present, Not(is_repeat(item))), position=None) for item in members)
    return Items(tuple(firsts), members=members)


def filtered(sequence: Items, holds: Callable[[Symbol], Node]) -> Items:
    return Items(tuple(replace(x, present=And(x.present, holds(x.value)), position=None) for x in sequence))


def contains(sequence: Items, wanted: Symbol) -> Node:
    return some(sequence.members or sequence, lambda item: equal(wanted, item.value))


def is_subset(x: Items, y: Items) -> Node:
    return every(x.members or x, lambda item: contains(y, item.value))


def equal(x: Symbol, y: Symbol) -> Node:
    if isinstance(x, Node):
        return Eq(x, y)
    if isinstance(x, StateSymbol) and x.size is not y.size:
        raise Unsupported("the states in a sequence must have one size")
    if not isinstance(x, Items):
        return And(*map(equal, vars(x).values(), vars(y).values()))
    xs, ys = x.values, y.values
    if x.members or all(_rises(sequence) for sequence in (x, y)):
        return And(is_subset(x, y), is_subset(y, x))
    if xs is not None and ys is not None:
        # The evaluator compares the items before the lengths, so it may meet states of two sizes in either case.
        return And(*map(equal, xs, ys), truth(len(xs) == len(ys)))
    if not (x.items and y.items):
        return Not(some([*x, *y], lambda item: TRUE))
    if ys is not None or (xs is None and y.length and not x.length):
        x, y = y, x  # The plainer sequence gives the indices.
    return And(Eq(length(x), length(y)), every(x, lambda item: equal(item.value, at(y, position(x, item)))))


def _rises(sequence: Items) -> bool:
    """Whether each item is greater than the one before, as in a stack."""
    if (values := sequence.values) is not None:
        return all(isinstance(x, Node) and x.sort is Sort.NUMBER for x in values) and all(
            Lt(x, y) is TRUE for x, y in pairwise(values)
        )
    return len(sequence.items) == 1 and sequence.items[0].key == (sequence.items[0].value,)


def sort_key(x: Symbol) -> tuple[Node, ...]:
    """Numbers whose order is that of x among values of its shape."""
    if isinstance(x, Items):
        if (values := x.values) is None or any(isinstance(value, Items) for value in values):
            raise Unsupported("only sequences of a fixed length are put in order")
        return tuple(part for value in values for part in sort_key(value))
    return (x.index if isinstance(x, PegSymbol) else x,)


def at_most(x: Symbol, y: Symbol) -> Node:
    if isinstance(x, Items) and x.members:
        return is_subset(x, y)
    xs, ys = sort_key(x), sort_key(y)
    return Not(Before(ys, xs)) if len(xs) <= len(ys) else Before(xs, ys)


def in_rising_order(sequence: Items) -> Items:
    if len({len(sort_key(item.value)) for item in sequence.items}) > 1:
        raise Unsupported("only sequences of one length are put in order")
    if _rises(sequence):
        return replace(sequence, states=None, members=None)
    items = (replace(item, key=(*sort_key(item.value), *item.key), position=None) for item in sequence)
    return Items(tuple(items), sequence.length)
