"""Has the kernel decide a claim, and reports what follows: a proof, a counterexample, a fault or a reason."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_proofs import limits
from hanoi_proofs.claims.evaluation.counterexample import explain
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.deadline import TooLarge, limited
from hanoi_proofs.logic.formula import Node, Unsupported, walk
from hanoi_proofs.methods.automata import candidates
from hanoi_proofs.methods.automata.inspection import AutomataInspector
from hanoi_proofs.methods.automata.kernel import Kernel, Outcome
from hanoi_proofs.methods.findings import Declined, Evidence, Fails, Finding, Vacuous
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.notation.ranges import in_words


@contextmanager
def kernel_for(claim: Claim, disks: DiskRange, deadline: float) -> Iterator[Kernel]:
    """Within it, an automaton that outgrows its limits raises `Unsupported`."""
    with limited(deadline):
        yield Kernel(claim, disks, candidates.distance, RootHints())


def decide(claim: Claim, disks: DiskRange, deadline: float) -> Iterator[Finding]:
    """Raises `Unsupported` if part of the range is left open."""
    with kernel_for(claim, disks, deadline) as kernel:
        outcome = kernel.decide()
        yield from outcome.theorems
        n = outcome.holds.first(disks, lambda holds: holds is not True)
        if n is None:
            yield from _true_throughout(kernel, outcome)
        elif outcome.has_fault[n] is None or outcome.holds[n] is None:
            raise why_not_known(kernel)
        elif n > limits.DISKS:
            yield Declined(f"it first fails at n = {n:,}, and n stops at {limits.DISKS:,}")
        elif outcome.has_fault[n]:
            fault = next(event for event in claim.faults if kernel.happens(event)[n])
            raise AutomataInspector(kernel, n).error(fault)
        else:
            holds_for = _holds_for(kernel, outcome)
            yield Fails("automata", explain(AutomataInspector(kernel, n)), holds_for)


def _true_throughout(kernel: Kernel, outcome: Outcome) -> Iterator[Finding]:
    theorem = outcome.theorems[-1]
    if not theorem.unfilled:
        yield Evidence("automata", {})
    elif empty := kernel.empty_quantifiers(kernel.range):
        yield Vacuous(tuple(empty))
    else:
        yield Declined(f"the claim is true, but no instance was shown of {' and '.join(theorem.unfilled)}")


def _holds_for(kernel: Kernel, outcome: Outcome) -> str:
    first = kernel.disks.first
    if outcome.holds.first(DiskRange(first, None), lambda holds: holds is None) is not None:
        return ""
    holds = outcome.holds.within(DiskRange(first, None))
    if not (sizes := in_words(holds.prefix, holds.cycle)):
        return f"it holds for no n ≥ {first}"
    try:
        unfilled = kernel.unfilled(holds)
        kernel.lemmas()
    except TooLarge:
        return ""
    caveat = f", but no instance was shown there of {' and '.join(unfilled)}" if unfilled else ""
    return f"it does hold for {sizes}, and for no other n ≥ {first}{caveat}"


def why_not_known(kernel: Kernel) -> Unsupported:
    """Names the innermost part of the claim that has the first gap in it."""
    nodes, reason = kernel.gaps[0] if kernel.gaps else ((), "it could not be decided for all large n")
    claim, shapes = kernel.claim, kernel.compiler.shapes
    written: dict[int, Node] = {shapes(x): x for x in walk(claim.value) if x in claim.origins}
    unsupported = Unsupported(reason)
    places = (claim.place(claim.origins[written[shapes(x)]]) for x in nodes if shapes(x) in written)
    unsupported.place = next(places, "")
    return unsupported
