"""Reduces the statement that a number is whole. Every statement about a remainder has that form."""

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import IsWhole
from hanoi_proofs.logic.formula import And, Eq, Or, Unsupported, variable
from hanoi_proofs.logic.nodes import Node, add, number
from hanoi_proofs.logic.ranges import denominator, few_values, is_binary, is_whole
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.cases import LARGEST_MODULUS, by_cases
from hanoi_proofs.logic.reduction.naming import in_place_of, related_terms, some


def wholeness(x: Node) -> Node:
    """Says in simpler terms that x is a whole number."""
    reduced = _without_whole_terms(x)
    if reduced is not x:
        return IsWhole(reduced)
    for atom, coefficient in x.parts.items():
        is_whole_with = in_place_of(atom, x, IsWhole)
        if atom.kind == "unary" or isinstance(atom, nodes.Shift):
            modulus = denominator(number(coefficient))
            if modulus > LARGEST_MODULUS:
                raise Unsupported(f"the modulus may be at most {LARGEST_MODULUS} here")
            # Adding the modulus to the atom adds a whole number to x, so only the atom's remainder matters.
            cases = []
            for remainder in range(modulus):
                is_the_case = _has_remainder(atom, modulus, remainder)
                cases.append(And(is_the_case, is_whole_with(number(remainder))))
            return Or(*cases)
        if few_values(atom) or not is_binary(atom):
            simpler = by_cases(atom, is_whole_with)
            if simpler:
                return simpler
    if not is_binary(x):
        raise Unsupported("this remainder is not one of a sum of distances, disks and counts")
    k = variable("number")
    return some(k, Eq(k, x))


def _without_whole_terms(x: Node) -> Node:
    """Takes whole numbers, and whole multiples of whole atoms, away from x."""
    denominator(x)  # This declines a square root, which has no remainder.
    terms = []
    for atom, coefficient in x.parts.items():
        terms.append(atom * (coefficient % 1 if is_whole(atom) else coefficient))
    return add(terms) + x.constant % 1


def _has_remainder(atom: Node, modulus: int, remainder: int) -> Node:
    if isinstance(atom, nodes.Shift):
        relation = basic.ShiftedRemainder(modulus, remainder)
        return related_terms(relation, ("number", atom.number), ("unary", atom.places))
    return basic.related(basic.UnaryRemainder(modulus, remainder), atom)
