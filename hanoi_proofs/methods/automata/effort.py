"""Chooses how large the kernel may let its automata grow. That affects only the cost, so it is not trusted."""

import time
from contextlib import suppress

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.machine import gigabytes
from hanoi_proofs.methods.automata import candidates, kernel
from hanoi_proofs.methods.automata.kernel import Decision
from hanoi_proofs.methods.automata.room import MODEST, OutOfRoom, Room, within
from hanoi_proofs.methods.root_hints import RootHints

_BYTES_FOR_A_TRANSITION = 40  # Making an automaton minimal takes several tables of its size.
_TRANSITIONS_IN_A_SECOND = 5_000_000
MODEST_MEMORY = MODEST.transitions * _BYTES_FOR_A_TRANSITION


def decision_within(program: Program, disks: DiskRange, deadline: float, memory: int) -> Decision:
    """Has the kernel decide a claim with modest automata, and if those are not enough, with the largest that fit.

    A second route with small automata is often much quicker than the first route with large ones.
    """
    largest = _largest_room(deadline - time.monotonic(), memory)
    if largest.transitions > MODEST.transitions:
        with suppress(OutOfRoom):
            decision = _decide(program, disks, MODEST)
            if _is_settled(decision, disks) or not decision.analysis.compiler.has_lacked_room:
                return decision
    return _decide(program, disks, largest)


def _largest_room(seconds: float, memory: int) -> Room:
    """The room that the memory allows, or that the time does if that is less. The time always allows modest room."""
    in_memory = memory // _BYTES_FOR_A_TRANSITION
    in_time = max(seconds * _TRANSITIONS_IN_A_SECOND, MODEST.transitions)
    if in_time < in_memory:
        return Room(_rounded(in_time), "which is the limit for its share of the time-out")
    return Room(_rounded(in_memory), f"which is the limit for {gigabytes(memory)} of free memory")


def _rounded(number: float) -> int:
    """Keeps two digits, so that a message does not change from one run to the next."""
    return int(float(f"{number:.2g}"))


def _decide(program: Program, disks: DiskRange, room: Room) -> Decision:
    with within(room):
        return kernel.decide(program, disks, candidates.distance(), RootHints())


def _is_settled(decision: Decision, disks: DiskRange) -> bool:
    """Whether the claim is proved with an instance of each quantifier, is refuted, or is known to have a fault."""
    n = decision.holds.first(disks, lambda holds: holds is not True)
    if n is None:
        return not decision.theorems[-1].possibly_empty_quantifiers
    return decision.holds[n] is False and decision.has_fault[n] is not None
