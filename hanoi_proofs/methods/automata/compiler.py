"""Turns a core formula into the minimal automaton that accepts the values of its variables for which it holds.

A comparison that the core does not express may still get an automaton, by counting or from a sequence in n.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from math import prod
from typing import assert_never

from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes, periodic
from hanoi_proofs.logic.arithmetic import must_be_whole
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.closed import SequenceEvaluator, is_closed
from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.formula import And, N, Unsupported, walk
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.ranges import denominator, is_binary, is_unary
from hanoi_proofs.logic.reduction import basic, core
from hanoi_proofs.logic.reduction.binary import with_constant_last
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.logic.substitution import Substitution
from hanoi_proofs.methods.automata import dfa, relations
from hanoi_proofs.methods.automata.counting import Weighted, base_of
from hanoi_proofs.methods.automata.dfa import EVERYTHING, Automaton

Route = Callable[[core.Predicate], Automaton]


class Compiler:
    """`distance` makes the automaton that stands for that relation. It is called only if a formula needs it."""

    def __init__(self, registers: Mapping[Node, Register], distance: Callable[[], Automaton], hints: Hints) -> None:
        self.reduction = core.Reduction()
        self.sequences = SequenceEvaluator(registers, hints, self.where, self._counted)
        self.has_used_distance = False
        self._distance = distance
        self._relation = cache(self._automaton_of_relation)
        # The automaton of each predicate, whose track i is its parameter i; or else the reason why it has none.
        self._known: dict[core.Predicate, Automaton | str] = {}

    def automaton(self, formula: Node) -> Automaton:
        """Raises `Unsupported` if none is known. It may accept or reject a word that spells no proper value."""
        return self._called(self.reduction.reduce(formula))

    def among_proper(self, formula: Node, variables: Iterable[Node]) -> Automaton:
        """As `automaton`, but it rejects each word that spells no proper value of one of these variables."""
        return self.automaton(And(formula, *(is_proper(x) for x in variables if x.kind != "number")))

    def where(self, formula: Node) -> Periodic[bool]:
        """The n at which a formula about n alone holds."""
        return sizes(self.automaton(formula))

    def exists(self, variables: Iterable[Node], parts: list[Automaton]) -> Automaton:
        """Accepts where some values of the variables satisfy all the parts.

        It drops one variable at a time, the cheapest first, and joins only the parts that it needs for that one.
        """
        pending = list(variables)
        parts = parts + self._proper_unary_numbers(pending)

        def read_with(x: Node) -> set[Node]:
            return {track for part in parts if x in part.tracks for track in part.tracks}

        def letters_with(x: Node) -> int:
            return prod(map(base_of, read_with(x)))

        while pending:
            x = min(reversed(pending), key=letters_with)
            pending.remove(x)
            tracks = read_with(x)
            joined = _conjunction([part for part in parts if tracks.issuperset(part.tracks)])
            if joined.is_empty:
                return joined
            parts = [part for part in parts if not tracks.issuperset(part.tracks)]
            parts.append(dfa.projection(joined, x, is_signed=x.kind == "number"))
        return _conjunction(parts)

    def _called(self, call: core.Call) -> Automaton:
        predicate = call.predicate
        if predicate not in self._known:
            require_time()
            try:
                found = self._by_first_route(predicate)
                if N in found.tracks and N not in predicate.parameters:  # A constant was worked out as a sequence.
                    found = self.exists([N], [found])
                self._known[predicate] = replace(found, tracks=tuple(map(predicate.parameters.index, found.tracks)))
            except (Unsupported, OutOfReach, Fault) as reason:
                self._known[predicate] = str(reason)
        known = self._known[predicate]
        if isinstance(known, str):
            raise Unsupported(known)
        return dfa.on_tracks(known, call.arguments)

    def _by_first_route(self, predicate: core.Predicate) -> Automaton:
        """If no route gives an automaton, the reason is that of the first."""
        failures = []
        for route in self._routes(predicate.formula):
            try:
                return route(predicate)
            except Unsupported as unsupported:
                failures.append(unsupported)
        raise failures[0]

    def _routes(self, formula: Node) -> list[Route]:
        """The ways to an automaton that are worth trying, in order. All that succeed give the same one."""
        routes: list[Route] = [self._by_core]
        has_one_unary_variable = [x.kind for x in formula.free] in ([], ["unary"])
        if has_one_unary_variable and isinstance(formula, nodes.Comparison | nodes.IsDefined):
            if any(isinstance(x, nodes.Total | nodes.Recurrence | nodes.IsDefined) for x in walk(formula)):
                routes.insert(0, self._by_sequence)
            else:
                routes.append(self._by_sequence)
        if must_be_whole(formula) and not is_closed(formula):
            routes.append(self._by_remainders)
        return routes

    def _by_core(self, predicate: core.Predicate) -> Automaton:
        if isinstance(predicate.formula, nodes.Exists) and (cheaper := with_constant_last(predicate.formula)):
            return self.automaton(cheaper)
        match body := predicate.body:
            case core.Constant(value):
                return EVERYTHING if value else ~EVERYTHING
            case core.Not(operand):
                return ~self._called(operand)
            case core.Iff(left, right):
                return dfa.equivalence(self._called(left), self._called(right))
            case core.Exists(variables, conditions):
                return self._some(variables, conditions)
            case basic.Related(relation, variables):
                found = dfa.on_tracks(self._relation(relation), variables)
                # Ruling out improper values at once keeps the automata small.
                return self.exists([], [found, *self._proper_unary_numbers(variables)])
            case core.Call():
                return self._called(body)
            case core.Residue(reason):
                raise Unsupported(reason)
            case _:
                assert_never(body)

    def _some(self, variables: Iterable[Node], conditions: Iterable[core.Call]) -> Automaton:
        """A condition that has no automaton does no harm where the others already rule out everything."""
        parts = []
        failures = []
        for condition in conditions:
            try:
                part = self._called(condition)
            except Unsupported as unsupported:
                failures.append(unsupported)
                continue
            if part.is_empty:
                return part
            parts.append(part)
        found = self.exists(variables, parts)
        if not failures:
            return found
        if self.exists([], [found, *self._proper_unary_numbers(found.tracks)]).is_empty:
            return ~EVERYTHING
        raise failures[0]

    def _by_sequence(self, predicate: core.Predicate) -> Automaton:
        """Decides a comparison about one unary number, by letting that number play the part of n."""
        about_n = Substitution(dict.fromkeys(predicate.parameters, N))(predicate.formula)
        truth = self.sequences.truth(about_n)
        if None in truth.cycle:
            raise Unsupported("no proof was found that its two sides stay in one order for all large n")
        found = of_sizes(truth)
        if found.tracks and predicate.parameters:
            return replace(found, tracks=predicate.parameters)
        return found

    def _by_remainders(self, predicate: core.Predicate) -> Automaton:
        """Decides whether a count divided by a constant is whole, by counting modulo that constant."""
        x = must_be_whole(predicate.formula)
        assert x
        modulus = denominator(x)
        return Weighted(x * modulus, x.free, self.among_proper).is_multiple(modulus)

    def _counted(self, x: Node) -> Sequence:
        if isinstance(x, nodes.Total) or is_unary(x) or is_binary(x):
            return Weighted(x, [N], self.among_proper).sequence()
        raise Unsupported("it is not known to obey a linear recurrence in n")

    def _automaton_of_relation(self, relation: basic.Relation) -> Automaton:
        if isinstance(relation, basic.Distance):
            self.has_used_distance = True
            return self._distance()
        return relations.automaton_of(relation)

    def _proper_unary_numbers(self, variables: Iterable[Node]) -> list[Automaton]:
        """For each unary variable among these, the automaton which says that its track has exactly one mark."""
        return [dfa.on_tracks(self._relation(_IS_UNARY), [x]) for x in variables if x.kind == "unary"]


_IS_UNARY = basic.IsProper(is_state=False)


def _conjunction(parts: list[Automaton]) -> Automaton:
    """Joins the parts. The next is always one that adds the fewest tracks, and the smallest of those."""
    found = EVERYTHING
    rest = list(parts)
    while rest and not found.is_empty:
        part = min(rest, key=lambda x: (len({*x.tracks, *found.tracks}), len(x.table)))
        rest.remove(part)
        found = dfa.conjunction(found, part)
    return found


def is_proper(x: Node) -> Node:
    """Says that the track of a state, or of a unary number, spells one."""
    return basic.related(basic.IsProper(is_state=x.kind == "state"), x)


def sizes(automaton: Automaton) -> Periodic[bool]:
    """The n that an automaton accepts, if it reads no other track. The word for n is a 0, a 1, and n more zeros."""
    assert all(x is N for x in automaton.tracks)
    columns = automaton.columns_over([N])
    after_zero = automaton.table[:, columns.flat[0]].tolist()
    after_one = automaton.table[:, columns.flat[-1]].tolist()
    accepts = automaton.accepts.tolist()
    return periodic.run(after_one[after_zero[0]], after_zero.__getitem__, accepts.__getitem__)


def of_sizes(wanted: Periodic[bool | None]) -> Automaton:
    """The automaton that accepts the n at which `wanted` is true. After the mark, its state is the phase of n."""

    def step(state: int | str, mark: int) -> int | str | None:
        if isinstance(state, int):
            return None if mark else wanted.phase(state + 1)
        if not mark:
            return "before"
        return wanted.phase(0) if state == "before" else None

    def accepts(state: int | str) -> bool:
        return isinstance(state, int) and bool(wanted[state])

    return dfa.on_tracks(dfa.build([2], step, accepts), [N])
