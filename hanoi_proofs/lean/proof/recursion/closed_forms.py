"""Replaces the call of a recursive definition by a closed form, which it guesses and then proves by induction.

The closed form of a number, or of the length of a list, is a multiple of a power of 2 plus a constant, or else a
linear recurrence. That of a truth value is a condition on the size.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.induction import Induction, is_a_whole_size
from hanoi_proofs.lean.proof.recursion.instances import Instance, Instances
from hanoi_proofs.lean.proof.steps import Goal, rewriting
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import (
    BOOL,
    FALSE,
    NUMBER,
    Call,
    Lambda,
    Term,
    Variable,
    abstracted,
    call,
    numeral,
    replaced,
    subterms,
)
from hanoi_proofs.logic.sequences import least_recurrence

_TERMS = 100
_HIGHEST_ORDER = 45
_LONGEST_PERIOD = 12
_LAST_EXCEPTION = 3
_MOST_BITS = 20_000
_NOT_LINEAR = "calls a recursive definition that is not a linear recurrence"


class ClosedForms:
    """`prove` gives a Lean term that proves a formula with no free variable, or raises `Obstacle`."""

    def __init__(self, workshop: Workshop, instances: Instances, prove: Callable[[Term], str]) -> None:
        self._workshop = workshop
        self._instances = instances
        self._prove = prove
        self._proved: dict[Instance, tuple[Lambda, str]] = {}
        self._values: dict[tuple[Instance, Fraction], Any] = {}

    def unfolding(self, term: Term) -> rules.Rewrite | None:
        """The closed form for a call, or for the length of a list that has one. It is None for any other term."""
        inner = term.arguments[0] if isinstance(term, Call) and term.head == "len" else term
        found = self._instances.of_call(inner)
        if found is None and inner != term and self._instances.occur_in(inner):
            length, proof = _length(inner)
            return None if length == term else rules.Rewrite(length, [], proof)
        if found is None or term.type not in (NUMBER, BOOL) or term != _measure(*found):
            return None
        instance, size = found
        if instance not in self._proved:
            self._prove_together(self._instances.called_by(instance))
        closed_form, theorem = self._proved[instance]
        is_whole = rules.Condition("h0", is_a_whole_size(instance, size))
        return rules.Rewrite(closed_form.applied(size), [is_whole], f"({theorem} {explicit(size)} h0)")

    def _prove_together(self, group: list[Instance]) -> None:
        guesses = {instance: self._guess(instance) for instance in group}
        k = Variable("k", NUMBER)
        equations = {one: call("=", _measure(one, k), guess.applied(k)) for one, guess in guesses.items()}
        induction = Induction({one: abstracted(k, equation) for one, equation in equations.items()})
        below = []
        for instance in group:
            is_default = _measured(instance, instance.equation(induction.low_size, instance.default, "if_pos small"))
            below.append(f"Eq.trans {is_default} (if_pos small).symm")
        steps = [self._step(instance, guesses, induction) for instance in group]
        for instance, theorem in zip(group, induction.theorems(self._workshop.script, below, steps), strict=True):
            self._proved[instance] = guesses[instance], theorem

    def _step(self, instance: Instance, guesses: Mapping[Instance, Lambda], induction: Induction) -> str:
        """Unfolds the definition, puts in the guesses for its calls, and has the rest proved for every size."""
        body, unfolded = self._instances.unfolded(instance, induction.size)
        result = body
        if _gives_lists(instance):
            result, is_the_length = _length(body)
            unfolded = f"(Eq.trans {_measured(instance, unfolded)} {is_the_length})"
        own = _measure(instance, induction.size)
        steps = [
            rewriting(Goal(call("=", own, guesses[instance].applied(induction.size)), True), own, result, unfolded)
        ]
        for inner, size in self._instances.calls_in(body, instance):
            goal = Goal(steps[-1].formula, True)
            guess = guesses[inner].applied(size)
            steps.append(rewriting(goal, _measure(inner, size), guess, induction.hypothesis(inner, size)))
        if self._instances.calls_in(steps[-1].formula, instance):
            raise Obstacle("calls a recursive definition that looks into the lists which it gives")
        j = induction.variable
        proof = f"({self._prove(call('∀Unary', abstracted(j, steps[-1].formula)))} {j.name} {j.fact_name})"
        for step in reversed(steps):
            proof = f"(Bound.implication {step.proof} {proof})"
        return proof

    def _guess(self, instance: Instance) -> Lambda:
        size = Variable("k", NUMBER)
        lowest = numeral(instance.lowest)
        values = [self._value(instance, Fraction(instance.lowest + offset)) for offset in range(_TERMS)]
        if instance.type == BOOL:
            default = instance.default
            form: Term = call("decide", _pattern(values, size, instance.lowest))
        else:
            default = numeral(0)
            form = _by_a_power_of_two(values, size, instance.lowest) or self._recurrence(
                values, call("-", size, lowest)
            )
        return abstracted(size, call("if", call("<", size, lowest), default, form))

    def _recurrence(self, values: list[Any], position: Term) -> Term:
        coefficients = least_recurrence(values) or (0,)
        order = len(coefficients)
        if order > _HIGHEST_ORDER:
            raise Obstacle(_NOT_LINEAR)
        last = []
        for back, weight in enumerate(coefficients):
            assert isinstance(weight, int | Fraction)
            if weight:
                last.append((order - 1 - back, Fraction(weight)))
        return self._workshop.sequences.recurrent(values[:order], last, position)

    def _value(self, instance: Instance, size: Fraction) -> Any:
        """A list would be too long to make, so its length is worked out from those of its parts."""
        if (instance, size) in self._values:
            return self._values[instance, size]
        if not _gives_lists(instance):
            value = self._instances.value_of(instance.at(numeral(size)))
        elif size < instance.lowest:
            value = 0
        else:
            length, _ = _length(instance.body(numeral(size)))
            inner_lengths: dict[Term, Term] = {}
            for term in subterms(length):
                found = self._instances.of_call(term)
                if found and _gives_lists(found[0]):
                    inner_length = self._value(found[0], Fraction(self._instances.value_of(found[1])))
                    inner_lengths[call("len", term)] = numeral(inner_length)
            value = self._instances.value_of(replaced(length, inner_lengths))
        if sum(part.bit_length() for part in Fraction(value).as_integer_ratio()) > _MOST_BITS:
            raise Obstacle(_NOT_LINEAR)
        self._values[instance, size] = value if instance.type == BOOL else Fraction(value)
        return self._values[instance, size]


def _gives_lists(instance: Instance) -> bool:
    return instance.type.name == "List"


def _measure(instance: Instance, size: Term) -> Term:
    """What the closed form is about: the call, or its length if it is a list."""
    return call("len", instance.at(size)) if _gives_lists(instance) else instance.at(size)


def _measured(instance: Instance, equation: str) -> str:
    """Turns an equation about a call into one about its measure."""
    return f"(congrArg len {equation})" if _gives_lists(instance) else equation


def _length(items: Term) -> tuple[Term, str]:
    """The length of a list in terms of those of its parts, and a proof that it is that."""
    match items:
        case Call("[]"):
            return numeral(0), f"(show len {explicit(items)} = 0 from rfl)"
        case Call("::", (first, rest)):
            length, proof = _length(rest)
            return call("+", length, numeral(1)), f"(Length.cons {explicit(first)} {proof})"
        case Call("++", (left, right)):
            (first, first_proof), (second, second_proof) = _length(left), _length(right)
            return call("+", first, second), f"(Length.append {first_proof} {second_proof})"
        case Call("if", (test, yes, no)):
            (first, first_proof), (second, second_proof) = _length(yes), _length(no)
            return call("if", test, first, second), f"(Length.choice {explicit(test)} {first_proof} {second_proof})"
    return call("len", items), f"(Eq.refl (len {explicit(items)}))"


def _by_a_power_of_two(values: list[Fraction], size: Term, lowest: int) -> Term | None:
    """The values as x * 2^size + y, if all but the first few are that. Automata take any comparison with this form."""
    powers = [Fraction(2) ** (lowest + place) for place in range(len(values))]
    factor = (values[-1] - values[-2]) / (powers[-1] - powers[-2])
    constant = values[-1] - factor * powers[-1]
    exceptions = [place for place, value in enumerate(values) if value != factor * powers[place] + constant]
    if exceptions and exceptions[-1] > _LAST_EXCEPTION:
        return None
    form = call("+", call("*", numeral(factor), call("^", numeral(2), size)), numeral(constant))
    for place in exceptions:
        form = call("if", call("=", size, numeral(lowest + place)), numeral(values[place]), form)
    return form


def _pattern(truths: list[bool], size: Term, lowest: int) -> Term:
    """The sizes at which the values are true, if those repeat from some size on."""
    for period in range(1, _LONGEST_PERIOD + 1):
        changes = [place for place in range(len(truths) - period) if truths[place] != truths[place + period]]
        start = changes[-1] + 1 if changes else 0
        if start <= _HIGHEST_ORDER:
            break
    else:
        raise Obstacle("calls a recursive definition whose truth values follow no simple pattern")
    cases = [call("=", size, numeral(lowest + place)) for place in range(start) if truths[place]]
    for place in range(start, start + period):
        case = call("≤", numeral(lowest + place), size)
        if period > 1:
            remainder = call("%", size, numeral(period))
            case = call("∧", case, call("=", remainder, numeral((lowest + place) % period)))
        if truths[place]:
            cases.append(case)
    pattern: Term = FALSE
    for case in reversed(cases):
        pattern = call("∨", case, pattern)
    return pattern
