"""Judges a certificate."""

from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from hanoi_proofs import machine
from hanoi_proofs.claims.advice.hiding import hidden_words
from hanoi_proofs.claims.language.program import check_claim, fingerprint
from hanoi_proofs.claims.loading import read_spec
from hanoi_proofs.claims.source import Document, Problem, SpecError
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.methods.theorem import Theorem, established
from hanoi_proofs.prover.certificates.files import digest, methods_of, read_certificate
from hanoi_proofs.prover.certificates.recheck import recheck
from hanoi_proofs.prover.events import Answered, Failed, Finished, Rejected, Stopped
from hanoi_proofs.prover.result import ExitCode
from hanoi_proofs.prover.workers.supervisor import supervise
from hanoi_proofs.prover.workers.worker import Job

_OWN_SOLVERS = {"automata": "", "induction": "z3"}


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

    @property
    def exit_code(self) -> ExitCode:
        if self.verdict == "error":
            return ExitCode.OWN_FAULT if self.own_fault else ExitCode.BAD_INPUT
        return ExitCode.AS_EXPECTED if self.verdict == "valid" else ExitCode.UNEXPECTED


def verify(path: Path, solver: str | None, timeout: float) -> Verification:
    """With no `solver`, it checks each proof that the certificate holds."""
    try:
        certificate = read_certificate(path)
        spec = read_spec(Document(f"{path} (the spec in it)", certificate["spec"]), certificate["name"])
        spec = replace(spec, disks=DiskRange.read(certificate["disks"]))
    except SpecError as error:
        return Verification(str(path), "error", problem=error.problem)
    except ValueError as error:
        return Verification(str(path), "error", problem=Problem(str(path), f"the certificate is damaged: {error}"))
    program = check_claim(spec)
    hidden = hidden_words(program)
    solvers = {"automata" if solver == "mona" else "induction": solver} if solver else _OWN_SOLVERS
    if not (solvers := {method: name for method, name in solvers.items() if method in methods_of(certificate)}):
        reason = f"it holds only a proof by {methods_of(certificate)[0]}, which {solver} cannot check; leave out --with"
        return Verification(str(path), "unknown", spec, reason=reason, hidden=hidden)
    job = Job(str(path), partial(recheck, spec, certificate, solvers), timeout)
    with closing(supervise(job, machine.free_memory())) as run:
        events = list(run)
    answers = tuple(event for event in events if isinstance(event, Answered))
    theorems = established(Theorem, fingerprint(program), events)
    whole = [theorem for theorem in theorems if theorem.disks == spec.disks]
    shown = {theorem.method for theorem in whole if not theorem.possibly_empty_quantifiers}
    result = Verification(str(path), "invalid", spec, answers, hidden=hidden, methods=tuple(solvers))
    match events[-2:]:
        case [*_, Failed(problem, own_fault)]:
            return replace(result, verdict="error", problem=problem, own_fault=own_fault)
        case [Rejected(reason), _]:
            return replace(result, reason=reason)
        case [Answered(name, _, "sat", asked), _]:
            return replace(result, reason=f"{asked} refutes the obligation '{name}'")
        case _ if certificate["sha256"] != digest(certificate):
            return replace(result, reason="the file has changed since it was written: its checksum does not match")
        case [_, Finished()] if shown == solvers.keys():
            return replace(result, verdict="valid")
        case [*_, Stopped(reason)]:
            return replace(result, verdict="unknown", reason=reason)
    return replace(result, verdict="unknown", reason=f"{solver or 'z3'} did not decide every obligation")
