"""Writes what was found for each level as a formula about a number, which stands for the level."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import nodes, states
from hanoi_proofs.logic.arithmetic import IsWhole, power
from hanoi_proofs.logic.formula import FALSE, TRUE, ZERO, And, Eq, If, Le, Lt, Or
from hanoi_proofs.logic.nodes import Node, add, number
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.recursion.routines import REACH
from hanoi_proofs.logic.sequences import KnownSequence, Sequence
from hanoi_proofs.puzzle import Peg

_LARGEST_FACTOR = 64  # With a larger one, an automaton is slower than a sequence.


def holds_at(truth: Periodic[bool], level: Node) -> Node:
    """The formula that holds where the sequence is true. It says nothing of a negative level."""
    ways = []
    end = 0
    for holds, stretch in groupby(truth.prefix):
        first = end
        end += len(list(stretch))
        if holds:
            ways.append(And(_from(first, level), Le(level, end - 1)))
    period = len(truth.cycle)
    phases = [IsWhole((level - k % period) / period) for k, holds in enumerate(truth.cycle, end) if holds]
    in_cycle = TRUE if all(truth.cycle) else Or(*phases)
    return Or(*ways, And(_from(end, level), in_cycle))


def _from(first: int, level: Node) -> Node:
    return Le(first, level) if first else TRUE


def compared_with(state: Node, level: Node, pegs: tuple[Peg, ...]) -> tuple[Node, Node]:
    """Whether the disks up to the level come before these pegs in the order of `states`, and whether they lie on them.

    The level must be the number of pegs. The disks are counted down from it, as an automaton reads them.
    """
    is_earlier = FALSE
    is_same = TRUE
    for disk, peg in enumerate(pegs, 1):
        found = states.peg(state, level - len(pegs) + disk)
        is_less = Lt(found, int(peg)) if peg else FALSE
        is_earlier = Or(is_less, And(Eq(found, int(peg)), is_earlier))
        is_same = And(Eq(found, int(peg)), is_same)
    return is_earlier, is_same


class Doubling(NamedTuple):
    """The numbers factor·2^k + constant, which automata can write in binary."""

    factor: Number
    constant: Number

    @staticmethod
    def through(terms: Sequence, k: int) -> "Doubling":
        """The one that agrees with a sequence at k and at k + 1."""
        rise = terms[k + 1] - terms[k]
        return Doubling(rise * Fraction(1, 2**k), terms[k] - rise)

    @property
    def is_small(self) -> bool:
        """Whether the factor is a fraction of small numbers."""
        factor = self.factor
        return isinstance(factor, Fraction) and max(abs(factor.numerator), factor.denominator) <= _LARGEST_FACTOR

    def at(self, level: Node) -> Node:
        """The number at a level."""
        return power(2, level) * self.factor + self.constant

    def errors(self, terms: Sequence, stop: int) -> dict[int, Number]:
        """By how much the terms before `stop` are greater, wherever they differ."""
        differences = {k: terms[k] - self.factor * 2**k - self.constant for k in range(stop)}
        return {k: difference for k, difference in differences.items() if difference != 0}


def term_at(name: str, terms: Sequence, level: Node) -> Node:
    """The term at a level, which is a unary variable plus a whole constant. At a negative level it is unspecified."""
    doubling = Doubling.through(terms, terms.start)
    doubles = terms.coefficients in ((), (1,), (2,), (3, -2))
    if doubles and doubling.is_small and terms.start <= REACH:
        errors = doubling.errors(terms, terms.start)
        return doubling.at(level) + add(If(Eq(level, k), number(error), ZERO) for k, error in errors.items())
    shift = level.integer
    shifted = Sequence(lambda k: terms[max(0, k + shift)], terms.order, terms.start + abs(shift))
    return nodes.Recurrence(level - shift, KnownSequence(name, shifted), 0)
