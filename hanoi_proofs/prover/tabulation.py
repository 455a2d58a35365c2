"""Gives the value of an expression for each n of a range. No verdict depends on these values."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from hanoi_proofs import limits
from hanoi_proofs.claims.advice.expressions import advising
from hanoi_proofs.claims.language.program import Program, check_expression
from hanoi_proofs.claims.language.types import NUMBER
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.values import write
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import Definition, DiskRange
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.prover.evaluators import choose_lead
from hanoi_proofs.prover.events import Event, Row, Working
from hanoi_proofs.prover.plan import is_quick
from hanoi_proofs.puzzle import Puzzle
from hanoi_proofs.solvers import has_shortest

# These words visit so many states that one search of them all is quicker than the solver `shortest` on each.
_SEARCHING = {WORDS[name] for name in ("states", "shortest_path", "shortest_paths", "count_shortest_paths", "run")}
_SECONDS_FOR_A_SEQUENCE = 10


def tabulate(
    expression: Source,
    puzzle: Puzzle,
    disks: DiskRange,
    only: str | None,
    memory: int,
    definitions: Sequence[Definition] = (),
) -> Iterator[Event]:
    """Gives a `Row` for each n. `only` is a method that must give the values alone."""
    with advising():
        program = check_expression(expression, puzzle, definitions)
    if only in (None, "automata"):
        following = yield from _by_sequence(program, disks, is_required=bool(only))
        if following not in disks or following > limits.DISKS:
            return
        disks, only = replace(disks, first=following), None  # The evaluator says what the fault is.
    if not only and has_shortest(puzzle) and _SEARCHING.isdisjoint(program.names.values()):
        only = "shortest"
    lead, value = yield from choose_lead(program, disks.first, only, memory)
    for n in disks:
        if n != disks.first:
            value = yield from lead.evaluate(n)
        yield Row(n, write(value), value if program.type is NUMBER else None)


def _by_sequence(program: Program, disks: DiskRange, is_required: bool) -> Generator[Event, None, int]:
    """The values that automata give. It returns the first n for which they give none."""
    try:
        claim = lower(program)
        if not is_required and is_quick(claim, disks):
            return disks.first
        from hanoi_proofs.methods.automata.values import values_of  # It loads NumPy.

        yield Working("automata", None)
        values = values_of(claim, disks, math.inf if is_required else time.monotonic() + _SECONDS_FOR_A_SEQUENCE)
    except Unsupported as unsupported:
        if is_required:
            raise limits.OutOfReach(f"automata cannot take {unsupported.place or 'it'}: {unsupported}") from None
        return disks.first
    for n in disks:
        if values.has_fault[n] is not False:
            return n
        yield Row(n, write(value := values[n]), value)
    return n + 1
