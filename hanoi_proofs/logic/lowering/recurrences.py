"""A definition that recurs on n becomes registers for its values at n, n − 1, and so on."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.meaning.values import Set, Value, identity
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.formula import N, Unsupported
from hanoi_proofs.logic.lowering.symbols import Symbol, symbol_of, value_of
from hanoi_proofs.logic.nodes import Node, Sort
from hanoi_proofs.logic.substitution import Substitution

_FARTHEST, _MOST_SEQUENCES = 64, 100


class _Sequence(NamedTuple):
    """A definition, with a constant for each argument but one, which is None."""

    function: Function
    arguments: tuple[Value | None, ...]
    key: Value  # Python takes 1, True and the peg b for equal.


class Recurrences:
    """f(n + j) is a register if j ≤ 0, and is its body otherwise. Each step shifts the registers by one.

    `unfold` lowers a body, and gives the condition under which it has a value. `evaluate` gives f at
    constants, or None if it has a fault there.
    """

    def __init__(
        self,
        unfold: Callable[[Function, list[Symbol]], tuple[Symbol, Node]],
        evaluate: Callable[[Function, list[Value]], Value | None],
    ) -> None:
        self._unfold, self._evaluate = unfold, evaluate
        self._depth = 0  # Within a body, N stands for the argument.
        self._numbers: dict[_Sequence, int] = {}
        self._known: dict[tuple[_Sequence, int], tuple[Node, Node] | None] = {}
        self._unfinished: list[tuple[_Sequence, int]] = []

    def call(self, function: Function, arguments: list[Symbol]) -> tuple[Node, Node]:
        """The value, and whether there is one."""
        values = tuple(map(value_of, arguments))
        match [x for x, value in zip(arguments, values, strict=True) if value is None]:
            case [Node(constant=int(shift)) as varying]:
                index = varying - shift
                if index is N or (index.kind == "unary" and not self._depth):
                    value, defined = self._at(_Sequence(function, values, identity(values)), shift)
                    return Substitution({N: index})(value), Substitution({N: index})(defined)
        raise Unsupported("a recurrence must be called at n or a disk, plus a whole constant, and else at constants")

    def _at(self, sequence: _Sequence, shift: int) -> tuple[Node, Node]:
        key = sequence, shift
        if key not in self._known and abs(shift) <= _FARTHEST:
            self._known[key] = None
            if shift > 0:
                arguments = [N + shift if x is None else symbol_of(x) for x in sequence.arguments]
                self._depth += 1
                value, defined = self._unfold(sequence.function, arguments)
                self._depth -= 1
            else:
                value, defined = self._register(*key)
            if not isinstance(value, Node) or value.sort is not Sort.NUMBER:
                raise Unsupported("a recurrence must give numbers")
            self._known[key] = value, defined
        if not (known := self._known.get(key)):
            raise Unsupported(f"a recurrence must go down, by at most {_FARTHEST}")
        return known

    def _register(self, sequence: _Sequence, shift: int) -> tuple[Node, Node]:
        """The nodes hold the sequence itself, so that they mean the same in every lowering of the program."""
        self._numbers.setdefault(sequence, len(self._numbers) + 1)
        if self._numbers[sequence] > _MOST_SEQUENCES:
            raise Unsupported(f"the other arguments of a recurrence may take at most {_MOST_SEQUENCES} values")
        self._unfinished.append((sequence, shift))
        return nodes.Recurrence(N, sequence, shift), nodes.IsDefined(N, sequence, shift)

    def registers(self) -> dict[Node, Register]:
        found: dict[Node, Register] = {}
        while self._unfinished:
            sequence, shift = self._unfinished.pop()
            value, defined = self._at(sequence, shift)
            start = self._evaluate(sequence.function, [shift if x is None else x for x in sequence.arguments])
            following, is_defined = self._at(sequence, shift + 1)
            if isinstance(start, bool | tuple | Set):
                raise Unsupported("a recurrence must give numbers")
            name = f"recurrence{self._numbers[sequence]}_{-shift}"
            found[value] = Register(start or 0, following, f"{name}.value")
            found[defined] = Register(start is not None, is_defined, f"{name}.defined")
        return found
