"""Takes values from a worker, all of them or none."""

from contextlib import closing

from hanoi_proofs import limits, machine
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.prover.events import Failed, Row, Stopped
from hanoi_proofs.prover.workers.supervisor import supervise
from hanoi_proofs.prover.workers.worker import Job


def computed(job: Job) -> list[Row]:
    """Raises `SpecError` or `OutOfReach` unless the job runs to its end."""
    rows = []
    with closing(supervise(job, machine.free_memory())) as events:
        for event in events:
            match event:
                case Row():
                    rows.append(event)
                case Stopped(reason):
                    raise limits.OutOfReach(reason)
                case Failed(problem, own_fault):
                    raise RuntimeError(problem.message) if own_fault else SpecError(problem)
    return rows
