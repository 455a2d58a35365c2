"""Suggests a formula for an expression: derived by automata, or else fitted to its first terms. It proves nothing."""

import time
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice

from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.claims.meaning.values import Fault, write
from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.sequences import Sequence, least_recurrence
from hanoi_proofs.methods.automata.values import values_of
from hanoi_proofs.prover.events import Event, Row, Suggested
from hanoi_proofs.prover.tabulation import tabulate
from hanoi_proofs.puzzle import Puzzle

_SHOWN, _MOST_TERMS, _LATEST_START = 10, 60, 8
_LEAST_PREDICTED, _ENOUGH_PREDICTED = 2, 8


@dataclass(frozen=True)
class Conjecture:
    """The closed form is for every n from `first` on, and the recurrence gives a(n) from n = `start` on."""

    first: int
    closed_form: str | None = None
    latex: str | None = None
    recurrence: tuple[str, ...] | None = None
    start: int | None = None
    definition: str | None = None  # The body of a(k), for k from `first` on.
    recurrence_latex: str | None = None
    fitted: int | None = None  # If it was not derived: how many terms it took to fix it.


def derive(expression: Source, puzzle: Puzzle, disks: DiskRange, timeout: float, memory: int) -> Iterator[Event]:
    """The work of a worker. It yields nothing if automata cannot take the expression."""
    with suppress(Unsupported):
        values = values_of(lower(check_expression(expression, puzzle)), disks, time.monotonic() + timeout)
        if any(fault is not False for fault in values.has_fault.cycle):
            return
        faults = [n for n, fault in enumerate(values.has_fault.prefix) if fault is not False]
        first = max(disks.first, max(faults, default=-1) + 1)
        shown = (n for n in disks if n >= first)
        yield from (Row(n, write(values[n])) for n in islice(shown, _SHOWN if disks.last is None else None))
        above = _since(first, values.above)
        yield Suggested(_quotient(above, _since(first, values.below)) if values.below else _conjecture(above))


def terms(expression: Source, puzzle: Puzzle, disks: DiskRange, memory: int) -> Iterator[Event]:
    """The work of a worker. An open range skips the first n if they have faults, and ends once a guess stands firm."""
    found: list[Number] = []
    for first in islice(disks, _LATEST_START + 1):
        try:
            for event in tabulate(expression, puzzle, replace(disks, first=first), None, memory):
                yield event
                if isinstance(event, Row) and disks.last is None:
                    found.append(event.exact)
                    if len(found) >= min(_MOST_TERMS, 2 * _order(found) + _ENOUGH_PREDICTED):
                        return
            return
        except SpecError:
            if found or disks.last is not None or first == disks.first + _LATEST_START:
                raise


def guess(first: int, found: list[Number], memory: int) -> Iterator[Event]:
    """The work of a worker. A recurrence of order k fits any 2k terms, so only those after them are evidence."""
    order = _order(found)
    if len(found) >= 2 * order + _LEAST_PREDICTED:
        sequence = _since(first, Sequence(lambda n: found[max(0, n - first)], order, first))
        yield Suggested(replace(_conjecture(sequence), fitted=2 * order))


def _since(first: int, sequence: Sequence) -> Sequence:
    """The same sequence, with a `start` of at least `first`."""
    later = copy(sequence)
    later.start = max(sequence.start, first)
    return later


def _order(found: list[Number]) -> int:
    """Of the least recurrence. Terms with unlike roots have none, so they count as if each were needed to fix it."""
    try:
        return len(least_recurrence(found))
    except Fault:
        return len(found)


def _conjecture(x: Sequence) -> Conjecture:
    from hanoi_proofs.computing import closed_forms  # It loads SymPy.

    closed, step, start = closed_forms.closed_form(x), closed_forms.recurrence(x), x.start + x.order
    cases = "".join(f"{write(x[n])} if k {'<=' if n == x.start else '=='} {n} else " for n in range(x.start, start))
    coefficients = tuple(map(write, x.coefficients))
    found = Conjecture(x.start, None, None, coefficients, start, cases + step.text, f"a(n) = {step.latex}")
    return replace(found, closed_form=closed.text, latex=closed.latex) if closed else found


def _quotient(above: Sequence, below: Sequence) -> Conjecture:
    from hanoi_proofs.computing import closed_forms

    first, forms = max(above.start, below.start), [closed_forms.closed_form(x) for x in (above, below)]
    return Conjecture(first, *closed_forms.quotient(forms[0], forms[1])) if forms[0] and forms[1] else Conjecture(first)
