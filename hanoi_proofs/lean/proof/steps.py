"""Goals, and the steps that replace the formula of a goal by a simpler one."""

from collections.abc import Iterator
from dataclasses import dataclass

from hanoi_proofs.lean.automata.prover import Answer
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


@dataclass(frozen=True)
class Bounded:
    """An automaton's answer, with a Lean term which proves that it bounds a formula."""

    answer: Answer
    proof: str


def rewritable_parts(term: Term) -> Iterator[Call]:
    """The calls that can be rewritten now, the outermost first.

    Those under a binder must wait for a value of its variable. Those in an `if` wait until it is split, since the
    condition of a rule may hold in one branch only.
    """
    if not isinstance(term, Call):
        return
    yield term
    if term.head not in ("if", "decide", "¬", "∧", "∨", "→", "↔"):
        for argument in term.arguments:
            yield from rewritable_parts(argument)


def equivalence(formula: Term, proof: str) -> Step:
    """The step to a formula, given a proof that the old formula is equivalent to it."""
    return Step(formula, f"(Bound.of_iff {proof})")


def rewriting(goal: Goal, old: Term, new: Term, proof: str) -> Step:
    """The step that replaces a term everywhere, given a proof that it is equal to the new term."""
    return Step(replaced(goal.formula, {old: new}), f"(Bound.rewrite {context_of(goal.formula, old)} {proof})")


def splitting(goal: Goal, choice: Call) -> Step:
    """The step that takes the two cases of an `if` apart."""
    test, yes, no = choice.arguments
    first = call("∧", test, replaced(goal.formula, {choice: yes}))
    second = call("∧", call("¬", test), replaced(goal.formula, {choice: no}))
    proof = f"(Bound.split {context_of(goal.formula, choice)} {explicit(test)} {explicit(yes)} {explicit(no)})"
    return Step(call("∨", first, second), proof)


def context_of(whole: Term, part: Term) -> str:
    """The whole as a Lean function of what stands in the place of the part."""
    hole = Variable("hole", part.type)
    return explicit(abstracted(hole, replaced(whole, {part: hole})))
