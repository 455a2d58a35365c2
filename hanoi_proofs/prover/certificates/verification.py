"""Judges a certificate, and has an outside checker confirm a result."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from hanoi_proofs import machine
from hanoi_proofs.claims.advice.hiding import hidden_words
from hanoi_proofs.claims.language.program import check_claim, fingerprint
from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.methods.theorem import Theorem, established
from hanoi_proofs.prover.certificates.files import (
    CHANGED,
    certificate_text,
    digest,
    invariants_of,
    load_certificate,
    methods_of,
)
from hanoi_proofs.prover.certificates.recheck import recheck
from hanoi_proofs.prover.events import (
    AcceptedByLean,
    Answered,
    Event,
    Failed,
    Finished,
    NotWritten,
    Rejected,
    Stopped,
    Working,
    Written,
    events_of,
)
from hanoi_proofs.prover.result import ExitCode, Result, Verdict
from hanoi_proofs.prover.workers.supervisor import supervise
from hanoi_proofs.prover.workers.worker import Job

if TYPE_CHECKING:
    from hanoi_proofs.lean.toolchain import Toolchain

_OWN_SOLVERS = {"automata": "", "induction": "z3"}
Listener = Callable[[Working], None]


@dataclass(frozen=True)
class Checker:
    """Who checks a proof, and the seconds allowed for each. With no `name`, our own kernels check all that it holds."""

    name: str | None
    timeout: float
    lean: "Toolchain | None" = None  # The installation, if the checker is Lean.


@dataclass(frozen=True)
class Verification:
    name: str
    verdict: Literal["valid", "invalid", "unknown", "error"]
    spec: Spec | None = None
    answers: tuple[Answered, ...] = ()
    reason: str = ""
    problem: Problem | None = None
    own_fault: bool = False
    hidden: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()  # Those whose proofs were checked.
    statement: str | None = None  # The Lean text of the theorem that Lean was to check.
    lean_version: str | None = None  # Of the Lean that has accepted that theorem.

    @property
    def exit_code(self) -> ExitCode:
        if self.verdict == "error":
            return ExitCode.OWN_FAULT if self.own_fault else ExitCode.BAD_INPUT
        return ExitCode.AS_EXPECTED if self.verdict == "valid" else ExitCode.UNEXPECTED


def verify(path: Path, checker: Checker, listener: Listener = lambda news: None) -> Verification:
    """Judges a certificate. Lean is asked only after our own kernels have accepted it."""
    began = time.monotonic()
    try:
        certificate, spec = load_certificate(path)
    except SpecError as error:
        return Verification(str(path), "error", problem=error.problem)
    if checker.lean is None:
        return _by_kernels(str(path), spec, certificate, checker.name, checker.timeout)
    own = _by_kernels(str(path), spec, certificate, None, checker.timeout)
    if own.verdict != "valid":
        return own
    return _by_lean(own, None, checker, time.monotonic() - began, listener, invariants_of(certificate))


def confirm(result: Result, checker: Checker, listener: Listener = lambda news: None) -> Verification:
    """Has the checker confirm what `prove` found. Only Lean can confirm a refutation, or do without a certificate."""
    assert result.spec is not None
    unknown = Verification(result.name, "unknown", result.spec, hidden=result.hidden)
    if result.verdict not in (Verdict.PROVED, Verdict.REFUTED):
        return replace(unknown, reason=f"its verdict is {result.verdict}: {result.reason}")
    if checker.lean is not None:
        return _by_lean(unknown, result.counterexample.n if result.counterexample else None, checker, 0, listener)
    if result.verdict is Verdict.REFUTED:
        return replace(unknown, reason="it is refuted, and only lean can confirm a refutation")
    text = certificate_text(result)
    if text is None:
        return replace(unknown, reason="it has no certificate, since its proof takes one n at a time, or runs a solver")
    return _by_kernels(result.name, result.spec, json.loads(text), checker.name, checker.timeout)


def _by_kernels(name: str, spec: Spec, certificate: dict[str, Any], solver: str | None, timeout: float) -> Verification:
    """With no `solver`, it checks each proof that the certificate holds."""
    program = check_claim(spec)
    hidden = hidden_words(program)
    solvers = {"automata" if solver == "mona" else "induction": solver} if solver else _OWN_SOLVERS
    if not (solvers := {method: who for method, who in solvers.items() if method in methods_of(certificate)}):
        reason = f"it holds only a proof by {methods_of(certificate)[0]}, which {solver} cannot check; leave out --with"
        return Verification(name, "unknown", spec, reason=reason, hidden=hidden)
    events = _events(Job(name, partial(recheck, spec, certificate, solvers), timeout))
    answers = tuple(event for event in events if isinstance(event, Answered))
    theorems = established(Theorem, fingerprint(program), events)
    whole = [theorem for theorem in theorems if theorem.disks == spec.disks]
    shown = {theorem.method for theorem in whole if not theorem.possibly_empty_quantifiers}
    result = Verification(name, "invalid", spec, answers, hidden=hidden, methods=tuple(solvers))
    match events[-2:]:
        case [*_, Failed(problem, own_fault)]:
            return replace(result, verdict="error", problem=problem, own_fault=own_fault)
        case [Rejected(reason), _]:
            return replace(result, reason=reason)
        case [Answered(obligation, _, "sat", asked), _]:
            return replace(result, reason=f"{asked} refutes the obligation '{obligation}'")
        case _ if certificate["sha256"] != digest(certificate):
            return replace(result, reason=CHANGED)
        case [_, Finished()] if shown == solvers.keys():
            return replace(result, verdict="valid")
        case [*_, Stopped(reason)]:
            return replace(result, verdict="unknown", reason=reason)
    return replace(result, verdict="unknown", reason=f"{solver or 'z3'} did not decide every obligation")


def _by_lean(
    so_far: Verification,
    failing_n: int | None,
    checker: Checker,
    spent: float,
    listener: Listener,
    invariants: Sequence[list[str]] = (),
) -> Verification:
    """Replaces the verdict by Lean's. `spent` is the part of the time-out that is used up."""
    # The other checkers do without these modules, which take time to load.
    from hanoi_proofs.lean.caching import cache_folder
    from hanoi_proofs.lean.names import module_name
    from hanoi_proofs.prover.lean_work import Goal, write_and_check

    assert so_far.spec is not None
    assert checker.lean is not None
    goal = Goal(module_name(Path(so_far.name).stem, ()), so_far.spec, failing_n, invariants)
    work = partial(write_and_check, goal, checker.lean, cache_folder())
    events = _events(Job(so_far.name, work, checker.timeout, spent), listener)
    written = events_of(Written, events)
    result = replace(so_far, verdict="unknown", statement=written[0].theorem.statement if written else None)
    match events[-2:]:
        case [*_, Failed(problem, own_fault)]:
            return replace(result, verdict="error", problem=problem, own_fault=own_fault)
        case [AcceptedByLean(version), Finished()]:
            return replace(result, verdict="valid", lean_version=version)
        case [Rejected(reason), _]:
            return replace(result, verdict="invalid", reason=reason)
        case [NotWritten(reason), _]:
            return replace(result, reason=f"it is not exported to Lean: {reason}")
        case [*_, Stopped(reason)]:
            return replace(result, reason=reason)
    return replace(result, reason="Lean gave no answer")


def _events(job: Job, listener: Listener = lambda news: None) -> list[Event]:
    events: list[Event] = []
    with closing(supervise(job, machine.free_memory())) as run:
        for event in run:
            if isinstance(event, Working):
                listener(event)
            else:
                events.append(event)
    return events
