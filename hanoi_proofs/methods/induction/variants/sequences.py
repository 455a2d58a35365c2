"""Takes the parts of a claim that depend on n alone and are not linear, such as powers of roots, as exact sequences.

A distance between towers enters as the sequence that fits its first values. That is a guess, so `fitted` says that
the two are equal, and becomes part of the goal.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from math import lcm

from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes, periodic
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.closed import SequenceEvaluator
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.induction.linear import Linear, compare, over_common_denominator
from hanoi_proofs.methods.induction.system import N, Run, System
from hanoi_proofs.methods.induction.terms import And, Or, Term, Variable, make

_FITTED_ORDER, _FITTED_FROM = 12, 32
_MOST_REGISTERS = 64


class Sequences:
    """`read` translates a distance."""

    def __init__(self, claim: Claim, system: System, hints: Hints, read: Callable[[Node], Linear]) -> None:
        self._system, self._read = system, read
        self._evaluator = SequenceEvaluator(claim.registers, hints, self._where, self._fit)
        self._made: dict[tuple[object, ...], Variable] = {}
        self.fitted: Term = True

    def number(self, node: Node) -> Linear:
        try:
            return self._in_registers(self._evaluator.sequence(node))
        except (OutOfReach, Fault) as error:
            raise Unsupported(str(error)) from None

    def truth(self, node: Node) -> Term:
        """The n at which a comparison holds."""
        try:
            truth = self._where(node)
        except (OutOfReach, Fault) as error:
            raise Unsupported(str(error)) from None
        ways, end = [], 0
        for holds, run in groupby(truth.prefix):
            first, end = end, end + len(list(run))
            ways.append(And(holds, first == 0 or make("<=", first, N), make("<=", N, end - 1)))
        period = len(truth.cycle)
        phases = (make("=", make("mod", N, period), (end + i) % period) for i, x in enumerate(truth.cycle) if x)
        return Or(*ways, And(end == 0 or make("<=", end, N), all(truth.cycle) or Or(*phases)))

    def _where(self, node: Node) -> Periodic[bool]:
        match node:
            case nodes.Boolean(value):
                return Periodic((), (value,))
            case nodes.Not(operand):
                return periodic.combined(operator.not_, self._where(operand))
            case nodes.And(operands):
                return periodic.combined(lambda *values: all(values), *map(self._where, operands))
            case nodes.Iff(left, right):
                return periodic.combined(operator.eq, self._where(left), self._where(right))
            case nodes.If():
                return periodic.combined(lambda condition, x, y: x if condition else y, *map(self._where, node.args))
        if not isinstance(node, nodes.Comparison | nodes.IsDefined):
            raise Unsupported("beside a power or a product, a condition may only compare numbers")
        if None in (truth := self._evaluator.truth(node)).prefix + truth.cycle:
            raise Unsupported("the sign of this sequence could not be decided for all large n")
        return periodic.combined(bool, truth)

    def _fit(self, node: Node) -> Sequence:
        if not isinstance(node, nodes.Distance):
            raise Unsupported("it is not known to obey a linear recurrence in n")
        distance = self._read(node)
        (term,), _ = over_common_denominator(distance)
        run = Run(self._system, term)
        guess = Sequence(run.value_at, _FITTED_ORDER, _FITTED_FROM)  # type: ignore[arg-type]
        self.fitted = And(self.fitted, compare("=", distance, self._in_registers(guess)))
        return guess

    def _in_registers(self, x: Sequence) -> Linear:
        """They hold multiples of the terms at n, n + 1, and so on, as far as the recurrence needs to give the next."""
        terms = [x[n] for n in range(x.start + x.order)]
        first = [Fraction(term) for term in terms if isinstance(term, int | Fraction)]
        factors = [Fraction(c) for c in x.coefficients if isinstance(c, int | Fraction) and c.denominator == 1]
        if len(first) < len(terms) or len(factors) < x.order or len(terms) > _MOST_REGISTERS:
            raise Unsupported("beside a state, a sequence must be rational, and its recurrence have whole coefficients")
        if not terms:
            return Linear()
        scale, key = lcm(*(term.denominator for term in first)), (*first, None, *factors)
        if key not in self._made:
            window = [Variable(f"sequence{len(self._made) + 1}_{i}") for i in range(len(first))]
            last = make("+", *(make("*", int(c), earlier) for c, earlier in zip(factors, window[::-1], strict=False)))
            self._system.start.update(zip(window, (int(term * scale) for term in first), strict=True))
            self._system.step.update(zip(window, [*window[1:], last], strict=True))
            self._system.unbounded.update(window)
            self._made[key] = window[0]
        return Linear.of(self._made[key], scale)
