"""Turns numbers that depend on n alone into exact sequences, and finds the n at which a comparison of them holds."""

from collections.abc import Callable, Mapping
from functools import cache, reduce
from math import lcm
from typing import Any

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import nodes, periodic, sequences
from hanoi_proofs.logic.arithmetic import must_be_whole, takes_left
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.formula import N, Unsupported, walk
from hanoi_proofs.logic.nodes import Node, Sort
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.sequences import KnownSequence, Sequence, constant
from hanoi_proofs.logic.signs import Hints, signs

# The step of a linear recurrence has only these nodes around its registers.
_LinearStep = nodes.Linear | nodes.If | nodes.Not | nodes.And | nodes.Recurrence | nodes.IsDefined
_NOT_LINEAR = "the recurrence is not linear, with constant coefficients"


def depends_on_n_alone(node: Node) -> bool:
    """Whether the node depends on no variable but n."""
    return all(x is N for x in node.free)


class SequenceEvaluator:
    """Evaluates nodes that depend on n alone, for every n at once. `sequence` and `truth` remember their results.

    Its owner supplies what it cannot work out. `where` gives the n at which a condition holds, and `other_sequence`
    gives the sequence of a number that is not plain arithmetic, such as a count or a distance.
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
            return self._is_defined(formula)
        whole = must_be_whole(formula)
        if whole:
            parts = sequences.fractional_parts(self.sequence(whole))
            return periodic.combined(lambda part: part == 0, parts)
        wanted = (0,) if isinstance(formula, nodes.IsZero) else (-1, 0)
        found = signs(self.sequence(formula.number), self._hints)
        return periodic.combined(lambda sign: None if sign is None else sign in wanted, found)

    def _sequence(self, x: Node) -> Sequence:
        """The number's value at each n."""
        sequence = self.sequence
        match x:
            case nodes.Variable():
                return Sequence(lambda n: n, 2)
            case nodes.Linear():
                total = constant(x.constant)
                for atom, coefficient in x.parts.items():
                    total += sequence(atom) * constant(coefficient)
                return total
            case nodes.Product(factors):
                return reduce(Sequence.__mul__, map(sequence, factors))
            case nodes.Power(base, exponent):
                return sequences.power(base, sequence(exponent))
            case nodes.Reciprocal(divisor):
                return sequences.reciprocal(sequence(divisor))
            case nodes.If(condition, then, otherwise):
                return sequences.chosen(self._where(condition), sequence(then), sequence(otherwise))
            case nodes.Min() | nodes.Max():
                return sequence(nodes.If(takes_left(x), x.left, x.right))
            case nodes.FractionalPart(inner):
                parts = sequences.fractional_parts(sequence(inner))
                return Sequence(parts.__getitem__, len(parts.cycle), len(parts.prefix))
            case nodes.Floor(inner):
                return sequence(inner) + sequence(nodes.FractionalPart(inner)) * constant(-1)
            case nodes.Recurrence(_, KnownSequence(_, terms)):
                return terms
            case nodes.Recurrence() if x in self._registers:
                return self._recurrence(x)
        return self._other_sequence(x)

    def _steps(self, sort: Sort) -> tuple[dict[Node, Node], dict[Node, Any]]:
        """Gives the step of each register of one sort, and the inputs. Raises `Unsupported` unless they are linear.

        An input is a part of a step that has no register in it. It comes with its `Periodic` or its `Sequence`.
        """
        steps = {x: register.step for x, register in self._registers.items() if x.sort is sort}
        inputs = {}
        pending = list(steps.values())
        for node in pending:  # The list grows as the steps are taken apart.
            if self._registers.keys().isdisjoint(walk(node)):
                inputs[node] = self._where(node) if node.sort is Sort.TRUTH else self.sequence(node)
            elif node.sort is not sort or not isinstance(node, _LinearStep):
                raise Unsupported(_NOT_LINEAR)
            elif node not in steps:
                pending += [arg for arg in node.args if arg not in pending]
        return steps, inputs

    def _recurrence(self, wanted: Node) -> Sequence:
        """The values of a register that holds a number.

        The registers, a constant and the recent terms of each numeric input are a vector, which each step multiplies
        by a matrix. The matrices repeat with the conditions. So the order is at most their period times the size.
        """
        steps, inputs = self._steps(Sort.NUMBER)
        size = len(steps) + 1
        period = 1
        start = 0
        for x in inputs.values():
            if isinstance(x, Sequence):
                size += x.order
                start = max(start, x.start)
            else:
                period = lcm(period, len(x.cycle))
                start = max(start, len(x.prefix))
        values: dict[Node, Number] = {x: self._registers[x].start for x in steps}

        def next_term(n: int) -> Number:
            known = values | {node: x[n] for node, x in inputs.items()}
            for register, step in steps.items():
                values[register] = _value(step, known)
            return known[wanted]

        return Sequence(next_term, period * size, start)

    def _is_defined(self, wanted: nodes.IsDefined) -> Periodic[bool]:
        """The values of a register that holds a truth value.

        Those registers and the phase of their inputs are the state of a finite machine, so they come to repeat.
        """
        if wanted not in self._registers:
            raise Unsupported(
                f"only calls like {wanted.sequence.call_at('n - 1')} can be followed for every n, "
                f"and calls like {wanted.sequence.call_at('d + 1')} for a disk d"
            )
        steps, inputs = self._steps(Sort.TRUTH)
        all_inputs = periodic.combined(lambda *values: values, *inputs.values())

        def step(state: tuple[int, tuple[Number, ...]]) -> tuple[int, tuple[Number, ...]]:
            n, flags = state
            known = dict(zip([*steps, *inputs], flags + all_inputs[n], strict=True))
            following = tuple(_value(formula, known) for formula in steps.values())
            return all_inputs.phase(n + 1), following

        place = list(steps).index(wanted)
        start = tuple(self._registers[x].start for x in steps)
        return periodic.outputs((0, start), step, lambda state: bool(state[1][place]))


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
                raise Unsupported(_NOT_LINEAR)
    return known[node]
