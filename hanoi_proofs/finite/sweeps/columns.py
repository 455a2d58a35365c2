"""Operations on columns, which have a value for each row. They are exact, or else they raise `NotSimple`."""

import ast
import operator
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.claims.meaning.values import Value
from hanoi_proofs.finite.aggregates import LEN, MIN, SUM

Column = NDArray[Any]  # Of truth values, or of whole numbers below _BOUND in size. A peg is its place.
Mask = NDArray[np.bool_]
_BOUND = 2**61  # The sum of two such numbers cannot wrap around.


class NotSimple(Exception):
    """These rows are for the evaluator."""


def fits(value: Value) -> bool:
    return isinstance(value, np.ndarray) or (isinstance(value, int) and abs(value) < _BOUND)


def column(value: Value) -> Column:
    """A column, or a constant that NumPy will repeat for each row."""
    if not fits(value):
        raise NotSimple
    return np.asarray(value)


def _size(x: Column) -> int:
    return max(int(x.max()), -int(x.min()))


def _bounded(x: Column) -> Column:
    if _size(x) >= _BOUND:
        raise NotSimple
    return x


def add(x: Column, y: Column) -> Column:
    return _bounded(np.add(x, y, dtype=np.int64))


def multiply(x: Column, y: Column) -> Column:
    if _size(x) * _size(y) >= _BOUND:
        raise NotSimple
    product: Column = np.multiply(x, y, dtype=np.int64)
    return product


def _divide(x: Column, y: Column, active: Mask) -> Column:
    if (is_zero := y == 0).any():
        if (is_zero & active).any():
            raise NotSimple
        y = y + is_zero
    return x // y


ARITHMETIC: dict[type[ast.operator], Callable[[Column, Column, Mask], Column]] = {
    ast.Add: lambda x, y, active: add(x, y),
    ast.Sub: lambda x, y, active: add(x, -y),
    ast.Mult: lambda x, y, active: multiply(x, y),
    ast.FloorDiv: _divide,
    ast.Mod: lambda x, y, active: x - _divide(x, y, active) * y,
    ast.BitAnd: lambda x, y, active: _bounded(x & y),
    ast.BitOr: lambda x, y, active: _bounded(x | y),
}
COMPARISONS: dict[type[ast.cmpop], Callable[[Column, Column], Mask]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
UNARY: dict[type[ast.unaryop], Callable[[Column], Column]] = {
    ast.Not: np.logical_not,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
MEANINGS: dict[Word, Callable[..., Column]] = {
    WORDS["abs"]: np.abs,
    WORDS["index"]: lambda peg: peg,
    WORDS["floor"]: lambda x: x,
    WORDS["ceil"]: lambda x: x,
    WORDS["xor"]: lambda x, y: _bounded(x ^ y),
}


def for_each_value(operation: Callable[[Value], Value], x: Column, active: Mask) -> Column:
    """Any operation of the evaluator, applied once to each distinct value in the active rows."""
    distinct, firsts, places = np.unique(x[active], return_index=True, return_inverse=True)
    results, values = [0] * len(distinct), distinct.tolist()
    for place in firsts.argsort().tolist():  # In the plain loop's order, which decides how deep a recursion goes.
        results[place] = operation(values[place])
        if not fits(results[place]):
            raise NotSimple
    spread: Column = np.zeros(len(x), np.bool_ if type(results[0]) is bool else np.int64)
    spread[active] = np.array(results)[places]
    return spread


def aggregate(
    word: Word, items: Iterable[tuple[Mask, Value]], pending: Mask, decisive: bool | None
) -> tuple[Mask, Column]:
    """For each row, whether it has an item, and what the word makes of the items that it has.

    A row is struck from `pending` as soon as it has the `decisive` item.
    """
    has = np.zeros(rows := len(pending), np.bool_)
    result: Column = np.full(rows, word is ALL) if word in (ALL, ANY) else np.zeros(rows, np.int64)
    for place, (present, item) in enumerate(items):
        value = column(1 if word is LEN else item)
        if word is ALL:
            result &= value | ~present
        elif word is ANY:
            result |= value & present
        elif word in (SUM, LEN):
            result = add(result, value * present)
        elif place == 0:
            result = value * present
        else:
            better = present & (~has | (value < result if word is MIN else value > result))
            result = np.where(better, value, result)
        has |= present
        if decisive is not None:
            pending &= result != decisive
    return has, result


def either(masks: Iterable[Mask], rows: int) -> Mask:
    return reduce(operator.or_, masks, np.zeros(rows, np.bool_))


def total(values: Column, weights: Column | None) -> Value:
    """The sum, in Python's own numbers unless it is sure to fit."""
    count = len(values) if weights is None else int(weights.sum())
    if values.dtype == object or _size(values) * count >= _BOUND:
        return sum(map(operator.mul, values.tolist(), repeat(1) if weights is None else weights.tolist()))
    return int(values.sum() if weights is None else values @ weights)
