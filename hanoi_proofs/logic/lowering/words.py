"""Lowers the words about numbers and sequences, which mean the same on every puzzle."""

from dataclasses import replace
from functools import partial, reduce
from math import factorial

from hanoi_proofs.logic.arithmetic import bitwise, floor, greatest, maximum, minimum, power, reciprocal, times, total
from hanoi_proofs.logic.formula import FALSE, ONE, ZERO, And, Eq, If, Le, Not, Or, The, Unsupported, variable
from hanoi_proofs.logic.lowering import lists
from hanoi_proofs.logic.lowering.comparisons import as_set, in_rising_order, sort_key
from hanoi_proofs.logic.lowering.context import Context, Rules
from hanoi_proofs.logic.lowering.progressions import progression
from hanoi_proofs.logic.lowering.symbols import Item, Items, PegSymbol, Symbol
from hanoi_proofs.logic.nodes import Node, Sort, add

_MOST_CHOSEN = 64


def _xor(context: Context, x: Node, y: Node) -> Node:
    x = context.whole(x, "an argument of xor")
    y = context.whole(y, "an argument of xor")
    return bitwise("xor", x, y)


def _popcount(context: Context, x: Node) -> Node:
    """Counts the places at which 2x has a one. It has as many as x, and they start from 1, as the disks do."""
    context.require(Le(0, x), "popcount of a negative number")
    doubled = context.whole(x, "the argument of popcount") * 2
    place = variable("unary")
    has_one = Not(Eq(bitwise("and", doubled, power(2, place)), 0))
    # A negative number has ones without end, and a total must be finite even where there is a fault.
    return total([place], And(Le(0, x), has_one))


def _trailing_zeros(context: Context, x: Node) -> Node:
    """Gives the one place at which the digits of x up to that place are a one and then only zeros."""
    x = context.whole(x, "the argument of trailing_zeros")
    context.require(Not(Eq(x, 0)), "0 has no lowest bit")
    place = variable("unary")
    low_digits = bitwise("and", x, power(2, place + 1) - 1)
    return The(place, Eq(low_digits, power(2, place)))


def _binomial(context: Context, among: Node, chosen: Node) -> Node:
    """For a constant k, binomial(m, k) and binomial(m, m − k) are both m(m − 1)...(m − k + 1)/k!.

    If 0 ≤ m < k then one factor is 0, as the result should be. If k < 0 then both are 0.
    """
    among = context.whole(among, "an argument of binomial")
    chosen = context.whole(chosen, "an argument of binomial")
    context.require(Le(0, among), "binomial of a negative number")
    for option in (chosen, among - chosen):
        k = option.integer
        if option.is_constant and k <= _MOST_CHOSEN:
            if k < 0:
                return ZERO
            factors = [among - i for i in range(k)]
            return reduce(times, factors, ONE) / factorial(k)
    raise Unsupported(f"binomial(m, k) needs k or m - k to be a constant, of at most {_MOST_CHOSEN}")


def _range(context: Context, *arguments: Node) -> Items:
    numbers = [context.whole(x, "an argument of range") for x in arguments]
    if len(numbers) == 1:
        return progression(ZERO, *numbers)
    return progression(*numbers)


def _enumerate(context: Context, sequence: Items, start: Node = ZERO) -> Items:
    start = context.whole(start, "the start of enumerate")
    items = []
    for item in sequence:
        pair = Items.of(lists.position(sequence, item) + start, item.value)
        items.append(replace(item, value=pair))
    return Items(items, sequence.length)


def _sum(context: Context, sequence: Items) -> Node:
    return add(map(_total_of, sequence))


def _total_of(item: Item) -> Node:
    """The sum of all values that the item stands for. A truth value counts as 1 or 0."""
    if item.value.sort is Sort.TRUTH:
        return total(item.variables, And(item.present, item.value))
    return total(item.variables, item.present, item.value)


def _mean(context: Context, sequence: Items) -> Node:
    context.require(lists.some(sequence), "mean of nothing")
    return times(_sum(context, sequence), reciprocal(lists.length(sequence)))


def _extreme(name: str, context: Context, *arguments: Symbol) -> Symbol:
    """Lowers `min` or `max`, as the name says, of one sequence or of several values."""
    sequence = Items.of(*arguments) if len(arguments) > 1 else arguments[0]
    items = list(sequence.with_repeats)
    if not items:
        context.fail(f"{name} of nothing")
    context.require(lists.some(items), f"{name} of nothing")
    match items[0].value:
        case Items() if name == "min":
            return lists.at(in_rising_order(sequence), ZERO)
        case Items():
            return lists.from_the_end(in_rising_order(sequence), 0)
        case PegSymbol():
            return PegSymbol(_extreme_number(name, items))
    return _extreme_number(name, items)


def _extreme_number(name: str, items: list[Item]) -> Node:
    """The least or the greatest of numbers or of the indices of pegs. The least x is minus the greatest −x."""
    sign = 1 if name == "max" else -1
    better_of = maximum if name == "max" else minimum
    best = ZERO  # It is the extreme of the items so far if one of them is present, and means nothing otherwise.
    has_best = FALSE
    for item in items:
        (value,) = sort_key(item.value)
        candidate = greatest(item.variables, item.present, value * sign) * sign
        is_present = lists.some([item])
        improved = If(is_present, better_of(best, candidate), best)
        best = If(has_best, improved, candidate)
        has_best = Or(has_best, is_present)
    return best


RULES: Rules = {
    "index": lambda context, peg: peg.index,
    "abs": lambda context, x: maximum(x, -x),
    "floor": lambda context, x: floor(x),
    "ceil": lambda context, x: -floor(-x),
    "xor": _xor,
    "popcount": _popcount,
    "trailing_zeros": _trailing_zeros,
    "binomial": _binomial,
    "range": _range,
    "enumerate": _enumerate,
    "len": lambda context, sequence: lists.length(sequence),
    "set": lambda context, sequence: as_set(sequence),
    "sorted": lambda context, sequence: in_rising_order(sequence),
    "zip": lambda context, *sequences: lists.zipped(*sequences),
    "sum": _sum,
    "mean": _mean,
    "min": partial(_extreme, "min"),
    "max": partial(_extreme, "max"),
}
