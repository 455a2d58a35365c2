"""Turns a formula into the minimal automaton that accepts the values of its free variables for which it holds.

Each variable has a track. The main route follows the core formula: `not` is a complement, `and` and `iff` are products,
and `exists` is a projection. A comparison that the core does not express may still get an automaton, from a sequence
in n or by counting modulo a constant. A quantifier over many states may get one from a search: see `blocks.py`.

The automata here may accept or reject an improper word. That does no harm, because a quantifier tries only proper
values, and the automaton of a whole claim is asked only about proper values of n.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import assert_never

from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import must_be_whole
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.formula import And, N, Unsupported, walk
from hanoi_proofs.logic.n_alone import SequenceEvaluator, depends_on_n_alone
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.ranges import denominator, is_binary, is_unary
from hanoi_proofs.logic.reduction import basic, core
from hanoi_proofs.logic.reduction.binary import with_constant_last
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.logic.substitution import Substitution
from hanoi_proofs.methods.automata import blocks, dfa, relations
from hanoi_proofs.methods.automata.dfa import EVERYTHING, Automaton
from hanoi_proofs.methods.automata.joining import conjunction, without
from hanoi_proofs.methods.automata.room import OutOfRoom, within_a_part
from hanoi_proofs.methods.automata.searching import Searcher
from hanoi_proofs.methods.automata.weighted import WeightedAutomaton

# Besides `Unsupported`, exact arithmetic may meet a number that is too large, or one that it cannot write.
NO_AUTOMATON = (Unsupported, OutOfReach, Fault)
Route = Callable[[core.Predicate], Automaton]
_BEYOND_CORE = nodes.Total | nodes.Recurrence | nodes.IsDefined


class Compiler:
    """Makes automata for the formulas of one claim, and remembers them.

    `distance` makes the automaton that stands for that relation. It is called only if a formula needs it, and then
    `has_used_distance` becomes true. `has_lacked_room` says whether more room might have given more automata.
    """

    def __init__(
        self,
        registers: Mapping[Node, Register],
        distance: Callable[[], Automaton],
        hints: Hints,
    ) -> None:
        self.reduction = core.Reduction()
        self.sequences = SequenceEvaluator(registers, hints, self.where, self._counted)
        self.searcher = Searcher(self.automaton)
        self.has_used_distance = False
        self.has_lacked_room = False
        self._distance = distance
        self._relation = cache(self._automaton_of_relation)
        # The automaton of each predicate, whose track i is its parameter i; or else the reason why it has none.
        self._known: dict[core.Predicate, Automaton | str] = {}

    def automaton(self, formula: Node) -> Automaton:
        """Accepts the values of the free variables for which the formula holds. It may raise `Unsupported`."""
        return self._called(self.reduction.reduce(formula))

    def among_proper(self, formula: Node, variables: Iterable[Node]) -> Automaton:
        """As `automaton`, but it rejects each word that is improper on the track of one of these variables."""
        are_proper = [basic.is_proper(x) for x in variables if x.kind != "number"]
        return self.automaton(And(formula, *are_proper))

    def where(self, formula: Node) -> Periodic[bool]:
        """The n at which a formula about n alone holds."""
        return relations.accepted_sizes(self.automaton(formula))

    def exists(self, variables: Iterable[Node], parts: list[Automaton]) -> Automaton:
        """Accepts where some proper values of the variables are accepted by all the parts.

        A unary value is proper if it has one mark, and a state is proper if it begins with 0, which the projection
        requires of every value that has no sign.
        """
        variables = list(variables)
        return without(variables, parts + self._have_one_mark(variables))

    def _called(self, call: core.Call) -> Automaton:
        predicate = call.predicate
        if predicate not in self._known:
            require_time()
            self._known[predicate] = self._by_first_route(predicate)
        known = self._known[predicate]
        if isinstance(known, str):
            raise Unsupported(known)
        return dfa.on_tracks(known, call.arguments)

    def _by_first_route(self, predicate: core.Predicate) -> Automaton | str:
        """Tries the routes that may suit the predicate. Any that succeeds is right, so the order affects only the cost.

        If none succeeds, it gives the reason why the first failed.
        """
        formula = predicate.formula
        for_many_states = self._routes_for_many_states(formula)
        routes = list(for_many_states) or [self._by_core]
        weaker = blocks.weakened(formula)
        if weaker:
            routes = [partial(self._by_core_unless_empty, weaker)]
        kinds = [x.kind for x in formula.free]
        if kinds in ([], ["unary"]) and isinstance(formula, nodes.Comparison | nodes.IsDefined):
            is_beyond_core = any(isinstance(x, _BEYOND_CORE) for x in walk(formula))
            routes.insert(0 if is_beyond_core else 1, self._by_sequence)
        if must_be_whole(formula) and not depends_on_n_alone(formula):
            routes.append(self._by_remainders)
        reasons = []
        for route in routes:
            try:
                found = route(predicate)
            except Unsupported as unsupported:
                reasons.append(str(unsupported))
            except OutOfRoom as error:
                if not for_many_states:
                    raise
                # `bounds.py` may yet find out enough about such a formula.
                self.has_lacked_room = True
                reasons.append(str(error))
            except NO_AUTOMATON as error:
                return str(error)
            else:
                places = map(formula.free.index, found.tracks)
                return replace(found, tracks=tuple(places))
        return reasons[0]

    def _routes_for_many_states(self, formula: Node) -> list[Route]:
        """The routes for a formula that a search can take, at once or after it is regrouped. Others have none."""
        regrouped = blocks.regrouped(formula)
        if regrouped:
            return [self._by_small_automata, lambda _: self.automaton(regrouped)]
        block = blocks.to_search(formula)
        if not block:
            return []
        routes: list[Route] = [self._by_small_automata, lambda _: self.searcher.all_sizes(block)]
        return routes[::-1] if block.is_one_knot else routes

    def _by_core(self, predicate: core.Predicate) -> Automaton:
        """Follows one step of the core formula."""
        cheaper = with_constant_last(predicate.formula)
        if cheaper:
            return self.automaton(cheaper)
        body = predicate.body
        match body:
            case core.Constant(value):
                return EVERYTHING if value else ~EVERYTHING
            case core.Not(operand):
                return ~self._called(operand)
            case core.Iff(left, right):
                return dfa.equivalence(self._called(left), self._called(right))
            case core.Exists():
                return self._by_projection(body)
            case basic.Related(basic.IsProper() as relation, variables):
                return dfa.on_tracks(self._relation(relation), variables)
            case basic.Related(relation, variables):
                found = dfa.on_tracks(self._relation(relation), variables)
                # Ruling out improper values at once keeps the automata small.
                return conjunction([found, *self._have_one_mark(variables)])
            case core.Call():
                return self._called(body)
            case core.Residue(reason):
                raise Unsupported(reason)
            case _:
                assert_never(body)

    def _by_projection(self, body: core.Exists) -> Automaton:
        """Joins the conditions and drops the variables. A condition needs no automaton if the others never all hold."""
        parts = []
        failures = []
        for condition in body.conditions:
            try:
                part = self._called(condition)
            except Unsupported as unsupported:
                failures.append(unsupported)
                continue
            if part.is_empty:
                return part
            parts.append(part)
        found = self.exists(body.variables, parts)
        if not failures:
            return found
        if conjunction([found, *self._have_one_mark(found.tracks)]).is_empty:
            return ~EVERYTHING
        raise failures[0]

    def _by_small_automata(self, predicate: core.Predicate) -> Automaton:
        """Follows the core formula, unless its automata grow so large that a search is likely quicker."""
        with within_a_part():
            return self._by_core(predicate)

    def _by_core_unless_empty(self, weaker: blocks.Block, predicate: core.Predicate) -> Automaton:
        """Follows the core formula. Before its automata grow large, it asks whether a weaker block ever holds."""
        with suppress(OutOfRoom):
            return self._by_small_automata(predicate)
        with suppress(Unsupported, OutOfRoom):
            if not self.searcher.holds_among(weaker):
                return ~EVERYTHING
        return self._by_core(predicate)

    def _by_sequence(self, predicate: core.Predicate) -> Automaton:
        """Decides a comparison about at most one unary number, by letting that number play the part of n."""
        as_n = Substitution(dict.fromkeys(predicate.parameters, N))
        truth = self.sequences.truth(as_n(predicate.formula))
        if None in truth.prefix + truth.cycle:
            raise Unsupported("no proof was found that its two sides stay in one order for all large n")
        if not predicate.parameters:
            return EVERYTHING if truth[0] else ~EVERYTHING
        return dfa.on_tracks(relations.unary_numbers(truth), predicate.parameters)

    def _by_remainders(self, predicate: core.Predicate) -> Automaton:
        """Decides whether a count divided by a constant is whole, by counting modulo that constant."""
        x = must_be_whole(predicate.formula)
        assert x
        modulus = denominator(x)
        return WeightedAutomaton(x * modulus, x.free, self.among_proper).multiples_of(modulus)

    def _counted(self, x: Node) -> Sequence:
        """The sequence of a number that depends on n alone, but is not plain arithmetic."""
        if isinstance(x, nodes.Total) or is_unary(x) or is_binary(x):
            return WeightedAutomaton(x, [N], self.among_proper).sequence()
        raise Unsupported("it is not known to obey a linear recurrence in n")

    def _automaton_of_relation(self, relation: basic.Relation) -> Automaton:
        if isinstance(relation, basic.Distance):
            self.has_used_distance = True
            return self._distance()
        return relations.automaton_of(relation)

    def _have_one_mark(self, variables: Iterable[Node]) -> list[Automaton]:
        """For each unary variable among these, the automaton that accepts just its proper words."""
        one_mark = self._relation(basic.IsProper(is_state=False))
        return [dfa.on_tracks(one_mark, [x]) for x in variables if x.kind == "unary"]
