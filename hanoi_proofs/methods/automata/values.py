"""The values of an expression about n alone, for every n at once."""

from dataclasses import dataclass
from functools import reduce

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import factors, terms, times
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.formula import ONE, ZERO, Unsupported
from hanoi_proofs.logic.nodes import Node, Sort
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.methods.automata.method import analysis_of


@dataclass(frozen=True)
class Values:
    """The value is `above` divided by `below`, if there is that, at each n that is known to have no fault."""

    above: Sequence
    below: Sequence | None
    has_fault: Periodic[bool | None]

    def __getitem__(self, n: int) -> Number:
        return operations.divide(self.above[n], self.below[n] if self.below else 1)


def values_of(claim: Claim, disks: DiskRange, deadline: float) -> Values:
    """Raises `Unsupported` unless the expression is a sequence with a linear recurrence, or a quotient of two."""
    if not isinstance(claim.value, Node) or claim.value.sort is not Sort.NUMBER:
        raise Unsupported("it is no number")
    with analysis_of(claim, disks, deadline) as analysis:
        sequence, has_fault = analysis.compiler.sequences.sequence, analysis.any_happens(claim.faults)
        try:
            try:
                found = Values(sequence(claim.value), None, has_fault)
            except Unsupported:
                above, below = _as_quotient(claim.value)
                found = Values(sequence(above), sequence(below), has_fault)
        except (OutOfReach, Fault) as error:
            raise Unsupported(str(error)) from None
        analysis.checked_lemmas()
        return found


def _as_quotient(x: Node) -> tuple[Node, Node]:
    above, below = ZERO, ONE
    for atom, factor in terms(x).items():
        divisor = reduce(times, (part.divisor for part in factors(atom) if isinstance(part, nodes.Reciprocal)), ONE)
        term = reduce(times, (part for part in factors(atom) if not isinstance(part, nodes.Reciprocal)), ONE) * factor
        if divisor is below:
            above += term
        else:
            above, below = times(above, divisor) + times(term, below), times(below, divisor)
    return above, below
