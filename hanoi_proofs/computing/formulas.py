"""Finds the formula of an expression. It is `proved` only if the spec that states it is proved for every n."""

import ast
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from hanoi_proofs import limits, machine
from hanoi_proofs.claims.advice.expressions import advising
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.language.types import NUMBER, describe
from hanoi_proofs.claims.source import Source, SpecError, on_one_line
from hanoi_proofs.claims.spec import DEFAULT_TIMEOUT, DiskRange, Spec
from hanoi_proofs.computing import conjectures
from hanoi_proofs.computing.conjectures import Conjecture
from hanoi_proofs.prover.api import Options, prove_one, spec_of_claim
from hanoi_proofs.prover.events import Event, Failed, Row, Stopped, Suggested
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.prover.workers.pool import sharing_workers
from hanoi_proofs.prover.workers.supervisor import supervise
from hanoi_proofs.prover.workers.worker import Job
from hanoi_proofs.puzzle import CLASSIC, Puzzle

Work = Callable[[Job, int], Generator[Event, None, None]]
_DERIVING, _TERMS = 1 / 4, 1 / 6  # Shares of the time-out.


@dataclass(frozen=True)
class Formula:
    """a(n) = c1·a(n − 1) + c2·a(n − 2) + ... from n = `start` on, where the c are `recurrence`.

    `closed_form` is in the language of claims. `spec` states both, for the range that was shown.
    """

    expression: str
    status: Literal["proved", "guessed", "none"]
    terms: dict[int, str]
    recurrence: tuple[str, ...] | None = None
    start: int | None = None
    closed_form: str | None = None
    latex: str | None = None  # Of the closed form, or else of the recurrence.
    fitted: int | None = None  # Of a guess: the terms that fix it, and the further ones that agree with it.
    predicted: int | None = None
    reason: str = ""  # Why it is not proved.
    spec: Spec | None = field(default=None, repr=False)
    proof: Result | None = field(default=None, repr=False)


def formula(
    expression: str, *, disks: int | str | None = None, puzzle: Puzzle | None = None, timeout: float | None = None
) -> Formula:
    """`disks` gives the terms to list and, for a guess, to fit. Raises `SpecError` for a bad expression."""
    options = Options(None if disks is None else DiskRange.read(disks), timeout=timeout)
    with sharing_workers():
        return find_formula(expression, options, puzzle or CLASSIC)


def find_formula(expression: str, options: Options, puzzle: Puzzle, work: Work = supervise) -> Formula:
    source, disks = Source.alone("<expression>", expression), options.disks or DiskRange(0, None)
    with advising():
        program = check_expression(source, puzzle)
    timeout, began = options.timeout or DEFAULT_TIMEOUT, time.monotonic()
    if program.type is not NUMBER:
        raise source.error(0, len(expression), f"a formula is for a number, not {describe(program.type)}")

    def run(task: Callable[[int], Iterator[Event]], share: float) -> list[Event]:
        with closing(work(Job("<expression>", task, timeout * share), machine.free_memory())) as reports:
            events = list(reports)
        if isinstance(ending := events[-1], Failed):
            raise RuntimeError(ending.problem.message) if ending.own_fault else SpecError(ending.problem)
        return events

    events = run(partial(conjectures.derive, source, puzzle, disks, timeout), _DERIVING) if puzzle == CLASSIC else []
    if not any(isinstance(event, Suggested) for event in events):
        events = run(partial(conjectures.terms, source, puzzle, disks), _TERMS if disks.last is None else 1 / 2)
        if rows := [event for event in events if isinstance(event, Row)]:
            events += run(partial(conjectures.guess, rows[0].n, [row.exact for row in rows]), _DERIVING)
    found = Formula(expression, "none", {event.n: event.value for event in events if isinstance(event, Row)})
    conjecture = next((event.conjecture for event in events if isinstance(event, Suggested)), None)
    if not conjecture or not (conjecture.definition or conjecture.closed_form):
        return replace(found, reason=_why_no_formula(len(found.terms), events))
    if conjecture.first > limits.DISKS:
        return replace(found, reason=f"its formula begins at n = {conjecture.first:,}, which is too late for a range")
    is_loose = isinstance(program.tree, ast.IfExp) or "#" in expression
    left = f"({expression}{chr(10) * ('#' in expression)})" if is_loose else expression.strip()

    def prove(spec: Spec) -> Result:
        seconds = max(began + timeout - time.monotonic(), timeout * _DERIVING)
        method = "automata" if conjecture.fitted is None else "induction" if puzzle != CLASSIC else None
        return prove_one(spec, Options(method=method, timeout=seconds), Lemmas(), machine.free_memory(), work)

    return _judged(found, conjecture, partial(_spec, left, puzzle), prove)


def _why_no_formula(terms: int, events: list[Event]) -> str:
    """`events` are those of computing the terms, and then those of fitting a recurrence to them."""
    stops = [event.reason for event in events if isinstance(event, Stopped)]
    if stops and not terms:
        return f"no term could be computed: {stops[0]}"
    if isinstance(events[-1], Stopped):
        return stops[-1]
    counted = "this one term" if terms == 1 else f"these {terms} terms"
    reason = f"no linear recurrence was found that fits {counted} with some terms to spare"
    return f"{reason}; the next term could not be computed: {stops[0]}" if stops else reason


def _judged(
    found: Formula,
    conjecture: Conjecture,
    spec: Callable[[Conjecture, int | None], Spec],
    prove: Callable[[Spec], Result],
) -> Formula:
    result = prove(spec(conjecture, None))
    if result.problem and result.own_fault:
        raise RuntimeError(result.problem.message)
    is_wrong = result.verdict in (Verdict.REFUTED, Verdict.ERROR)
    if is_wrong and conjecture.closed_form and conjecture.definition:
        return _judged(found, replace(conjecture, closed_form=None, latex=None), spec, prove)
    if is_wrong:
        where = f"fails at n = {result.counterexample.n}" if result.counterexample else f"has a fault: {result.problem}"
        return replace(found, reason=f"the formula that fits these terms {where}")
    stated = replace(
        found,
        recurrence=conjecture.recurrence,
        start=conjecture.start,
        closed_form=conjecture.closed_form,
        latex=conjecture.latex or conjecture.recurrence_latex,
    )
    if result.verdict is Verdict.PROVED:
        return replace(stated, status="proved", spec=result.spec, proof=result)
    if not found.terms:
        return replace(found, reason=result.reason)
    fitted = len(found.terms) if conjecture.fitted is None else conjecture.fitted
    stated = replace(stated, status="guessed", fitted=fitted, predicted=len(found.terms) - fitted, reason=result.reason)
    return replace(stated, spec=spec(conjecture, max(conjecture.first, *found.terms)))


def _spec(left: str, puzzle: Puzzle, conjecture: Conjecture, last: int | None) -> Spec:
    sides = [left, conjecture.closed_form, conjecture.definition and "a(n)"]
    title = f"{on_one_line(left)} " + (f"= {sides[1]}" if sides[1] else "obeys the recurrence a(n)")
    definitions = {"a(k)": conjecture.definition} if conjecture.definition else {}
    claim = " == ".join(filter(None, sides))
    return spec_of_claim(claim, DiskRange(conjecture.first, last), puzzle, title, definitions)
