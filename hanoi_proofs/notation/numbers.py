"""Exact numbers as text, beyond the 4,300 digits at which Python's own conversions stop."""

from decimal import Decimal
from fractions import Fraction


def write_number(number: int | Fraction) -> str:
    whole = str(Decimal(number.numerator))
    return whole if number.denominator == 1 else f"{whole}/{Decimal(number.denominator)}"


def read_whole_number(text: str) -> int:
    digits = text.strip().replace("_", "")
    if not (digits.isascii() and digits.isdigit()):
        raise ValueError(f"{text!r} is not a whole number")
    return int(Decimal(digits))


def read_number(text: str) -> Fraction:
    """The inverse of `write_number`."""
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))
