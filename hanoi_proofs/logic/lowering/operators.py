"""Lowers the binary operators and the subscripts, and notes their faults."""

import ast
import math
from functools import reduce

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic.arithmetic import HALF, bitwise, by_value, floor, power, reciprocal, remainder, times
from hanoi_proofs.logic.formula import ONE, ZERO, Eq, If, Le, Lt, Not, Or, Unsupported
from hanoi_proofs.logic.lowering import lists
from hanoi_proofs.logic.lowering.comparisons import as_set, contains
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.symbols import Items, Symbol
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.ranges import few_values

_HIGHEST_DEGREE = 64
_NO_RULE = "this operator is only evaluated, one n at a time"
_NO_SUCH_INDEX = "the sequence has no such index"


def binary(context: Context, operator: ast.operator, x: Symbol, y: Symbol) -> Symbol:
    """Applies an operator to two numbers, two sequences or two sets."""
    if isinstance(x, Items):
        return _on_sequences(operator, x, y)
    if isinstance(operator, ast.Div | ast.FloorDiv | ast.Mod):
        context.require(Not(Eq(y, 0)), "division by zero")
    if isinstance(operator, ast.BitAnd | ast.BitOr | ast.LShift | ast.RShift):
        x = context.whole(x, "an operand of a bit operation")
        y = context.whole(y, "an operand of a bit operation")
    if isinstance(operator, ast.LShift | ast.RShift):
        context.require(Le(0, y), "a shift cannot be negative")
    match operator:
        case ast.Add():
            return x + y
        case ast.Sub():
            return x - y
        case ast.Mult():
            return times(x, y)
        case ast.Div():
            return times(x, reciprocal(y))
        case ast.FloorDiv():
            return floor(times(x, reciprocal(y)))
        case ast.Mod():
            return remainder(x, y)
        case ast.Pow():
            return _power(context, x, y)
        case ast.BitAnd():
            return bitwise("and", x, y)
        case ast.BitOr():
            return bitwise("or", x, y)
        case ast.LShift():
            return floor(times(x, power(2, y)))
        case ast.RShift():
            return floor(times(x, power(HALF, y)))
    raise Unsupported(_NO_RULE)


def _power(context: Context, base: Node, exponent: Node) -> Node:
    """Makes a case for each value of the base, or else for each value of the exponent."""
    exponent = context.whole(exponent, "an exponent")
    context.require(Or(Le(0, exponent), Not(Eq(base, 0))), "division by zero")

    def with_base(value: Number) -> Node:
        if value == 0:
            return If(Eq(exponent, 0), ONE, ZERO)
        return power(value, exponent)

    def with_exponent(degree: Number) -> Node:
        factor = base if degree > 0 else reciprocal(base)
        return reduce(times, [factor] * abs(math.floor(degree)), ONE)

    if few_values(base):
        return by_value(base, with_base)
    degrees = few_values(exponent)
    if not degrees or max(-degrees[0], degrees[-1]) > _HIGHEST_DEGREE:
        raise Unsupported(f"a power needs a constant base, or a constant exponent of at most {_HIGHEST_DEGREE}")
    return by_value(exponent, with_exponent)


def _on_sequences(operator: ast.operator, x: Items, y: Items) -> Items:
    """Joins two sequences, or combines two sets. The items of a set stay in the order in which they first occur."""
    match operator:
        case ast.Add():
            return lists.concatenation(x, y)
        case ast.BitOr() if x.members and y.members:
            return as_set(lists.concatenation(x.members, y.members))
        case ast.BitAnd() if x.members:
            return as_set(lists.filtered(x.members, lambda value: contains(y, value)))
        case ast.Sub() if x.members:
            return as_set(lists.filtered(x.members, lambda value: Not(contains(y, value))))
    raise Unsupported(_NO_RULE)


def natural_index(context: Context, index: Node) -> Node:
    """Notes a fault unless a computed index is a natural number."""
    context.require(Le(0, index), "only a literal index may be negative")
    index = context.whole(index, "an index")
    # With the fault any value will do, but a negative constant would be taken to count from the end.
    return ZERO if lists.is_negative_constant(index) else index


def item(context: Context, sequence: Items, index: Node) -> Symbol:
    """Python's `sequence[index]`. The index is a natural number or a negative constant."""
    if not sequence.items:
        context.fail(_NO_SUCH_INDEX)
    if lists.is_negative_constant(index):
        later = -index.integer - 1
        context.require(Lt(later, lists.length(sequence)), _NO_SUCH_INDEX)
        return lists.from_the_end(sequence, later)
    context.require(lists.has_index(sequence, index), _NO_SUCH_INDEX)
    return lists.at(sequence, index)
