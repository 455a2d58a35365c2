"""Translates a claim about a variant. It differs from the classic translation in its states, and takes sequences."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import formula, nodes
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.closed import is_closed
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.nodes import Node, Sort
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.induction.lemmas import Lemma
from hanoi_proofs.methods.induction.linear import Linear
from hanoi_proofs.methods.induction.system import Run, Track
from hanoi_proofs.methods.induction.terms import And, Term, is_bool
from hanoi_proofs.methods.induction.translation import Translation, Translator, by_cases, with_move
from hanoi_proofs.methods.induction.variants.extremes import at_towers
from hanoi_proofs.methods.induction.variants.folds import TOWERS, VariantSystem
from hanoi_proofs.methods.induction.variants.sequences import Sequences

_FARTHEST = 16


@dataclass(frozen=True)
class _Sized(Track):
    """A track that is read as far as this size."""

    size: Node = formula.N


def _size_of(track: Track) -> Node:
    return track.size if isinstance(track, _Sized) else formula.N


class VariantTranslator(Translator):
    def __init__(self, claim: Claim, hints: Hints) -> None:
        self._variant = VariantSystem(claim.program.puzzle)
        super().__init__(claim, self._variant)
        self._sequences = Sequences(claim, self._variant, hints, self._read)
        self._has_registers = _are_whole(claim)
        self._universal = set(claim.universal_states)
        self._spare: list[Node] = []  # Free states, for the conditions of `at_towers`.
        self._conditions: list[Term] = []

    def translation(self, disks: DiskRange) -> Translation:
        for node, quantifier in self._claim.quantifiers.items():
            # The evaluator looks for instances on a few states, and in another order it may leave `any` sooner.
            loops = {x for event in quantifier.reached for x in event.variables if x.kind == "state"}
            if quantifier.may_be_empty and not loops <= self._universal:
                unsupported = Unsupported("it may be empty, and lies within a loop over the states that is no all(...)")
                unsupported.place = self._claim.place(node)
                raise unsupported
        found = super().translation(disks)
        kinds = ["pair"] if "pair" in found.lemmas else found.lemmas  # That lemma says all that the other does.
        lemmas = tuple(str(Lemma(kind, self._variant.puzzle)) for kind in kinds)
        return replace(found, lemmas=lemmas, guesses=And(self._sequences.fitted, *self._conditions))

    def _add_recurrences(self) -> None:
        if self._has_registers:
            super()._add_recurrences()

    def _translated(self, node: Node) -> Any:
        try:
            return self._in_linear_arithmetic(node)
        except Unsupported:
            if not is_closed(node) or any(part.bound for part in formula.walk(node)):
                raise
            if isinstance(node, nodes.Comparison | nodes.IsDefined):
                return self._sequences.truth(node)
            if node.sort is not Sort.NUMBER or isinstance(node, nodes.Distance | nodes.PegOf):
                raise
            return self._sequences.number(node)

    def _in_linear_arithmetic(self, node: Node) -> Any:
        system = self._variant
        match node:
            case nodes.Tower(peg, size):
                return [(True, _Sized(peg, size=size))]
            case nodes.WithoutLargest(state):
                return [(case, _Sized(x.letter, x.moves, _size_of(x) - 1)) for case, x in self._read(state)]
            case nodes.Exists() | nodes.Greatest() if bound := [x for x in node.bound if x not in self._universal]:
                if all(x.kind == "state" for x in bound):
                    return self._at_towers(node, bound)
            case nodes.AlongArc(state, arc):
                return with_move(self._read(state), arc)
            case nodes.IsLegal(state, arc):
                return self._of_states(system.has_moved, with_move(self._read(state), arc))
            case nodes.SameState(left, right):
                return self._of_states(system.is_same, self._read(left), self._read(right))
            case nodes.Distance(start, goal):
                return self._of_states(self._fold_for_distance, self._read(start), self._read(goal))
            case nodes.PegOf(state, disk):
                if disk is not formula.N and not (disk.is_constant and 1 <= disk.integer <= limits.DISKS):
                    raise Unsupported("it follows the peg of disk n, or of a disk whose number is a constant")
                if any(_size_of(track) is not formula.N for _, track in self._read(state)):
                    raise Unsupported("it follows pegs only in states of n disks")
                fold = partial(system.peg_of, disk.integer) if disk.is_constant else system.peg_of_largest
                return self._of_states(fold, self._read(state))
            case nodes.Recurrence() | nodes.IsDefined() if not self._has_registers:
                raise Unsupported("a recurrence must give whole numbers, with whole coefficients")
            case nodes.Linear():
                return self._linear(node)
        return super()._translated(node)

    def _at_towers(self, node: Node, bound: list[Node]) -> Any:
        # One free state stands for a universal loop only if that is not repeated for each value of another.
        if any(self._universal.intersection(part.bound) for part in formula.walk(*node.args)):
            raise Unsupported("it takes no all(...) over the states within another kind of loop over them")
        while len(unused := [x for x in self._spare if x not in node.free]) < len(bound):
            self._spare.append(formula.variable("state"))
            self._known[self._spare[-1]] = [(True, self._variant.any_state())]
        value, condition = map(self._read, at_towers(node, bound, unused[: len(bound)]))
        self._conditions.append(condition)
        return value

    def _linear(self, node: Node) -> Linear:
        """The parts that have no registers of their own may have them as a sum, in which roots cancel."""
        total, rest = Linear(), nodes.number(node.constant)
        for atom, factor in node.parts.items():
            try:
                if not isinstance(factor, int | Fraction):
                    raise Unsupported("a square root may only stand in a formula about n alone")
                total += self._read(atom) * factor
            except Unsupported:
                if not is_closed(atom) or any(part.bound for part in formula.walk(atom)):
                    raise
                rest += atom * factor
        if rest.is_constant and isinstance(rest.constant, int | Fraction):
            return total + Linear.of(rest.constant)
        return total + self._sequences.number(rest)

    def _fold_for_distance(self, start: Track, goal: Track) -> Term:
        self._lemmas["tower" if goal in TOWERS else "pair"] = None
        return self._variant.distance(start, goal)

    def _of_states(self, fold: Callable[..., Term], *states: Any) -> Any:
        return by_cases(list(states), partial(self._of_tracks, fold))

    def _of_tracks(self, fold: Callable[..., Term], *tracks: Track) -> Any:
        size, *others = set(map(_size_of, tracks))
        if others:
            raise Unsupported("states that are compared must have one size")
        term = fold(*(Track(track.letter, track.moves) for track in tracks))
        if size.is_constant and size.integer <= limits.DISKS:
            term = Run(self._variant, term).value_at(max(0, size.integer))
        elif size.parts == {formula.N: 1} and abs(size.integer) <= _FARTHEST:
            term = self._variant.shifted(term, size.integer)
        else:
            raise Unsupported(f"a state's size must be a constant, or n plus or minus at most {_FARTHEST}")
        return term if is_bool(term) else Linear.of(term)


def _are_whole(claim: Claim) -> bool:
    """Whether the recurrences have whole values and coefficients, so that they can be registers."""
    numbers = {x: register for x, register in claim.registers.items() if x.sort is Sort.NUMBER}
    parts = list(formula.walk(*(register.step for register in numbers.values())))
    factors = [factor for x in parts if isinstance(x, nodes.Linear) for factor in (x.offset, *x.coefficients)]
    factors += (x.base for x in parts if isinstance(x, nodes.Power))
    return all(type(x) is int for x in (*factors, *(register.start for register in numbers.values())))
