"""Has the kernel decide a claim, and reports what follows: a proof, a counterexample, a fault or a reason."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_proofs import limits
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.explain.explanation import explain
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.deadline import TooLarge, limited
from hanoi_proofs.logic.formula import Unsupported, walk
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.methods.automata import candidates, kernel
from hanoi_proofs.methods.automata.analysis import Analysis
from hanoi_proofs.methods.automata.inspection import AutomataInspector
from hanoi_proofs.methods.automata.kernel import Decision
from hanoi_proofs.methods.findings import Declined, Evidence, Explanation, Finding, Vacuous
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.notation.ranges import in_words


@contextmanager
def analysis_of(claim: Claim, disks: DiskRange, deadline: float) -> Iterator[Analysis]:
    """For work that needs no theorem. Within it, an automaton that outgrows its limits raises `Unsupported`."""
    with limited(deadline):
        yield Analysis(claim, disks, candidates.distance(), RootHints())


def decide(claim: Claim, disks: DiskRange, deadline: float) -> Iterator[Finding]:
    """Raises `Unsupported` if part of the range is left open."""
    with limited(deadline):
        decision = kernel.decide(claim.program, disks, candidates.distance(), RootHints())
        analysis = decision.analysis
        yield from decision.lemmas
        yield from decision.theorems
        n = decision.holds.first(disks, lambda holds: holds is not True)
        if n is None:
            yield _true_throughout(decision)
        elif decision.refutation:
            holds_for = _holds_for(decision)
            explanation = Explanation(kernel.METHOD, explain(AutomataInspector(analysis, n)), holds_for)
            yield decision.refutation
            yield explanation
        elif decision.has_fault[n] is None or decision.holds[n] is None:
            raise _why_not_known(analysis)
        elif n > limits.DISKS:
            yield Declined(f"it first fails at n = {n:,}, and n stops at {limits.DISKS:,}")
        else:
            fault = next(event for event in analysis.claim.faults if analysis.happens(event)[n])
            raise AutomataInspector(analysis, n).error(fault)


def _true_throughout(decision: Decision) -> Finding:
    (theorem,) = decision.theorems
    if not theorem.possibly_empty_quantifiers:
        return Evidence(kernel.METHOD, {})
    if empty := decision.analysis.empty_quantifiers(periodic.ALWAYS.within(theorem.disks)):
        return Vacuous(tuple(empty))
    places = " and ".join(theorem.possibly_empty_quantifiers)
    return Declined(f"the claim is true, but no instance was shown of {places}")


def _holds_for(decision: Decision) -> str:
    """Says for which n a refuted claim does hold, or nothing if that is not known."""
    analysis = decision.analysis
    first = analysis.disks.first
    if decision.holds.first(DiskRange(first, None), lambda holds: holds is None) is not None:
        return ""
    holds = decision.holds.within(DiskRange(first, None))
    if not (sizes := in_words(holds.prefix, holds.cycle)):
        return f"it holds for no n ≥ {first}"
    try:
        possibly_empty = analysis.possibly_empty_quantifiers(holds)
        analysis.checked_lemmas()
    except TooLarge:
        return ""
    caveat = f", but no instance was shown there of {' and '.join(possibly_empty)}" if possibly_empty else ""
    return f"it does hold for {sizes}, and for no other n ≥ {first}{caveat}"


def _why_not_known(analysis: Analysis) -> Unsupported:
    """Names the innermost part of the claim that has the first gap in it."""
    nodes, reason = analysis.gaps[0] if analysis.gaps else ((), "it could not be decided for all large n")
    claim, shapes = analysis.claim, analysis.compiler.reduction.shapes
    written: dict[int, Node] = {shapes(x): x for x in walk(claim.value) if x in claim.origins}
    unsupported = Unsupported(reason)
    places = (claim.place(claim.origins[written[shapes(x)]]) for x in nodes if shapes(x) in written)
    unsupported.place = next(places, "")
    return unsupported
