"""Estimates how many instances the loops of a claim have at each n. Only the plan depends on it, and no verdict."""

from math import floor
from typing import NamedTuple

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.claim import Claim, Loop
from hanoi_proofs.logic.formula import N, walk
from hanoi_proofs.logic.nodes import Node

_HUGE = 10**30  # Larger numbers are cut down to this, so that they fit in a float.
_BASE_FOR_DISKS = 1.4  # A loop over the disks has n instances, which is near to this to the n while n is small.


class Work(NamedTuple):
    """About how many instances some nested loops have: factor × base^n."""

    factor: float = 1
    base: float = 1


def work_of(claim: Claim) -> set[Work]:
    """The work of each nest of loops in the claim, and of its part outside all loops."""
    placements = claim.program.puzzle.count_states(1)
    known: dict[tuple[Loop, ...], Work] = {(): Work()}
    for nest in claim.loops:
        known[nest] = _with_loop(known[nest[:-1]], nest[-1], placements)
    return set(known.values())


def _with_loop(outer: Work, loop: Loop, placements: int) -> Work:
    factor = outer.factor * loop.copies
    base = outer.base
    for unknown in loop.variables:
        if unknown.kind == "state":
            base *= placements
        elif unknown.kind == "unary":
            base *= _BASE_FOR_DISKS
        else:
            values = _values_of(unknown, loop.condition)
            factor *= values.factor
            base *= values.base
    return Work(float(factor), base)


def _values_of(unknown: Node, condition: Node) -> Work:
    """Guesses how many values of a number pass the condition, from the constants and the powers in its bounds."""
    comparisons = [x for x in walk(condition) if isinstance(x, nodes.AtMostZero)]
    bounds = [x.number for x in comparisons if unknown in x.number.parts]
    constants = [min(abs(floor(x.constant)), _HUGE) for x in bounds]
    factor = max([1, *constants])
    if N not in condition.free and len(condition.free) <= 1:
        return Work(factor)
    bases = [min(max(x.base, -x.base), _HUGE) for x in walk(*bounds) if isinstance(x, nodes.Power)]
    return Work(factor, float(max([2, *bases])))
