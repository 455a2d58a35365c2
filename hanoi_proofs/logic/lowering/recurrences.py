"""A definition that recurs on n becomes registers for its values at n, n − 1, and so on."""

from collections.abc import Callable

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.meaning.values import Set, Value
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.formula import N, Node, Sort, Unsupported, make
from hanoi_proofs.logic.lowering.symbols import Symbol

_FARTHEST = 64


class Recurrences:
    """f(n + j) is a register if j ≤ 0, and is its body otherwise. Each step shifts the registers by one.

    `unfold` lowers a body, and gives the condition under which it has a value. `evaluate` gives f at a
    constant, or None if it has a fault there.
    """

    def __init__(
        self,
        unfold: Callable[[Function, Node], tuple[Symbol, Node]],
        evaluate: Callable[[Function, int], Value | None],
    ) -> None:
        self._unfold, self._evaluate = unfold, evaluate
        self._numbers: dict[Function, int] = {}
        self._known: dict[tuple[Function, int], tuple[Node, Node] | None] = {}
        self._unfinished: list[tuple[Function, int]] = []

    def call(self, function: Function, argument: Symbol) -> tuple[Node, Node]:
        """The value, and whether there is one."""
        if not isinstance(argument, Node) or argument.parts != {N: 1} or not isinstance(argument.constant, int):
            raise Unsupported("a recurrence must be called at n plus a whole constant")
        return self._at(function, argument.constant)

    def _at(self, function: Function, shift: int) -> tuple[Node, Node]:
        key = function, shift
        if key not in self._known and abs(shift) <= _FARTHEST:
            self._known[key] = None
            value, defined = self._unfold(function, N + shift) if shift > 0 else self._register(*key)
            if not isinstance(value, Node) or value.sort is not Sort.NUMBER:
                raise Unsupported("a recurrence must give numbers")
            self._known[key] = value, defined
        if not (known := self._known.get(key)):
            raise Unsupported(f"a recurrence must go down, by at most {_FARTHEST}")
        return known

    def _register(self, function: Function, shift: int) -> tuple[Node, Node]:
        name = self._numbers.setdefault(function, len(self._numbers) + 1), -shift
        self._unfinished.append((function, shift))
        return make("register", Sort.NUMBER, N, data=name), make("defined", Sort.TRUTH, N, data=name)

    def registers(self) -> dict[Node, Register]:
        found: dict[Node, Register] = {}
        while self._unfinished:
            function, shift = self._unfinished.pop()
            (value, defined), start = self._at(function, shift), self._evaluate(function, shift)
            following, is_defined = self._at(function, shift + 1)
            if isinstance(start, bool | tuple | Set):
                raise Unsupported("a recurrence must give numbers")
            found |= {value: Register(start or 0, following), defined: Register(start is not None, is_defined)}
        return found
