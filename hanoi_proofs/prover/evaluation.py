"""Decides one n after another, with the evaluator and the methods that give it distances."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from hanoi_proofs import limits
from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.evaluation.explanation import explain
from hanoi_proofs.claims.evaluation.inspector import Inspector
from hanoi_proofs.claims.language.program import Program, check_expression
from hanoi_proofs.claims.language.types import NUMBER
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.surveys import End, Field, Layers
from hanoi_proofs.claims.meaning.values import Fault, Value, write
from hanoi_proofs.claims.meaning.world import Distances
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import Definition, DiskRange, Spec
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.routes import Routes
from hanoi_proofs.methods.search import Search
from hanoi_proofs.prover.confirmation import Demand
from hanoi_proofs.prover.events import Decided, Event, Explained, Row, Working
from hanoi_proofs.prover.plan import is_quick
from hanoi_proofs.puzzle import Move, Puzzle, State
from hanoi_proofs.solvers import has_shortest

# These words visit so many states that one search of them all is quicker than the solver `shortest` on each.
_SEARCHING = {WORDS[name] for name in ("states", "shortest_path", "shortest_paths", "count_shortest_paths", "run")}
_SECONDS_FOR_A_SEQUENCE = 10


def open_method(name: str, puzzle: Puzzle, memory: int) -> Distances:
    if name == "bounded":
        from hanoi_proofs.methods.bounded import Bounded

        return Bounded(puzzle, memory)
    return Routes(puzzle) if name == "shortest" else Search(puzzle, memory)


class _Surveys:
    """Records the size of each full search."""

    def __init__(self, search: Search, demand: Demand) -> None:
        self._search, self._demand, self.offers = search, demand, search.offers

    def layers(self, end: End) -> Layers:
        layers = self._search.layers(end)
        self._demand.note_survey(end.root.size, layers.deepest)
        return layers

    def field(self, end: End) -> Field:
        field = self._search.field(end)
        self._demand.note_survey(end.root.size, field.deepest)
        return field


class _Run:
    """One method with an evaluator of its own. Each distance must equal the one that `lead` gives."""

    def __init__(self, name: str, program: Program, memory: int, lead: "_Run | None" = None) -> None:
        self.name = name
        self.demand = Demand(program.puzzle)
        self._lead = lead
        self._method = method = open_method(name, program.puzzle, memory)
        # A survey would pass by the comparison with `lead`.
        surveys = _Surveys(method, self.demand) if isinstance(method, Search) and not lead else None
        self.evaluator = Evaluator(program, self, surveys)

    def distance(self, start: State, goal: State) -> int:
        found = self._method.distance(start, goal)
        self.demand.note(start, goal, found)
        if self._lead and found != (expected := self._lead.distance(start, goal)):
            answers = f"{self._lead.name} gives {expected}, but {self.name} gives {found}"
            raise Disagreement(f"the methods disagree on the distance from {start} to {goal}: {answers}")
        return found

    def path(self, start: State, goal: State) -> Sequence[Move]:
        return self._method.path(start, goal)

    def evaluate(self, n: int) -> Generator[Event, None, Value]:
        yield Working(self.name, n)
        try:
            return self.evaluator.evaluate(n)
        except Fault as fault:
            raise self.evaluator.error(fault) from None


def _lead(
    program: Program, disks: DiskRange, only: str | None, memory: int
) -> Generator[Event, None, tuple[_Run, Value]]:
    """The method that takes the whole range, with its value at the first n. Search is the quicker, if it fits."""
    reasons = []
    for name in [only] if only else ["search", "bounded"]:
        run = _Run(name, program, memory)
        try:
            return run, (yield from run.evaluate(disks.first))
        except limits.OutOfReach as error:
            reasons.append(str(error))
    yield Working(only or "search", disks.first)
    raise limits.OutOfReach("; and for bounded, ".join(dict.fromkeys(reasons)))


def evaluate_each(program: Program, spec: Spec, only: str | None, memory: int) -> Iterator[Event]:
    """Goes up the range until the claim fails. An n is reported once every method due there agrees."""
    lead, holds = yield from _lead(program, spec.disks, only, memory)
    other = "bounded" if lead.name == "search" else "search"
    second: _Run | None = None
    for n in spec.disks:
        if n != spec.disks.first:
            holds = yield from lead.evaluate(n)
        methods = [lead.name]
        if not only and (n in spec.confirm[other] if other in spec.confirm else lead.demand.is_small(n)):
            second = second or _Run(other, program, memory, lead)
            if (yield from second.evaluate(n)) != holds:
                raise Disagreement(f"{lead.name} and {other} disagree on the claim at n = {n}")
            methods.append(other)
        empty = tuple(program.spans[node].place for node in lead.evaluator.empty_quantifiers())
        contributors = tuple(run.name for run in (lead, second) if run and run.demand.longest)
        filled = tuple(program.spans[node].place for node, had in lead.evaluator.watch.had_instance.items() if had)
        largest = max(lead.demand.longest, default=None)
        yield Decided(n, tuple(methods), holds is True, empty, contributors, largest, filled)
        if holds is not True:
            yield Explained(explain(Inspector(lead.evaluator)))
            return


def tabulate(
    expression: Source,
    puzzle: Puzzle,
    disks: DiskRange,
    only: str | None,
    memory: int,
    definitions: Sequence[Definition] = (),
) -> Iterator[Event]:
    """`only` is a method that must give the values alone."""
    program = check_expression(expression, puzzle, definitions)
    if only in (None, "automata"):
        following = yield from _by_sequence(program, disks, is_required=bool(only))
        if following not in disks or following > limits.DISKS:
            return
        disks, only = replace(disks, first=following), None  # The evaluator says what the fault is.
    if not only and has_shortest(puzzle) and _SEARCHING.isdisjoint(program.names.values()):
        only = "shortest"
    lead, value = yield from _lead(program, disks, only, memory)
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
