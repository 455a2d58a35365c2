"""Numbers that depend on n alone as exact sequences, and the n at which a comparison of them holds."""

from collections.abc import Callable, Mapping
from functools import cache, reduce
from math import lcm

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import periodic, sequences
from hanoi_proofs.logic.arithmetic import must_be_whole
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.formula import Le, N, Node, Sort, Unsupported, walk
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import Hints, signs

Values = dict[Node, Number]  # Of the registers, at one n.


class Closed:
    """`where` gives the n at which a formula holds, and `counted` the sequence of any other number."""

    def __init__(
        self,
        registers: Mapping[Node, Register],
        hints: Hints,
        where: Callable[[Node], Periodic[bool]],
        counted: Callable[[Node], Sequence],
    ) -> None:
        self._registers, self._hints, self._where, self._counted = registers, hints, where, counted
        self.sequence, self.truth = cache(self._sequence), cache(self._truth)

    def _truth(self, node: Node) -> Periodic[bool | None]:
        """Of a comparison or of `defined`. It is None where it is not known."""
        if node.op == "defined":
            if node not in self._registers:
                raise Unsupported("a recurrence must be called at n or a disk, plus a whole constant")
            return self._is_defined(node)
        if whole := must_be_whole(node):
            return periodic.combined(lambda part: part == 0, sequences.fractional_parts(self.sequence(whole)))
        wanted = (0,) if node.op == "is_zero" else (-1, 0)
        found = signs(self.sequence(node.args[0]), self._hints)
        return periodic.combined(lambda sign: None if sign is None else sign in wanted, found)

    def _sequence(self, x: Node) -> Sequence:
        sequence = self.sequence
        match x.op, x.args:
            case "variable", _:
                return Sequence(lambda n: n, 2)
            case "linear", _:
                parts = (sequence(atom) * sequences.constant(factor) for atom, factor in x.parts.items())
                return sum(parts, sequences.constant(x.constant))
            case "times", _:
                return reduce(Sequence.__mul__, map(sequence, x.args))
            case "power", (exponent,):
                return sequences.power(x.data, sequence(exponent))
            case "reciprocal", (divisor,):
                return sequences.reciprocal(sequence(divisor))
            case "if", (condition, then, otherwise):
                return sequences.chosen(self._where(condition), sequence(then), sequence(otherwise))
            case (("min" | "max"), (y, z)):
                return sequences.chosen(self._where(Le(y, z) if x.op == "min" else Le(z, y)), sequence(y), sequence(z))
            case (("floor" | "fraction"), (y,)):
                fraction = sequences.of_periodic(sequences.fractional_parts(sequence(y)))
                return fraction if x.op == "fraction" else sequence(y) + fraction * sequences.constant(-1)
            case "register", _ if x in self._registers:
                return self._recurrence(x)
        return self._counted(x)

    def _steps(self, sort: Sort) -> tuple[dict[Node, Node], dict[Node, Periodic[bool]], dict[Node, Sequence]]:
        """The steps of the registers of one sort, and the conditions and the numbers in them that have no register."""
        steps = {x: register.step for x, register in self._registers.items() if x.sort is sort}
        conditions, numbers, pending = {}, {}, list(steps.values())
        for node in pending:
            if not any(inner in self._registers for inner in walk(node)):
                if node.sort is Sort.TRUTH:
                    conditions[node] = self._where(node)
                else:
                    numbers[node] = self.sequence(node)
            elif node.sort is sort and node.op in ("linear", "if", "not", "and", "register", "defined"):
                pending += (arg for arg in node.args if node not in steps and arg not in pending)
            else:
                raise Unsupported("the recurrence is not linear, with constant coefficients")
        return steps, conditions, numbers

    def _recurrence(self, wanted: Node) -> Sequence:
        """With the numbers that feed them, the registers are a vector, which each step multiplies by a matrix.

        The matrices repeat with the conditions, so the order is at most their period times the size of the vector.
        """
        steps, conditions, numbers = self._steps(Sort.NUMBER)
        values: Values = {x: self._registers[x].start for x in steps}

        def term(n: int) -> Number:
            known = values | {x: found[n] for x, found in (conditions | numbers).items()}
            values.update({x: _value(step, known) for x, step in steps.items()})
            return known[wanted]

        size = len(steps) + 1 + sum(x.order for x in numbers.values())
        start = max([0, *(len(x.prefix) for x in conditions.values()), *(x.start for x in numbers.values())])
        return Sequence(term, lcm(*(len(x.cycle) for x in conditions.values())) * size, start)

    def _is_defined(self, wanted: Node) -> Periodic[bool | None]:
        steps, conditions, _ = self._steps(Sort.TRUTH)
        inputs = periodic.combined(lambda *values: values, *conditions.values())

        def step(state: tuple[int, tuple[Number, ...]]) -> tuple[int, tuple[Number, ...]]:
            n, flags = state
            known = dict(zip([*steps, *conditions], flags + inputs[n], strict=True))
            return inputs.phase(n + 1), tuple(_value(formula, known) for formula in steps.values())

        place, start = list(steps).index(wanted), tuple(self._registers[x].start for x in steps)
        return periodic.run((0, start), step, lambda state: bool(state[1][place]))


def _value(node: Node, known: Values) -> Number:
    if node not in known:
        args = [_value(arg, known) for arg in node.args]
        if node.op == "linear":
            known[node] = operations.total(map(operations.multiply, node.data, [1, *args]))
        else:
            known[node] = args[2 - bool(args[0])] if node.op == "if" else all(args) != (node.op == "not")
    return known[node]


def is_closed(node: Node) -> bool:
    return all(x is N for x in node.free)
