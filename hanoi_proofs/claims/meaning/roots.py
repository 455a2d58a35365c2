"""Exact numbers of the form x + y*sqrt(k)."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import floor, gcd, isqrt, lcm
from typing import TypeAlias

from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import TRIAL_DIVISOR, OutOfReach
from hanoi_proofs.notation.numbers import approximate_root, write_number, write_root

Real: TypeAlias = "int | Fraction | Surd"


@dataclass(frozen=True, slots=True)
class Surd:
    """The irrational number `rational + coefficient * sqrt(radicand)`. Make one with `square_root`.

    The coefficient is not 0, and the radicand is above 1 and has no square factor. So equal numbers have equal fields.
    """

    rational: Fraction
    coefficient: Fraction
    radicand: int

    def __add__(self, other: Real) -> Real:
        x, y = self._parts_of(other)
        return _number(self.rational + x, self.coefficient + y, self.radicand)

    __radd__ = __add__

    def __sub__(self, other: Real) -> Real:
        return self + -other

    def __rsub__(self, other: Real) -> Real:
        return -self + other

    def __mul__(self, other: Real) -> Real:
        if isinstance(other, Surd) and self.rational == 0 and other.rational == 0:
            # Two pure roots may be unlike, as in sqrt(6) * sqrt(10) = 2 * sqrt(15).
            common = gcd(self.radicand, other.radicand)
            radicand = (self.radicand // common) * (other.radicand // common)
            coefficient = self.coefficient * other.coefficient * common
            return _number(Fraction(0), coefficient, radicand)
        x, y = self._parts_of(other)
        rational = self.rational * x + self.coefficient * y * self.radicand
        coefficient = self.rational * y + self.coefficient * x
        return _number(rational, coefficient, self.radicand)

    __rmul__ = __mul__

    def __truediv__(self, other: Real) -> Real:
        if isinstance(other, Surd):
            return self * other._inverse()
        return self * Fraction(1, other)

    def __rtruediv__(self, other: Real) -> Real:
        return self._inverse() * other

    def __floordiv__(self, other: Real) -> int:
        return floor(self / other)

    def __rfloordiv__(self, other: Real) -> int:
        return floor(other / self)

    def __mod__(self, other: Real) -> Real:
        return self - other * (self // other)

    def __rmod__(self, other: Real) -> Real:
        return _integer_if_whole(other - self * (other // self))

    def __pow__(self, exponent: int) -> Real:
        base = self if exponent >= 0 else self._inverse()
        result: Real = 1
        for digit in f"{abs(exponent):b}":
            result = result * result
            if digit == "1":
                result = result * base
        return _integer_if_whole(result)

    def __neg__(self) -> "Surd":
        return Surd(-self.rational, -self.coefficient, self.radicand)

    def __pos__(self) -> "Surd":
        return self

    def __abs__(self) -> "Surd":
        return self if self._is_positive() else -self

    def __lt__(self, other: Real) -> bool:
        return self != other and not self > other

    def __le__(self, other: Real) -> bool:
        return not self > other

    def __gt__(self, other: Real) -> bool:
        if not isinstance(other, Surd) or other.radicand == self.radicand:
            difference = self - other
            if isinstance(difference, Surd):
                return difference._is_positive()
            return difference > 0
        # The other's root stands alone on the right, so that squaring both sides removes it.
        left = Surd(self.rational - other.rational, self.coefficient, self.radicand)
        is_left_positive = left._is_positive()
        is_right_positive = other.coefficient > 0
        if is_left_positive != is_right_positive:
            return is_left_positive
        has_greater_square = left * left > other.coefficient**2 * other.radicand
        return has_greater_square if is_left_positive else not has_greater_square

    def __ge__(self, other: Real) -> bool:
        return self == other or self > other

    def __floor__(self) -> int:
        # The number is (x + y*sqrt(k)) / denominator, with whole x and y.
        denominator = lcm(self.rational.denominator, self.coefficient.denominator)
        x = int(self.rational * denominator)
        y = int(self.coefficient * denominator)
        floor_of_root = isqrt(y * y * self.radicand)
        if y < 0:
            floor_of_root = -floor_of_root - 1  # The root is never whole.
        return (x + floor_of_root) // denominator

    def __ceil__(self) -> int:
        return floor(self) + 1

    def __bool__(self) -> bool:
        return True

    def __float__(self) -> float:
        return float(approximate_root(self.rational, self.coefficient, self.radicand))

    def __str__(self) -> str:
        return write_root(self.rational, self.coefficient, self.radicand)

    def _norm(self) -> Fraction:
        """Gives the product of x + y*sqrt(k) and x - y*sqrt(k), which is never 0."""
        return self.rational**2 - self.coefficient**2 * self.radicand

    def _inverse(self) -> "Surd":
        norm = self._norm()
        return Surd(self.rational / norm, -self.coefficient / norm, self.radicand)

    def _is_positive(self) -> bool:
        # The sign of the norm says which of the two terms is the larger in size.
        if self._norm() > 0:
            return self.rational > 0
        return self.coefficient > 0

    def _parts_of(self, other: Real) -> tuple[int | Fraction, int | Fraction]:
        """Gives the x and y for which the other number is x + y*sqrt(k), with this number's k."""
        if not isinstance(other, Surd):
            return other, 0
        if other.radicand != self.radicand:
            roots = f"sqrt({write_number(self.radicand)}) and sqrt({write_number(other.radicand)})"
            raise Fault(f"{roots} are unlike roots, and a sum may hold only one kind")
        return other.rational, other.coefficient


def square_root(number: Real) -> Real:
    """Gives the exact square root of a rational number that is not negative."""
    if isinstance(number, Surd):
        raise Fault(f"sqrt needs a rational number, not {number}")
    if number < 0:
        raise Fault(f"sqrt of the negative number {write_number(number)}")
    above, k = _split_square(number.numerator)
    below, m = _split_square(number.denominator)
    # sqrt(k / m) is sqrt(k * m) / m. As k and m have no common factor, their product has no square factor.
    return _number(Fraction(0), Fraction(above, below * m), k * m)


def _number(rational: Fraction, coefficient: Fraction, radicand: int) -> Real:
    """Makes `rational + coefficient * sqrt(radicand)`, which is a `Surd` only if it is irrational."""
    if coefficient != 0 and radicand > 1:
        return Surd(rational, coefficient, radicand)
    return _integer_if_whole(rational + coefficient)


def _integer_if_whole(number: Real) -> Real:
    if isinstance(number, Fraction) and number.denominator == 1:
        return number.numerator
    return number


@lru_cache(maxsize=1024)
def _split_square(number: int) -> tuple[int, int]:
    """Finds the r and k for which the number is r*r*k, and k has no square factor."""
    root_of_all = isqrt(number)
    if root_of_all**2 == number:
        return root_of_all, 1
    root = 1
    radicand = 1
    rest = number
    for divisor in chain([2], range(3, TRIAL_DIVISOR, 2)):
        if divisor**3 > rest:
            break
        times, rest = _divide_out(rest, divisor)
        root *= divisor ** (times // 2)
        radicand *= divisor ** (times % 2)
    root_of_rest = isqrt(rest)
    if root_of_rest**2 == rest:
        return root * root_of_rest, radicand
    if rest >= TRIAL_DIVISOR**3:
        raise OutOfReach(f"a number under sqrt, of {number.bit_length():,} bits, is too hard to factor")
    # The rest has no factor up to its cube root and is no square, so it is a prime or the product of two.
    return root, radicand * rest


def _divide_out(number: int, divisor: int) -> tuple[int, int]:
    """Finds how often the divisor goes into the number, and what is left. Squaring it makes a high power quick."""
    if number % divisor != 0:
        return 0, number
    pairs, rest = _divide_out(number, divisor * divisor)
    if rest % divisor != 0:
        return 2 * pairs, rest
    return 2 * pairs + 1, rest // divisor
