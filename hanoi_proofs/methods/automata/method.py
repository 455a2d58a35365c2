"""Has the kernel decide a claim, and reports what follows: a proof, a counterexample, a fault or a reason."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_proofs import limits
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.explain.explanation import explain
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.deadline import TooLarge, limited
from hanoi_proofs.methods.automata import candidates, kernel
from hanoi_proofs.methods.automata.analysis import Analysis
from hanoi_proofs.methods.automata.effort import MODEST_MEMORY, decision_within
from hanoi_proofs.methods.automata.gaps import why_not_known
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


def decide(claim: Claim, disks: DiskRange, deadline: float, memory: int = MODEST_MEMORY) -> Iterator[Finding]:
    """Raises `Unsupported` if part of the range is left open. `memory` is the number of bytes that it may use."""
    with limited(deadline):
        decision = decision_within(claim.program, disks, deadline, memory)
        analysis = decision.analysis
        yield from decision.lemmas
        yield from decision.theorems
        n = decision.holds.first(disks, lambda holds: holds is not True)
        if n is None:
            yield _true_throughout(decision)
        elif decision.refutation:
            holds_for = _holds_for(decision)
            inspector = AutomataInspector(analysis, n)
            if analysis.claim.follows_recursion:
                inspector.confirm_failure()
            explanation = Explanation(kernel.METHOD, explain(inspector), holds_for)
            yield decision.refutation
            yield explanation
        elif decision.has_fault[n] is None or decision.holds[n] is None:
            raise why_not_known(analysis)
        elif n > limits.DISKS:
            yield Declined(f"it first fails at n = {n:,}, and n stops at {limits.DISKS:,}")
        else:
            claim = analysis.claim
            fault = next(event for event in claim.faults if analysis.happens(event)[n])
            if not fault.is_gap:
                raise AutomataInspector(analysis, n).error(fault)
            yield Declined(f"automata cannot take {claim.place(fault.part)} at n = {n}: {fault.message}")


def _true_throughout(decision: Decision) -> Finding:
    (theorem,) = decision.theorems
    if not theorem.possibly_empty_quantifiers:
        return Evidence(kernel.METHOD, {})
    if empty := empty_quantifiers(decision.analysis, periodic.ALWAYS.within(theorem.disks)):
        return Vacuous(tuple(empty))
    places = " and ".join(theorem.possibly_empty_quantifiers)
    return Declined(f"the claim is true, but no instance was shown of {places}")


def _holds_for(decision: Decision) -> str:
    """Says for which n a refuted claim does hold, or nothing if that is not known."""
    analysis = decision.analysis
    first = analysis.disks.first
    if decision.holds.first(DiskRange(first, None), lambda holds: holds is None) is not None:
        return ""
    gaps = [event for event in analysis.claim.faults if event.is_gap]
    if analysis.any_happens(gaps).first(DiskRange(first, None), lambda happens: happens is not False) is not None:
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


def empty_quantifiers(analysis: Analysis, sizes: periodic.Periodic[bool]) -> list[str]:
    """The places of the quantifiers that are known to be reached at these n, and to have no instance there."""
    places = []
    for part, quantifier in analysis.claim.quantifiers.items():
        if not quantifier.may_be_empty:
            continue
        has_instance = analysis.ever_happens(quantifier.instances, sizes)
        if has_instance is False and analysis.ever_happens(quantifier.reached, sizes):
            places.append(analysis.claim.place(part))
    return places
