"""Builds an automaton that bounds a formula, with one Lean theorem for each step.

A connective is a product of automata, and a quantifier over a variable is a projection. Any other formula is
rewritten by `strategy.py` until it is made of those, of linear comparisons, and of the relations of the library.
A comparison for which that fails goes to `equations.py`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.automata.prover import FALSE, TRUE, Connective, TooLarge, Track
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.atoms import atom, guard_of
from hanoi_proofs.lean.proof.counting import Counter
from hanoi_proofs.lean.proof.equations import Equations
from hanoi_proofs.lean.proof.linear import comparison_in
from hanoi_proofs.lean.proof.obstacles import Obstacle, obstacle_of, reason_for
from hanoi_proofs.lean.proof.recursion.closed_forms import ClosedForms
from hanoi_proofs.lean.proof.recursion.instances import Instances
from hanoi_proofs.lean.proof.recursion.transfers import Transfers
from hanoi_proofs.lean.proof.steps import Bounded, Goal, Step
from hanoi_proofs.lean.proof.strategy import Strategy
from hanoi_proofs.lean.proof.variables import Encoded, Kind, binders_text, encoded, standard_variables
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import Call, Lambda, Term, replaced, subterms

_MOST_GOALS = 20_000
_LEMMAS = {"∧": "and", "∨": "or", "→": "implies"}


class Decider:
    """Adds its theorems to the script. Goals that differ only in the names of their variables share one theorem.

    `obstacles` has the reason for each part about which nothing could be shown.
    """

    def __init__(
        self, workshop: Workshop, instances: Instances, disks: DiskRange, *, optimistic: bool, hasty: bool = False
    ) -> None:
        """With `hasty`, an implication whose premise has a loop is proved from its conclusion alone."""
        self._hasty = hasty
        self._workshop = workshop
        self._script = workshop.script
        self._automata = workshop.automata
        closed_forms = ClosedForms(workshop, instances, self._truth)
        self._strategy = Strategy(workshop, optimistic, closed_forms, Transfers(workshop, instances, self._truth))
        counter = Counter(workshop, optimistic, self.bound, closed_forms.unfolding)
        self._equations = Equations(workshop, counter, optimistic, disks)
        self._may_count = True
        self._theorems: dict[Goal, Bounded] = {}
        self._open_goals: dict[Goal, None] = {}  # The outermost comes first.
        self.obstacles: list[Obstacle] = []

    def bound(self, formula: Term, side: bool) -> Bounded:
        """Raises `Obstacle` if no rule applies to some part, or if an automaton is too large."""
        renaming = standard_variables(formula)
        goal = Goal(replaced(formula, dict(renaming.items())), side)
        if goal not in self._theorems:
            self._theorems[goal] = self._theorem(goal, list(renaming.values()))
        found = self._theorems[goal]
        answer = found.answer.renamed({new.track: old.track for old, new in renaming.items()})
        arguments = [f"{variable.name} {variable.fact_name}" for variable in renaming]
        return Bounded(answer, f"({' '.join([found.proof, *arguments])})")

    def _truth(self, formula: Term) -> str:
        """Proves what the induction over a recursive definition needs."""
        with self._counting(True):
            found = self.bound(formula, True)
        if not found.answer.constant:
            raise Obstacle("calls a recursive definition whose first values follow a pattern that could not be proved")
        return f"(Bound.holds {found.proof})"

    @contextmanager
    def _counting(self, is_allowed: bool) -> Iterator[None]:
        before = self._may_count
        self._may_count = is_allowed
        try:
            yield
        finally:
            self._may_count = before

    def _theorem(self, goal: Goal, variables: list[Encoded]) -> Bounded:
        """The answer for the goal's own variables, and the name of a theorem that holds for all their values."""
        self._workshop.tick()
        if goal in self._open_goals:
            raise Obstacle(reason_for(goal.formula))
        if len(self._theorems) + len(self._open_goals) > _MOST_GOALS:
            raise Obstacle(f"has too many cases: the proof would have over {_MOST_GOALS:,} steps")
        self._open_goals[goal] = None
        try:
            found = self._solved_or_unknown(goal, len(variables))
        except (Obstacle, TooLarge) as error:
            raise obstacle_of(error).within(goal.formula) from None
        finally:
            del self._open_goals[goal]
        statement = f"Bound {str(goal.side).lower()} {found.answer.text()} {explicit(goal.formula)}"
        return Bounded(found.answer, self._script.prove("step", binders_text(variables), statement, found.proof))

    def _solved_or_unknown(self, goal: Goal, variables: int) -> Bounded:
        """A part about which nothing can be shown gets a bound that says nothing. The claim may hold all the same."""
        if not self._may_count:
            return self._solved(goal, variables)
        try:
            return self._solved_or_counted(goal, variables)
        except (Obstacle, TooLarge) as error:
            obstacle = obstacle_of(error)
        for outer in reversed(self._open_goals):
            obstacle = obstacle.within(outer.formula)
        self.obstacles.append(obstacle)
        return Bounded(FALSE, "Bound.nothing_shown") if goal.side else Bounded(TRUE, "Bound.nothing_refuted")

    def _solved_or_counted(self, goal: Goal, variables: int) -> Bounded:
        """If the rules fail on a comparison, weighted automata get it whole, and not in the rules' pieces."""
        comparison = comparison_in(goal.formula)
        if comparison is None:
            return self._solved(goal, variables)
        try:
            with self._counting(False):
                return self._solved(goal, variables)
        except (Obstacle, TooLarge):
            step = self._equations.step(goal, comparison)
            if step is None:
                raise
        return self._after(step, goal)

    def _solved(self, goal: Goal, variables: int) -> Bounded:
        answer = self._workshop.answer_of(goal.formula)
        if answer:
            return Bounded(answer, "Bound.of_iff Iff.rfl")
        match goal.formula:
            case Call("True" | "False" as truth):
                return Bounded(TRUE if truth == "True" else FALSE, "Bound.of_iff Iff.rfl")
        step = self._strategy.constant(goal)
        if step:
            return self._after(step, goal)
        use = self._strategy.equivalence(goal)
        if use:
            return self._atom(use) or self._after(rules.applied(use.rewrite(goal.formula), goal, goal.formula), goal)
        match goal.formula:
            case Call("¬", (operand,)):
                return self._negation(operand, goal.side)
            case Call("∧" | "∨" | "→" as connective, (left, right)):
                return self._connective(connective, left, right, goal.side)
            case Call("∃Binary" | "∃Unary" as head, (Lambda() as body,)):
                kind: Kind = "Binary" if head == "∃Binary" else "Unary"
                return self._exists(encoded(variables, kind), body, goal.side)
            case Call("∃", (Call("states", (Encoded(kind="Unary") as size,)), Lambda() as body)):
                return self._exists(encoded(variables, "State", size), body, goal.side)
        comparison = comparison_in(goal.formula)
        if comparison and comparison.factors and comparison.can_be_read and not comparison.has_cancelled_atoms:
            return Bounded(*comparison.answer(self._automata))
        step = self._strategy.inside(goal)
        if step is None:
            raise Obstacle(reason_for(goal.formula))
        return self._after(step, goal)

    def _after(self, step: Step, goal: Goal) -> Bounded:
        found = self.bound(step.formula, goal.side)
        return Bounded(found.answer, f"Bound.trans {found.proof} {step.proof}")

    def _atom(self, use: rules.Use) -> Bounded | None:
        """The answer for a rule that ends in one of the library's automata, or None for any other rule."""
        found = atom(use, self._script, self._automata)
        return Bounded(*found) if found else None

    def _negation(self, operand: Term, side: bool) -> Bounded:
        inner = self.bound(operand, not side)
        answer, same = self._automata.negation(inner.answer)
        return Bounded(answer, f"Bound.via {same} (Bound.not {inner.proof})")

    def _connective(self, connective: Connective, left: Term, right: Term, side: bool) -> Bounded:
        """If one operand settles the result, the other needs no proof. It is not even tried if it comes second."""
        lemma = f"Bound.{_LEMMAS[connective]}"
        settled = FALSE if connective == "∧" else TRUE
        if self._hasty and connective == "→" and side and any(isinstance(part, Lambda) for part in subterms(left)):
            first = Bounded(TRUE, "Bound.nothing_refuted")
        else:
            first = self.bound(left, not side if connective == "→" else side)
        if first.answer.constant is (connective == "∨"):
            return Bounded(settled, f"{lemma}_settled {first.proof}")
        second = self.bound(right, side)
        if second.answer.constant is settled.constant:
            return Bounded(settled, f"{lemma}_settled_by_right {second.proof}")
        answer, same = self._automata.combination(connective, first.answer, second.answer)
        return Bounded(answer, f"Bound.via {same} ({lemma} {first.proof} {second.proof})")

    def _exists(self, variable: Encoded, body: Lambda, side: bool) -> Bounded:
        inner = self.bound(body.applied(variable), side)
        track = Track("y", variable.track.base)
        renamed = inner.answer.renamed({variable.track: track})
        guard, guard_proof = guard_of(variable, track, self._automata)
        both, same = self._automata.combination("∧", guard, renamed)
        answer, projected = self._automata.projection(both, track, side)
        meanings = f"(fun {variable.name} => {variable.fact}) {explicit(body)} {variable.encoding}"
        answers = " ".join(f"(fun y => {part.text()})" for part in (guard, renamed, both))
        proofs = f"{guard_proof} (fun y => {same}) (fun {variable.name} {variable.fact_name} => {inner.proof})"
        return Bounded(answer, f"Bound.trans {projected} (Bound.exists_code {meanings} {answers} {proofs})")
