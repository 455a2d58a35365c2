"""Builds an automaton that bounds a formula, with one Lean theorem for each step.

A connective is a product of automata, and a quantifier over a variable is a projection. Any other formula is
rewritten by `strategy.py` until it is made of those, of linear comparisons, and of the relations of the library.
"""

from collections.abc import Callable
from dataclasses import dataclass

from hanoi_proofs.lean import tables
from hanoi_proofs.lean.automata.prover import FALSE, TRUE, Answer, AutomataProver, Connective, TooLarge, Track
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.printing import explicit, type_text
from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.atoms import atom
from hanoi_proofs.lean.proof.linear import comparison_in
from hanoi_proofs.lean.proof.obstacles import Obstacle, reason_for
from hanoi_proofs.lean.proof.steps import Goal, Step
from hanoi_proofs.lean.proof.strategy import Strategy
from hanoi_proofs.lean.proof.variables import Encoded, Kind, encoded, standard_variables
from hanoi_proofs.lean.terms import Call, Lambda, Term, replaced

_MOST_GOALS = 20_000
_LEMMAS = {"∧": "and", "∨": "or", "→": "implies"}


@dataclass(frozen=True)
class Bounded:
    """An automaton's answer, with a Lean term which proves that it bounds a formula."""

    answer: Answer
    proof: str


class Decider:
    """Adds its theorems to the script. Goals that differ only in the names of their variables share one theorem."""

    def __init__(self, script: Script, automata: AutomataProver, optimistic: bool, tick: Callable[[], None]) -> None:
        self._script = script
        self._automata = automata
        self._strategy = Strategy(script, optimistic)
        self._tick = tick
        self._theorems: dict[Goal, Bounded] = {}
        self._open_goals: set[Goal] = set()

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

    def _theorem(self, goal: Goal, variables: list[Encoded]) -> Bounded:
        """The answer for the goal's own variables, and the name of a theorem that holds for all their values."""
        self._tick()
        if goal in self._open_goals:
            raise Obstacle(reason_for(goal.formula))
        if len(self._theorems) + len(self._open_goals) > _MOST_GOALS:
            raise Obstacle(f"has too many cases: the proof would have over {_MOST_GOALS:,} steps")
        self._open_goals.add(goal)
        try:
            found = self._solved(goal, len(variables))
        except TooLarge as error:
            raise Obstacle(f"needs an automaton that is too large for Lean's kernel: {error}").within(
                goal.formula
            ) from None
        except Obstacle as obstacle:
            raise obstacle.within(goal.formula) from None
        finally:
            self._open_goals.remove(goal)
        binders = " ".join(f"({x.name} : {type_text(x.type)}) ({x.fact_name} : {x.fact})" for x in variables)
        statement = f"Bound {str(goal.side).lower()} {found.answer.text()} {explicit(goal.formula)}"
        return Bounded(found.answer, self._script.prove("step", binders, statement, found.proof))

    def _solved(self, goal: Goal, variables: int) -> Bounded:
        match goal.formula:
            case Call("True" | "False" as truth):
                return Bounded(TRUE if truth == "True" else FALSE, "Bound.of_iff Iff.rfl")
        step = self._strategy.constant(goal)
        if step:
            return self._after(step, goal)
        use = self._strategy.equivalence(goal)
        if use:
            return self._atom(use) or self._after(rules.applied(use, goal, goal.formula), goal)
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
        guard, guard_proof = self._guard(variable, track)
        both, same = self._automata.combination("∧", guard, renamed)
        answer, projected = self._automata.projection(both, track, side)
        meanings = f"(fun {variable.name} => {variable.fact}) {explicit(body)} {variable.encoding}"
        answers = " ".join(f"(fun y => {part.text()})" for part in (guard, renamed, both))
        proofs = f"{guard_proof} (fun y => {same}) (fun {variable.name} {variable.fact_name} => {inner.proof})"
        return Bounded(answer, f"Bound.trans {projected} (Bound.exists_code {meanings} {answers} {proofs})")

    def _guard(self, variable: Encoded, track: Track) -> tuple[Answer, str]:
        """The automaton for the numbers that encode a value of the variable, and the theorem that says so."""
        if variable.size:
            fits = self._automata.library_answer(tables.table("Tables.fits"), [track, variable.size.track])
            return fits, f"(Guard.state {variable.size.name})"
        if variable.kind == "Unary":
            return self._automata.library_answer(tables.table("Tables.is_power"), [track]), "Guard.unary"
        return TRUE, "Guard.binary"
