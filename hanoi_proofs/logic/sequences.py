"""Exact sequences in n that obey a linear recurrence with constant coefficients.

A sequence is made from its terms and a bound on its order, which must be derived and never fitted. Two recurrences
of order at most k that agree on 2k terms agree on all, so Berlekamp and Massey's algorithm then gives the least one.
Each function here derives such a bound for its result.
"""

from collections.abc import Callable
from dataclasses import dataclass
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
    """A number a(n) for each n from 0 on, with its least recurrence.

    With k coefficients, each term from n = `start` + k on is c1·a(n − 1) + ... + ck·a(n − k), and ck is not 0.
    """

    def __init__(self, term: Callable[[int], Number], order: int, start: int = 0) -> None:
        """From n = `start` on, the terms must obey a recurrence of at most this order. They are asked for in turn."""
        if order > HIGHEST_ORDER:
            raise Unsupported(f"its recurrence may have an order of over {HIGHEST_ORDER}")
        self._terms = [term(n) for n in range(start + 2 * order)]
        self.coefficients = least_recurrence(self._terms[start:])
        # A last coefficient of 0 means that a shorter recurrence holds from one term later.
        while self.coefficients and not self.coefficients[-1]:
            self.coefficients = self.coefficients[:-1]
            start += 1
        # The recurrence may already hold before the promised start.
        while start and self._obeys_recurrence(start - 1 + self.order):
            start -= 1
        self.start = start

    @property
    def order(self) -> int:
        """How many earlier terms the recurrence needs."""
        return len(self.coefficients)

    def _by_recurrence(self, n: int) -> Number:
        require_time()
        numbered = enumerate(self.coefficients, 1)
        return operations.total(c * self._terms[n - i] for i, c in numbered if c)

    def _obeys_recurrence(self, n: int) -> bool:
        return self._by_recurrence(n) == self._terms[n]

    def __getitem__(self, n: int) -> Number:
        while len(self._terms) <= n:
            self._terms.append(self._by_recurrence(len(self._terms)))
        return self._terms[n]

    def __add__(self, other: "Sequence") -> "Sequence":
        """The sum, term by term. Its order is at most the sum of the orders."""
        start = max(self.start, other.start)
        return Sequence(lambda n: self[n] + other[n], self.order + other.order, start)

    def __mul__(self, other: "Sequence") -> "Sequence":
        """The product, term by term. Its order is at most the product of the orders."""
        start = max(self.start, other.start)
        return Sequence(lambda n: self[n] * other[n], self.order * other.order, start)

    def every(self, stride: int, first: int) -> "Sequence":
        """The terms at `first`, which is at least `start`, at `first` + `stride`, and so on. The order cannot grow."""
        return Sequence(lambda i: self[first + stride * i], self.order)


@dataclass(frozen=True)
class KnownSequence:
    """The sequence of a `Recurrence` node whose terms are already known, so that it needs no register."""

    name: str
    terms: Sequence

    def call_at(self, index: str) -> str:
        """Writes a call with this index, for a message."""
        return f"{self.name}({index}, ...)"


def least_recurrence(terms: list[Number]) -> tuple[Number, ...]:
    """The coefficients of the shortest recurrence that the terms obey, by Berlekamp and Massey's algorithm.

    Zeros at the end of the result stand for first terms that do not obey it.
    """
    # A polynomial p fits at n if the sum of p[i]·terms[n − i] is 0. `current` fits all the terms so far.
    current: list[Number] = [1]
    order = 0
    # This is the polynomial from before the order last grew, with the n at which it failed, and its error there.
    earlier = current
    earlier_n = -1
    earlier_error: Number = 1
    for n in range(len(terms)):
        require_time()
        error = sum(c * terms[n - i] for i, c in enumerate(current) if c)
        if not error:
            continue
        factor = operations.divide(error, earlier_error)
        gap = n - earlier_n
        mended = current + [0] * (len(earlier) + gap - len(current))
        for i, c in enumerate(earlier, gap):
            mended[i] = operations.add(mended[i], -factor * c)
        if 2 * order <= n:
            order = n + 1 - order
            earlier, earlier_n, earlier_error = current, n, error
        current = mended
    padded = current + [0] * order
    return tuple(-c for c in padded[1 : order + 1])


def constant(value: Number) -> Sequence:
    """The sequence whose terms are all this value."""
    return Sequence(lambda n: value, 1)


def chosen(condition: Periodic[bool], x: Sequence, y: Sequence) -> Sequence:
    """The terms of x where the condition holds, and those of y elsewhere.

    Along each phase of the condition it is x or y, so its order is at most the period times the sum of their orders.
    """
    start = max(len(condition.prefix), x.start, y.start)
    order = len(condition.cycle) * (x.order + y.order)
    return Sequence(lambda n: x[n] if condition[n] else y[n], order, start)


def reciprocal(x: Sequence) -> Sequence:
    """1/x, and 0 where x is 0. If x(n) is c·x(n − k), the reciprocal obeys the same recurrence with 1/c."""
    if any(x.coefficients[:-1]):
        raise Unsupported("the divisor is no constant times a power, so the quotient obeys no linear recurrence")

    def term(n: int) -> Number:
        return operations.divide(1, x[n]) if x[n] else 0

    return Sequence(term, x.order, x.start)


def power(base: Number, exponent: Sequence) -> Sequence:
    """The base raised to each term of a sequence of whole numbers.

    It looks for a stride at which the exponents rise in equal steps. Along each phase the powers are then geometric,
    so the order is at most the stride times the number of different steps.
    """
    start = exponent.start
    order = exponent.order

    def term(n: int) -> Number:
        return operations.power(base, floor(exponent[n]))

    for stride in range(1, _LONGEST_STRIDE + 1):
        places = range(start, start + stride + order)
        rises = [exponent[n + stride] - exponent[n] for n in places]
        # The rises obey the exponent's recurrence. So if this many of them repeat, all do.
        if rises[stride:] == rises[:order]:
            return Sequence(term, stride * len(set(rises)), start)
    raise Unsupported("the exponent does not grow in step with n")


def fractional_parts(x: Sequence) -> Periodic[Number]:
    """The fractional part of each term.

    If the coefficients are whole, it follows from the fractional parts of the terms before. The first terms have a
    common denominator, so there are only finitely many such parts, and they come to repeat.
    """
    first = [x[n] for n in range(x.start + x.order)]
    rational = [term for term in first if isinstance(term, int | Fraction)]
    if rational != first or not all(isinstance(c, int) for c in x.coefficients):
        raise Unsupported("rounding and remainders need a recurrence with whole coefficients")
    scale = lcm(*(term.denominator for term in rational))
    remainders = tuple(int(term * scale) % scale for term in rational)
    coefficients = [floor(c) for c in reversed(x.coefficients)]

    def step(window: tuple[int, ...]) -> tuple[int, ...]:
        following = sum(map(int.__mul__, coefficients, window)) % scale
        return (*window, following)[1:]

    later = periodic.outputs(remainders[x.start :], step, lambda window: window[0] if window else 0)
    numerators = Periodic(remainders[: x.start] + later.prefix, later.cycle)
    return periodic.combined(lambda numerator: operations.divide(numerator, scale), numerators)
