"""The values of numeric expressions over a range of n, for a chart."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from functools import partial

from hanoi_proofs import limits
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.language.types import NUMBER, describe
from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import Definition, DiskRange
from hanoi_proofs.notation.numbers import read_number
from hanoi_proofs.prover.evaluation import tabulate
from hanoi_proofs.prover.events import Event, Failed, Row, Stopped
from hanoi_proofs.prover.workers.supervisor import supervise
from hanoi_proofs.prover.workers.worker import Job
from hanoi_proofs.puzzle import Puzzle


def series(
    expressions: Sequence[Source],
    puzzle: Puzzle,
    disks: DiskRange,
    timeout: float,
    definitions: Sequence[Definition] = (),
) -> list[tuple[str, dict[int, Fraction]]]:
    """Each expression's text and values. Raises `SpecError` or `OutOfReach` unless all of them are found."""
    for expression in expressions:
        if (found := check_expression(expression, puzzle, definitions).type) is not NUMBER:
            raise expression.error(0, len(expression.text), f"a chart needs a number, not {describe(found)}")
    job = Job("<expression>", partial(_tabulate_each, expressions, puzzle, disks, definitions), timeout)
    columns: list[dict[int, Fraction]] = []
    with closing(supervise(job, limits.free_memory())) as events:
        for event in events:
            match event:
                case Row(n, value):
                    columns += [{}] * (n == disks.first)
                    columns[-1][n] = read_number(value)
                case Stopped(reason):
                    raise limits.OutOfReach(reason)
                case Failed(problem, own_fault):
                    raise RuntimeError(problem.message) if own_fault else SpecError(problem)
    return [(expression.line, column) for expression, column in zip(expressions, columns, strict=True)]


def _tabulate_each(
    expressions: Sequence[Source], puzzle: Puzzle, disks: DiskRange, definitions: Sequence[Definition], memory: int
) -> Iterator[Event]:
    for expression in expressions:
        yield from tabulate(expression, puzzle, disks, None, memory, definitions)
