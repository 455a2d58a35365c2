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
N = variable("unary")  # The number of disks.


def truth(value: bool) -> Node:
    """Makes a truth value into a node."""
    return TRUE if value else FALSE


def Not(x: Node) -> Node:
    """The formula is false."""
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
    """All the conditions hold. Nested conjunctions are flattened, and repeats are dropped."""
    parts = (part for condition in conditions for part in conjuncts(condition))
    operands = tuple(dict.fromkeys(parts))
    if FALSE in operands:
        return FALSE
    if len(operands) > 1:
        return nodes.And(operands)
    return operands[0] if operands else TRUE


def Or(*conditions: Node) -> Node:
    """At least one of the conditions holds."""
    return Not(And(*map(Not, conditions)))


def Iff(x: Node, y: Node) -> Node:
    """The two formulas have the same truth value."""
    if x.is_constant:
        return If(x, y, Not(y))
    if y.is_constant:
        return If(y, x, Not(x))
    return nodes.Iff(x, y)


def If(condition: Node, then: Node, otherwise: Node) -> Node:
    """`then` if the condition holds, and `otherwise` if it does not. The two may be of any one sort."""
    if condition is TRUE or then is otherwise:
        return then
    if condition is FALSE:
        return otherwise
    return nodes.If(condition, then, otherwise)


def Exists(variables: Iterable[Node], body: Node) -> Node:
    """The body holds for some values of the variables. Every kind has values, so an unused variable is dropped."""
    used = tuple(x for x in variables if x in body.free)
    return nodes.Exists(used, body) if used else body


def ForAll(variables: Iterable[Node], condition: Node, body: Node) -> Node:
    """The body holds for all values of the variables that pass the condition."""
    return Not(Exists(variables, And(condition, Not(body))))


def The(unknown: Node, body: Node) -> Node:
    """The only value of the unknown for which the body holds."""
    return nodes.The((unknown,), body)


def Le(x: Node | Number, y: Node | Number) -> Node:
    """x is at most y."""
    difference = number(x) - y
    if difference.is_constant:
        return truth(difference.constant <= 0)
    return nodes.AtMostZero(difference)


def Lt(x: Node | Number, y: Node | Number) -> Node:
    """x is less than y."""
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
    """The row x is less than the row y at the first place where their numbers or states differ."""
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
        for arg in node.args:
            if arg not in seen:
                seen.add(arg)
                pending.append(arg)
