"""Decides specs, and writes what was shown about each as a Lean theorem. It does not run Lean."""

import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from hanoi_proofs.claims.loading import load_spec
from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.lean.names import module_name
from hanoi_proofs.lean.theorem import Exported
from hanoi_proofs.prover import lean_work
from hanoi_proofs.prover.api import Options, Progress, Work, prove_one, run_all
from hanoi_proofs.prover.certificates.files import CHANGED, digest, invariants_of, load_certificate
from hanoi_proofs.prover.discovery import is_certificate_name
from hanoi_proofs.prover.events import Event, Failed, NotWritten, Stopped, Working, Written
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.result import ExitCode, Result, Verdict
from hanoi_proofs.prover.workers.worker import Job


@dataclass(frozen=True)
class Export:
    """What became of one spec or certificate. It has either a theorem, or the reason why it was declined."""

    name: str
    spec: Spec | None = field(default=None, repr=False)  # None if it could not be read.
    result: Result | None = field(default=None, repr=False)  # None if it was declined before it was decided.
    exported: Exported | None = field(default=None, repr=False)
    reason: str | None = None
    problem: Problem | None = None
    own_fault: bool = False

    @property
    def theorem(self) -> str | None:
        """Its name in Lean."""
        return self.exported.theorem if self.exported else None

    @property
    def statement(self) -> str | None:
        """The Lean declarations that say what the theorem states."""
        return self.exported.statement if self.exported else None

    @property
    def exit_code(self) -> ExitCode:
        """As for `prove`, where a spec that is declined counts as undecided."""
        if self.problem:
            return ExitCode.OWN_FAULT if self.own_fault else ExitCode.BAD_INPUT
        if self.result is not None and not self.result.passed:
            return self.result.exit_code
        return ExitCode.AS_EXPECTED if self.exported else ExitCode.UNDECIDED


def theorem_names(paths: Iterable[Path]) -> list[str]:
    """A name in Lean for each file. Of two namesakes, the later gets a number."""
    names: list[str] = []
    for path in paths:
        names.append(module_name(path.stem, names))
    return names


def export_all(
    paths: Sequence[Path], options: Options, jobs: int, progress: Progress | None = None
) -> Generator[Export, None, None]:
    """The outcomes, in the order of the files. Closing this ends every job."""
    named = zip(paths, theorem_names(paths), strict=True)
    return run_all([partial(_export_one, path, name, options, progress) for path, name in named], jobs)


def export_results(
    results: Sequence[Result], jobs: int, progress: Progress | None = None
) -> Generator[Export, None, None]:
    """As `export_all`, for specs that have been read and decided."""
    named = zip(results, theorem_names(Path(result.name) for result in results), strict=True)
    return run_all([partial(_export_result, result, name, result.seconds, progress) for result, name in named], jobs)


def _export_one(
    path: Path, name: str, options: Options, progress: Progress | None, lemmas: Lemmas, memory: int, work: Work
) -> Export:
    try:
        read, invariants = _spec_in(path)
        spec = options.applied_to(read)
    except SpecError as error:
        return _with_event(Export(str(path)), Failed(error.problem, own_fault=False))
    began = time.monotonic()
    job = Job(spec.name, partial(lean_work.try_statement, spec), spec.timeout)
    outcome = _after_job(Export(spec.name, spec), work(job, memory), progress)
    if outcome.reason:
        return outcome
    result = prove_one(spec, options, lemmas, memory, work, progress)
    return _export_result(result, name, time.monotonic() - began, progress, lemmas, memory, work, invariants)


def _export_result(
    result: Result,
    name: str,
    spent: float,
    progress: Progress | None,
    lemmas: Lemmas,
    memory: int,
    work: Work,
    invariants: Sequence[list[str]] = (),
) -> Export:
    """All the jobs of a spec share its time-out, of which `spent` seconds are gone."""
    spec = result.spec
    assert spec is not None
    outcome = Export(spec.name, spec, result)
    if result.problem:
        return _with_event(outcome, Failed(result.problem, result.own_fault))
    if result.verdict not in (Verdict.PROVED, Verdict.REFUTED):
        return replace(outcome, reason=f"its verdict is {result.verdict}: {result.reason}")
    goal = lean_work.Goal(name, spec, result.counterexample.n if result.counterexample else None, invariants)
    job = Job(spec.name, partial(lean_work.write, goal), spec.timeout, spent=spent)
    return _after_job(outcome, work(job, memory), progress)


def _after_job(outcome: Export, events: Generator[Event, None, None], progress: Progress | None) -> Export:
    with closing(events):
        for event in events:
            outcome = _with_event(outcome, event)
            if progress and isinstance(event, Working):
                progress(outcome.name, event)
    if progress:
        progress(outcome.name, None)
    return outcome


def _with_event(outcome: Export, event: Event) -> Export:
    match event:
        case Written(theorem):
            return replace(outcome, exported=theorem)
        case NotWritten(reason) | Stopped(reason):
            return replace(outcome, exported=None, reason=reason)
        case Failed(problem, own_fault):
            return replace(outcome, exported=None, reason=problem.message, problem=problem, own_fault=own_fault)
    return outcome


def _spec_in(path: Path) -> tuple[Spec, list[list[str]]]:
    """A certificate gives its spec, its range, and its invariants."""
    if not is_certificate_name(path):
        return load_spec(path), []
    certificate, spec = load_certificate(path)
    if certificate["sha256"] != digest(certificate):
        raise SpecError(Problem(str(path), CHANGED))
    # The range may not be the spec's own, and what a certificate says is that the claim holds there.
    return replace(spec, name=str(path), expect="proved", fails_at=None), invariants_of(certificate)
