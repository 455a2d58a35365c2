"""The work of a worker that writes a claim as a Lean theorem, and may have Lean check it."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from hanoi_proofs import progress
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.lean.caching import built_library
from hanoi_proofs.lean.checking import objection_to
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.invariants.certified import Certified
from hanoi_proofs.lean.modules import exported
from hanoi_proofs.lean.statement.statement import statement_of
from hanoi_proofs.lean.theorem import Exported
from hanoi_proofs.lean.toolchain import Toolchain
from hanoi_proofs.prover.events import AcceptedByLean, Event, NotWritten, Rejected, Working, Written


@dataclass(frozen=True)
class Goal:
    """The theorem to write: that the claim holds over the spec's range, or else that it is false at `failing_n`."""

    name: str
    spec: Spec
    failing_n: int | None = None
    certified: Certified = ()


def try_statement(spec: Spec, memory: int) -> Iterator[Event]:
    """Reports only if the claim has no statement in Lean. That is quick, and does not depend on its verdict."""
    try:
        statement_of(check_claim(spec), spec.disks, True)
    except Declined as declined:
        yield NotWritten(str(declined))


def write(goal: Goal, memory: int) -> Generator[Event, None, Exported | None]:
    """Finds the proof. The supervisor keeps the time-out."""
    spec = goal.spec
    truth = goal.failing_n is None
    disks = spec.disks if goal.failing_n is None else DiskRange(goal.failing_n, goal.failing_n)
    yield Working("lean", None, "writing the proof")
    progress.tell(progress.Advice("the proof for Lean was still being written"))
    try:
        theorem = exported(goal.name, spec.title, check_claim(spec), disks, truth, math.inf, goal.certified, spec.notes)
    except Declined as declined:
        yield NotWritten(str(declined))
        return None
    yield Written(theorem)
    return theorem


def write_and_check(goal: Goal, toolchain: Toolchain, cache: Path, memory: int) -> Iterator[Event]:
    theorem = yield from write(goal, memory)
    if theorem is None:
        return
    library = built_library(toolchain, cache, memory)
    objection = objection_to(theorem, toolchain, library, memory)
    yield AcceptedByLean(toolchain.version) if objection is None else Rejected(objection)
