"""Goals, and the steps that replace the formula of a goal by a simpler one."""

from dataclasses import dataclass

from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.terms import Call, Term, Variable, abstracted, call, replaced


@dataclass(frozen=True)
class Goal:
    """Asks for an automaton that bounds the formula from one side, in the sense of `Bound.lean`."""

    formula: Term
    side: bool


@dataclass(frozen=True)
class Step:
    """A new formula, with a Lean term which proves that it bounds the old one."""

    formula: Term
    proof: str


def equivalence(formula: Term, proof: str) -> Step:
    """The step to a formula, given a proof that the old formula is equivalent to it."""
    return Step(formula, f"(Bound.of_iff {proof})")


def rewriting(goal: Goal, old: Term, new: Term, proof: str) -> Step:
    """The step that replaces a term everywhere, given a proof that it is equal to the new term."""
    return Step(replaced(goal.formula, {old: new}), f"(Bound.rewrite {_context(goal, old)} {proof})")


def splitting(goal: Goal, choice: Call) -> Step:
    """The step that takes the two cases of an `if` apart."""
    test, yes, no = choice.arguments
    first = call("∧", test, replaced(goal.formula, {choice: yes}))
    second = call("∧", call("¬", test), replaced(goal.formula, {choice: no}))
    proof = f"(Bound.split {_context(goal, choice)} {explicit(test)} {explicit(yes)} {explicit(no)})"
    return Step(call("∨", first, second), proof)


def _context(goal: Goal, term: Term) -> str:
    """The formula as a function of what stands in the place of the term."""
    hole = Variable("hole", term.type)
    return explicit(abstracted(hole, replaced(goal.formula, {term: hole})))
