"""An instance is a recursive definition with constants for all its arguments but the size, and perhaps a state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
    PEGS,
    STATE,
    TRUE,
    Call,
    Definition,
    Descent,
    LeanType,
    Term,
    Variable,
    call,
    head_of,
    is_closed,
    listed,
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

    @property
    def gives_lists(self) -> bool:
        return self.type.name == "List"

    @property
    def reads_a_state(self) -> bool:
        return any(parameter.type == STATE for parameter in self.definition.parameters)


@dataclass(frozen=True)
class Invocation:
    """The call of an instance. `state` is used only if the instance reads one."""

    instance: Instance
    size: Term
    state: Term

    @property
    def term(self) -> Call:
        constants = iter(self.instance.constants)
        arguments = []
        for parameter in self.instance.definition.parameters:
            if parameter == self.instance.descent.size:
                arguments.append(self.size)
            else:
                arguments.append(self.state if parameter.type == STATE else next(constants))
        return Call(self.instance.definition.name, tuple(arguments), self.instance.type)

    @property
    def body(self) -> Term:
        """What the user wrote, for a size that is not below the lowest."""
        definition = self.instance.definition
        assert isinstance(definition.body, Call)
        arguments: dict[Term, Term] = dict(zip(definition.parameters, self.term.arguments, strict=True))
        return replaced(definition.body.arguments[2], arguments)

    def equation(self, result: Term, case: str) -> str:
        """Proves that the call is the default or the body. `case` picks one of them from the definition."""
        definition = f"({self.instance.definition.name}.eq_def {' '.join(map(explicit, self.term.arguments))})"
        return f"(show {explicit(self.term)} = {explicit(result)} from {definition}.trans ({case}))"


@dataclass(frozen=True)
class Case:
    """The body of a call where each disk that it reads is on a known peg, and with its constants worked out.

    The premises say which pegs those are, and are called `case0`, `case1` and so on.
    `proof` shows from them, and from the hypothesis `large` of an induction, that the call is the body.
    """

    premises: tuple[Term, ...]
    body: Term
    proof: str


NO_STATE = listed([], PEG)


class Instances:
    """Finds the instances in terms, and works out their values."""

    def __init__(self, workshop: Workshop, definitions: Sequence[Definition]) -> None:
        self._workshop = workshop
        self._definitions: dict[object, Definition] = {definition.name: definition for definition in definitions}
        self._values: dict[Invocation, Any] = {}

    def occur_in(self, term: Term) -> bool:
        return any(isinstance(part, Call) and part.head in self._definitions for part in subterms(term))

    def of_call(self, term: Term) -> Invocation | None:
        """None unless the term is a recursive call whose arguments are constants, but for its size and a state."""
        if not isinstance(term, Call) or term.head not in self._definitions:
            return None
        definition = self._definitions[term.head]
        assert definition.descent is not None
        arguments = dict(zip(definition.parameters, term.arguments, strict=True))
        size = arguments.pop(definition.descent.size)
        states = [argument for argument in arguments.values() if argument.type == STATE]
        constants = [value_of(argument) for argument in arguments.values() if argument.type != STATE]
        known = tuple(constant for constant in constants if constant is not None)
        if len(states) > 1 or len(known) < len(constants):
            return None
        return Invocation(Instance(definition, known), size, states[0] if states else NO_STATE)

    def called_by(self, first: Instance) -> list[Instance]:
        """The instance, and those of its group that it calls, directly or not. Those of a lower rank come first."""
        found = [first]
        state = Variable("s", STATE) if first.reads_a_state else NO_STATE

        def add_calls(case: Case) -> str:
            for inner in self.calls_in(case.body, first):
                if inner.state != state:
                    raise Obstacle("calls a recursive definition that does not pass its state on as it is")
                if inner.instance not in found:
                    found.append(inner.instance)
            return ""

        for instance in found:
            self.by_cases(Invocation(instance, Variable("k", NUMBER), state), add_calls)
            if len(found) > _MOST_INSTANCES:
                raise Obstacle(_NOT_CONSTANT)
        return sorted(found, key=lambda instance: instance.descent.rank)

    def calls_in(self, body: Term, caller: Instance) -> list[Invocation]:
        """The distinct calls of definitions in the caller's group."""
        calls = []
        for term in subterms(body):
            definition = self._definitions.get(term.head) if isinstance(term, Call) else None
            if definition is None or definition.descent is None or definition.descent.group != caller.descent.group:
                continue
            found = self.of_call(term)
            if found is None or not is_closed(term):
                raise Obstacle(_NOT_CONSTANT)
            calls.append(found)
        return list(dict.fromkeys(calls))

    def by_cases(self, invocation: Invocation, prove: Callable[[Case], str]) -> str:
        """Proves something about a call, given a way to prove it in each case."""
        return self._split(Case((), invocation.body, invocation.equation(invocation.body, "if_neg large")), prove)

    def _split(self, case: Case, prove: Callable[[Case], str]) -> str:
        read = next((term for term in subterms(case.body) if head_of(term) == "peg" and is_closed(term)), None)
        if read is None:
            body, same = self.folded(case.body)
            return prove(Case(case.premises, body, f"({case.proof}.trans {same})"))
        name = f"case{len(case.premises)}"
        proof = f"({case.proof}.trans (congrArg {context_of(case.body, read)} {name}))"
        branches = []
        for peg in PEGS:
            inner = Case((*case.premises, call("=", read, peg)), replaced(case.body, {read: peg}), proof)
            branches.append(f"(fun {name} => {self._split(inner, prove)})")
        return f"(by_pegs {explicit(read)} {' '.join(branches)})"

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
            raise Obstacle("calls a recursive definition that has a loop, or uses a word such as distance") from None

    def _value_of_call(self, term: Call) -> Any:
        found = self.of_call(term)
        if found is None:
            raise NotConstant
        size = self.value_of(found.size)
        key = Invocation(found.instance, numeral(size), listed(self.value_of(found.state), PEG))
        if key not in self._values:
            self._workshop.tick()
            self._values[key] = self.value_of(key.instance.default if size < key.instance.lowest else key.body)
        return self._values[key]
