"""Takes the loops over all states out of a formula, and has each case that remains proved by an invariant.

The proof is by contradiction. A hypothesis that there is a state gives a word, about which nothing is known. A
hypothesis that there is none is tried on a few states: the towers, or those of a counterexample.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import count
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.invariants.cases import Cases, Help
from hanoi_proofs.lean.invariants.rewriting import rewritten
from hanoi_proofs.lean.invariants.towers import STATES, TOWERS, TOWERS_ARE_STATES
from hanoi_proofs.lean.invariants.tracks import DISKS, free_state, positions_of_words
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.instances import Instances
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import (
    PEG,
    PEGS,
    PROP,
    STATE,
    Call,
    Lambda,
    Term,
    call,
    for_each,
    listed,
    subterms,
)
from hanoi_proofs.puzzle import Puzzle, State


class _Hypothesis(NamedTuple):
    formula: Term
    proof: str


class _Few(NamedTuple):
    """A list of states, with a proof that each is among all the states."""

    states: Term
    proof: str


class _Counterexample(Exception):
    def __init__(self, states: Sequence[State]) -> None:
        self.states = states


_TOWERS = _Few(TOWERS, TOWERS_ARE_STATES)
_Closing = Callable[[Term], str]  # Proves a formula that has no quantifier over the states at its top.


class Tableau:
    """Proves formulas about one puzzle over one range of n."""

    def __init__(
        self, puzzle: Puzzle, disks: DiskRange, workshop: Workshop, instances: Instances, others: Help
    ) -> None:
        self._script = workshop.script
        self._disks = disks
        self._cases = Cases(puzzle, disks, workshop, instances, others, self._proof_with_towers)

    def proof_for_each_n(self, function: Lambda) -> str:
        """A proof that the function holds of each n of the range. Raises `Obstacle` if none is found."""
        formula = function.applied(DISKS)
        few = self._counterexample_to(call("¬", formula)) or _TOWERS
        return f"fun {self._cases.arguments} => {self._proof(formula, few, self._cases.proof)}"

    def _counterexample_to(self, formula: Term) -> _Few | None:
        """For a single n, states at which the formula fails. A proof of its negation needs those."""
        if self._disks.first != self._disks.last:
            return None
        try:
            with suppress(Obstacle):
                self._proof(formula, _TOWERS, self._seek_counterexample)
        except _Counterexample as found:
            states = listed([_written(state) for state in found.states], STATE)
            sizes = self._cases.evaluation(for_each("∀", states, "s", lambda s: call("=", call("len", s), DISKS)))
            return _Few(states, f"(Folds.subset_states {sizes})") if sizes else None
        return None

    def _seek_counterexample(self, formula: Term) -> str:
        """Takes the place of a proof, and ends the search at the first case that fails."""
        states = self._cases.counterexample(formula)
        if states:
            raise _Counterexample(states)
        return ""

    def _proof_with_towers(self, formula: Term) -> str:
        return self._proof(formula, _TOWERS, self._cases.proof)

    def _proof(self, formula: Term, few: _Few, close: _Closing) -> str:
        contradiction = self._contradiction([_Hypothesis(call("¬", formula), "given0")], few, close, 1)
        return f"(Classical.byContradiction fun (given0 : ¬ {explicit(formula)}) => {contradiction})"

    def _contradiction(self, hypotheses: list[_Hypothesis], few: _Few, close: _Closing, depth: int) -> str:
        """A proof of `False`. New hypotheses are named by their `depth`."""
        position = next((place for place, each in enumerate(hypotheses) if _has_a_loop(each.formula)), None)
        if position is None:
            conjunction = reduce(lambda left, right: call("∧", left, right), [each.formula for each in hypotheses])
            proof = reduce(lambda left, right: f"⟨{left}, {right}⟩", [each.proof for each in hypotheses])
            return f"({close(call('¬', conjunction))} {proof})"

        def with_instead(*parts: _Hypothesis) -> str:
            return self._contradiction(
                [*hypotheses[:position], *parts, *hypotheses[position + 1 :]], few, close, depth + 1
            )

        formula, proof = hypotheses[position]
        name = f"given{depth}"
        match formula:
            case Call("∧", (left, right)):
                return with_instead(
                    _Hypothesis(left, f"(And.left {proof})"), _Hypothesis(right, f"(And.right {proof})")
                )
            case Call("∨", options):
                cases = [f"(fun {name} => {with_instead(_Hypothesis(option, name))})" for option in options]
                return f"(Or.elim {proof}\n    " + "\n    ".join(cases) + ")"
            case Call("∃", (items, Lambda() as body)) if items == STATES:
                taken = positions_of_words(*[each.formula for each in hypotheses])
                fresh = next(place for place in count() if place not in taken)
                letter = self._cases.registers.letter(fresh)
                rest = with_instead(_Hypothesis(body.applied(free_state(fresh, letter)), name))
                return f"(Folds.some_word (P := {explicit(body)}) {proof} fun {letter.name} {name} => {rest})"
            case Call("¬", (Call("∃", (items, body)),)) if items == STATES:
                instances = f"(Folds.none_of_few (P := {explicit(body)}) {few.proof} {proof})"
                return with_instead(_Hypothesis(call("¬", call("∃", few.states, body)), instances))
        rewrite = rewritten(formula, self._script)
        if rewrite is None:
            raise Obstacle("makes a list from all states in a way that the rules do not follow").within(formula)
        return with_instead(_Hypothesis(rewrite.term, f"(Eq.mp {rewrite.proof} {proof})"))


def _has_a_loop(formula: Term) -> bool:
    """Whether a quantifier over the states can be reached through connectives and other quantifiers alone."""
    match formula:
        case Call("∀" | "∃", (items, Lambda(body=body))):
            return STATES in subterms(items) or _has_a_loop(body)
        case Call(_, parts):
            return any(part.type == PROP and _has_a_loop(part) for part in parts)
    return False


def _written(state: State) -> Term:
    return listed([PEGS[state.peg_of(disk)] for disk in range(1, state.size + 1)], PEG)
