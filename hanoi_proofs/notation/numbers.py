"""Exact numbers as text, beyond the 4,300 digits at which Python's own conversions stop."""

from decimal import Decimal
from fractions import Fraction
from math import isqrt

_PRECISION = 100  # In bits.


def write_number(number: int | Fraction) -> str:
    whole = str(Decimal(number.numerator))
    return whole if number.denominator == 1 else f"{whole}/{Decimal(number.denominator)}"


def write_root(rational: Fraction, coefficient: Fraction, radicand: int) -> str:
    """As a claim would state it: `5/18 + 1/18*sqrt(17)`."""
    factor = "" if abs(coefficient) == 1 else f"{write_number(abs(coefficient))}*"
    root = f"{factor}sqrt({write_number(radicand)})"
    if rational:
        return f"{write_number(rational)} {'+' if coefficient > 0 else '-'} {root}"
    return root if coefficient > 0 else f"-{root}"


def approximate_root(rational: Fraction, coefficient: Fraction, radicand: int) -> Fraction:
    """`rational + coefficient * sqrt(radicand)`, to about 30 digits."""
    root = coefficient * Fraction(isqrt(radicand << 2 * _PRECISION), 1 << _PRECISION)
    if rational * coefficient >= 0:
        return rational + root
    # The two parts may nearly cancel, and those of the conjugate cannot.
    return (rational**2 - coefficient**2 * radicand) / (rational - root)


def read_whole_number(text: str) -> int:
    digits = text.strip().replace("_", "")
    if not (digits.isascii() and digits.isdigit()):
        raise ValueError(f"{text!r} is not a whole number")
    return int(Decimal(digits))
