"""The values of numeric expressions over a range of n, for a chart."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from hanoi_proofs.claims.advice.expressions import advising
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.language.types import NUMBER, describe
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import Definition, DiskRange
from hanoi_proofs.computing.values import computed
from hanoi_proofs.notation.estimates import read_number
from hanoi_proofs.prover.events import Event
from hanoi_proofs.prover.tabulation import tabulate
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
        with advising():
            found = check_expression(expression, puzzle, definitions).type
        if found is not NUMBER:
            raise expression.error(0, len(expression.text), f"a chart needs a number, not {describe(found)}")
    job = Job("<expression>", partial(_tabulate_each, expressions, puzzle, disks, definitions), timeout)
    columns: list[dict[int, Fraction]] = []
    for row in computed(job):
        if row.n == disks.first:
            columns.append({})
        columns[-1][row.n] = read_number(row.value)
    return [(expression.line, column) for expression, column in zip(expressions, columns, strict=True)]


def _tabulate_each(
    expressions: Sequence[Source], puzzle: Puzzle, disks: DiskRange, definitions: Sequence[Definition], memory: int
) -> Iterator[Event]:
    for expression in expressions:
        yield from tabulate(expression, puzzle, disks, None, memory, definitions)
