"""Writes and reads exact numbers, beyond the 4,300 digits at which Python's own conversions stop."""

from decimal import Decimal
from fractions import Fraction
from math import isqrt

_PRECISION = 100  # In bits.


def write_number(number: int | Fraction) -> str:
    """Writes a whole number in full, and a fraction as in `5/18`."""
    numerator = str(Decimal(number.numerator))
    if number.denominator == 1:
        return numerator
    return f"{numerator}/{Decimal(number.denominator)}"


def write_root(rational: Fraction, coefficient: Fraction, radicand: int) -> str:
    """Writes `rational + coefficient * sqrt(radicand)` as a claim would state it, as in `5/18 + 1/18*sqrt(17)`."""
    root = f"sqrt({write_number(radicand)})"
    if abs(coefficient) != 1:
        root = f"{write_number(abs(coefficient))}*{root}"
    if rational == 0:
        return root if coefficient > 0 else f"-{root}"
    sign = "+" if coefficient > 0 else "-"
    return f"{write_number(rational)} {sign} {root}"


def approximate_root(rational: Fraction, coefficient: Fraction, radicand: int) -> Fraction:
    """Computes `rational + coefficient * sqrt(radicand)` to about 30 digits."""
    root = coefficient * Fraction(isqrt(radicand << 2 * _PRECISION), 1 << _PRECISION)
    if rational * coefficient >= 0:
        return rational + root
    # The two parts may nearly cancel, and those of the conjugate cannot.
    return (rational**2 - coefficient**2 * radicand) / (rational - root)


def read_whole_number(text: str) -> int:
    """Reads digits, which may be grouped by `_`. There is no sign."""
    digits = text.strip().replace("_", "")
    if not (digits.isascii() and digits.isdigit()):
        raise ValueError(f"{text!r} is not a whole number")
    return int(Decimal(digits))
