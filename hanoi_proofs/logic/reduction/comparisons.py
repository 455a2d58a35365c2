"""Reduces the comparison of a number with zero. It removes what it can, and chooses how the rest is to be written.

Numbers of the size of a distance are written in binary: see `binary.py`. Of unary numbers and counts, only
differences can be compared: see `unary.py`.
"""

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import HALF, IsWhole, all_factors, factors, floor, power, terms_with_factor, times
from hanoi_proofs.logic.formula import ONE, And, Eq, Exists, ForAll, If, Le, Lt
from hanoi_proofs.logic.nodes import Node, add, number
from hanoi_proofs.logic.ranges import denominator, few_values, is_binary
from hanoi_proofs.logic.reduction import unary
from hanoi_proofs.logic.reduction.binary import in_binary
from hanoi_proofs.logic.reduction.cases import by_cases
from hanoi_proofs.logic.reduction.naming import Property, in_place_of, with_new_variables
from hanoi_proofs.logic.substitution import rebuilt


def comparison(x: Node, is_equation: bool) -> Node:
    """Says in simpler terms that x is 0 if `is_equation`, and otherwise that x is at most 0."""

    def holds(value: Node) -> Node:
        return Eq(value, 0) if is_equation else Le(value, 0)

    simpler = _without_rounding(x, is_equation) or _without_few_values(x, holds)
    if simpler:
        return simpler
    if is_binary(x):
        return in_binary(x, is_equation, holds)
    for atom in x.parts:
        holds_of_atom = in_place_of(atom, x, holds)
        if isinstance(atom, nodes.Greatest) and not is_equation:
            return without_greatest(atom, x)
        simpler = None if is_binary(atom) else by_cases(atom, holds_of_atom)
        if simpler:
            return simpler
    return _without_a_divisor(x, holds) or unary.comparison(x * denominator(x), is_equation, holds)


def without_greatest(atom: nodes.Greatest, x: Node) -> Node:
    """Says that x is at most 0. A greatest value in x is large enough if some value is, and small enough if all are."""
    bound, condition, value = with_new_variables(atom)
    coefficient = x.parts[atom]
    holds = Le(x + (value - atom) * coefficient, 0)
    if coefficient < 0:
        return Exists(bound, And(condition, holds))
    return And(Exists(bound, condition), ForAll(bound, condition, holds))


def _without_few_values(x: Node, holds: Property) -> Node | None:
    """Makes cases of the first atom of x that has few values."""
    for atom in filter(few_values, x.parts):
        simpler = by_cases(atom, in_place_of(atom, x, holds))
        if simpler:
            return simpler
    return None


def _without_rounding(x: Node, is_equation: bool) -> Node | None:
    """If x compares one rounded number with a constant, says the same of the number before it is rounded."""
    if len(x.parts) != 1:
        return None
    ((atom, coefficient),) = x.parts.items()
    limit = number(-x.constant) / coefficient  # The atom has this value exactly if x is 0.
    match atom:
        case nodes.Floor(inner):
            exact = inner
        case nodes.Shift(inner, places):
            exact = times(inner, power(HALF, places))
        case nodes.FractionalPart(inner) if is_equation:
            return And(Le(0, limit), Lt(limit, 1), IsWhole(inner - limit))
        case _:
            return None
    at_most_limit = Lt(exact, floor(limit) + 1)
    at_least_limit = Le(-floor(-limit), exact)
    if is_equation:
        return And(at_least_limit, at_most_limit)
    return at_most_limit if coefficient > 0 else at_least_limit


def _without_a_divisor(x: Node, holds: Property) -> Node | None:
    """Multiplies the comparison by the first divisor in x. A negative divisor turns it round."""
    for factor in all_factors(x):
        match factor:
            case nodes.Power(base, exponent) if base == HALF:
                return holds(times(x, power(2, exponent)))
            case nodes.Reciprocal(divisor):
                divided = terms_with_factor(x, factor)
                dividend = add(_without_factor(atom, factor) * weight for atom, weight in divided.parts.items())
                cleared = dividend + times(x - divided, divisor)
                return If(Lt(0, divisor), holds(cleared), holds(-cleared))
    return None


def _without_factor(atom: Node, factor: Node) -> Node:
    """The product that is left when one factor is taken out of an atom."""
    others = list(factors(atom))
    others.remove(factor)
    return rebuilt(atom, others) if others else ONE
