"""Removes an atom from a formula, by a case for each value that it may have or by a quantifier."""

from fractions import Fraction

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import IsWhole, takes_left
from hanoi_proofs.logic.formula import ONE, And, Exists, ForAll, If, Le, Or
from hanoi_proofs.logic.nodes import Node, number
from hanoi_proofs.logic.ranges import FEW, denominator, few_values, is_binary, is_whole
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.naming import Property, in_place_of, related_terms, some, with_new_variables
from hanoi_proofs.logic.substitution import Substitution, rebuilt, renaming

LARGEST_MODULUS = 1_000


def by_cases(atom: Node, holds: Property) -> Node | None:
    """Says that the atom has the property, in terms of the atom's parts. It gives None if the atom has no cases."""
    match atom:
        case nodes.If(condition, then, otherwise):
            return If(condition, holds(then), holds(otherwise))
        case nodes.Min(left, right) | nodes.Max(left, right):
            return If(takes_left(atom), holds(left), holds(right))
        case nodes.Greatest():
            return _cases_of_greatest(atom, holds)
        case nodes.The([unknown], body):
            names = renaming([unknown])
            return some(names[unknown], Substitution(names)(body), holds(names[unknown]))
        case nodes.PegOf(state, disk):
            cases = []
            for peg in range(3):
                is_there = related_terms(basic.OnPeg(peg), ("state", state), ("unary", disk))
                cases.append(And(is_there, holds(number(peg))))
            return Or(*cases)
        case nodes.Power(-1, exponent):
            return If(IsWhole(exponent / 2), holds(ONE), holds(-ONE))
        case nodes.Floor() | nodes.FractionalPart():
            return _cases_of_rounding(atom, holds)
    return None


def is_greatest(k: Node, atom: nodes.Greatest) -> Node:
    """Says that some value reaches k, and that none exceeds it."""
    bound, condition, value = with_new_variables(atom)
    is_reached = Exists(bound, And(condition, Le(k, value)))
    return And(is_reached, ForAll(bound, condition, Le(value, k)))


def _cases_of_greatest(atom: nodes.Greatest, holds: Property) -> Node:
    """Says that a value which no other exceeds has the property."""
    values = few_values(atom)
    if values:
        return Or(*(And(is_greatest(k, atom), holds(k)) for k in map(number, values)))
    bound, condition, value = with_new_variables(atom)
    other_bound, other_condition, other_value = with_new_variables(atom)
    none_is_greater = ForAll(other_bound, other_condition, Le(other_value, value))
    return Exists(bound, And(condition, holds(value), none_is_greater))


def _cases_of_rounding(atom: nodes.Floor | nodes.FractionalPart, holds: Property) -> Node | None:
    """Makes a case for each fractional part. If the rounded number's atoms are whole, its denominator gives them."""
    x = atom.number
    for inner in x.parts:
        if not is_whole(inner):
            holds_of_inner = in_place_of(inner, x, lambda value: holds(rebuilt(atom, [value])))
            return by_cases(inner, holds_of_inner)
    steps = denominator(x)
    if steps > (FEW if is_binary(x) else LARGEST_MODULUS):
        return None
    cases = []
    for k in range(steps):
        part = number(Fraction(k, steps))
        value = x - part if isinstance(atom, nodes.Floor) else part
        cases.append(And(IsWhole(x - part), holds(value)))
    return Or(*cases)
