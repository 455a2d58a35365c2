"""Reduces the comparisons among unary numbers and counts that an automaton can follow."""

from itertools import product
from math import floor

from hanoi_proofs import limits
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import power, total
from hanoi_proofs.logic.formula import FALSE, ONE, TRUE, And, Before, Eq, Exists, Le, Not, Or, Unsupported, variable
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction.basic import Irreducible
from hanoi_proofs.logic.reduction.naming import Property, with_new_variables
from hanoi_proofs.logic.states import IsDisk
from hanoi_proofs.logic.substitution import Substitution

MIXED_RECURRENCE = (
    "it mixes a recurrence with a state or a second variable; "
    "a comparison in one variable, like f(n) <= 3^n for a recurrence f, would be accepted"
)
MOST_COUNTED = 32


def comparison(x: Node, is_equation: bool, holds: Property) -> Node:
    """Says `holds(x)`, which compares x with 0, in simpler terms. The coefficients of x must be whole."""
    if not all(atom.kind == "unary" or _is_count(atom) for atom in x.parts):
        raise Unsupported(_why_not(x))
    added = [atom for atom, coefficient in x.parts.items() if coefficient > 0]
    subtracted = [atom for atom, coefficient in x.parts.items() if coefficient < 0]
    if not added:  # For a whole x, x ≤ 0 is the opposite of 1 − x ≤ 0.
        return Eq(-x, 0) if is_equation else Not(Le(ONE - x, 0))
    if not subtracted:
        return _sum_against_constant(x, is_equation, holds)
    for up, down in product(added, subtracted):
        if x.parts[up] != -x.parts[down]:
            continue
        if _is_count(up) or _is_count(down):
            simpler = _difference_of_counts(x, up, down, holds)
            if simpler:
                return simpler
        elif len(x.parts) == 2:
            return _difference_of_variables(x, up, down, is_equation, holds)
    raise Unsupported("disks, n and counts can be compared with a constant, or with one another as in d <= e + 2")


def _is_count(atom: Node) -> bool:
    return isinstance(atom, nodes.Total) and atom.value is ONE


def _sum_against_constant(x: Node, is_equation: bool, holds: Property) -> Node:
    """Reduces a comparison whose coefficients are all positive. No atom is negative, so the constant bounds each."""
    (first, coefficient), *others = x.parts.items()
    most = floor(-x.constant // coefficient)
    if others:
        if most > MOST_COUNTED:
            raise Unsupported(f"a sum of disks or counts may be compared with constants up to {MOST_COUNTED}")
        rest = x - first * coefficient
        cases = []
        for k in range(most + 1):
            cases.append(And(Eq(first, k), holds(rest + k * coefficient)))
        return Or(*cases)
    if not is_equation:
        return Not(_at_least(first, most + 1))
    if x.constant % coefficient:
        return FALSE
    return And(_at_least(first, most), Not(_at_least(first, most + 1)))


def _difference_of_variables(x: Node, up: Node, down: Node, is_equation: bool, holds: Property) -> Node:
    """Reduces the comparison of `up` with `down` plus a constant to that of their powers of two."""
    gap = floor(-x.constant // x.parts[up])
    _require_within_limit(gap)
    if is_equation and x.constant % x.parts[up]:
        return FALSE
    return holds(power(2, up) - power(2, down + gap))


def _difference_of_counts(x: Node, up: Node, down: Node, holds: Property) -> Node | None:
    """Reduces a comparison with `up` − `down` in it, by leaving out what both count.

    Often one of them then counts nothing, which leaves x with one atom fewer. Elsewhere x is `Irreducible`.
    """
    bound, counted_up = _as_count(up)
    other_bound, counted_down = _as_count(down)
    if [y.kind for y in bound] != [y.kind for y in other_bound]:
        return None
    counted_down = Substitution(dict(zip(other_bound, bound, strict=True)))(counted_down)
    coefficient = x.parts[up]
    rest = x - (up - down) * coefficient
    gained = And(counted_up, Not(counted_down))
    lost = And(counted_down, Not(counted_up))
    gains = Exists(bound, gained)
    loses = Exists(bound, lost)
    return Or(
        And(Not(loses), holds(rest + total(bound, gained) * coefficient)),
        And(loses, Not(gains), holds(rest - total(bound, lost) * coefficient)),
        And(loses, gains, Irreducible(holds(x))),
    )


def _require_within_limit(constant: int) -> None:
    if abs(constant) > limits.DISKS + 1:
        raise Unsupported(f"disks and n may be compared with constants up to {limits.DISKS:,}")


def _as_count(atom: Node) -> tuple[tuple[Node, ...], Node]:
    """Gives new variables, and a condition such that the atom is the number of their values that pass it."""
    if isinstance(atom, nodes.Total):
        bound, condition, _ = with_new_variables(atom)
        return bound, condition
    disk = variable("unary")
    return (disk,), IsDisk(disk, atom)


def _at_least(atom: Node, least: int) -> Node:
    """Says that a unary variable or a count is at least a constant.

    A count is at least k if there are k counted things, each of which comes before the next.
    """
    if least <= 0:
        return TRUE
    if not _is_count(atom):
        _require_within_limit(least)
        return Le(2**least, power(2, atom))
    if least > MOST_COUNTED + 1:
        raise Unsupported(f"a count that has a variable in it may be compared with constants up to {MOST_COUNTED}")
    bound, has_enough = _as_count(atom)
    for _ in range(least - 1):
        later, is_counted = _as_count(atom)
        has_enough = And(is_counted, Exists(bound, And(has_enough, Before(bound, later))))
        bound = later
    return Exists(bound, has_enough)


def _why_not(x: Node) -> str:
    """Words the reason why a comparison cannot be reduced."""
    if any(isinstance(atom, nodes.Product | nodes.Shift) for atom in x.parts):
        return "it multiplies or divides two numbers that both vary"
    if any(isinstance(atom, nodes.Recurrence) for atom in x.parts):
        return MIXED_RECURRENCE
    if any(isinstance(atom, nodes.Power) and atom.base != 2 for atom in x.parts):
        return "the base of a power that varies must be 2"
    return "it compares a disk, n or a count with a number as large as a distance; compare 2^d rather than d"
