"""Lowers the calls of recursive definitions. One that recurs on n becomes registers for its values at n, n − 1, ..."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.types import NOTHING, NUMBER
from hanoi_proofs.claims.meaning.values import Value, identity, write
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.formula import TRUE, ZERO, N, Not, Or, Unsupported
from hanoi_proofs.logic.lowering.symbols import Scope, Symbol, symbol_of, value_of
from hanoi_proofs.logic.nodes import IsDefined, Node, Recurrence
from hanoi_proofs.logic.substitution import Substitution

if TYPE_CHECKING:
    from hanoi_proofs.logic.lowering.walk import Lowering

_FARTHEST = 64
_MOST_SEQUENCES = 100
_ONLY_NUMBERS = (
    "a definition that calls itself can be followed for every n only if it gives numbers, and uses no state and no n; "
    "state its step as a claim instead, with tower(p, n - 1) or without_largest(s)"
)


def scope_of(function: Function, arguments: Sequence[Symbol]) -> Scope:
    """The scope of a definition's body: each parameter has its argument, and no other variable is in sight."""
    return dict(zip(function.parameters or (), arguments, strict=True))


class _Sequence(NamedTuple):
    """A definition, with a constant for each argument but one, which is None. That one is the index."""

    function: Function
    arguments: tuple[Value | None, ...]
    key: Value  # It keeps apart the arguments 1, True and the peg b, which Python takes for equal.

    def call_at(self, index: str) -> str:
        """Writes a call with this index, for a message."""
        arguments = [index if x is None else write(x) for x in self.arguments]
        return f"{self.function.name}({', '.join(arguments)})"


class Recurrences:
    """Turns recursive definitions into registers, which have a value at n = 0 and a step from each n to the next.

    The term f(n + shift) is a register if shift ≤ 0. Otherwise it is f's body, lowered with n + shift for the index.
    Each term comes with a second formula, which says whether it has a value.
    """

    def __init__(self, lowering: "Lowering") -> None:
        self._lowering = lowering
        self._serials: dict[_Sequence, int] = {}
        self._terms: dict[tuple[_Sequence, int], tuple[Node, Node]] = {}
        self._unfolding: list[tuple[_Sequence, int]] = []  # The terms whose bodies are being lowered.
        self._without_step: list[tuple[_Sequence, int]] = []  # The registers that `registers` has yet to define.

    def call(self, function: Function, arguments: list[Symbol]) -> Symbol:
        """The symbol of a call. The definition may not use n, so it is the same function at every n."""
        context = self._lowering.context
        no_value = f"'{function.name}' has no value here"
        result_types = context.program.result_types[function]
        if result_types == {NOTHING}:
            context.fail(no_value)
        if not self._lowering.constants.is_constant(function.body):
            raise Unsupported(_ONLY_NUMBERS)
        values = tuple(map(value_of, arguments))
        if None not in values:
            constant = self._evaluate(function, values)
            if constant is None:
                context.fail(no_value)
            return symbol_of(constant)
        if result_types != {NUMBER}:
            raise Unsupported(_ONLY_NUMBERS)

        varying = arguments[values.index(None)]
        if values.count(None) > 1 or not self._is_index(varying):
            raise Unsupported(
                f"only calls like {function.name}(n - 1) can be followed for every n. One argument may be n, a disk or "
                "the definition's own parameter, plus or minus a whole number. Any other argument must be a constant"
            )
        sequence = _Sequence(function, values, identity(values))
        value, is_defined = self._term(sequence, varying.constant)
        # The term is right for every natural n, so any natural variable may take the place of n.
        at_index = Substitution({N: varying - varying.constant})
        context.require(at_index(is_defined), no_value)
        return at_index(value)

    def _is_index(self, argument: Symbol) -> bool:
        """Whether the argument is a unary variable plus a whole constant.

        Within a body the variable must be n, so that a step needs only the registers at n.
        """
        if not isinstance(argument, Node) or not isinstance(argument.constant, int):
            return False
        unshifted = argument - argument.constant
        return unshifted is N or (unshifted.kind == "unary" and not self._unfolding)

    def _evaluate(self, function: Function, arguments: Sequence[Value]) -> Value | None:
        """The value of a definition at constants, or None if it has a fault there."""
        return self._lowering.constants.value(function.body, scope_of(function, arguments))

    def _term(self, sequence: _Sequence, shift: int) -> tuple[Node, Node]:
        """The term at n + shift, and whether it has a value. A term that needs itself is declined."""
        key = sequence, shift
        if key in self._unfolding or abs(shift) > _FARTHEST:
            raise Unsupported(f"a recurrence must go down, by at most {_FARTHEST}")
        if key not in self._terms:
            self._terms[key] = self._unfolded(sequence, shift) if shift > 0 else self._register(sequence, shift)
        return self._terms[key]

    def _unfolded(self, sequence: _Sequence, shift: int) -> tuple[Node, Node]:
        """Lowers the body at n + shift. Its faults are not the claim's: they say where this term has no value."""
        function = sequence.function
        arguments = [N + shift if x is None else symbol_of(x) for x in sequence.arguments]
        self._unfolding.append((sequence, shift))
        with self._lowering.context.detached() as faults:
            value = self._lowering.guarded(TRUE, function.body, scope_of(function, arguments), otherwise=ZERO)
        self._unfolding.pop()
        for fault in faults:
            if fault.is_gap:
                raise Unsupported(fault.message)
        has_fault = Or(*(fault.happens for fault in faults))
        return value, Not(has_fault)

    def _register(self, sequence: _Sequence, shift: int) -> tuple[Node, Node]:
        """Makes a pair of registers. They hold the sequence itself, so they mean the same in every lowering."""
        self._serials.setdefault(sequence, len(self._serials) + 1)
        if len(self._serials) > _MOST_SEQUENCES:
            raise Unsupported(f"the other arguments of a recurrence may take at most {_MOST_SEQUENCES} values")
        self._without_step.append((sequence, shift))
        return Recurrence(N, sequence, shift), IsDefined(N, sequence, shift)

    def registers(self) -> dict[Node, Register]:
        """The start and the step of each register that the calls need, and of those that their steps need in turn.

        The register for f(n + shift) starts as f(shift), and its next value is f(n + shift + 1).
        """
        found = {}
        while self._without_step:
            sequence, shift = self._without_step.pop()
            value, is_defined = self._term(sequence, shift)
            arguments = [shift if x is None else x for x in sequence.arguments]
            start = self._evaluate(sequence.function, arguments)
            next_value, next_is_defined = self._term(sequence, shift + 1)
            name = f"recurrence{self._serials[sequence]}_{-shift}"
            found[value] = Register(start or 0, next_value, f"{name}.value")
            found[is_defined] = Register(start is not None, next_is_defined, f"{name}.defined")
        return found
