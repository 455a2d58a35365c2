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
        if isinstance(other, Surd) and not self.rational and not other.rational:
            common = gcd(self.radicand, other.radicand)
            radicand = (self.radicand // common) * (other.radicand // common)
            return _number(Fraction(0), self.coefficient * other.coefficient * common, radicand)
        x, y = self._parts_of(other)
        rational = self.rational * x + self.coefficient * y * self.radicand
        return _number(rational, self.rational * y + self.coefficient * x, self.radicand)

    __rmul__ = __mul__

    def __truediv__(self, other: Real) -> Real:
        return self * (other._inverse() if isinstance(other, Surd) else Fraction(1, other))

    def __rtruediv__(self, other: Real) -> Real:
        return self._inverse() * other

    def __floordiv__(self, other: Real) -> int:
        return floor(self / other)

    def __rfloordiv__(self, other: Real) -> int:
        return floor(other / self)

    def __mod__(self, other: Real) -> Real:
        return self - other * (self // other)

    def __rmod__(self, other: Real) -> Real:
        return _plain(other - self * (other // self))

    def __pow__(self, exponent: int) -> Real:
        base = self if exponent >= 0 else self._inverse()
        result: Real = 1
        for digit in f"{abs(exponent):b}":
            result = result * result * base if digit == "1" else result * result
        return _plain(result)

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
            return difference._is_positive() if isinstance(difference, Surd) else difference > 0
        # The other's root stands alone on the right, so that squaring both sides removes it.
        left = Surd(self.rational - other.rational, self.coefficient, self.radicand)
        if left._is_positive() != (other.coefficient > 0):
            return left._is_positive()
        return (left * left > other.coefficient**2 * other.radicand) == left._is_positive()

    def __ge__(self, other: Real) -> bool:
        return self == other or self > other

    def __floor__(self) -> int:
        denominator = lcm(self.rational.denominator, self.coefficient.denominator)
        x, y = int(self.rational * denominator), int(self.coefficient * denominator)
        root = isqrt(y * y * self.radicand)
        return (x + (root if y > 0 else -root - 1)) // denominator

    def __ceil__(self) -> int:
        return floor(self) + 1

    def __bool__(self) -> bool:
        return True

    def __float__(self) -> float:
        return float(approximate_root(self.rational, self.coefficient, self.radicand))

    def __str__(self) -> str:
        return write_root(self.rational, self.coefficient, self.radicand)

    def _norm(self) -> Fraction:
        """The product with the conjugate. It is never 0."""
        return self.rational**2 - self.coefficient**2 * self.radicand

    def _inverse(self) -> "Surd":
        norm = self._norm()
        return Surd(self.rational / norm, -self.coefficient / norm, self.radicand)

    def _is_positive(self) -> bool:
        return (self.rational if self._norm() > 0 else self.coefficient) > 0

    def _parts_of(self, other: Real) -> tuple[int | Fraction, int | Fraction]:
        """The x and y for which the other number is x + y*sqrt(k), with this number's k."""
        if not isinstance(other, Surd):
            return other, 0
        if other.radicand != self.radicand:
            roots = f"sqrt({write_number(self.radicand)}) and sqrt({write_number(other.radicand)})"
            raise Fault(f"{roots} are unlike roots, and a sum may hold only one kind")
        return other.rational, other.coefficient


def square_root(number: Real) -> Real:
    if isinstance(number, Surd):
        raise Fault(f"sqrt needs a rational number, not {number}")
    if number < 0:
        raise Fault(f"sqrt of the negative number {write_number(number)}")
    (above, k), (below, m) = _split_square(number.numerator), _split_square(number.denominator)
    return _number(Fraction(0), Fraction(above, below * m), k * m)


def _number(rational: Fraction, coefficient: Fraction, radicand: int) -> Real:
    return Surd(rational, coefficient, radicand) if coefficient and radicand > 1 else _plain(rational + coefficient)


def _plain(number: Real) -> Real:
    return number.numerator if isinstance(number, Fraction) and number.denominator == 1 else number


@lru_cache(maxsize=1024)
def _split_square(number: int) -> tuple[int, int]:
    """The r and k for which the number is r*r*k, and k has no square factor."""
    if (root := isqrt(number)) ** 2 == number:
        return root, 1
    root, radicand, rest = 1, 1, number
    for divisor in chain([2], range(3, TRIAL_DIVISOR, 2)):
        if divisor**3 > rest:
            break
        times, rest = _divide_out(rest, divisor)
        root, radicand = root * divisor ** (times // 2), radicand * divisor ** (times % 2)
    if (last := isqrt(rest)) ** 2 == rest:
        return root * last, radicand
    if rest >= TRIAL_DIVISOR**3:
        raise OutOfReach(f"a number under sqrt, of {number.bit_length():,} bits, is too hard to factor")
    # The rest has no factor up to its cube root and is no square, so it is a prime or the product of two.
    return root, radicand * rest


def _divide_out(number: int, divisor: int) -> tuple[int, int]:
    """How often the divisor goes into the number, and what is left. Squaring it makes a high power quick."""
    if number % divisor:
        return 0, number
    pairs, rest = _divide_out(number, divisor * divisor)
    return (2 * pairs, rest) if rest % divisor else (2 * pairs + 1, rest // divisor)
