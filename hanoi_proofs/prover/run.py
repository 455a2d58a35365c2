"""The work that is done inside a worker: follows the plan for one spec."""

import math
import time
from collections.abc import Iterator
from importlib import import_module

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.claims.spec import FOR_EVERY_N, DiskRange, Spec
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.findings import Declined, Evidence, Needs, Vacuous
from hanoi_proofs.methods.theorem import Refutation, Theorem
from hanoi_proofs.prover.evaluation import evaluate_each
from hanoi_proofs.prover.events import Decided, Event, Reduced, Settled, Uncovered, Working
from hanoi_proofs.prover.plan import EVALUATION, Status, Step, plan
from hanoi_proofs.prover.reductions import Reduction, reduced

SECONDS_AFTER_REFUTATION = 5.0  # For saying where a refuted claim does hold.
SECONDS_FOR_SECOND_PROOF = 2.0  # For a method that can only add its proof to a certificate that has one.


def decide(spec: Spec, only: str | None, certify: bool, memory: int) -> Iterator[Event]:
    began = time.monotonic()
    claim: Claim | None = None
    reasons = [] if only in (None, *FOR_EVERY_N) else [f"{only} takes one n at a time"]
    solvers: _Solvers | None = None
    if only in (None, *FOR_EVERY_N):
        reduction = reduced(spec)
        solvers = _Solvers(spec, reduction) if reduction else None
        try:
            claim = lower(check_claim(reduction.spec if reduction else spec))
        except Unsupported as unsupported:
            reasons.append(f"no method covers every n for {unsupported.place or 'this spec'}: {unsupported}")
            yield Declined(reasons[-1])
    steps, status = plan(spec, claim, only, certify), Status.OPEN
    # The evaluator has a program of its own, since the finders can change the one in `claim`.
    evaluation, fails_at = evaluate_each(check_claim(spec), spec, only, memory), -1
    coverage, has_certificate = _Coverage(spec), False
    for place, step in enumerate(steps):
        if status is not Status.OPEN and not any(later.is_required for later in steps[place:]):
            yield Settled()
        if status not in step.runs_if or (step.last is not None and fails_at > step.last):
            continue
        deadline = began + spec.timeout * step.until
        if status is Status.FALSE and not step.is_required:
            deadline = min(deadline, time.monotonic() + SECONDS_AFTER_REFUTATION)
        is_second_proof = has_certificate and not step.is_required
        if is_second_proof:
            deadline = min(deadline, time.monotonic() + SECONDS_FOR_SECOND_PROOF)
        is_complete, events = False, iter(list[Event]())
        if step.method == EVALUATION:
            is_last_chance = status is Status.OPEN and (claim is None or step is not steps[0] or bool(only))
            wants_every_n = spec.disks.last is None and spec.expect == "proved"
            if is_last_chance and wants_every_n and not coverage.has_later_theorem and (step is steps[0] or claim):
                yield Uncovered(tuple(reasons))
            events = _evaluate(evaluation, spec, step, may_give_up=not is_last_chance)
        elif claim:
            events = _for_every_n(step.method, claim, spec, deadline, memory)
            if solvers:
                events = solvers.then(events, deadline)
            if is_second_proof:
                events = _with_lemmas_last(events)
        for event in events:
            yield event
            if isinstance(event, Declined):
                reasons.append(event.reason)
            if isinstance(event, Evidence):
                has_certificate = True
            fails_at = event.n if isinstance(event, Refutation) else fails_at
            if shown := coverage.shown_after(event):
                is_complete, status = True, shown
                if isinstance(event, Decided) and event.holds:
                    break
        if step.is_required and step.method != EVALUATION and not is_complete:
            raise OutOfReach("" if only else f"[confirm] asks for {step.method}")


class _Coverage:
    """Tells when to stop. Only `verdict.py` judges what was shown."""

    def __init__(self, spec: Spec) -> None:
        self._disks = spec.disks
        self._evaluated_to = spec.disks.first - 1
        self._proved_from = math.inf  # A theorem covers the range from this n on.

    @property
    def has_later_theorem(self) -> bool:
        """Whether a theorem covers the end of the range, so that the evaluator can complete a proof."""
        return self._proved_from < math.inf

    def shown_after(self, event: Event) -> Status | None:
        match event:
            case Refutation() | Decided(holds=False):
                return Status.FALSE
            case Vacuous() | Decided(n=self._disks.last) | Theorem(disks=self._disks, possibly_empty_quantifiers=()):
                return Status.TRUE
            case Decided(n, empty_quantifiers=()):
                self._evaluated_to = n
            case Theorem(disks=DiskRange(first, self._disks.last), possibly_empty_quantifiers=()):
                self._proved_from = first
            case _:
                return None
        return Status.TRUE if self._disks.first < self._proved_from <= self._evaluated_to + 1 else None


class _Solvers:
    """Proves the solvers of a claim optimal, once, before a method for every n takes the reduced claim."""

    def __init__(self, spec: Spec, reduction: Reduction) -> None:
        self._spec = spec
        self._reduction = reduction
        self._outcome: Reduced | Declined | None = None

    def then(self, events: Iterator[Event], deadline: float) -> Iterator[Event]:
        """Gives the events of the reduced claim, if the solvers are proved. Such a proof has no certificate."""
        from hanoi_proofs.prover.solver_proofs import prove_solvers

        if self._outcome is None:
            yield Working("automata", None)
            self._outcome = prove_solvers(self._spec, self._reduction, deadline)
            yield self._outcome
        if isinstance(self._outcome, Reduced):
            try:
                yield from (event for event in events if not isinstance(event, Evidence))
            except SpecError:
                yield Declined("the claim may have a fault, as it has where a solver does not cover its problem")


def _evaluate(evaluation: Iterator[Event], spec: Spec, step: Step, may_give_up: bool) -> Iterator[Event]:
    """Goes on from where the evaluator last stopped."""
    n = spec.disks.first
    needs_no_method = False  # Some n were decided, and the claim asked for no distance there.
    try:
        for event in evaluation if step.last is None or step.last >= n else ():
            yield event
            if isinstance(event, Working):
                method, n = event.method, event.n or 0
            elif isinstance(event, Decided):
                needs_no_method = event.largest_asked is None
                if event.holds and event.n == step.last:
                    return
    except OutOfReach as error:
        confirmed = (disks.last or 0 for name, disks in spec.confirm.items() if name not in FOR_EVERY_N)
        if not may_give_up or n <= max(confirmed, default=-1):
            raise
        name = "evaluation" if needs_no_method else method
        yield Declined(f"{name} stopped at n = {n}: {error}")


def _with_lemmas_last(events: Iterator[Event]) -> Iterator[Event]:
    """Asks for a method's lemmas only once it has decided the claim, since checking them may take seconds."""
    needs: list[Needs] = []
    is_decided = False
    for event in events:
        if isinstance(event, Needs):
            needs.append(event)
        else:
            yield event
        if isinstance(event, Evidence | Refutation | Vacuous):
            is_decided = True
    if is_decided:
        yield from needs


def _for_every_n(method: str, claim: Claim, spec: Spec, deadline: float, memory: int) -> Iterator[Event]:
    yield Working(method, None)
    limits = (deadline, memory) if method == "automata" else (deadline,)
    try:
        yield from import_module(f"hanoi_proofs.methods.{method}.method").decide(claim, spec.disks, *limits)
    except Unsupported as unsupported:
        yield Declined(f"{method} cannot take {unsupported.place or 'this claim'}: {unsupported}")
