"""Works out terms that have no variable. Lean's kernel works each of them out again."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from hanoi_proofs.lean.terms import FALSE, NUMBER, PEG, PEGS, TRUE, Call, Numeral, Term, listed, numeral

MOST_CASES = 32  # The most items of a range that is written out, and so taken one by one.
_MOST_BITS = 100_000


class _NotConstant(Exception):
    """The term has a variable, a word that is left to the rules, or an argument for which it has only a default."""


def value_of(term: Term) -> Term | None:
    """The term as a numeral, a peg, `True`, `False` or a short list of numerals or pegs, if it can be worked out."""
    if term == Call("pegs", (), term.type):
        return listed(PEGS, PEG)
    try:
        value = _value(term)
    except _NotConstant:
        return None
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, list):
        return listed([numeral(item) for item in value], NUMBER)
    return value if isinstance(value, Call) else numeral(value)


def _value(term: Term) -> Any:
    match term:
        case Numeral(value):
            return value
        case Call("a" | "b" | "c"):
            return term
        case Call(str(head), arguments) if head in _MEANINGS:
            return _MEANINGS[head](*[_value(argument) for argument in arguments])
    raise _NotConstant


def _whole(number: Fraction | int, least: float = -math.inf) -> int:
    if number.denominator != 1 or number < least:
        raise _NotConstant
    return int(number)


def _quotient(x: Fraction, y: Fraction) -> Fraction:
    return Fraction(x) / y if y else Fraction(0)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    times = math.floor(exponent)
    bits = max(abs(part).bit_length() for part in base.as_integer_ratio()) - 1
    if bits * abs(times) > _MOST_BITS:
        raise _NotConstant
    return Fraction(base) ** times if times >= 0 else _quotient(Fraction(1), Fraction(base) ** -times)


def _range(start: Fraction, stop: Fraction, step: Fraction | int = 1) -> list[Fraction]:
    length = math.ceil(_quotient(stop - start, Fraction(step)))
    if length > MOST_CASES:
        raise _NotConstant
    return [start + step * position for position in range(length)]


def _trailing_zeros(number: Fraction) -> int:
    bits = _whole(abs(number))
    return max(0, (bits & -bits).bit_length() - 1)


def _binomial(size: Fraction, chosen: Fraction) -> int:
    if chosen > MOST_CASES:
        raise _NotConstant
    return math.comb(_whole(size, least=0), _whole(chosen)) if chosen >= 0 else 0


_MEANINGS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda x, y: x % y if y else x,
    "^": _power,
    "negative": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
    "bit_and": lambda x, y: _whole(x) & _whole(y),
    "bit_or": lambda x, y: _whole(x) | _whole(y),
    "xor": lambda x, y: _whole(x) ^ _whole(y),
    "popcount": lambda x: _whole(x, least=0).bit_count(),
    "trailing_zeros": _trailing_zeros,
    "binomial": _binomial,
    "index": PEGS.index,
    "range": _range,
    "range_by": _range,
    "disks": lambda n: _range(Fraction(1), n + 1),
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "Whole": lambda x: x.denominator == 1,
    "Natural": lambda x: x.denominator == 1 and x >= 0,
    "¬": operator.not_,
    "∧": operator.and_,
    "∨": operator.or_,
}
