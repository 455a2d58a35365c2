"""Proves one case of a claim: a formula about n and some free states, with no quantifier over the states at its top."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.invariants.arithmetic import Translation
from hanoi_proofs.lean.invariants.certified import Certified
from hanoi_proofs.lean.invariants.goals import Goals
from hanoi_proofs.lean.invariants.particular import ParticularStates
from hanoi_proofs.lean.invariants.registers import Registers
from hanoi_proofs.lean.invariants.rewriting import Rewrite
from hanoi_proofs.lean.invariants.sequences import Provers, Sequences
from hanoi_proofs.lean.invariants.towers import at_towers
from hanoi_proofs.lean.invariants.tracks import DISKS, positions_of_words
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.evaluation import evaluated
from hanoi_proofs.lean.proof.recursion.instances import Instances
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import (
    PROP,
    Lambda,
    Term,
    abstracted,
    call,
    numeral,
    replaced,
    subterms,
)
from hanoi_proofs.puzzle import Puzzle, State


class Help(NamedTuple):
    """The invariants of a certificate, and two other ways to prove that a function holds of each n of the range.

    Each of those names a theorem. Evaluation gives None if it would take too long, and automata may raise `Obstacle`.
    """

    certified: Certified
    by_evaluation: Callable[[Lambda], str | None]
    by_automata: Callable[[Lambda], str]


class Cases:
    """Each proof is a Lean term in whose scope are the `arguments`, and the words of the formula's free states.

    `prove` gives such a proof of any formula, which the conditions of a guess need.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        disks: DiskRange,
        workshop: Workshop,
        instances: Instances,
        others: Help,
        prove: Callable[[Term], str],
    ) -> None:
        self._script = workshop.script
        self._disks = disks
        self._others = others
        self._prove = prove
        self.registers = Registers(puzzle, self._script)
        self._goals = Goals(self.registers, self._script, disks, others.certified)
        self._particular = ParticularStates(puzzle)
        provers = Provers(self._by_automata, prove)
        self._sequences = Sequences(self.registers, workshop, instances, provers)
        self._bounds = {"from_first": f"{disks.first} ≤ k"}
        if disks.last is not None:
            self._bounds["to_last"] = f"k ≤ {disks.last}"
        self.arguments = " ".join(["k", *self._bounds])

    def proof(self, formula: Term) -> str:
        """Raises `Obstacle` if none is found. The formula may be false, so Lean is never left to evaluate it."""
        positions = positions_of_words(formula)
        translation = self._translation(formula)
        goal = translation.truth(formula)
        words = [self.registers.letter(position).name for position in range(max(positions, default=-1) + 1)]
        holds = f"{self._goals.theorem(goal)} [{', '.join(words)}] {self.arguments}"
        binders = [*(f"({word} : Folds.Word)" for word in words), "(k : Nat)"]
        binders += [f"({name} : {bound})" for name, bound in self._bounds.items()]
        proof = translation.steps.text(self.registers.arcs, words, f"Folds.Means.proof {goal.proof} ({holds})")
        name = self._script.prove("case", " ".join(binders), explicit(formula), proof)
        # A word that the formula skips is not in scope, and any word will do for it.
        given = [word if position in positions else "(Folds.constant a)" for position, word in enumerate(words)]
        return " ".join([name, *given, self.arguments])

    def counterexample(self, formula: Term) -> Sequence[State]:
        """The free states at which the formula fails at the first n, if it is found to."""
        if not positions_of_words(formula):
            return ()
        return self._goals.counterexample(self._translation(formula).truth(formula).term)

    def evaluation(self, formula: Term) -> str | None:
        """A proof of a formula about n alone that is known to be true, unless Lean would take too long over it."""
        theorem = self._others.by_evaluation(abstracted(DISKS, formula))
        return theorem and f"({theorem} {self.arguments})"

    def _by_automata(self, formula: Term) -> str:
        return f"({self._others.by_automata(abstracted(DISKS, formula))} {self.arguments})"

    def _translation(self, formula: Term) -> Translation:
        """For a single n, a tower is a particular state. But beside a free state, an invariant needs its register."""
        knows_n = self._disks.first == self._disks.last and not positions_of_words(formula)
        return Translation(self.registers, self._script, self._sequences, partial(self._shortcut, knows_n=knows_n))

    def _shortcut(self, term: Term, *, knows_n: bool) -> Rewrite | None:
        """Rewrites a loop over all states, or a word about particular states."""
        value = self._particular.value_of(replaced(term, {DISKS: numeral(self._disks.first)}) if knows_n else term)
        if value is None:
            return at_towers(term, self._prove)
        equation = call("↔" if term.type == PROP else "=", term, value)
        proof = self.evaluation(equation) if DISKS in subterms(term) else evaluated(equation, self._script)
        if proof is None:
            return None
        return Rewrite(value, f"(propext {proof})" if term.type == PROP else proof)
