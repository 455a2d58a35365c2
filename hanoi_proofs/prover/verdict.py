"""The one place where a verdict is made."""

from collections.abc import Sequence
from dataclasses import replace

from hanoi_proofs import limits
from hanoi_proofs.claims.evaluation.counterexample import Counterexample
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.prover.events import Decided, Event, Explained, Failed, Finished, Stopped, Working
from hanoi_proofs.prover.result import Result, Verdict


def judge(spec: Spec, events: Sequence[Event]) -> Result:
    """`proved` needs a finished run that reports every n of a finite range, and nothing else does."""
    decided = [event for event in events if isinstance(event, Decided)]
    ending = events[-1] if events else None
    if isinstance(ending, Failed) and ending.own_fault:
        return Result(spec.name, spec, Verdict.ERROR, problem=ending.problem, own_fault=True)

    holds_to = None
    for n, event in zip(spec.disks, decided, strict=False):
        if event.n != n or not event.holds:
            break
        holds_to = n
    contributors = decided[-1].contributors if decided else ()
    so_far = Result(spec.name, spec, Verdict.UNKNOWN, _coverage(decided), holds_to, contributors=contributors)
    if isinstance(ending, Failed):
        return replace(so_far, verdict=Verdict.ERROR, problem=ending.problem)
    if decided and not decided[-1].holds:
        explained = (event.counterexample for event in events if isinstance(event, Explained))
        bare = Counterexample(decided[-1].n, {}, ("time or memory ran out before the failure was explained",))
        return replace(so_far, verdict=Verdict.REFUTED, counterexample=next(explained, bare))

    empty = " and ".join(decided[-1].empty_quantifiers) if decided else ""
    if not isinstance(ending, Finished) or holds_to is None or holds_to != spec.disks.last:
        return replace(so_far, reason=_why_unknown(spec, events) + (f"; no instance yet of {empty}" if empty else ""))
    if empty:
        return replace(so_far, verdict=Verdict.VACUOUS, holds_to=None, reason=f"there is never an instance of {empty}")
    return replace(so_far, verdict=Verdict.PROVED)


def _coverage(decided: Sequence[Decided]) -> dict[str, DiskRange]:
    """For each method, the unbroken range that it decided."""
    ranges: dict[str, DiskRange] = {}
    for event in decided:
        for method in event.methods:
            covered = ranges.setdefault(method, DiskRange(event.n, event.n))
            if event.n - 1 == covered.last:
                ranges[method] = DiskRange(covered.first, event.n)
    return ranges


def _why_unknown(spec: Spec, events: Sequence[Event]) -> str:
    reasons = ["the range has no end, and each n is checked on its own"] if spec.disks.last is None else []
    match events[-2:]:
        case [Working(method, n), Stopped(reason)]:
            reasons.append(f"{method} stopped at n = {n}: {reason}")
        case [*_, Stopped(reason)]:
            reasons.append(reason)
        case _:
            reasons.append(f"n stops at {limits.DISKS:,}" if reasons else "part of the range was not decided")
    return "; ".join(reasons)
