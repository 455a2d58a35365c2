"""Hints for the sign of a sequence. They come from floating point, and `logic/signs.py` checks them."""

import cmath
import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number

Coefficients = tuple[Number, ...]
Polynomial = list[Number]  # The highest power first.
_LONGEST_STRIDE, _HIGHEST_ORDER = 360, 80


class RootHints:
    """From the roots of the recurrence, as floating point gives them."""

    def strides(self, coefficients: Coefficients) -> Iterator[int]:
        turns = [cmath.phase(root) / math.tau for root in _roots(coefficients)[0]]
        rational = [(turn, Fraction(turn).limit_denominator(_LONGEST_STRIDE)) for turn in turns]
        period = math.lcm(*(near.denominator for turn, near in rational if abs(turn - near) < 1e-9))
        # A longer stride sets the greatest root further apart from the others.
        yield from (period * 2**k for k in range(7) if period * 2**k <= _LONGEST_STRIDE)

    def ratios(self, coefficients: Coefficients) -> list[Fraction]:
        """The greatest root, for each time that it is repeated; and then a little more than any other root."""
        roots, unit = _roots(coefficients)
        if not roots:
            return []
        greatest, *others = roots
        second = abs(others[0]) if others else abs(greatest) / 4
        if abs(greatest.imag) > 1e-9 or greatest.real < second * (1 + 1e-6):
            return []
        exact, polynomial, repeats = (
            (Fraction(greatest.real) * unit).limit_denominator(10**6),
            _polynomial(coefficients),
            -1,
        )
        while not (quotient := list(accumulate(polynomial, lambda so_far, c: so_far * exact + c)))[-1]:
            polynomial, repeats = quotient[:-1], repeats + 1
        order = len(coefficients)
        between = Fraction(second + (greatest.real - second) / (50 * order)).limit_denominator(10**9) * unit
        return ([exact] * repeats + [between] * order)[:order]


def _polynomial(coefficients: Coefficients) -> Polynomial:
    return [1, *(-c for c in coefficients)]


def _roots(coefficients: Coefficients) -> tuple[list[complex], Fraction]:
    """Each once, the greatest first, as multiples of a unit that keeps them within floating point."""
    import numpy as np

    if not 0 < len(coefficients) <= _HIGHEST_ORDER:
        return [], Fraction(1)
    common, rest = (
        _polynomial(coefficients),
        [c * (len(coefficients) - i) for i, c in enumerate(_polynomial(coefficients)[:-1])],
    )
    while rest:
        common, rest = rest, _divided(common, rest)[1]
    simple = _divided(_polynomial(coefficients), [operations.divide(c, common[0]) for c in common])[0]
    sizes = ((abs(math.floor(c * 2**4000)).bit_length() - 4000) // i for i, c in enumerate(simple) if i and c)
    unit = Fraction(2) ** max(sizes)
    roots = np.roots([float(c / unit**i) for i, c in enumerate(simple)])
    return sorted(map(complex, roots), key=abs, reverse=True), unit


def _divided(dividend: Polynomial, divisor: Polynomial) -> tuple[Polynomial, Polynomial]:
    quotient, rest = [], list(dividend)
    while len(rest) >= len(divisor):
        quotient.append(factor := operations.divide(rest[0], divisor[0]))
        rest[: len(divisor)] = [x - factor * y for x, y in zip(rest[1:], divisor[1:], strict=False)]
    while rest and not rest[0]:
        del rest[0]
    return quotient, rest
