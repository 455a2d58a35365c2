"""An instance is a recursive definition with constants for all its arguments but the size."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.constants import NotConstant, python_value, value_of
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.steps import context_of
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import (
    BOOL,
    NUMBER,
    PEG,
    TRUE,
    Call,
    Definition,
    Descent,
    LeanType,
    Term,
    Variable,
    is_closed,
    numeral,
    replaced,
    subterms,
)

_MOST_INSTANCES = 60
_NOT_CONSTANT = "calls a recursive definition that has an argument which varies, besides its size"


@dataclass(frozen=True)
class Instance:
    """`definition` has its full name in Lean, and its body calls no definitions but recursive ones."""

    definition: Definition
    constants: tuple[Term, ...]

    @property
    def descent(self) -> Descent:
        assert self.definition.descent is not None
        return self.definition.descent

    @property
    def lowest(self) -> int:
        return self.descent.lowest

    @property
    def type(self) -> LeanType:
        return self.definition.body.type

    @property
    def default(self) -> Term:
        """The value below the lowest size."""
        assert isinstance(self.definition.body, Call)
        return self.definition.body.arguments[1]

    def at(self, size: Term) -> Call:
        """The call with this size."""
        constants = iter(self.constants)
        arguments = [size if one == self.descent.size else next(constants) for one in self.definition.parameters]
        return Call(self.definition.name, tuple(arguments), self.type)

    def body(self, size: Term) -> Term:
        """What the user wrote, for a size that is not below the lowest."""
        assert isinstance(self.definition.body, Call)
        arguments: dict[Term, Term] = dict(zip(self.definition.parameters, self.at(size).arguments, strict=True))
        return replaced(self.definition.body.arguments[2], arguments)

    def equation(self, size: Term, result: Term, case: str) -> str:
        """Proves that the call is the default or the body. `case` picks one of them from the definition."""
        term = self.at(size)
        definition = f"({self.definition.name}.eq_def {' '.join(map(explicit, term.arguments))})"
        return f"(show {explicit(term)} = {explicit(result)} from {definition}.trans ({case}))"


class Instances:
    """Finds the instances in terms, and works out their values."""

    def __init__(self, workshop: Workshop, definitions: Sequence[Definition]) -> None:
        self._workshop = workshop
        self._definitions: dict[object, Definition] = {definition.name: definition for definition in definitions}
        self._values: dict[tuple[Instance, Fraction], Any] = {}

    def occur_in(self, term: Term) -> bool:
        return any(isinstance(part, Call) and part.head in self._definitions for part in subterms(term))

    def of_call(self, term: Term) -> tuple[Instance, Term] | None:
        """The instance and the size, if the term is a recursive call whose other arguments are constants."""
        if not isinstance(term, Call) or term.head not in self._definitions:
            return None
        definition = self._definitions[term.head]
        assert definition.descent is not None
        arguments = dict(zip(definition.parameters, term.arguments, strict=True))
        size = arguments.pop(definition.descent.size)
        constants = [value_of(argument) for argument in arguments.values()]
        known = tuple(constant for constant in constants if constant is not None)
        return (Instance(definition, known), size) if len(known) == len(constants) else None

    def called_by(self, first: Instance) -> list[Instance]:
        """The instance, and those of its group that it calls, directly or not. Those of a lower rank come first."""
        found = [first]
        for instance in found:
            body, _ = self.unfolded(instance, Variable("k", NUMBER))
            found += dict.fromkeys(inner for inner, _ in self.calls_in(body, instance) if inner not in found)
            if len(found) > _MOST_INSTANCES:
                raise Obstacle(_NOT_CONSTANT)
        return sorted(found, key=lambda instance: instance.descent.rank)

    def calls_in(self, body: Term, caller: Instance) -> list[tuple[Instance, Term]]:
        """The distinct calls of definitions in the caller's group, each with its size."""
        calls = []
        for term in subterms(body):
            definition = self._definitions.get(term.head) if isinstance(term, Call) else None
            if definition is None or definition.descent is None or definition.descent.group != caller.descent.group:
                continue
            found = self.of_call(term)
            if found is None:
                raise Obstacle(_NOT_CONSTANT)
            calls.append(found)
        return list(dict.fromkeys(calls))

    def unfolded(self, instance: Instance, size: Term) -> tuple[Term, str]:
        """The body with its constants worked out, and a proof that the call is that.

        The proof uses the hypothesis `large` of the induction.
        """
        body = instance.body(size)
        result, same = self.folded(body)
        return result, f"({instance.equation(size, body, 'if_neg large')}.trans {same})"

    def folded(self, term: Term) -> tuple[Term, str]:
        """Works out each part and each `if` that has no variable. Gives the result, and a proof that it is the term."""
        proof = f"(Eq.refl {explicit(term)})"
        while True:
            change = next(filter(None, map(self._worked_out, subterms(term))), None)
            if change is None:
                return term, proof
            part, value, same = change
            proof = f"({proof}.trans (congrArg {context_of(term, part)} {same}))"
            term = replaced(term, {part: value})

    def _worked_out(self, part: Term) -> tuple[Term, Term, str] | None:
        value = value_of(part) if part.type in (NUMBER, PEG, BOOL) else None
        if value is not None:
            return None if value == part else (part, value, self._workshop.equation(part, value))
        match part:
            case Call("if", (test, yes, no)) if value_of(test) and is_closed(part):
                branch, case = (yes, "if_pos") if value_of(test) == TRUE else (no, "if_neg")
                return part, branch, f"(show {explicit(part)} = {explicit(branch)} from {case} (by decide +kernel))"
        return None

    def value_of(self, term: Term) -> Any:
        """Works out a term that has no variable, as Lean would."""
        try:
            return python_value(term, self._value_of_call)
        except NotConstant:
            raise Obstacle("calls a recursive definition that has a loop, or uses words of the puzzle") from None

    def _value_of_call(self, term: Call) -> Any:
        found = self.of_call(term)
        if found is None:
            raise NotConstant
        instance, size_term = found
        size = Fraction(self.value_of(size_term))
        if (instance, size) not in self._values:
            self._workshop.tick()
            body = instance.default if size < instance.lowest else instance.body(numeral(size))
            self._values[instance, size] = self.value_of(body)
        return self._values[instance, size]
