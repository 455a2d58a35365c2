"""Reads a printed number back for a chart, where a square root need not be exact."""

import re
from decimal import Decimal
from fractions import Fraction

from hanoi_proofs.notation.numbers import approximate_root, read_whole_number

_ROOT = re.compile(r"(?:(?P<rational>\S+) )?(?P<sign>[-+]?) ?(?:(?P<coefficient>\S+)\*)?sqrt\((?P<radicand>\d+)\)")


def read_number(text: str) -> Fraction:
    """The inverse of `write_number`. What `write_root` wrote comes back as a fraction near it."""
    if root := _ROOT.fullmatch(text):
        coefficient = read_number(root["sign"] + (root["coefficient"] or "1"))
        return approximate_root(read_number(root["rational"] or "0"), coefficient, read_whole_number(root["radicand"]))
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))
