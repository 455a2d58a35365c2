"""Replaces the call of a recursive definition, or the length of its list, by a closed form.

The closed form is guessed, and then proved by induction on the size.
"""

from collections.abc import Callable

from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.guesses import Guess, Guesser
from hanoi_proofs.lean.proof.recursion.induction import Fact, Induction, applied
from hanoi_proofs.lean.proof.recursion.instances import Case, Instance, Instances, Invocation
from hanoi_proofs.lean.proof.recursion.lengths import length_of
from hanoi_proofs.lean.proof.steps import Goal, Step, equivalence, rewritable_parts, splitting
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import BOOL, NUMBER, Call, Term, call, subterms

_LEMMAS = {"∧": "Bound.and", "∨": "Bound.or", "→": "Bound.implies"}


class ClosedForms:
    """`prove` gives a Lean term that proves a formula with no free variable, or raises `Obstacle`."""

    def __init__(self, workshop: Workshop, instances: Instances, prove: Callable[[Term], str]) -> None:
        self._workshop = workshop
        self._instances = instances
        self._prove = prove
        self._guesser = Guesser(instances, workshop.sequences)
        self._guesses: dict[Instance, Guess] = {}
        self._theorems: dict[Instance, str] = {}

    def unfolding(self, term: Term) -> rules.Rewrite | None:
        """The closed form for a call, or for the length of a list that has one. It is None for any other term."""
        inner = term.arguments[0] if isinstance(term, Call) and term.head == "len" else term
        invocation = self._instances.of_call(inner)
        if invocation is None and inner != term and self._instances.occur_in(inner):
            length, proof = length_of(inner)
            return None if length == term else rules.Rewrite(length, [], proof)
        if invocation is None or term.type not in (NUMBER, BOOL) or term != _measure(invocation):
            return None
        if invocation.instance not in self._theorems:
            self._prove_together(self._instances.called_by(invocation.instance))
        is_whole, theorem = applied(self._theorems[invocation.instance], invocation)
        return self._rewrite(invocation, theorem, is_whole)

    def _rewrite(self, invocation: Invocation, theorem: str, *conditions: Term) -> rules.Rewrite:
        """`theorem` proves the fact about the call from the conditions."""
        conditions += self._fact_about(invocation).premises
        premises = [rules.Condition(f"h{position}", condition) for position, condition in enumerate(conditions)]
        proof = " ".join([theorem, *[premise.name for premise in premises]])
        return rules.Rewrite(self._guesses[invocation.instance].form(invocation), [*premises], f"({proof})")

    def _fact_about(self, invocation: Invocation) -> Fact:
        guess = self._guesses[invocation.instance]
        premises = guess.window.premises(invocation) if guess.window else ()
        return Fact(premises, call("=", _measure(invocation), guess.form(invocation)))

    def _prove_together(self, group: list[Instance]) -> None:
        self._guesses |= {instance: self._guesser.guess(instance) for instance in group}
        induction = Induction(group, self._fact_about, self._prove)
        below = [self._below(induction.below(instance)) for instance in group]
        steps = [self._step(induction.in_step(instance), induction) for instance in group]
        self._theorems |= induction.theorems(self._workshop.script, below, steps)

    def _below(self, invocation: Invocation) -> str:
        if self._guesses[invocation.instance].window:
            return "not_yet small (by decide +kernel)"
        is_default = _measured(invocation, invocation.equation(invocation.instance.default, "if_pos small"))
        return f"Eq.trans {is_default} (if_pos small).symm"

    def _step(self, invocation: Invocation, induction: Induction) -> str:
        """Unfolds the definition, puts in the closed forms of its calls, and has the rest proved for every size."""
        fact = self._fact_about(invocation)
        premises = {f"within{position}": premise for position, premise in enumerate(fact.premises)}

        def prove(case: Case) -> str:
            result, unfolded = case.body, case.proof
            if invocation.instance.gives_lists:
                result, is_the_length = length_of(case.body)
                unfolded = f"(Eq.trans {_measured(invocation, unfolded)} {is_the_length})"
            equation = call("=", result, self._guesses[invocation.instance].form(invocation))
            step = self._without_calls(Goal(equation, True), invocation.instance, induction)
            cases = {f"case{position}": premise for position, premise in enumerate(case.premises)}
            rest = induction.holds(step.formula, premises | cases)
            return f"(Eq.trans {unfolded} (Bound.implication {step.proof} {rest}))"

        proof = self._instances.by_cases(invocation, prove)
        return f"fun {' '.join(premises)} => {proof}" if premises else proof

    def _without_calls(self, goal: Goal, caller: Instance, induction: Induction) -> Step:
        """The step to a formula that has closed forms in the place of the calls."""
        calls = self._instances.calls_in(goal.formula, caller)
        match goal.formula:
            case _ if not calls:
                step = equivalence(goal.formula, "Iff.rfl")
            case Call("¬", (operand,)):
                inner = self._without_calls(Goal(operand, not goal.side), caller, induction)
                step = Step(call("¬", inner.formula), f"Bound.not {inner.proof}")
            case Call("∧" | "∨" | "→" as connective, (left, right)):
                left_side = not goal.side if connective == "→" else goal.side
                first = self._without_calls(Goal(left, left_side), caller, induction)
                second = self._without_calls(Goal(right, goal.side), caller, induction)
                formula = call(connective, first.formula, second.formula)
                step = Step(formula, f"{_LEMMAS[connective]} {first.proof} {second.proof}")
            case _:
                first = self._towards_calls(goal, calls[0], induction)
                rest = self._without_calls(Goal(first.formula, goal.side), caller, induction)
                step = Step(rest.formula, f"Bound.trans {rest.proof} {first.proof}")
        statement = f"Bound {str(goal.side).lower()} {explicit(step.formula)} {explicit(goal.formula)}"
        return Step(step.formula, f"(show {statement} from {step.proof})")

    def _towards_calls(self, goal: Goal, inner: Invocation, induction: Induction) -> Step:
        """Uses the hypothesis for a call. If that has premises, the cases around the call are taken apart first."""
        if self._guesses[inner.instance].window:
            match goal.formula:
                case Call("=", (Call("decide", (proposition,)), Call("true"))):
                    return equivalence(proposition, "decide_eq_true_iff")
            for part in rewritable_parts(goal.formula):
                if part.head == "if":
                    return splitting(goal, part)
        if _measure(inner) not in subterms(goal.formula):
            raise Obstacle("calls a recursive definition that looks into the lists which it gives")
        return rules.applied(self._rewrite(inner, induction.hypothesis(inner)), goal, _measure(inner))


def _measure(invocation: Invocation) -> Term:
    """What the closed form is about: the call, or its length if it is a list."""
    return call("len", invocation.term) if invocation.instance.gives_lists else invocation.term


def _measured(invocation: Invocation, equation: str) -> str:
    """Turns an equation about a call into one about its measure."""
    return f"(congrArg len {equation})" if invocation.instance.gives_lists else equation
