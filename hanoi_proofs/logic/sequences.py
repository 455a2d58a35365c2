"""Exact sequences in n that obey a linear recurrence with constant coefficients.

A sequence is made from its terms and a bound on its order, which must be derived and never fitted. Two recurrences
of order at most k that agree on 2k terms agree on all, so Berlekamp and Massey's algorithm then gives the least one.
"""

from collections.abc import Callable
from copy import copy
from fractions import Fraction
from math import floor, lcm

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.periodic import Periodic

HIGHEST_ORDER = 500
_LONGEST_STRIDE = 64


class Sequence:
    """With k coefficients, each term from n = `start` + k on is c1·a(n − 1) + ... + ck·a(n − k), and ck is not 0."""

    def __init__(self, term: Callable[[int], Number], order: int, start: int = 0) -> None:
        """From n = `start` on, the terms obey some recurrence of at most this order. They are asked for in turn."""
        if order > HIGHEST_ORDER:
            raise Unsupported(f"its recurrence may have an order of over {HIGHEST_ORDER}")
        self._terms = [term(n) for n in range(start + 2 * order)]
        self.coefficients = least_recurrence(self._terms[start:])
        while self.coefficients and not self.coefficients[-1]:
            self.coefficients, start = self.coefficients[:-1], start + 1
        while start and self._following(start - 1 + self.order) == self._terms[start - 1 + self.order]:
            start -= 1
        self.start = start

    @property
    def order(self) -> int:
        return len(self.coefficients)

    def _following(self, n: int) -> Number:
        require_time()
        return operations.total(c * self._terms[n - i] for i, c in enumerate(self.coefficients, 1) if c)

    def __getitem__(self, n: int) -> Number:
        while len(self._terms) <= n:
            self._terms.append(self._following(len(self._terms)))
        return self._terms[n]

    def __add__(self, other: "Sequence") -> "Sequence":
        return Sequence(lambda n: self[n] + other[n], self.order + other.order, max(self.start, other.start))

    def __mul__(self, other: "Sequence") -> "Sequence":
        return Sequence(lambda n: self[n] * other[n], self.order * other.order, max(self.start, other.start))

    def since(self, first: int) -> "Sequence":
        """The same, with a `start` of at least `first`."""
        later = copy(self)
        later.start = max(self.start, first)
        return later

    def every(self, stride: int, first: int) -> "Sequence":
        """The terms at `first`, which is at least `start`, at `first` + `stride`, and so on."""
        return Sequence(lambda i: self[first + stride * i], self.order)


def least_recurrence(terms: list[Number]) -> tuple[Number, ...]:
    """Berlekamp and Massey's algorithm. Zeros at the end of the result stand for first terms that do not obey it."""
    current: list[Number] = [1]
    earlier, earlier_error, gap, order = current, operations.divide(1, 1), 1, 0
    for n in range(len(terms)):
        require_time()
        if error := sum(c * terms[n - i] for i, c in enumerate(current) if c):
            factor, mended = (
                operations.divide(error, earlier_error),
                current + [0] * (len(earlier) + gap - len(current)),
            )
            for i, c in enumerate(earlier, gap):
                mended[i] = operations.add(mended[i], -factor * c)
            if 2 * order <= n:
                earlier, earlier_error, gap, order = current, error, 0, n + 1 - order
            current = mended
        gap += 1
    return tuple(-c for c in (current + [0] * order)[1 : order + 1])


def constant(value: Number) -> Sequence:
    return Sequence(lambda n: value, 1)


def of_periodic(values: Periodic[Number]) -> Sequence:
    return Sequence(values.__getitem__, len(values.cycle), len(values.prefix))


def chosen(condition: Periodic[bool], x: Sequence, y: Sequence) -> Sequence:
    start = max(len(condition.prefix), x.start, y.start)
    return Sequence(lambda n: x[n] if condition[n] else y[n], len(condition.cycle) * (x.order + y.order), start)


def reciprocal(x: Sequence) -> Sequence:
    """It is 0 where x is."""
    if any(x.coefficients[:-1]):
        raise Unsupported("the divisor is no constant times a power, so the quotient obeys no linear recurrence")
    return Sequence(lambda n: x[n] and operations.divide(1, x[n]), x.order, x.start)


def power(base: Number, exponent: Sequence) -> Sequence:
    """The exponents are whole. Taken at some stride, they must go up in equal steps."""
    for stride in range(1, _LONGEST_STRIDE + 1):
        rises = [
            exponent[n + stride] - exponent[n] for n in range(exponent.start, exponent.start + stride + exponent.order)
        ]
        if rises[stride:] == rises[: exponent.order]:
            return Sequence(
                lambda n: operations.power(base, floor(exponent[n])), stride * len(set(rises)), exponent.start
            )
    raise Unsupported("the exponent does not grow in step with n")


def fractional_parts(x: Sequence) -> Periodic[Number]:
    """With whole coefficients, they follow from those of the terms before, and so come to repeat."""
    first = [x[n] for n in range(x.start + x.order)]
    rational = [Fraction(term) for term in first if isinstance(term, int | Fraction)]
    if len(rational) < len(first) or not all(isinstance(c, int) for c in x.coefficients):
        raise Unsupported("rounding and remainders need a recurrence with whole coefficients")
    scale, coefficients = lcm(*(term.denominator for term in rational)), [floor(c) for c in reversed(x.coefficients)]
    whole = [int(term * scale) % scale for term in rational]

    def step(window: tuple[int, ...]) -> tuple[int, ...]:
        return (*window, sum(map(int.__mul__, coefficients, window)) % scale)[1:]

    later = periodic.run(tuple(whole[x.start :]), step, lambda window: window[0] if window else 0)
    remainders = Periodic((*whole[: x.start], *later.prefix), later.cycle)
    return periodic.combined(lambda remainder: operations.divide(remainder, scale), remainders)
