"""Builds variables, connectives, quantifiers and comparisons, and folds their constants. `nodes.py` has the kinds."""

from collections.abc import Iterable, Iterator
from itertools import count

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.nodes import Kind, Node, Sort, number


class Unsupported(Exception):
    """A method cannot take part of a claim. `place` becomes that of the innermost part that the user wrote."""

    place = ""


_SERIALS = count()


def variable(kind: Kind) -> Node:
    """Makes a variable that occurs nowhere else."""
    return nodes.Variable(kind, next(_SERIALS))


TRUE: Node = nodes.Boolean(True)
FALSE: Node = nodes.Boolean(False)
ZERO = number(0)
ONE = number(1)
N = variable("unary")


def truth(value: bool) -> Node:
    return TRUE if value else FALSE


def Not(x: Node) -> Node:
    match x:
        case nodes.Boolean(value):
            return truth(not value)
        case nodes.Not(operand):
            return operand
    return nodes.Not(x)


def conjuncts(x: Node) -> tuple[Node, ...]:
    """The formulas of which x is the conjunction."""
    if isinstance(x, nodes.And):
        return x.operands
    return () if x is TRUE else (x,)


def And(*conditions: Node) -> Node:
    operands = tuple(dict.fromkeys(part for condition in conditions for part in conjuncts(condition)))
    if FALSE in operands:
        return FALSE
    if len(operands) > 1:
        return nodes.And(operands)
    return operands[0] if operands else TRUE


def Or(*conditions: Node) -> Node:
    return Not(And(*map(Not, conditions)))


def Iff(x: Node, y: Node) -> Node:
    for known, other in ((x, y), (y, x)):
        if known.is_constant:
            return other if known is TRUE else Not(other)
    return nodes.Iff(x, y)


def If(condition: Node, then: Node, otherwise: Node) -> Node:
    if condition is TRUE or then is otherwise:
        return then
    if condition is FALSE:
        return otherwise
    return nodes.If(condition, then, otherwise)


def Exists(variables: Iterable[Node], body: Node) -> Node:
    used = tuple(x for x in variables if x in body.free)
    return nodes.Exists(used, body) if used else body


def ForAll(variables: Iterable[Node], condition: Node, body: Node) -> Node:
    """The body holds for all values of the variables that pass the condition."""
    return Not(Exists(variables, And(condition, Not(body))))


def The(unknown: Node, body: Node) -> Node:
    return nodes.The((unknown,), body)


def Le(x: Node | Number, y: Node | Number) -> Node:
    difference = number(x) - y
    if difference.is_constant:
        return truth(difference.constant <= 0)
    return nodes.AtMostZero(difference)


def Lt(x: Node | Number, y: Node | Number) -> Node:
    return Not(Le(y, x))


def Eq(x: Node, y: Node | Number) -> Node:
    """Two truth values, two states or two numbers are equal."""
    if x.sort is Sort.TRUTH:
        return Iff(x, number(y))
    if x.sort is Sort.STATE:
        return nodes.SameState(x, number(y))
    difference = x - y
    if difference.is_constant:
        return truth(difference is ZERO)
    return nodes.IsZero(difference)


def Before(x: Iterable[Node], y: Iterable[Node]) -> Node:
    """Whether x is less at the first place where two rows of numbers and states differ."""
    ways = []
    tied = TRUE
    for left, right in zip(x, y, strict=False):
        if tied is FALSE or left.sort is not right.sort:
            break
        if left is not right:
            is_less = Lt(left, right) if left.sort is Sort.NUMBER else nodes.EarlierState(left, right)
            ways.append(And(tied, is_less))
            tied = And(tied, Eq(left, right))
    return Or(*ways)


def walk(*roots: Node) -> Iterator[Node]:
    """Gives every node within the roots, once."""
    seen = set(roots)
    pending = list(roots)
    while pending:
        node = pending.pop()
        yield node
        fresh = [x for x in dict.fromkeys(node.args) if x not in seen]
        seen.update(fresh)
        pending += fresh
