"""The one place where a verdict is made. It believes the kernels' sealed results and the evaluator, and nothing else.

A claim is proved if every n of its range is covered: by the evaluator, by a theorem, or by the evaluator up to the
n at which a theorem begins. It is vacuous instead if a universal quantifier is reached, and has no instance at any of
those n. It is refuted at n if it is false there, and true at each earlier n of the range.

A quantifier is known by its place: its text, line and column. `docs/trust.md` defines the other terms.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from hanoi_proofs.claims.language.program import check_claim, fingerprint
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.claims.spec import FOR_EVERY_N, DiskRange, Spec
from hanoi_proofs.methods.errors import OWN_FAULT
from hanoi_proofs.methods.findings import Vacuous
from hanoi_proofs.methods.theorem import Refutation, Theorem, established
from hanoi_proofs.prover.events import Decided, Event, Failed, Finished, LemmaTrouble, Reduced, Settled, events_of
from hanoi_proofs.prover.result import Verdict

EVALUATOR = "the evaluator"


@dataclass(frozen=True)
class Shown:
    """What one source has shown about the spec's range. A source is the evaluator, or a method for every n."""

    verdict: Verdict = Verdict.UNKNOWN
    holds_in: DiskRange | None = None
    fails_at: int | None = None
    empty_quantifiers: tuple[str, ...] = ()  # The places of those that are reached, and have had no instance.


@dataclass(frozen=True)
class Judgement:
    """The verdict, what each source has shown, and the failure that makes the verdict `error`, if there is one."""

    verdict: Verdict
    shown: dict[str, Shown] = field(default_factory=dict)
    theorems: tuple[Theorem, ...] = ()
    failure: Failed | None = None


def judge(spec: Spec, events: Sequence[Event]) -> Judgement:
    """Judges a spec from all that its workers have reported."""
    failure = _failure(events)
    if failure and failure.own_fault:
        return Judgement(Verdict.ERROR, failure=failure)

    claim_fingerprint = _as_reduced(fingerprint(check_claim(spec)), events)
    theorems = established(Theorem, claim_fingerprint, events)
    refutations = established(Refutation, claim_fingerprint, events)
    decided = events_of(Decided, events)
    shown = {EVALUATOR: _by_evaluator(spec.disks, decided)}
    for method in FOR_EVERY_N:
        own_theorems = [theorem for theorem in theorems if theorem.method == method]
        fails_at = {refutation.n for refutation in refutations if refutation.method == method}
        shown[method] = _by_kernel(spec.disks, own_theorems, fails_at, shown[EVALUATOR], events)

    verdicts = {source: each.verdict for source, each in shown.items() if each.verdict is not Verdict.UNKNOWN}
    conflict = _conflict_at_some_n(theorems, refutations, decided) or _conflict_of_verdicts(verdicts)
    if conflict:
        problem = Problem(spec.name, conflict, hint=OWN_FAULT)
        return Judgement(Verdict.ERROR, failure=Failed(problem, own_fault=True))
    if failure:
        return Judgement(Verdict.ERROR, shown, tuple(theorems), failure)

    # There is no conflict, so all sources that have a verdict have the same one.
    verdict = next(iter(verdicts.values()), Verdict.UNKNOWN)
    # A spec may ask for a second method under [confirm], so a proof counts only once every required step is done.
    is_settled = any(isinstance(event, Settled | Finished) for event in events)
    if verdict is not Verdict.REFUTED and not is_settled:
        verdict = Verdict.UNKNOWN
    return Judgement(verdict, shown, tuple(theorems))


def _as_reduced(claim: str, events: Sequence[Event]) -> str:
    """The claim that the kernels' results must be about. It is another one if its solvers are proved to be optimal."""

    def is_proved(condition: str, reduced: Reduced) -> bool:
        theorems = established(Theorem, condition, reduced.proofs)
        return any(x.disks == DiskRange(1, None) and not x.possibly_empty_quantifiers for x in theorems)

    for reduced in events_of(Reduced, events):
        if reduced.claim == claim and all(is_proved(condition, reduced) for condition in reduced.conditions):
            return reduced.replacement
    return claim


def _failure(events: Sequence[Event]) -> Failed | None:
    """Finds what makes the verdict `error`: a bug met in the check of a lemma, or a failure that ended the work."""
    for trouble in events_of(LemmaTrouble, events):
        if trouble.ending.own_fault:
            return trouble.ending
    if events and isinstance(events[-1], Failed):
        return events[-1]
    return None


def _by_evaluator(disks: DiskRange, decided: Sequence[Decided]) -> Shown:
    """Finds what the evaluator has shown. Its reports count as far as they go up the range without a gap."""
    holds_in = None
    empty: tuple[str, ...] = ()
    for n, report in zip(disks, decided, strict=False):
        if report.n != n:
            break
        if not report.holds:
            return Shown(Verdict.REFUTED, holds_in, fails_at=n)
        holds_in = DiskRange(disks.first, n)
        empty = report.empty_quantifiers
    if holds_in != disks:
        return Shown(Verdict.UNKNOWN, holds_in, empty_quantifiers=empty)
    if empty:
        return Shown(Verdict.VACUOUS, holds_in, empty_quantifiers=empty)
    return Shown(Verdict.PROVED, holds_in)


def _by_kernel(
    disks: DiskRange, theorems: Sequence[Theorem], fails_at: set[int], evaluated: Shown, events: Sequence[Event]
) -> Shown:
    """Finds what follows from one method's theorems, and from the n at which it has refuted the claim.

    A refutation counts only at the first n of the range, or just after a theorem that begins there. So the n that a
    verdict names is the least at which the claim fails.
    """
    for theorem in theorems:
        if _completes(theorem, evaluated, disks):
            return Shown(Verdict.PROVED, theorem.disks)
    from_start = [theorem for theorem in theorems if theorem.disks.first == disks.first]
    if not from_start:
        if disks.first in fails_at:
            return Shown(Verdict.REFUTED, fails_at=disks.first)
        return Shown(Verdict.UNKNOWN)
    theorem = from_start[-1]  # Any would be sound. The last is the widest, since a method works up the range.
    if theorem.disks == disks:
        return _by_whole_range_theorem(theorem, events)
    if theorem.disks.last is not None:
        following = theorem.disks.last + 1
        if following in fails_at and following in disks:
            return Shown(Verdict.REFUTED, theorem.disks, fails_at=following)
    return Shown(Verdict.UNKNOWN, theorem.disks)


def _completes(theorem: Theorem, evaluated: Shown, disks: DiskRange) -> bool:
    """Whether the theorem covers the rest of a range that the evaluator has begun, and neither may be vacuous."""
    if evaluated.verdict is not Verdict.UNKNOWN or evaluated.holds_in is None:
        return False
    if evaluated.empty_quantifiers or theorem.possibly_empty_quantifiers:
        return False
    leaves_no_gap = theorem.disks.first - 1 in evaluated.holds_in
    return leaves_no_gap and theorem.disks.last == disks.last


def _by_whole_range_theorem(theorem: Theorem, events: Sequence[Event]) -> Shown:
    """Judges a claim that a theorem shows to be true on the whole range. All that is left to decide is vacuity.

    It is proved if the evaluator has seen an instance of each quantifier that the theorem lists as possibly empty.
    """
    possibly_empty = set(theorem.possibly_empty_quantifiers)
    decided = events_of(Decided, events)
    with_instance = decided[-1].quantifiers_with_instance if decided else ()
    if possibly_empty.issubset(with_instance):
        return Shown(Verdict.PROVED, theorem.disks)
    # These reports are not sealed. That does no harm, because neither `vacuous` nor `unknown` is a pass.
    empty = []
    for report in events_of(Vacuous, events):
        empty += [place for place in report.places if place in possibly_empty]
    if empty:
        return Shown(Verdict.VACUOUS, theorem.disks, empty_quantifiers=tuple(empty))
    return Shown(Verdict.UNKNOWN, theorem.disks)


def _conflict_at_some_n(
    theorems: Sequence[Theorem], refutations: Sequence[Refutation], decided: Sequence[Decided]
) -> str | None:
    """Says who disagrees, if the claim was found to be both true and false at one n."""
    true_in = [(theorem.method, theorem.disks) for theorem in theorems]
    true_in += [(EVALUATOR, DiskRange(report.n, report.n)) for report in decided if report.holds]
    false_at = [(refutation.method, refutation.n) for refutation in refutations]
    false_at += [(EVALUATOR, report.n) for report in decided if not report.holds]
    for refuter, n in false_at:
        for prover, disks in true_in:
            if n in disks:
                return f"{prover} and {refuter} disagree on the claim at n = {n}"
    return None


def _conflict_of_verdicts(verdicts: Mapping[str, Verdict]) -> str | None:
    """Says who disagrees, if two sources have reached different verdicts."""
    for one, other in permutations(verdicts, 2):
        if verdicts[one] is not verdicts[other]:
            return f"{one} and {other} disagree"
    return None
