"""Takes the parts of a claim that depend on n alone and are not linear, such as powers of roots, as exact sequences.

A distance between towers enters as the sequence that fits its first values. That is a guess, so `guesses` says that
the two are equal, and becomes part of the goal.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import lcm
from typing import Any

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import nodes, periodic
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.n_alone import SequenceEvaluator
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.induction.linear import Linear
from hanoi_proofs.methods.induction.obligations import within
from hanoi_proofs.methods.induction.system import N, Run, System
from hanoi_proofs.methods.induction.terms import MEANINGS, And, Eq, Or, Term, Variable, make

_FITTED_ORDER = 12
_FITTED_FROM = 32
_MOST_REGISTERS = 64


class Sequences:
    """Translates nodes about n alone into terms. `read_distance` gives the registers' value for a distance."""

    def __init__(self, claim: Claim, system: System, hints: Hints, read_distance: Callable[..., Linear]) -> None:
        self._system = system
        self._read_distance = read_distance
        self._evaluator = SequenceEvaluator(claim.registers, hints, self._where, self._fit)
        self._windows: dict[object, list[Variable]] = {}
        self.guesses: list[Term] = []

    def number(self, node: Node) -> Linear:
        """Gives a register that holds the number, up to a constant factor."""
        return self._in_registers(self._evaluator.sequence(node))

    def truth(self, node: Node) -> Term:
        """Gives a condition on n that holds exactly where a comparison does."""
        truth = self._where(node)
        ways = []
        end = 0
        for holds, stretch in groupby(truth.prefix):
            first = end
            end += len(list(stretch))
            ways.append(And(holds, within(DiskRange(first, end - 1))))
        period = len(truth.cycle)
        remainder = make("mod", N, period)
        phases = [Eq(remainder, n % period) for n, holds in enumerate(truth.cycle, end) if holds]
        in_cycle = all(truth.cycle) or Or(*phases)
        return Or(*ways, And(within(DiskRange(end, None)), in_cycle))

    def _where(self, node: Node) -> Periodic[bool]:
        """Finds the truth of a formula at each n."""
        connectives: dict[type, Callable[..., Any]] = {
            nodes.Not: operator.not_,
            nodes.And: MEANINGS["and"],
            nodes.Iff: operator.eq,
            nodes.If: MEANINGS["ite"],
        }
        if isinstance(node, nodes.Boolean):
            return Periodic((), (node.value,))
        if type(node) in connectives:
            return periodic.combined(connectives[type(node)], *map(self._where, node.args))
        if not isinstance(node, nodes.Comparison | nodes.IsDefined):
            raise Unsupported("beside a power or a product, a condition may only compare numbers")
        truth = self._evaluator.truth(node)
        if None in truth.prefix + truth.cycle:
            raise Unsupported("the sign of this sequence could not be decided for all large n")
        return periodic.combined(bool, truth)

    def _fit(self, node: Node) -> Sequence:
        """Guesses a sequence for a distance, and notes the condition that the guess is right."""
        if not isinstance(node, nodes.Distance):
            raise Unsupported("it is not known to obey a linear recurrence in n")
        distance = self._read_distance(node)
        term = distance.times(distance.denominator())
        run = Run(self._system, [term])
        value_at: Callable[[int], Any] = partial(run.value_at, term=term)
        guess = Sequence(value_at, _FITTED_ORDER, _FITTED_FROM)
        error = distance + self._in_registers(guess) * -1
        self.guesses.append(error.compared_with_zero("="))
        return guess

    def _in_registers(self, sequence: Sequence) -> Linear:
        """Adds a window of registers. They hold a multiple of the terms at n, n + 1, and so on, and slide on by one."""
        length = sequence.start + sequence.order
        first_terms = [sequence[n] for n in range(length)]
        rational = [Fraction(x) for x in first_terms if isinstance(x, int | Fraction)]
        whole = [int(c) for c in sequence.coefficients if isinstance(c, int | Fraction) and c.denominator == 1]
        if len(rational) < length or len(whole) < sequence.order or length > _MOST_REGISTERS:
            raise Unsupported("beside a state, a sequence must be rational, and its recurrence have whole coefficients")
        if length == 0:
            return Linear()
        scale = lcm(*(x.denominator for x in rational))
        key = (tuple(rational), tuple(whole))
        if key not in self._windows:
            window = [Variable(f"sequence{len(self._windows) + 1}_{i}") for i in range(length)]
            summands = [make("*", c, x) for c, x in zip(whole, reversed(window), strict=False)]
            steps = [*window[1:], make("+", *summands)]
            for register, start, step in zip(window, rational, steps, strict=True):
                self._system.add_counter(register, int(start * scale), step)
            self._windows[key] = window
        return Linear.of(self._windows[key][0], scale)
