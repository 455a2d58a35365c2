"""Works out terms that have no variable. Lean's kernel works each of them out again."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from hanoi_proofs.lean.terms import (
    BOOL,
    FALSE,
    NUMBER,
    PEG,
    PEGS,
    PROP,
    STATE,
    TRUE,
    Call,
    Numeral,
    Term,
    call,
    has_a_variable,
    is_closed,
    item_type,
    list_type,
    listed,
    numeral,
)

MOST_CASES = 32  # The most items of a range that is written out, and so taken one by one.
_MOST_BITS = 100_000
_MOST_FACTORS = 1_000


class NotConstant(Exception):
    """The term has a variable, a word that is left to the rules, or an argument for which it has only a default."""


def value_of(term: Term) -> Term | None:
    """The term as a numeral, a peg, `True`, `False` or a short list of numerals or pegs, if it can be worked out."""
    if term.type not in (NUMBER, PEG, PROP, BOOL, STATE, list_type(NUMBER)):
        return None
    try:
        value = python_value(term)
    except NotConstant:
        return None
    if has_a_variable(term) or not is_closed(term):
        return None  # Lean evaluates no term with a variable, even if that is in a branch which is not taken.
    if term.type == BOOL:
        return call("decide", TRUE if value else FALSE)
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, list):
        return listed([_written(item) for item in value], item_type(term))
    return _written(value)


def _written(value: Call | Fraction | int) -> Term:
    return value if isinstance(value, Call) else numeral(value)


def _no_other_words(term: Call) -> Any:
    raise NotConstant


def python_value(term: Term, other_word: Callable[[Call], Any] = _no_other_words) -> Any:
    """The value of a term that has no variable. `other_word` gives that of a call which is not known here."""
    match term:
        case Numeral(value):
            return value
        case Call("a" | "b" | "c"):
            return term
        case Call("if", (test, yes, no)):
            return python_value(yes if python_value(test, other_word) else no, other_word)
        case Call(str(head), arguments) if head in MEANINGS:
            return MEANINGS[head](*[python_value(argument, other_word) for argument in arguments])
        case Call():
            return other_word(term)
    raise NotConstant


def _whole(number: Fraction | int, least: float = -math.inf) -> int:
    if number.denominator != 1 or number < least:
        raise NotConstant
    return int(number)


def _quotient(x: Fraction, y: Fraction) -> Fraction:
    return Fraction(x) / y if y else Fraction(0)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    times = math.floor(exponent)
    bits = max(abs(part).bit_length() for part in base.as_integer_ratio()) - 1
    if bits * abs(times) > _MOST_BITS:
        raise NotConstant
    return Fraction(base) ** times if times >= 0 else _quotient(Fraction(1), Fraction(base) ** -times)


def _range(start: Fraction, stop: Fraction, step: Fraction | int = 1) -> list[Fraction]:
    length = math.ceil(_quotient(stop - start, Fraction(step)))
    if length > MOST_CASES:
        raise NotConstant
    return [start + step * position for position in range(length)]


def _trailing_zeros(number: Fraction) -> int:
    bits = _whole(abs(number))
    return max(0, (bits & -bits).bit_length() - 1)


def _binomial(size: Fraction, chosen: Fraction) -> int:
    if chosen > MOST_CASES:
        raise NotConstant
    return math.comb(_whole(size, least=0), _whole(chosen)) if chosen >= 0 else 0


def _item(items: list[Any], position: Fraction) -> Any:
    if position < len(items) > 0:
        return items[max(0, math.floor(position))]
    if items and items[0] in PEGS:
        return PEGS[0]  # That is Lean's default.
    raise NotConstant


def _power_of_root(k: Fraction, x: Fraction, y: Fraction, exponent: Fraction) -> tuple[Fraction, Fraction]:
    """The X and Y for which (x + y√k)^exponent is X + Y√k."""
    if exponent > _MOST_FACTORS:
        raise NotConstant
    first, second = Fraction(1), Fraction(0)
    for _ in range(_whole(exponent, least=0)):
        first, second = x * first + k * y * second, x * second + y * first
    return first, second


MEANINGS: dict[str, Callable[..., Any]] = {
    "power_x": lambda *arguments: _power_of_root(*arguments)[0],
    "power_y": lambda *arguments: _power_of_root(*arguments)[1],
    "pegs": lambda: list(PEGS),
    "[]": list,
    "::": lambda item, items: [item, *items],
    "++": operator.add,
    ",": lambda x, y: (x, y),
    ".1": operator.itemgetter(0),
    ".2": operator.itemgetter(1),
    "item": _item,
    "peg": lambda state, disk: _item([*state, PEGS[0]], disk - 1),
    "len": len,
    "∈": lambda item, items: item in items,
    "True": lambda: True,
    "False": lambda: False,
    "true": lambda: True,
    "false": lambda: False,
    "decide": bool,
    "→": lambda x, y: not x or y,
    "↔": operator.eq,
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
