"""The one place where a verdict is made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from hanoi_proofs import limits
from hanoi_proofs.claims.evaluation.counterexample import Counterexample
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.methods.errors import OWN_FAULT
from hanoi_proofs.methods.induction.findings import Declined, Established, Fails, Needs, Reached
from hanoi_proofs.prover.events import (
    Decided,
    Event,
    Explained,
    Failed,
    Finished,
    LemmaHolds,
    LemmaTrouble,
    Stopped,
    Working,
)
from hanoi_proofs.prover.result import Result, Verdict

Kind = TypeVar("Kind")


def judge(spec: Spec, events: Sequence[Event]) -> Result:
    """`proved` needs a finished run in which the evaluator reported every n, or induction established the range."""
    for ending in [*(trouble.ending for trouble in _all(LemmaTrouble, events)), *events[-1:]]:
        if isinstance(ending, Failed) and ending.own_fault:
            return Result(spec.name, spec, Verdict.ERROR, problem=ending.problem, own_fault=True)
    evaluated, induced = _by_evaluation(spec, events), _by_induction(spec, events)
    if _contradicts(evaluated, induced) or _contradicts(induced, evaluated):
        problem = Problem(spec.name, "induction and the evaluator disagree", hint=OWN_FAULT)
        return Result(spec.name, spec, Verdict.ERROR, problem=problem, own_fault=True)

    # Where a claim asks for no distance, the evaluator alone is a check on the translation.
    checks = evaluated.contributors if _all(LemmaHolds, events) or not induced.methods else tuple(evaluated.methods)[:1]
    result = replace(
        evaluated if induced.verdict is Verdict.UNKNOWN or evaluated.counterexample else induced,
        methods={**induced.methods, **evaluated.methods},
        contributors=(*induced.methods, *checks),
        largest_asked=evaluated.largest_asked,
    )
    holds_to = max((x.holds_to for x in (evaluated, induced) if x.holds_to is not None), default=None)
    if events and isinstance(events[-1], Failed):
        return Result(spec.name, spec, Verdict.ERROR, result.methods, holds_to, problem=events[-1].problem)
    if result.counterexample or (result.verdict is not Verdict.UNKNOWN and isinstance(events[-1], Finished)):
        return result
    reason = "; ".join([*_why_unknown(spec, events), *filter(None, [evaluated.reason])])
    is_doubtful = bool(evaluated.reason) or evaluated.holds_to is None
    return replace(
        result, verdict=Verdict.UNKNOWN, holds_to=holds_to, reason=reason, evidence=None, may_be_vacuous=is_doubtful
    )


def _all(kind: type[Kind], events: Sequence[Event]) -> list[Kind]:
    return [event for event in events if isinstance(event, kind)]


def _contradicts(one: Result, other: Result) -> bool:
    if one.verdict is not Verdict.UNKNOWN and other.verdict not in (Verdict.UNKNOWN, one.verdict):
        return True
    return bool(one.counterexample and other.holds_to is not None and one.counterexample.n <= other.holds_to)


def _by_evaluation(spec: Spec, events: Sequence[Event]) -> Result:
    if not (decided := _all(Decided, events)):
        return Result(spec.name, spec, Verdict.UNKNOWN)
    holds_to = None
    for n, event in zip(spec.disks, decided, strict=False):
        if event.n != n or not event.holds:
            break
        holds_to = n
    last = decided[-1]
    result = Result(spec.name, spec, Verdict.UNKNOWN, _coverage(decided), holds_to, contributors=last.contributors)
    result = replace(result, largest_asked=last.largest_asked)
    if not last.holds:
        bare = Counterexample(last.n, {}, ("time or memory ran out before the failure was explained",))
        explained = (event.counterexample for event in _all(Explained, events))
        return replace(result, verdict=Verdict.REFUTED, counterexample=next(explained, bare))
    if holds_to is not None and holds_to == spec.disks.last:
        return _true_throughout(result, last.empty_quantifiers)
    return replace(result, reason="; ".join(f"no instance yet of {place}" for place in last.empty_quantifiers))


def _by_induction(spec: Spec, events: Sequence[Event]) -> Result:
    nothing = Result(spec.name, spec, Verdict.UNKNOWN)
    if not _all(Needs, events) or _unchecked_lemmas(events):
        return nothing

    def covering(last: int | None, holds_to: int | None) -> Result:
        return replace(nothing, methods={"induction": DiskRange(spec.disks.first, last)}, holds_to=holds_to)

    holds_to = max((event.n for event in _all(Reached, events)), default=None)
    for fails in _all(Fails, events):
        result = covering(fails.counterexample.n, holds_to)
        return replace(result, verdict=Verdict.REFUTED, counterexample=fails.counterexample)
    for established in _all(Established, events):
        evidence = established.evidence | {"lemmas": {lemma.name: lemma.proof for lemma in _all(LemmaHolds, events)}}
        result = replace(covering(spec.disks.last, spec.disks.last), evidence=evidence)
        return _true_throughout(result, established.empty_quantifiers)
    return nothing if holds_to is None else covering(holds_to, holds_to)


def _unchecked_lemmas(events: Sequence[Event]) -> list[str]:
    checked = {lemma.name for lemma in _all(LemmaHolds, events)}
    return [name for needs in _all(Needs, events) for name in needs.lemmas if name not in checked]


def _true_throughout(result: Result, empty: Sequence[str]) -> Result:
    if not empty:
        return replace(result, verdict=Verdict.PROVED)
    reason = f"there is never an instance of {' and '.join(empty)}"
    return replace(result, verdict=Verdict.VACUOUS, holds_to=None, reason=reason, evidence=None)


def _coverage(decided: Sequence[Decided]) -> dict[str, DiskRange]:
    """For each method, the unbroken range that it decided."""
    ranges: dict[str, DiskRange] = {}
    for event in decided:
        for method in event.methods:
            covered = ranges.setdefault(method, DiskRange(event.n, event.n))
            if event.n - 1 == covered.last:
                ranges[method] = DiskRange(covered.first, event.n)
    return ranges


def _why_unknown(spec: Spec, events: Sequence[Event]) -> list[str]:
    reasons = [event.reason for event in _all(Declined, events)]
    reasons += (f"the {name} lemma of induction was not checked in time" for name in _unchecked_lemmas(events))
    match events[-2:]:
        case [Working(method, int(n)), Stopped(reason)]:
            reasons.append(f"{method} stopped at n = {n}: {reason}")
        case [*_, Stopped(reason)]:
            reasons.append(reason)
        case [*_, Decided(limits.DISKS), Finished()] if spec.disks.last is None:
            reasons.append(f"each n was checked on its own, and n stops at {limits.DISKS:,}")
    return reasons or ["part of the range was not decided"]
