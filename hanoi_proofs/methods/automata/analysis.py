"""Works out, with automata, the n at which a claim holds, has a fault, or has instances of its quantifiers.

An answer gives True, False or None for each n. None means that the automata could not decide that n.
An event is something that the evaluator may meet: a fault, a quantifier, or an instance of one.
"""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.claim import Claim, Event, Quantifier
from hanoi_proofs.logic.formula import Le, N, Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.bounds import Enclosure
from hanoi_proofs.methods.automata.compiler import Compiler
from hanoi_proofs.methods.automata.lemmas import LEMMAS
from hanoi_proofs.methods.automata.relations import BIT, PEG, accepted_sizes
from hanoi_proofs.methods.automata.room import OutOfRoom
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.puzzle import CLASSIC

Truth = Periodic[bool | None]
# The bounds may assume that n is at least the first of the range. A larger constant would make the automata large.
_LARGEST_ASSUMED_N = 200


class DistanceTable(NamedTuple):
    """An automaton that is meant to accept two states of the puzzle and their distance. The lemmas check it.

    Its own states are numbers, and it starts in 0. From q it goes to `transitions[q][x][y][digit]`, where x and y
    are the pegs of the next disk in the two states of the puzzle, and `digit` is the distance's next binary digit.
    """

    transitions: tuple[tuple[tuple[tuple[int, ...], ...], ...], ...]
    accepting: frozenset[int]


class Analysis:
    """Answers questions about one claim, from the first n of a range on. Use it within `deadline.limited`.

    The answers count only if `checked_lemmas` is called after them. An analysis makes no theorem, so any code may
    use one.
    """

    def __init__(self, claim: Claim, disks: DiskRange, distance: DistanceTable, hints: Hints) -> None:
        if claim.program.puzzle != CLASSIC:  # The automaton for a move follows the classic rule.
            raise Unsupported("they are for the classic puzzle")
        self.claim = claim
        self.disks = disks
        self.compiler = Compiler(claim.registers, partial(_automaton_of, distance), hints)
        self.enclosure = Enclosure(self.compiler)

    def truth(self, formula: Node) -> Truth:
        """The n at which a formula about n alone holds. An n is undecided if it may hold there, but not surely."""
        first = min(self.disks.first, _LARGEST_ASSUMED_N)
        bounds = self.enclosure.bounds(formula, (Le(first, N),))
        return periodic.combined(_if_agreed, *map(accepted_sizes, bounds))

    def holds_without_fault(self, has_fault: Truth) -> Truth:
        """The n at which the claim is true and has no fault."""
        has_no_fault = periodic.combined(_not, has_fault)
        return periodic.combined(_all, self.truth(self.claim.value), has_no_fault)

    def happens(self, event: Event) -> Truth:
        """The n at which the evaluator meets the event."""
        # Whether a loop ends before the event is costly to decide, so first ask whether the event is possible at all.
        may_happen = self.truth(event.may_happen)
        onwards = DiskRange(self.disks.first, None)
        if may_happen.first(onwards, lambda value: value is not False) is None:
            return may_happen
        return self.truth(event.happens)

    def any_happens(self, events: Iterable[Event]) -> Truth:
        """The n at which the evaluator meets at least one of the events."""
        return periodic.combined(_any, *set(map(self.happens, events)))

    def ever_happens(self, events: Iterable[Event], among: Periodic[bool]) -> bool | None:
        """Whether the evaluator meets one of the events at some n that is true in `among`."""
        happens = periodic.combined(_all, self.any_happens(events), among)
        return _any(*happens.prefix, *happens.cycle)

    def possibly_empty_quantifiers(self, among: Periodic[bool]) -> list[str]:
        """The places of the universal quantifiers that may be reached among these n, with no known instance there."""
        places = []
        for part, quantifier in self.claim.quantifiers.items():
            if quantifier.may_be_empty and not self._is_known_not_empty(quantifier, among):
                places.append(self.claim.place(part))
        return places

    def _is_known_not_empty(self, quantifier: Quantifier, among: Periodic[bool]) -> bool:
        """Whether the quantifier has an instance at one of these n, or is reached at none."""
        try:
            has_instance = any(self.ever_happens([event], among) for event in quantifier.instances)
            return has_instance or self.ever_happens(quantifier.reached, among) is False
        except OutOfRoom:
            self.compiler.has_lacked_room = True
            return False

    def checked_lemmas(self) -> list[str]:
        """Decides the lemmas on which the answers so far rely, and names them. Raises `Disagreement` if one fails."""
        names = []
        if self.compiler.has_used_distance or self.claim.counts_paths:
            names.append("distance")
        if self.claim.counts_paths:
            names.append("paths")
        for name in names:
            for statement, formula in LEMMAS[name].items():
                if self.compiler.where(formula) != periodic.ALWAYS:
                    raise Disagreement(f"the automaton for distance fails the {name} lemma: {statement}")
        return names


def _automaton_of(table: DistanceTable) -> dfa.Automaton:
    def step(state: int, x: int, y: int, digit: int) -> int:
        return table.transitions[state][x][y][digit]

    return dfa.build([PEG, PEG, BIT], step, lambda state: state in table.accepting, start=0)


def _if_agreed(surely: bool, possibly: bool) -> bool | None:
    return surely if surely == possibly else None


def _not(value: bool | None) -> bool | None:
    return None if value is None else not value


def _all(*values: bool | None) -> bool | None:
    if False in values:
        return False
    return None if None in values else True


def _any(*values: bool | None) -> bool | None:
    return _not(_all(*map(_not, values)))
