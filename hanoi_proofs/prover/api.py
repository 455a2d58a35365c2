"""Proves specs, one or several at a time."""

import math
import os
import threading
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from hanoi_proofs import machine
from hanoi_proofs.claims.advice.expressions import advising
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.source import Source, SpecError, on_one_line
from hanoi_proofs.claims.spec import METHODS, Definition, DiskRange, Spec
from hanoi_proofs.claims.writing import spec_text
from hanoi_proofs.methods.findings import Needs
from hanoi_proofs.prover.events import Event, Uncovered, Working
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.prover.run import decide
from hanoi_proofs.prover.summary import summarise
from hanoi_proofs.prover.workers.pool import shared_or_new_pool
from hanoi_proofs.prover.workers.supervisor import TICK, supervise
from hanoi_proofs.prover.workers.worker import Job
from hanoi_proofs.puzzle import CLASSIC, Puzzle

SpecOrPath = Spec | str | os.PathLike[str]
# A spec's name, and news of the work on it; None once that is over.
Progress = Callable[[str, Working | Uncovered | None], None]
# Does a job with so much memory.
Work = Callable[[Job, int], Generator[Event, None, None]]
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Options:
    """What overrides every spec of a run. `method` runs alone."""

    disks: DiskRange | None = None
    method: str | None = None
    timeout: float | None = None
    certify: bool = False  # Try each method for every n even where the range is small, since they give certificates.

    def __post_init__(self) -> None:
        if self.method not in (None, *METHODS):
            raise ValueError(f"the methods are {', '.join(METHODS)}, not {self.method!r}")
        if self.timeout is not None and not 0 < self.timeout < math.inf:
            raise ValueError("a time-out is a number of seconds above 0")

    def applied_to(self, spec: Spec) -> Spec:
        return replace(spec, disks=self.disks or spec.disks, timeout=self.timeout or spec.timeout)


def prove(
    spec: SpecOrPath | None = None,
    *,
    claim: str | None = None,
    disks: int | str | None = None,
    puzzle: Puzzle | None = None,
    method: str | None = None,
    timeout: float | None = None,
) -> Result:
    """Decides a spec, a spec file, or a `claim` over `disks`. A bad spec gives the verdict `error`."""
    options = Options(None if disks is None else DiskRange.read(disks), method, timeout)
    if spec is None and claim is not None and options.disks:
        spec = spec_of_claim(claim, options.disks, puzzle or CLASSIC)
    elif spec is None or claim is not None or puzzle is not None:
        raise TypeError("give either a spec, or a claim with its disks and perhaps a puzzle")
    with shared_or_new_pool() as pool:
        pool.fill(1)
        return prove_one(spec, options, Lemmas(), machine.free_memory(), partial(supervise, pool=pool))


def spec_of_claim(
    claim: str, disks: DiskRange, puzzle: Puzzle, title: str = "", definitions: Mapping[str, str] = {}, notes: str = ""
) -> Spec:
    title, source = title or on_one_line(claim), partial(Source.alone, "<claim>")
    defined = tuple(Definition(source(head), source(body)) for head, body in definitions.items())
    text = spec_text(title, claim, disks, puzzle, definitions, notes)
    return Spec("<claim>", title, source(claim), disks, puzzle, defined, notes=notes, text=text)


def prove_all(
    specs: Sequence[SpecOrPath], options: Options, jobs: int, progress: Progress | None = None
) -> Generator[Result, None, None]:
    """The results, in the order of the specs. Closing this ends every job."""
    return run_all([partial(prove_one, spec, options, progress=progress) for spec in specs], jobs)


def run_all(tasks: Sequence[Callable[[Lemmas, int, Work], Outcome]], jobs: int) -> Generator[Outcome, None, None]:
    """Runs so many tasks at a time, and gives their outcomes in order. Each gets the run's lemmas and its memory."""
    jobs = min(jobs, len(tasks))
    cancelled = threading.Event()
    memory, lemmas = machine.memory_share(jobs), Lemmas()
    with shared_or_new_pool() as pool:
        pool.fill(jobs)
        work = partial(supervise, cancelled=cancelled, pool=pool)
        threads = ThreadPoolExecutor(jobs)
        try:
            for future in [threads.submit(task, lemmas, memory, work) for task in tasks]:
                while not wait([future], TICK).done:
                    pass
                yield future.result()
        finally:
            cancelled.set()
            threads.shutdown(cancel_futures=True)


def prove_one(
    given: SpecOrPath,
    options: Options,
    lemmas: Lemmas,
    memory: int,
    work: Work = supervise,
    progress: Progress | None = None,
) -> Result:
    """`work` does a job with so much memory."""
    try:
        spec = _load(given)
    except SpecError as error:
        return Result(error.problem.file, None, Verdict.ERROR, problem=error.problem)
    spec = options.applied_to(spec)
    began = time.monotonic()
    events: list[Event] = []

    def run(job: Job) -> Generator[Event, None, None]:
        return work(job, memory)

    with closing(run(Job(spec.name, partial(decide, spec, options.method, options.certify), spec.timeout))) as reports:
        for event in reports:
            events.append(event)
            if isinstance(event, Needs):
                events += lemmas.require(event.lemmas, spec.name, began + spec.timeout, run)
            elif progress and isinstance(event, Working | Uncovered):
                progress(spec.name, event)
    if progress:
        progress(spec.name, None)
    return replace(summarise(spec, events), seconds=time.monotonic() - began)


def _load(given: SpecOrPath) -> Spec:
    if isinstance(given, Spec):
        with advising():
            check_claim(given)
        return given
    from hanoi_proofs.claims.loading import load_spec  # Only files need the schema, which is slow to import.

    return load_spec(given)
