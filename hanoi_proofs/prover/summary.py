"""Makes a `Result`: the verdict of `verdict.py`, with the ranges, reasons and explanations that go with it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.claims.advice.hiding import hidden_words
from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import FOR_EVERY_N, DiskRange, Spec
from hanoi_proofs.methods.findings import Declined, Evidence, Explanation, Needs
from hanoi_proofs.methods.induction.lemmas import BEFORE_HASH
from hanoi_proofs.methods.theorem import ProvedLemma
from hanoi_proofs.prover.events import Decided, Event, Explained, Finished, Stopped, Working, events_of
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.prover.verdict import EVALUATOR, Judgement, Shown, judge


def summarise(spec: Spec, events: Sequence[Event]) -> Result:
    """Has a spec judged from its workers' reports, and describes the verdict."""
    judgement = judge(spec, events)
    result = Result(spec.name, spec, judgement.verdict, hidden=hidden_words(check_claim(spec)))
    if judgement.failure:
        result = replace(result, problem=judgement.failure.problem, own_fault=judgement.failure.own_fault)
        if result.own_fault:
            return result
    result = replace(result, methods=_ranges(spec, judgement, events), holds_to=_holds_to(spec, judgement))
    if judgement.failure:
        return result
    result = _with_contributors(result, judgement, events)
    if judgement.verdict is Verdict.UNKNOWN:
        return _with_reasons(result, spec, judgement.shown[EVALUATOR], events)

    source, shown = next(each for each in judgement.shown.items() if each[1].verdict is judgement.verdict)
    if judgement.verdict is Verdict.VACUOUS:
        places = " and ".join(dict.fromkeys(shown.empty_quantifiers))
        return replace(result, holds_to=None, reasons=(f"there is never an instance of {places}",))
    if shown.fails_at is not None:
        return _with_counterexample(result, source, shown.fails_at, events)
    holds_to = spec.disks.last if shown.holds_in == spec.disks else None
    return replace(result, holds_to=holds_to, evidence=_evidence(spec, judgement, events) or None)


def _ranges(spec: Spec, judgement: Judgement, events: Sequence[Event]) -> dict[str, DiskRange]:
    """For each method, the unbroken range that it decided."""
    ranges = {}
    for method in FOR_EVERY_N:
        shown = judgement.shown[method]
        if shown.fails_at is not None:
            ranges[method] = DiskRange(spec.disks.first, shown.fails_at)
        elif shown.holds_in:
            ranges[method] = shown.holds_in
    for report in events_of(Decided, events):
        for method in report.methods:
            covered = ranges.setdefault(method, DiskRange(report.n, report.n))
            if report.n - 1 == covered.last:
                ranges[method] = DiskRange(covered.first, report.n)
    return ranges


def _holds_to(spec: Spec, judgement: Judgement) -> int | None:
    """The last n of the longest finite range, from the start of the spec's, on which the claim was shown to hold."""
    ends = []
    for shown in judgement.shown.values():
        disks = shown.holds_in
        if disks and disks.first == spec.disks.first and disks.last is not None:
            ends.append(disks.last)
    return max(ends, default=None)


def _with_contributors(result: Result, judgement: Judgement, events: Sequence[Event]) -> Result:
    for_every_n = [method for method in result.methods if method in FOR_EVERY_N]
    decided = events_of(Decided, events)
    if not decided:
        return replace(result, contributors=tuple(for_every_n))
    evaluating = decided[-1].contributors
    if for_every_n and not any(theorem.lemmas for theorem in judgement.theorems):
        # Where a claim asks for no distance, the evaluator alone is a check on the lowering.
        evaluating = decided[0].methods[:1]
    return replace(result, contributors=(*for_every_n, *evaluating), largest_asked=decided[-1].largest_asked)


def _with_counterexample(result: Result, source: str, n: int, events: Sequence[Event]) -> Result:
    """An explanation is used only if it is about the n at which the claim was refuted."""
    explanations = [each for each in events_of(Explanation, events) if each.counterexample.n == n]
    if source == EVALUATOR:
        found = [each.counterexample for each in events_of(Explained, events) if each.counterexample.n == n]
    else:
        found = [each.counterexample for each in explanations if each.method == source]
    bare = Counterexample(n, {}, ("time or memory ran out before the failure was explained",))
    holds_for = next((each.holds_for for each in explanations if each.holds_for), "")
    return replace(result, counterexample=found[0] if found else bare, holds_for=holds_for)


def _evidence(spec: Spec, judgement: Judgement, events: Sequence[Event]) -> dict[str, Any]:
    """For each method that proved the whole range, its part of a certificate."""
    evidence = {}
    for method in FOR_EVERY_N:
        records = {each.lemma: each.record for each in events_of(Evidence, events) if each.method == method}
        if judgement.shown[method] == Shown(Verdict.PROVED, spec.disks) and "" in records:
            needed = [theorem.lemmas for theorem in judgement.theorems if theorem.method == method][-1]
            lemmas = {name: records[name] for name in map(_without_hash, needed) if name in records}
            evidence[method] = records[""] | {"lemmas": lemmas}
    return evidence


def _without_hash(lemma: str) -> str:
    """A kernel may seal a lemma's name with a hash of its hints. Certificates and messages have the name alone."""
    return lemma.partition(BEFORE_HASH)[0]


def _with_reasons(result: Result, spec: Spec, evaluated: Shown, events: Sequence[Event]) -> Result:
    """A range with no end lacks a proof for every n, and a range with an end lacks only the rest of its n."""
    no_proof = _why_no_proof(events)
    stop = _why_stopped(result, spec, events)
    reasons = no_proof + stop if spec.disks.last is None else stop + no_proof
    if not reasons:
        reasons.append("part of the range was not decided")
    reasons += (f"no instance yet of {place}" for place in evaluated.empty_quantifiers)
    may_be_vacuous = bool(evaluated.empty_quantifiers) or evaluated.holds_in is None
    return replace(result, reasons=tuple(reasons), may_be_vacuous=may_be_vacuous)


def _why_no_proof(events: Sequence[Event]) -> list[str]:
    reasons = [event.reason for event in events_of(Declined, events)]
    checked = {_without_hash(lemma.name) for lemma in events_of(ProvedLemma, events) if lemma.method == "induction"}
    needed = (name for needs in events_of(Needs, events) for name in needs.lemmas if name not in checked)
    reasons += (f"the {name} lemma of induction was not checked in time" for name in needed)
    return reasons


def _why_stopped(result: Result, spec: Spec, events: Sequence[Event]) -> list[str]:
    match events[-2:]:
        case [Working(method, int(n)), Stopped(reason)]:
            name = result.name_of(method) if method in result.methods else method
            return [f"{name} stopped at n = {n}: {reason}"]
        case [*_, Stopped(reason)] if reason:
            return [reason]
        case [*_, Decided(limits.DISKS), Finished()] if spec.disks.last is None:
            return [f"each n was checked on its own, and n stops at {limits.DISKS:,}"]
    return []
