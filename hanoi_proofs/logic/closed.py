"""Turns numbers that depend on n alone into exact sequences, and finds the n at which a comparison of them holds."""

from collections.abc import Callable, Mapping
from functools import cache, reduce
from math import lcm
from typing import NamedTuple

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import nodes, periodic, sequences
from hanoi_proofs.logic.arithmetic import must_be_whole, takes_left
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.formula import N, Unsupported, walk
from hanoi_proofs.logic.nodes import Node, Sort
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import Hints, signs

# The step of a linear recurrence has only these nodes around its registers.
_LinearStep = nodes.Linear | nodes.If | nodes.Not | nodes.And | nodes.Recurrence | nodes.IsDefined


class _Steps(NamedTuple):
    """The step of each register, and the parts of those steps that have no register in them."""

    of_register: dict[Node, Node]
    conditions: dict[Node, Periodic[bool]]
    numbers: dict[Node, Sequence]


def is_closed(node: Node) -> bool:
    """Whether the node depends on no variable but n."""
    return all(x is N for x in node.free)


class SequenceEvaluator:
    """Evaluates closed nodes for every n at once. Its owner supplies what it cannot work out.

    `where` gives the n at which a closed formula holds, and `other_sequence` gives the sequence of a number that is
    not plain arithmetic, such as a count or a distance.
    """

    def __init__(
        self,
        registers: Mapping[Node, Register],
        hints: Hints,
        where: Callable[[Node], Periodic[bool]],
        other_sequence: Callable[[Node], Sequence],
    ) -> None:
        self._registers = registers
        self._hints = hints
        self._where = where
        self._other_sequence = other_sequence
        self.sequence = cache(self._sequence)
        self.truth = cache(self._truth)

    def _truth(self, formula: nodes.Comparison | nodes.IsDefined) -> Periodic[bool | None]:
        """The formula's truth at each n, or None where that is not known."""
        if isinstance(formula, nodes.IsDefined):
            if formula not in self._registers:
                raise Unsupported("a recurrence must be called at n or a disk, plus a whole constant")
            return self._is_defined(formula)
        if whole := must_be_whole(formula):
            parts = sequences.fractional_parts(self.sequence(whole))
            return periodic.combined(lambda part: part == 0, parts)
        wanted = (0,) if isinstance(formula, nodes.IsZero) else (-1, 0)
        found = signs(self.sequence(formula.number), self._hints)
        return periodic.combined(lambda sign: None if sign is None else sign in wanted, found)

    def _sequence(self, x: Node) -> Sequence:
        sequence = self.sequence
        match x:
            case nodes.Variable():
                return Sequence(lambda n: n, 2)
            case nodes.Linear():
                terms = (sequence(atom) * sequences.constant(coefficient) for atom, coefficient in x.parts.items())
                return sum(terms, sequences.constant(x.constant))
            case nodes.Product(factors):
                return reduce(Sequence.__mul__, map(sequence, factors))
            case nodes.Power(base, exponent):
                return sequences.power(base, sequence(exponent))
            case nodes.Reciprocal(divisor):
                return sequences.reciprocal(sequence(divisor))
            case nodes.If(condition, then, otherwise):
                return sequences.chosen(self._where(condition), sequence(then), sequence(otherwise))
            case nodes.Min(left, right) | nodes.Max(left, right):
                return sequences.chosen(self._where(takes_left(x)), sequence(left), sequence(right))
            case nodes.FractionalPart(inner):
                return self._fractional_parts(inner)
            case nodes.Floor(inner):
                return sequence(inner) + self._fractional_parts(inner) * sequences.constant(-1)
            case nodes.Recurrence() if x in self._registers:
                return self._recurrence(x)
        return self._other_sequence(x)

    def _fractional_parts(self, x: Node) -> Sequence:
        return sequences.of_periodic(sequences.fractional_parts(self.sequence(x)))

    def _steps(self, sort: Sort) -> _Steps:
        """Takes apart the steps of the registers of one sort. Raises `Unsupported` unless they are linear."""
        of_register = {x: register.step for x, register in self._registers.items() if x.sort is sort}
        steps = _Steps(of_register, {}, {})
        pending = list(of_register.values())
        for node in pending:
            if not any(inner in self._registers for inner in walk(node)):
                if node.sort is Sort.TRUTH:
                    steps.conditions[node] = self._where(node)
                else:
                    steps.numbers[node] = self.sequence(node)
            elif node.sort is not sort or not isinstance(node, _LinearStep):
                raise Unsupported("the recurrence is not linear, with constant coefficients")
            elif node not in of_register:
                pending += [arg for arg in node.args if arg not in pending]
        return steps

    def _recurrence(self, wanted: Node) -> Sequence:
        """With the numbers that feed them, the registers are a vector, which each step multiplies by a matrix.

        The matrices repeat with the conditions, so the order is at most their period times the size of the vector.
        """
        steps, conditions, numbers = self._steps(Sort.NUMBER)
        values: dict[Node, Number] = {x: self._registers[x].start for x in steps}

        def term(n: int) -> Number:
            known = values | {x: inputs[n] for x, inputs in (conditions | numbers).items()}
            values.update({x: _value(step, known) for x, step in steps.items()})
            return known[wanted]

        size = len(steps) + 1 + sum(x.order for x in numbers.values())
        period = lcm(*(len(x.cycle) for x in conditions.values()))
        starts = [len(x.prefix) for x in conditions.values()] + [x.start for x in numbers.values()]
        return Sequence(term, period * size, max(starts, default=0))

    def _is_defined(self, wanted: Node) -> Periodic[bool | None]:
        """The registers for whether each term has a value are truth values, so they come to repeat."""
        steps, conditions, _ = self._steps(Sort.TRUTH)
        inputs = periodic.combined(lambda *values: values, *conditions.values())

        def step(state: tuple[int, tuple[Number, ...]]) -> tuple[int, tuple[Number, ...]]:
            n, flags = state
            known = dict(zip([*steps, *conditions], flags + inputs[n], strict=True))
            return inputs.phase(n + 1), tuple(_value(formula, known) for formula in steps.values())

        place = list(steps).index(wanted)
        start = tuple(self._registers[x].start for x in steps)
        return periodic.run((0, start), step, lambda state: bool(state[1][place]))


def _value(node: Node, known: dict[Node, Number]) -> Number:
    """Evaluates a linear step. `known` has the values of its registers and its inputs, and gains those of its parts."""
    if node not in known:
        values = [_value(arg, known) for arg in node.args]
        match node:
            case nodes.Linear(offset, coefficients, _):
                known[node] = operations.total([offset, *map(operations.multiply, coefficients, values)])
            case nodes.If():
                condition, then, otherwise = values
                known[node] = then if condition else otherwise
            case nodes.Not():
                known[node] = not values[0]
            case nodes.And():
                known[node] = all(values)
            case _:
                raise Unsupported("the recurrence is not linear, with constant coefficients")
    return known[node]
