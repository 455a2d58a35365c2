"""Joins the evaluator to a method that gives it distances: `search`, `bounded` or the solver `shortest`."""

from collections.abc import Generator, Sequence

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.meaning.values import Fault, Value
from hanoi_proofs.claims.meaning.world import Distances
from hanoi_proofs.finite.evaluator import FiniteEvaluator
from hanoi_proofs.finite.surveys import End, Field, Layers
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.routes import Routes
from hanoi_proofs.methods.search import Search
from hanoi_proofs.prover.confirmation import Demand
from hanoi_proofs.prover.events import Event, Working
from hanoi_proofs.puzzle import Move, Puzzle, State


def _open_method(name: str, puzzle: Puzzle, memory: int) -> Distances:
    if name == "bounded":
        from hanoi_proofs.methods.bounded import Bounded  # It loads Z3.

        return Bounded(puzzle, memory)
    if name == "shortest":
        return Routes(puzzle)
    return Search(puzzle, memory)


class _RecordedSurveys:
    """Passes on the surveys of a search, and records the size of each."""

    def __init__(self, search: Search, demand: Demand) -> None:
        self._search = search
        self._demand = demand
        self.offers = search.offers

    def layers(self, end: End) -> Layers:
        layers = self._search.layers(end)
        self._demand.note_survey(end.root.size, layers.deepest)
        return layers

    def field(self, end: End) -> Field:
        field = self._search.field(end)
        self._demand.note_survey(end.root.size, field.deepest)
        return field


class MethodEvaluator:
    """One method with an evaluator of its own. If there is a `lead`, the two must agree on each distance."""

    def __init__(self, name: str, program: Program, memory: int, lead: "MethodEvaluator | None" = None) -> None:
        self.name = name
        self.demand = Demand(program.puzzle)
        self._lead = lead
        self._method = _open_method(name, program.puzzle, memory)
        surveyor = None
        # The distances of a survey would escape the comparison with the lead.
        if isinstance(self._method, Search) and lead is None:
            surveyor = _RecordedSurveys(self._method, self.demand)
        self.evaluator = FiniteEvaluator(program, self, surveyor)

    def distance(self, start: State, goal: State) -> int:
        """Gives the method's distance. Raises `Disagreement` if the lead gives another."""
        found = self._method.distance(start, goal)
        self.demand.note(start, goal, found)
        if self._lead is None:
            return found
        expected = self._lead.distance(start, goal)
        if found != expected:
            answers = f"{self._lead.name} gives {expected}, but {self.name} gives {found}"
            raise Disagreement(f"the methods disagree on the distance from {start} to {goal}: {answers}")
        return found

    def path(self, start: State, goal: State) -> Sequence[Move]:
        """Gives one shortest path that the method finds."""
        return self._method.path(start, goal)

    def evaluate(self, n: int) -> Generator[Event, None, Value]:
        """Reports that it is at work on this n, and returns the value. A fault is raised as a `SpecError`."""
        yield Working(self.name, n)
        try:
            return self.evaluator.evaluate(n)
        except Fault as fault:
            raise self.evaluator.error(fault) from None


def choose_lead(
    program: Program, first_n: int, only: str | None, memory: int
) -> Generator[Event, None, tuple[MethodEvaluator, Value]]:
    """Returns the method that is to take a whole range, and its value at the first n.

    That method is `only`, if one is named. Otherwise it is `search`, which is the quicker, or else `bounded`.
    """
    names = [only] if only else ["search", "bounded"]
    reasons = []
    for name in names:
        lead = MethodEvaluator(name, program, memory)
        try:
            value = yield from lead.evaluate(first_n)
            return lead, value
        except OutOfReach as error:
            reasons.append(str(error))
    yield Working(names[0], first_n)
    raise OutOfReach("; and for bounded, ".join(dict.fromkeys(reasons)))
