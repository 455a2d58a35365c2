"""Chooses the next step for a goal that is not a connective, a quantifier over a variable, or an automaton."""

from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.proof.linear import Comparison, comparison_in
from hanoi_proofs.lean.proof.recursion.closed_forms import ClosedForms
from hanoi_proofs.lean.proof.recursion.transfers import Transfers
from hanoi_proofs.lean.proof.roots import by_parts
from hanoi_proofs.lean.proof.steps import Goal, Step, equivalence, rewritable_parts, rewriting, splitting
from hanoi_proofs.lean.proof.variables import has_kind
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import PROP, Call, head_of


class Strategy:
    """Tries the steps for roots and recursive definitions, and then the rules, in the order of `Rules/Words.lean`."""

    def __init__(self, workshop: Workshop, optimistic: bool, closed_forms: ClosedForms, transfers: Transfers) -> None:
        self._workshop = workshop
        self._closed_forms = closed_forms
        self._transfers = transfers
        self._optimistic = optimistic

    def constant(self, goal: Goal) -> Step | None:
        """Works out the outermost part that has no variable."""
        for term in rewritable_parts(goal.formula):
            value = value_of(term)
            if value is None or value == term:
                continue
            proof = self._workshop.equation(term, value)
            return equivalence(value, proof) if term.type == PROP else rewriting(goal, term, value, proof)
        return None

    def equivalence(self, goal: Goal) -> rules.Use | None:
        assert isinstance(goal.formula, Call)
        return rules.first_use("Equivalence", goal.formula, self._optimistic)

    def inside(self, goal: Goal) -> Step | None:
        """A step that works on the terms inside a comparison, a relation or the list of a quantifier."""
        comparison = comparison_in(goal.formula)
        return (
            by_parts(goal.formula)
            or self._transfers.step(goal)
            or self._by_unfolding(goal)
            or self._by_rule("Simplification", goal)
            or _by_cases(goal, comparison)
            or (comparison and _by_rearranging(goal, comparison))
            or self._by_rule("Naming", goal)
            or self._by_rule("Fallback", goal)
        )

    def _by_unfolding(self, goal: Goal) -> Step | None:
        for term in rewritable_parts(goal.formula):
            rewrite = self._closed_forms.unfolding(term)
            if rewrite:
                return rules.applied(rewrite, goal, term)
        return None

    def _by_rule(self, namespace: str, goal: Goal) -> Step | None:
        for term in rewritable_parts(goal.formula):
            use = rules.first_use(namespace, term, self._optimistic)
            if use:
                return rules.applied(use.rewrite(term), goal, term)
        return None


def _by_cases(goal: Goal, comparison: Comparison | None) -> Step | None:
    choices = [term for term in rewritable_parts(goal.formula) if term.head == "if"]
    if not choices:
        return None
    if comparison and _changes(comparison.in_normal_form(), goal):
        return comparison.in_normal_form()  # Cases that add up to the same constant then become one goal.
    return splitting(goal, choices[0])


def _by_rearranging(goal: Goal, comparison: Comparison) -> Step | None:
    """Brings the comparison into a shape that a rule or an automaton takes."""
    atoms = list(comparison.factors)
    extremes = [atom for atom in atoms if head_of(atom) in ("minimum", "maximum")]
    is_alone = len(atoms) == 1 and head_of(atoms[0]) in ("len", "floor", "/", "ones_modulo")
    if comparison.has_cancelled_atoms or not atoms:
        step = comparison.in_normal_form()
    elif extremes:
        step = comparison.solved_for(extremes[0])
    elif is_alone or all(has_kind(atom, "Unary") for atom in atoms):
        positive = [atom for atom in atoms if comparison.factors[atom] > 0]
        step = comparison.solved_for((positive or atoms)[0])
    else:
        return None
    return step if _changes(step, goal) else None


def _changes(step: Step, goal: Goal) -> bool:
    return step.formula != goal.formula
