"""The one place where a verdict is made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from hanoi_proofs import limits
from hanoi_proofs.claims.evaluation.counterexample import Counterexample
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.claims.spec import FOR_EVERY_N, DiskRange, Spec
from hanoi_proofs.logic.claim import fingerprint
from hanoi_proofs.methods.errors import OWN_FAULT
from hanoi_proofs.methods.findings import Declined, Evidence, Fails, Needs, Vacuous
from hanoi_proofs.methods.theorem import Theorem, standing
from hanoi_proofs.prover.events import (
    Decided,
    Event,
    Explained,
    Failed,
    Finished,
    LemmaTrouble,
    Settled,
    Stopped,
    Working,
)
from hanoi_proofs.prover.result import Result, Verdict

Kind = TypeVar("Kind")


def judge(spec: Spec, events: Sequence[Event]) -> Result:
    """`proved` needs every n of the range: from the evaluator, one by one, or else in a `Theorem` about this claim."""
    program = check_claim(spec)
    unknown = Result(spec.name, spec, Verdict.UNKNOWN, hidden=program.hidden)
    for ending in [*(trouble.ending for trouble in _all(LemmaTrouble, events)), *events[-1:]]:
        if isinstance(ending, Failed) and ending.own_fault:
            return replace(unknown, verdict=Verdict.ERROR, problem=ending.problem, own_fault=True)
    about_it = standing(_all(Theorem, events), fingerprint(program))
    theorems = [theorem for theorem in about_it if theorem.disks.first == spec.disks.first]
    views = {method: _by_theorems(unknown, method, theorems, events) for method in FOR_EVERY_N}
    views["the evaluator"] = evaluated = _by_evaluation(unknown, events)
    for theorem in about_it:
        if _completes(theorem, evaluated):
            views[theorem.method] = replace(unknown, verdict=Verdict.PROVED, methods={theorem.method: theorem.disks})
    for name, view in views.items():
        for other_name, other in views.items():
            if _contradicts(view, other):
                problem = Problem(spec.name, f"{name} and {other_name} disagree", hint=OWN_FAULT)
                return replace(unknown, verdict=Verdict.ERROR, problem=problem, own_fault=True)

    methods = {method: disks for view in views.values() for method, disks in view.methods.items()}
    for_every_n = [method for method in methods if method in FOR_EVERY_N]
    # Where a claim asks for no distance, the evaluator alone is a check on the lowering.
    has_distances = any(theorem.lemmas for theorem in about_it) or not for_every_n
    result = replace(
        next((x for x in (evaluated, *views.values()) if x.verdict is not Verdict.UNKNOWN), unknown),
        methods=methods,
        contributors=(*for_every_n, *(evaluated.contributors if has_distances else tuple(evaluated.methods)[:1])),
        largest_asked=evaluated.largest_asked,
        holds_for=next((view.holds_for for view in views.values() if view.holds_for), ""),
        evidence={x: view.evidence for x, view in views.items() if view.evidence is not None} or None,
    )
    holds_to = max((view.holds_to for view in views.values() if view.holds_to is not None), default=None)
    if events and isinstance(events[-1], Failed):
        return replace(unknown, verdict=Verdict.ERROR, methods=methods, holds_to=holds_to, problem=events[-1].problem)
    is_settled = any(isinstance(event, Settled | Finished) for event in events)
    if result.counterexample or (result.verdict is not Verdict.UNKNOWN and is_settled):
        return result
    reason = "; ".join([*_why_unknown(spec, events), *filter(None, [evaluated.reason])])
    is_doubtful = bool(evaluated.reason) or evaluated.holds_to is None
    return replace(
        result, verdict=Verdict.UNKNOWN, holds_to=holds_to, reason=reason, evidence=None, may_be_vacuous=is_doubtful
    )


def _all(kind: type[Kind], events: Sequence[Event]) -> list[Kind]:
    return [event for event in events if isinstance(event, kind)]


def _completes(theorem: Theorem, evaluated: Result) -> bool:
    """It covers the rest of the range, from where the evaluator has come to, and neither has an empty quantifier."""
    if evaluated.holds_to is None or evaluated.verdict is not Verdict.UNKNOWN or evaluated.reason or theorem.unfilled:
        return False
    disks = evaluated.disks
    return bool(
        disks and disks.first < theorem.disks.first <= evaluated.holds_to + 1 and theorem.disks.last == disks.last
    )


def _contradicts(one: Result, other: Result) -> bool:
    if one.verdict is not Verdict.UNKNOWN and other.verdict not in (Verdict.UNKNOWN, one.verdict):
        return True
    return bool(one.counterexample and any(one.counterexample.n in disks for disks in _holds_in(other)))


def _holds_in(view: Result) -> list[DiskRange]:
    if view.counterexample and view.holds_to is not None and view.spec:
        return [DiskRange(view.spec.disks.first, view.holds_to)]
    if view.counterexample:
        return []
    return list(view.methods.values())


def _by_evaluation(unknown: Result, events: Sequence[Event]) -> Result:
    if not (decided := _all(Decided, events)) or not unknown.spec:
        return unknown
    holds_to = None
    for n, event in zip(unknown.spec.disks, decided, strict=False):
        if event.n != n or not event.holds:
            break
        holds_to = n
    last = decided[-1]
    result = replace(unknown, methods=_coverage(decided), holds_to=holds_to, contributors=last.contributors)
    result = replace(result, largest_asked=last.largest_asked)
    if not last.holds:
        bare = Counterexample(last.n, {}, ("time or memory ran out before the failure was explained",))
        explained = (event.counterexample for event in _all(Explained, events))
        return replace(result, verdict=Verdict.REFUTED, counterexample=next(explained, bare))
    if holds_to is not None and holds_to == unknown.spec.disks.last:
        return _true_throughout(result, last.empty_quantifiers)
    return replace(result, reason="; ".join(f"no instance yet of {place}" for place in last.empty_quantifiers))


def _by_theorems(unknown: Result, method: str, theorems: Sequence[Theorem], events: Sequence[Event]) -> Result:
    """What one method for every n has shown. Each of its theorems covers the last, and perhaps more."""
    assert unknown.spec
    disks, result = unknown.spec.disks, unknown
    if theorem := next((x for x in reversed(theorems) if x.method == method), None):
        result = replace(unknown, methods={method: theorem.disks}, holds_to=theorem.disks.last)
    lemmas = {x.claim for x in _all(Theorem, events) if x.is_lemma and x.method == method}
    for fails in (x for x in _all(Fails, events) if lemmas.issuperset(x.lemmas)):
        n = fails.counterexample.n
        if fails.method == method and n in disks and (n == disks.first or result.holds_to == n - 1):
            result = replace(result, methods={method: DiskRange(disks.first, n)}, holds_for=fails.holds_for)
            return replace(result, verdict=Verdict.REFUTED, counterexample=fails.counterexample)
    if not theorem or theorem.disks != disks:
        return result
    filled = {place for event in _all(Decided, events)[-1:] for place in event.filled_quantifiers}
    if filled.issuperset(theorem.unfilled):
        records = {x.lemma: x.record for x in _all(Evidence, events) if x.method == method}
        evidence = (
            records[""] | {"lemmas": {x: records[x] for x in theorem.lemmas if x in records}} if "" in records else None
        )
        return replace(result, verdict=Verdict.PROVED, evidence=evidence)
    empty = [place for x in _all(Vacuous, events) for place in x.places if place in theorem.unfilled]
    return _true_throughout(result, empty) if empty else result


def _true_throughout(result: Result, empty: Sequence[str]) -> Result:
    if not empty:
        return replace(result, verdict=Verdict.PROVED)
    reason = f"there is never an instance of {' and '.join(dict.fromkeys(empty))}"
    return replace(result, verdict=Verdict.VACUOUS, holds_to=None, reason=reason)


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
    checked = {theorem.claim for theorem in _all(Theorem, events) if theorem.method == "induction"}
    needed = (name for needs in _all(Needs, events) for name in needs.lemmas if name not in checked)
    reasons += (f"the {name} lemma of induction was not checked in time" for name in needed)
    match events[-2:]:
        case [Working(method, int(n)), Stopped(reason)]:
            reasons.append(f"{method} stopped at n = {n}: {reason}")
        case [*_, Stopped(reason)] if reason:
            reasons.append(reason)
        case [*_, Decided(limits.DISKS), Finished()] if spec.disks.last is None:
            reasons.append(f"each n was checked on its own, and n stops at {limits.DISKS:,}")
    return reasons or ["part of the range was not decided"]
