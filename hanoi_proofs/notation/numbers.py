"""Exact numbers as text, beyond the 4,300 digits at which Python's own conversions stop."""

import re
from decimal import Decimal
from fractions import Fraction
from math import isqrt

_ROOT = re.compile(r"(?:(?P<rational>\S+) )?(?P<sign>[-+]?) ?(?:(?P<coefficient>\S+)\*)?sqrt\((?P<radicand>\d+)\)")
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


def read_number(text: str) -> Fraction:
    """The inverse of `write_number`. What `write_root` wrote comes back as a fraction near it."""
    if root := _ROOT.fullmatch(text):
        coefficient = read_number(root["sign"] + (root["coefficient"] or "1"))
        return approximate_root(read_number(root["rational"] or "0"), coefficient, read_whole_number(root["radicand"]))
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))
