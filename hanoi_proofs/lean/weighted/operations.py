"""Weighted automata, and the operations on them. Each function does what its namesake in `Hanoi/Weighted/` does."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Generic, TypeAlias, TypeVar

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.prover import Answer
from hanoi_proofs.lean.automata.tables import weights

State = TypeVar("State", bound=Hashable)
Combination: TypeAlias = Sequence[tuple[State, Fraction]]
Digits: TypeAlias = tuple[int, ...]
Pair: TypeAlias = tuple[int, int]
ZERO = Fraction(0)
ONE = Fraction(1)


@dataclass(frozen=True)
class Weighted(Generic[State]):
    """`text` is the Lean term for the automaton."""

    text: str
    start: Combination[State]
    step: Callable[[Digits, State], Combination[State]]
    out: Callable[[State], Fraction]


def letters(bases: Sequence[int]) -> list[Digits]:
    """The digits of each letter, in the order of the letters' numbers."""
    return [digits[::-1] for digits in product(*[range(base) for base in reversed(bases)])]


def letter_number(bases: Sequence[int], digits: Sequence[int]) -> int:
    return sum(digit * weight for digit, weight in zip(digits, weights(bases), strict=True))


def number_text(number: Fraction) -> str:
    return f"({number} : Number)"


def on(automaton: Weighted[int], positions: Sequence[int]) -> Weighted[int]:
    def step(digits: Digits, state: int) -> Combination[int]:
        return automaton.step(tuple(digits[position] for position in positions), state)

    text = f"(Weighted.on {automaton.text} {packing.numbers(positions)})"
    return Weighted(text, automaton.start, step, automaton.out)


def plus(left: Weighted[int], factor: Fraction, right: Weighted[int]) -> Weighted[Pair]:
    """The left automaton, plus the factor times the right one."""
    operands = (left, right)

    def step(digits: Digits, state: Pair) -> Combination[Pair]:
        side, own_state = state
        return [((side, successor), weight) for successor, weight in operands[side].step(digits, own_state)]

    start = [((0, state), weight) for state, weight in left.start]
    start += [((1, state), factor * weight) for state, weight in right.start]
    text = f"(Weighted.plus 1 {left.text} ({factor}) {right.text})"
    return Weighted(text, start, step, lambda state: operands[state[0]].out(state[1]))


def times(left: Weighted[int], right: Weighted[int]) -> Weighted[Pair]:
    return Weighted(
        f"(Weighted.times {left.text} {right.text})",
        _pairs(left.start, right.start),
        lambda digits, state: _pairs(left.step(digits, state[0]), right.step(digits, state[1])),
        lambda state: left.out(state[0]) * right.out(state[1]),
    )


def _pairs(left: Combination[int], right: Combination[int]) -> Combination[Pair]:
    return [((p, q), first * second) for p, first in left for q, second in right]


def summed(base: int, automaton: Weighted[Pair]) -> Weighted[Pair]:
    """The sum over all numbers on the first track."""

    def step(digits: Digits, state: Pair) -> Combination[Pair]:
        return [entry for digit in range(base) for entry in automaton.step((digit, *digits), state)]

    return Weighted(f"(Weighted.summed {base} {automaton.text})", automaton.start, step, automaton.out)


def indicator(answer: Answer) -> Weighted[int]:
    """Gives 1 where the answer holds, and 0 elsewhere. It reads the tracks of the answer's table."""
    table = answer.table

    def step(digits: Digits, state: int) -> Combination[int]:
        return [(table.rows[state][table.columns[letter_number(table.bases, digits)]], ONE)]

    def out(state: int) -> Fraction:
        return ONE if table.accepting[state] != answer.negated else ZERO

    return Weighted(f"(Weighted.indicator {answer.automaton})", [(0, ONE)], step, out)


def constant(number: Fraction) -> Weighted[int]:
    text = f"(Weighted.constant {number_text(number)})"
    return Weighted(text, [(0, number)], lambda digits, state: [(state, ONE)], lambda state: ONE)


def sequence(text: str, rows: Sequence[Combination[int]], first_terms: Sequence[Fraction]) -> Weighted[int]:
    """Reads a unary number k, and gives term k of the first of some sequences.

    Each row gives the next term of one sequence from the present terms of all. `text` has both as Lean functions.
    """

    def step(digits: Digits, state: int) -> Combination[int]:
        if state == 0:
            return [(digits[0], ONE)]
        return [] if digits[0] else [(number + 1, weight) for number, weight in rows[state - 1]]

    outs = [ZERO, *first_terms]
    return Weighted(f"(Weighted.sequence {text})", [(0, ONE)], step, outs.__getitem__)


def power_of_ones(base: Fraction) -> Weighted[int]:
    text = f"(Weighted.powerOfOnes {number_text(base)})"
    return Weighted(text, [(0, ONE)], lambda digits, state: [(state, base ** digits[0])], lambda state: ONE)
