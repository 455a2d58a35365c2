"""Defines the comparisons among small numbers and counts that an automaton can follow."""

from itertools import product
from math import floor

from hanoi_proofs import limits
from hanoi_proofs.logic.arithmetic import power, total
from hanoi_proofs.logic.formula import (
    ONE,
    TRUE,
    And,
    Before,
    Eq,
    Exists,
    Le,
    Node,
    Not,
    Or,
    Sort,
    Unsupported,
    make,
    variable,
)
from hanoi_proofs.logic.states import IsDisk
from hanoi_proofs.logic.substitution import Substitution, renaming

MOST_COUNTED = 32


def comparison(x: Node, is_equation: bool) -> Node:
    """That x, whose coefficients are whole, is 0, or at most 0."""
    if not all(atom.kind == "small" or (atom.op == "total" and atom.args[1] is ONE) for atom in x.parts):
        raise Unsupported(_why_not(x))

    def holds(value: Node) -> Node:
        return Eq(value, 0) if is_equation else Le(value, 0)

    rising, falling = ([atom for atom, factor in x.parts.items() if (factor > 0) == side] for side in (True, False))
    if not rising:
        return Eq(-x, 0) if is_equation else Not(Le(ONE - x, 0))
    if not falling:
        first, *others = rising
        most = floor(-x.constant // x.parts[first])
        if not others:
            is_exact = Eq(ONE * (x.constant % x.parts[first]), 0)
            return And(*[is_exact, _at_least(first, most)] * is_equation, Not(_at_least(first, most + 1)))
        if most > MOST_COUNTED:
            raise Unsupported(f"a sum of disks or counts may be compared with constants up to {MOST_COUNTED}")
        return Or(*(And(Eq(first, k), holds(x - (first - k) * x.parts[first])) for k in range(most + 1)))
    for up, down in product(rising, falling):
        factor = x.parts[up]
        if factor != -x.parts[down]:
            continue
        if up.kind and down.kind and len(x.parts) == 2:
            gap = floor(-x.constant // factor)
            _require_small(gap)
            return And(Eq(ONE * (x.constant % factor * is_equation), 0), holds(power(2, up) - power(2, down + gap)))
        (bound, counted), (other_bound, other) = _as_count(up), _as_count(down)
        if not (up.kind and down.kind) and [y.kind for y in bound] == [y.kind for y in other_bound]:
            # What both count cancels. Often one of them then counts nothing.
            other, rest = Substitution(dict(zip(other_bound, bound, strict=True)))(other), x - (up - down) * factor
            gained, lost = And(counted, Not(other)), And(other, Not(counted))
            gains, loses = Exists(bound, gained), Exists(bound, lost)
            return Or(
                And(Not(loses), holds(rest + total(bound, gained) * factor)),
                And(loses, Not(gains), holds(rest - total(bound, lost) * factor)),
                And(loses, gains, make("undefined", Sort.TRUTH, holds(x))),
            )
    raise Unsupported("disks, n and counts can be compared with a constant, or with one another as in d <= e + 2")


def _require_small(constant: int) -> None:
    if abs(constant) > limits.DISKS + 1:
        raise Unsupported(f"disks and n may be compared with constants up to {limits.DISKS:,}")


def _as_count(atom: Node) -> tuple[tuple[Node, ...], Node]:
    """New variables, and the condition that this many of their values pass."""
    if atom.kind:
        return (disk := variable("small"),), IsDisk(disk, atom)
    names = renaming(atom.bound)
    return tuple(names.values()), Substitution(names)(atom.args[0])


def _at_least(atom: Node, least: int) -> Node:
    if least <= 0:
        return TRUE
    if atom.kind:
        _require_small(least)
        return Le(2**least, power(2, atom))
    if least > MOST_COUNTED + 1:
        raise Unsupported(f"a count that has a variable in it may be compared with constants up to {MOST_COUNTED}")
    bound, has_enough = _as_count(atom)
    for _ in range(least - 1):
        later, counted = _as_count(atom)
        bound, has_enough = later, And(counted, Exists(bound, And(has_enough, Before(bound, later))))
    return Exists(bound, has_enough)


def _why_not(x: Node) -> str:
    ops = {atom.op for atom in x.parts}
    if "times" in ops or "shift" in ops:
        return "it multiplies or divides two numbers that both vary"
    if "register" in ops:
        return "a recurrence may only stand in a formula about n alone"
    if any(atom.op == "power" and atom.data != 2 for atom in x.parts):
        return "the base of a power that varies must be 2"
    return "it compares a disk, n or a count with a number as large as a distance; compare 2^d rather than d"
