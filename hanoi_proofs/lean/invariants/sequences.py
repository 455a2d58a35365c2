"""Joins the two kinds of proof by a linear recurrence, which is guessed from first values.

Weighted automata know recursive definitions, products and roots, and invariants know distances. Each of them shows
that its own number is a term of the recurrence, and the other can then work with that term.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from hanoi_proofs.lean.invariants.expressions import register
from hanoi_proofs.lean.invariants.registers import Recurrence, Registers, integers
from hanoi_proofs.lean.invariants.results import Number
from hanoi_proofs.lean.invariants.rewriting import Rewrite
from hanoi_proofs.lean.invariants.tracks import DISKS, positions_of_words
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.instances import Instances
from hanoi_proofs.lean.proof.steps import context_of
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import (
    FALSE,
    TRUE,
    WITH_ARCS,
    Call,
    Term,
    call,
    head_of,
    is_closed,
    numeral,
    replaced,
    subterms,
)
from hanoi_proofs.logic.sequences import least_recurrence
from hanoi_proofs.methods.induction.linear import Linear
from hanoi_proofs.methods.induction.system import Run

_TERMS = 60
_HIGHEST_ORDER = 24
_NEED_AN_INVARIANT = set(WITH_ARCS.values()) - {"solves_along"}


class Provers(NamedTuple):
    """Each gives a proof of a formula for the `k` in scope, or raises `Obstacle`."""

    by_automata: Callable[[Term], str]
    by_invariant: Callable[[Term], str]


def needs_an_invariant(term: Term) -> bool:
    """Whether the term has a word about the move graph that automata do not know."""
    return any(head_of(part) in _NEED_AN_INVARIANT for part in subterms(term))


class Sequences:
    def __init__(self, registers: Registers, workshop: Workshop, instances: Instances, provers: Provers) -> None:
        self._registers = registers
        self._workshop = workshop
        self._instances = instances
        self._provers = provers
        self._recurrences: dict[Term, Recurrence] = {}

    def in_a_register(self, term: Term) -> Number | None:
        """It is None unless the term is one that a recurrence was guessed for."""
        if term not in self._recurrences:
            return None
        recurrence = self._recurrences[term]
        variable = self._registers.sequence(recurrence)
        lists = f"{integers(recurrence.factors)} {integers(recurrence.starts)}"
        statement = f"Folds.Ratio point ({head_of(term)} {DISKS.name}) {self._registers.text(register(variable))} 1"
        proof = f"(show {statement} from Folds.Ratio.sequence point {lists} (by decide +kernel))"
        return Number(register(variable), 1, Linear.of(variable), proof)

    def for_a_register(self, number: Term) -> Rewrite | None:
        """A recurrence for a number that depends on n alone, if automata show that it is one."""
        gives_lists = any(self._instances.of_call(part) and part.type.name == "List" for part in subterms(number))
        if gives_lists or positions_of_words(number) or needs_an_invariant(number):
            return None  # A list of moves is too long to be made, so its length is left to `truth_by_automata`.
        with suppress(Obstacle):
            values = [self._instances.value_of(replaced(number, {DISKS: numeral(n)})) for n in range(_TERMS)]
            guess = self._guess([Fraction(value) for value in values])
            return Rewrite(guess, self._provers.by_automata(call("=", number, guess)))
        return None

    def truth_by_automata(self, formula: Term, translated: Callable[[Term], Number]) -> Rewrite | None:
        """`True` or `False`, if automata show that a formula about n alone is that over the whole range."""
        if positions_of_words(formula):
            return None
        with suppress(Obstacle):
            result, proof = self._without_distances(formula, translated)
            with suppress(Obstacle):
                return Rewrite(TRUE, f"(Eq.trans {proof} (eq_true {self._provers.by_automata(result)}))")
            return Rewrite(FALSE, f"(Eq.trans {proof} (eq_false {self._provers.by_automata(call('¬', result))}))")
        return None

    def _without_distances(self, formula: Term, translated: Callable[[Term], Number]) -> Rewrite:
        """Replaces each distance by a recurrence, and so too each greatest or least of distances."""
        proof = "rfl"
        while needs_an_invariant(formula):
            distance = next(filter(_is_made_of_distances, subterms(formula)), None)
            if distance is None:
                raise Obstacle("has a distance in a loop")
            guess = self._guess(self._values_of(translated(distance).value))
            is_right = self._provers.by_invariant(call("=", distance, guess))
            proof = f"(Eq.trans {proof} (congrArg {context_of(formula, distance)} {is_right}))"
            formula = replaced(formula, {distance: guess})
        return Rewrite(formula, proof)

    def _values_of(self, number: Linear) -> list[Fraction]:
        denominator = number.denominator()
        term = number.times(denominator)
        run = Run(self._registers.system, [term])
        values = [run.value_at(n, term) for n in range(_TERMS)]
        return [Fraction(value, denominator) for value in values if isinstance(value, int)]

    def _guess(self, values: list[Fraction]) -> Term:
        """The term at n of the shortest recurrence that has these first values."""
        denominator = lcm(*(value.denominator for value in values))
        terms = [int(value * denominator) for value in values]
        factors = [Fraction(str(factor)) for factor in reversed(least_recurrence([*terms]) or (0,))]
        if len(factors) > _HIGHEST_ORDER or any(factor.denominator != 1 for factor in factors):
            raise Obstacle("obeys no short linear recurrence with whole factors")
        starts = terms[: len(factors)]
        term = self._workshop.sequences.recurrent(list(map(Fraction, starts)), list(enumerate(factors)), DISKS)
        self._recurrences[term] = Recurrence(tuple(map(int, factors)), tuple(starts))
        return term if denominator == 1 else call("/", term, numeral(denominator))


def _is_made_of_distances(term: Term) -> bool:
    is_a_candidate = isinstance(term, Call) and term.head in ("distance_along", "maximum", "minimum")
    return is_a_candidate and is_closed(term) and needs_an_invariant(term)
