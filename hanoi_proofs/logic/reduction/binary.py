"""Reduces a comparison of numbers that can be written in binary to the basic relation `Linear`."""

from math import floor, gcd

from hanoi_proofs.logic import arithmetic, nodes
from hanoi_proofs.logic.arithmetic import power
from hanoi_proofs.logic.formula import FALSE, And, Eq, Exists, Iff, Le, Lt, Not, Unsupported, conjuncts, variable
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.ranges import denominator, is_binary, is_whole, lowest
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.cases import by_cases, is_greatest
from hanoi_proofs.logic.reduction.naming import (
    Property,
    in_place_of,
    related_terms,
    some,
    variable_for,
    with_new_variables,
    with_variable,
)
from hanoi_proofs.logic.substitution import Substitution, rebuilt

_LARGEST_COEFFICIENTS = 20_000  # The automaton for a linear relation has about as many states as their sum.
_LARGE_CONSTANT = 256
_STEP = 16  # A coefficient of a power of two gives up this factor at a time to the exponent.


def in_binary(x: Node, is_equation: bool, holds: Property) -> Node:
    """Says `holds(x)`, which compares x with 0. Each call gives one more atom of x a variable, until all have one."""
    for atom in x.parts:
        if not variable_for(atom):
            return _with_variable_for(atom, x, is_equation, holds)
    return _linear_relation(x * denominator(x), is_equation, holds)


def _with_variable_for(atom: Node, x: Node, is_equation: bool, holds: Property) -> Node:
    """Says `holds(x)` with a variable in place of the atom, or else with the atom taken apart."""
    holds_of_atom = in_place_of(atom, x, holds)
    match atom:
        case nodes.Power(_, exponent):
            least = lowest(exponent)
            if least is None:
                raise Unsupported("this exponent may fall without limit")
            shift = min(0, floor(least))  # A unary variable is never negative.
            return with_variable("unary", exponent - shift, lambda e: holds_of_atom(power(2, e + shift)))
        case nodes.FractionalPart(inner):
            return holds_of_atom(inner - arithmetic.floor(inner))
    if not is_whole(atom):
        simpler = by_cases(atom, holds_of_atom)
        if simpler:
            return simpler
    solved = atom - x / x.parts[atom]  # The atom has this value exactly if x is 0.
    if is_equation and solved.kind == "number":
        return _is_number(solved, atom)
    k = variable("number")
    return some(k, Eq(k, atom), holds_of_atom(k))


def _linear_relation(x: Node, is_equation: bool, holds: Property) -> Node:
    """Says `holds(x)` by the relation `Linear`. Each atom of x must have a variable and a whole coefficient."""
    weights = [floor(coefficient) for coefficient in x.parts.values()]
    unit = gcd(*weights)
    for atom, weight in zip(x.parts, weights, strict=True):
        if isinstance(atom, nodes.Power) and weight % (unit * _STEP * 2) == 0:
            # A larger exponent takes far fewer states than a large coefficient.
            e = variable("unary")
            larger = power(2, e)
            holds_of_atom = in_place_of(atom, x, holds)
            return some(e, Eq(larger, atom * _STEP), holds_of_atom(larger / _STEP))
    if sum(map(abs, weights)) > _LARGEST_COEFFICIENTS * unit:
        raise Unsupported(f"the factors and moduli in one comparison may add up to {_LARGEST_COEFFICIENTS:,} at most")
    # The weighted sum is a multiple of the unit, so the bound can be rounded down to one.
    bound, excess = divmod(-x.integer, unit)
    if is_equation and excess:
        return FALSE
    relation = basic.Linear(tuple(weight // unit for weight in weights), bound, is_equation)
    return basic.related(relation, *filter(None, map(variable_for, x.parts)))


def _is_number(k: Node, atom: Node) -> Node:
    """Says that the variable k is equal to the atom."""
    match atom:
        case nodes.Distance(start, goal):
            return related_terms(basic.Distance(), ("state", start), ("state", goal), ("number", k))
        case nodes.Bitwise(operation, x, y):
            return related_terms(basic.Bitwise(operation), ("number", x), ("number", y), ("number", k))
        case nodes.Floor(x):
            return And(Le(k, x), Lt(x, k + 1))
        case nodes.The([unknown], body):
            return Substitution({unknown: k})(body)
        case nodes.Greatest():
            return is_greatest(k, atom)
        case nodes.Total():
            # By `is_binary` this is a sum of distinct powers of two, so k has just those binary digits.
            bound, is_summed, digit = with_new_variables(atom)
            is_clear = Eq(arithmetic.bitwise("and", k, digit), 0)
            return And(Le(0, k), Not(Exists(bound, Iff(is_summed, is_clear))))
    simpler = by_cases(atom, lambda value: Eq(k, value))
    assert simpler, "every other atom that can be written in binary has cases"
    return simpler


def with_constant_last(formula: Node) -> Node | None:
    """Rewrites "some state s has f(s) ≤ c" as "some k is a value of f, and k ≤ c", if the constant c is large.

    The automaton then need not count up to c while it reads the states. For any other formula it gives None.
    """
    if not isinstance(formula, nodes.Exists):
        return None
    conditions = conjuncts(formula.body)
    for condition in conditions:
        comparison = condition.operand if isinstance(condition, nodes.Not) else condition
        if not isinstance(comparison, nodes.Comparison) or abs(comparison.number.integer) <= _LARGE_CONSTANT:
            continue
        constant = comparison.number.constant
        varying = comparison.number - constant
        reads_bound_state = any(x.kind == "state" and x in varying.free for x in formula.bound)
        if is_binary(varying) and is_whole(varying) and reads_bound_state:
            k = variable("number")
            others = [other for other in conditions if other is not condition]
            is_value = Exists(formula.bound, And(*others, Eq(k, varying)))
            compared = rebuilt(comparison, [k + constant])
            return some(k, is_value, compared if comparison is condition else Not(compared))
    return None
