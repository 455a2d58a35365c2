"""Lowers Python's `range`. All its forms have the same items, and the one that is easiest to decide is taken."""

import math
from dataclasses import replace

from hanoi_proofs.logic.arithmetic import floor
from hanoi_proofs.logic.formula import ONE, And, Le, variable
from hanoi_proofs.logic.lowering import lists
from hanoi_proofs.logic.lowering.symbols import MOST_ITEMS, Item, Items
from hanoi_proofs.logic.nodes import Node, Total, number
from hanoi_proofs.logic.ranges import FEW, few_values, is_unary


def progression(start: Node, stop: Node, stride: Node = ONE) -> Items:
    """The items of `range(start, stop, stride)`, whose ends are whole."""
    step = lists.constant_step(stride)
    size = lists.at_least_zero(-floor((start - stop) / step))
    if size.is_constant and size.constant <= MOST_ITEMS:
        return Items.of(*(start + step * i for i in range(size.integer)))
    if step == 1 and start.is_constant:
        ranks = _up_to_a_count(start, stop)
        if ranks:
            return ranks

    def item(value: Node) -> Item:
        """The item for a constant or for a term in a new variable. It is present where the range has that value."""
        sign = 1 if step > 0 else -1
        index = (value - start) / step
        is_from_start = Le(0, (value - start) * sign)
        is_before_stop = Le(1, (stop - value) * sign)
        present = And(is_from_start, is_before_stop, lists.is_on_step(index, step))
        return Item(value.free, present, value, (value * sign,), index)

    # Every item lies from `low` to `high`. So it is enough to offer `item` each number between them.
    low, high = (start, stop - 1) if step > 0 else (stop + 1, start)
    lows, highs = few_values(low), few_values(high)
    if lows and highs and highs[-1] - lows[0] < FEW:
        candidates = range(math.floor(lows[0]), math.floor(highs[-1]) + 1)
        return Items([item(number(k)) for k in candidates], size)
    # A unary variable suits a range that grows like n, but not one that is long at every n.
    is_constant = low.is_constant and high.is_constant
    if is_unary(high) and not is_constant and low.constant > -MOST_ITEMS:
        value = lists.covering_term([floor(low)])  # It takes every whole number from the least `low` on.
    else:
        value = variable("number")
    return Items([item(value)], size)


def _up_to_a_count(start: Node, stop: Node) -> Items | None:
    """The range from a constant to a count plus a constant offset, or None if `stop` is not of that form.

    The ranks of the things that are counted are 0, 1, ..., count − 1. Plus the offset, they are the numbers from the
    offset to below `stop`. In this form `xs[i]` can be found for each i in `range(len(xs))`.
    """
    offset = stop.constant
    counted = stop - offset
    if not isinstance(counted, Total) or counted.value is not ONE or offset - start.constant > MOST_ITEMS:
        return None
    things = Items([Item(counted.bound, counted.condition, None, counted.bound)])
    (thing,) = things
    value = lists.position(things, thing) + offset
    if offset < start.constant:
        thing = thing.where(Le(start, value))
    below_offset = Items.of(*map(number, range(start.integer, stop.integer)))
    return lists.concatenation(below_offset, Items([replace(thing, value=value)]))
