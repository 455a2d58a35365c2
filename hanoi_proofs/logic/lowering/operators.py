"""The operators of a claim, on symbols."""

import ast
import math
from fractions import Fraction
from functools import reduce

from hanoi_proofs.logic import arithmetic
from hanoi_proofs.logic.arithmetic import HALF, by_value, floor, reciprocal, times
from hanoi_proofs.logic.formula import FALSE, ONE, TRUE, ZERO, And, Eq, If, Le, Lt, Not, Or, Unsupported
from hanoi_proofs.logic.lowering import lists
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.symbols import Items, StateSymbol, Symbol
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.ranges import few_values

_HIGHEST_DEGREE = 64


def binary(context: Context, operator: ast.operator, x: Symbol, y: Symbol) -> Symbol:
    if isinstance(x, Items):
        return _on_sequences(operator, x, y)
    if isinstance(operator, ast.Div | ast.FloorDiv | ast.Mod):
        context.require(Not(Eq(y, 0)), "division by zero")
    if isinstance(operator, ast.BitAnd | ast.BitOr | ast.LShift | ast.RShift):
        x, y = (context.whole(operand, "an operand of a bit operation") for operand in (x, y))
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
            return arithmetic.remainder(x, y)
        case ast.Pow():
            exponent = context.whole(y, "an exponent")
            if not (x.is_constant and x.constant):
                context.require(Or(Le(0, exponent), Not(Eq(x, 0))), "division by zero")
            return _power(x, exponent)
        case ast.BitAnd() | ast.BitOr():
            return arithmetic.bitwise("and" if isinstance(operator, ast.BitAnd) else "or", x, y)
        case ast.LShift() | ast.RShift():
            context.require(Le(0, y), "a shift cannot be negative")
            return floor(times(x, arithmetic.power(2 if isinstance(operator, ast.LShift) else HALF, y)))
    raise Unsupported("this operator is only evaluated, one n at a time")


def _power(base: Node, exponent: Node) -> Node:
    if few_values(base):
        return by_value(base, lambda k: arithmetic.power(k, exponent) if k else If(Eq(exponent, 0), ONE, ZERO))
    if not (degrees := few_values(exponent)) or max(-degrees[0], degrees[-1]) > _HIGHEST_DEGREE:
        raise Unsupported(f"a power needs a constant base, or a constant exponent of at most {_HIGHEST_DEGREE}")
    return by_value(exponent, lambda k: reduce(times, [base if k > 0 else reciprocal(base)] * abs(math.floor(k)), ONE))


def _on_sequences(operator: ast.operator, x: Items, y: Items) -> Items:
    match operator:
        case ast.Add():
            return lists.concatenation(x, y)
        case ast.BitOr() if x.members and y.members:
            return lists.as_set(lists.concatenation(x.members, y.members))
        case ast.BitAnd() if x.members:
            return lists.as_set(lists.filtered(x.members, lambda value: lists.contains(y, value)))
        case ast.Sub() if x.members:
            return lists.as_set(lists.filtered(x.members, lambda value: Not(lists.contains(y, value))))
    raise Unsupported("this operator is only evaluated, one n at a time")


def comparison(context: Context, relation: ast.cmpop, x: Symbol, y: Symbol) -> Node:
    match relation:
        case ast.Eq() | ast.NotEq():
            holds = _equal(context, x, y)
        case ast.In() | ast.NotIn():
            holds = lists.contains(y, x)
        case ast.LtE() | ast.GtE():
            return lists.at_most(x, y) if isinstance(relation, ast.LtE) else lists.at_most(y, x)
        case _:
            less, more = (x, y) if isinstance(relation, ast.Lt) else (y, x)
            is_set = isinstance(x, Items) and x.members
            return And(*[lists.at_most(less, more)] if is_set else [], Not(lists.at_most(more, less)))
    return Not(holds) if isinstance(relation, ast.NotEq | ast.NotIn) else holds


def _equal(context: Context, x: Symbol, y: Symbol) -> Node:
    """As `lists.equal`, but states of different sizes are a fault. Items are compared up to the first that differ."""
    if isinstance(x, StateSymbol):
        require_one_size(context, x, y)
        return Eq(x.disks, y.disks)
    xs, ys = _written_items(x), _written_items(y)
    if xs is None or ys is None or not _has_state(x):
        return lists.equal(x, y)
    holds = TRUE
    for left, right in zip(xs, ys, strict=False):
        with context.given(holds):
            holds = And(holds, _equal(context, left, right))
    return holds if len(xs) == len(ys) else FALSE


def _written_items(x: Symbol) -> list[Symbol] | None:
    """The items of a list or a tuple, if it is known which there are."""
    return x.values if isinstance(x, Items) and not x.members else None


def _has_state(x: Symbol) -> bool:
    if isinstance(x, Items):
        return any(_has_state(item.value) for item in x.items)
    return isinstance(x, StateSymbol)


def require_one_size(context: Context, x: StateSymbol, y: StateSymbol) -> None:
    context.require(Eq(x.size, y.size), "states of different sizes are compared")


def index(context: Context, x: Node, is_literal: bool) -> Node:
    if not is_literal:
        context.require(Le(0, x), "only a literal index may be negative")
        x = context.whole(x, "an index")
    return ZERO if x.is_constant and x.constant < 0 and not is_literal else x


def item(context: Context, sequence: Items, place: Node) -> Symbol:
    if not sequence.items:
        context.fail("the sequence has no such index")
    if place.is_constant and place.constant < 0:
        context.require(Lt(-place - 1, lists.length(sequence)), "the sequence has no such index")
        return lists.from_the_end(sequence, -place.integer - 1)
    context.require(lists.has_index(sequence, place), "the sequence has no such index")
    return lists.at(sequence, place)


def step(x: Node | None) -> int:
    if x is not None and (not x.is_constant or not x.constant or not isinstance(x.constant, int | Fraction)):
        raise Unsupported("a step must be a constant other than 0")
    if x is not None and floor(x) is not x:
        raise Unsupported("a step must be a whole number")
    return 1 if x is None else x.integer
