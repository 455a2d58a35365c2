"""Splits a number into weighted counts: sums over the values of some variables that pass a condition.

A count has this form so that `weighted.py` can read it off the automaton of its condition.
"""

from functools import reduce
from itertools import product
from math import floor
from typing import NamedTuple

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import arithmetic, nodes
from hanoi_proofs.logic.arithmetic import power, takes_left, terms
from hanoi_proofs.logic.formula import FALSE, ONE, TRUE, And, Eq, If, Le, Not, Unsupported, variable
from hanoi_proofs.logic.nodes import Node, number
from hanoi_proofs.logic.ranges import few_values, is_binary, is_unary, is_whole, lowest
from hanoi_proofs.logic.reduction.naming import with_new_variables

_MOST_COUNTS = 200


class Count(NamedTuple):
    """`factor` times a sum over the values of the variables in `weights` that pass the condition.

    Each choice of values adds a product, which has a variable's weight once for each digit 1 of that variable. So if
    all the weights are 1, the sum is the number of choices. With no variables, it is 1 if the condition holds.
    """

    factor: Number
    condition: Node
    weights: dict[Node, Number]


def as_counts(x: Node) -> list[Count]:
    """Splits x into counts whose sum is x. Their variables are new ones."""
    counts = []
    for atom, coefficient in terms(x).items():
        counts += _product([Count(coefficient, TRUE, {})], _counts_of_atom(atom))
    return counts


def _product(xs: list[Count], ys: list[Count]) -> list[Count]:
    """Multiplies out two sums of counts. Two counts with no variable in common multiply by counting pairs."""
    if len(xs) * len(ys) > _MOST_COUNTS:
        raise Unsupported("this product has too many terms")
    counts = []
    for x, y in product(xs, ys):
        condition = And(x.condition, y.condition)
        if condition is not FALSE:
            counts.append(Count(x.factor * y.factor, condition, x.weights | y.weights))
    return counts


def _sum_over(variables: tuple[Node, ...], condition: Node, x: Node) -> list[Count]:
    """Splits the sum of x over the values of the variables that pass the condition."""
    return _product([Count(1, condition, dict.fromkeys(variables, 1))], as_counts(x))


def _counts_of_atom(atom: Node) -> list[Count]:
    if atom is ONE:
        return [Count(1, TRUE, {})]
    if not isinstance(atom, nodes.If) and few_values(atom):
        return as_counts(arithmetic.by_value(atom, number))
    match atom:
        case nodes.Product(factors):
            return reduce(_product, map(_counts_of_atom, factors))
        case nodes.Total():
            return _sum_over(*with_new_variables(atom))
        case nodes.If(condition, then, otherwise):
            return _sum_over((), condition, then) + _sum_over((), Not(condition), otherwise)
        case nodes.Min() | nodes.Max() if not (is_whole(atom) and is_binary(atom)):
            return as_counts(If(takes_left(atom), atom.left, atom.right))
        case nodes.FractionalPart(x):
            return as_counts(x - arithmetic.floor(x))
        case nodes.Power(base, exponent):
            return _counts_of_power(base, exponent) or _counts_of_whole_number(atom)
    return _counts_of_whole_number(atom)


def _counts_of_power(base: Number, exponent: Node) -> list[Count]:
    """Writes base^e as the weight of one binary number that has e ones. It gives nothing if it knows no such number."""
    digits = variable("number")
    match exponent:
        case nodes.Total([nodes.Variable("unary") as disk], condition, value) if value is ONE:
            ones = arithmetic.total([disk], condition, power(2, disk))
            return [Count(1, Eq(digits, ones), {digits: base})]
    least = lowest(exponent)
    if least is None or not is_unary(exponent):
        return []
    shift = min(0, floor(least))  # The number of ones cannot be negative.
    ones = power(2, exponent - shift) - 1
    return [Count(operations.power(base, shift), Eq(digits, ones), {digits: base})]


def _counts_of_whole_number(atom: Node) -> list[Count]:
    """Writes a natural number as the count of the numbers from 1 up to it, and a negative one likewise."""
    least = lowest(atom)
    if is_whole(atom) and is_unary(atom) and least is not None:
        shift = number(min(0, floor(least)))  # A unary variable is never negative.
        return [_count_between(1, "unary", ONE, atom - shift), *as_counts(shift)]
    if is_whole(atom) and is_binary(atom):
        counts = [_count_between(1, "number", ONE, atom)]
        if least is None or least < 0:
            counts.append(_count_between(-1, "number", atom, -ONE))
        return counts
    raise Unsupported("it is no sum or product of counts, distances, disks and powers")


def _count_between(factor: int, kind: nodes.Kind, low: Node, high: Node) -> Count:
    """The factor times how many numbers of this kind lie from `low` to `high`."""
    k = variable(kind)
    return Count(factor, And(Le(low, k), Le(k, high)), {k: 1})
