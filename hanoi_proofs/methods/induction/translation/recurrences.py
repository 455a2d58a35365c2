"""A definition that recurs on n becomes registers for its values at n, n − 1, and so on."""

from collections.abc import Callable

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.meaning.values import Value
from hanoi_proofs.methods.induction.system import N, System
from hanoi_proofs.methods.induction.terms import Term, Variable
from hanoi_proofs.methods.induction.translation.linear import Linear, over_common_denominator
from hanoi_proofs.methods.induction.translation.symbols import Outside, Symbol

_FARTHEST = 16


class Recurrences:
    """f(n + j) is a register if j ≤ 0, and is its body otherwise. One more disk makes f(n + j) of f(n + j + 1).

    `unfold` translates a body, and gives the condition under which it is defined. `evaluate` gives f at a
    constant, or None if it has a fault there.
    """

    def __init__(
        self,
        system: System,
        unfold: Callable[[Function, Linear], tuple[Symbol, Term]],
        evaluate: Callable[[Function, int], Value | None],
    ) -> None:
        self._system, self._unfold, self._evaluate = system, unfold, evaluate
        self._numbers: dict[Function, int] = {}
        self._known: dict[tuple[Function, int], tuple[Linear, Term] | None] = {}
        self._unfinished: list[tuple[Function, int, Variable, Variable]] = []

    def call(self, function: Function, argument: Symbol) -> tuple[Linear, Term]:
        """The value, and whether it is defined."""
        if not (
            isinstance(argument, Linear) and argument.parts == Linear.of(N).parts and argument.constant.denominator == 1
        ):
            raise Outside("a recurrence must be called at n plus a whole constant")
        return self._at(function, int(argument.constant))

    def _at(self, function: Function, shift: int) -> tuple[Linear, Term]:
        key = function, shift
        if key not in self._known and abs(shift) <= _FARTHEST:
            self._known[key] = None
            value, defined = (
                self._unfold(function, Linear.of(N) + Linear.of(shift)) if shift > 0 else self._register(*key)
            )
            if not isinstance(value, Linear) or over_common_denominator(value)[1] != 1:
                raise Outside("a recurrence must give whole numbers, with whole coefficients")
            self._known[key] = value, defined
        if not (known := self._known.get(key)):
            raise Outside(f"a recurrence must go down, by at most {_FARTHEST}")
        return known

    def _register(self, function: Function, shift: int) -> tuple[Linear, Term]:
        name = f"recurrence{self._numbers.setdefault(function, len(self._numbers) + 1)}_{-shift}"
        value, defined = Variable(f"{name}.value"), Variable(f"{name}.defined", is_bool=True)
        start = self._evaluate(function, shift)
        if start is not None and type(start) is not int:
            raise Outside("a recurrence must give whole numbers, with whole coefficients")
        self._system.start |= {value: start or 0, defined: start is not None}
        self._system.unbounded.add(value)
        self._unfinished.append((function, shift, value, defined))
        return Linear.of(value), defined

    def finish(self) -> None:
        """Gives each register its step."""
        while self._unfinished:
            function, shift, value, defined = self._unfinished.pop()
            following, is_defined = self._at(function, shift + 1)
            self._system.step |= {value: over_common_denominator(following)[0][0], defined: is_defined}
