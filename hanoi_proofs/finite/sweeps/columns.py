"""Operations on columns, which have a value for each row. They are exact, or else they raise `NotSimple`."""

import ast
import operator
from collections.abc import Callable, Iterable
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
    """These rows cannot be taken in bulk, and are left to the evaluator."""


def fits(value: Value) -> bool:
    """Whether a value is a column, or an integer that a column can hold."""
    return isinstance(value, np.ndarray) or (isinstance(value, int) and abs(value) < _BOUND)


def column(value: Value) -> Column:
    """Gives a column, or a constant that NumPy will repeat for each row."""
    if not fits(value):
        raise NotSimple
    return np.asarray(value)


def _magnitude(x: Column) -> int:
    return max(int(x.max()), -int(x.min()))


def _bounded(x: Column) -> Column:
    if _magnitude(x) >= _BOUND:
        raise NotSimple
    return x


def add(x: Column, y: Column) -> Column:
    """Adds two columns row by row."""
    return _bounded(np.add(x, y, dtype=np.int64))


def multiply(x: Column, y: Column) -> Column:
    """Multiplies two columns row by row."""
    if _magnitude(x) * _magnitude(y) >= _BOUND:
        raise NotSimple
    product: Column = np.multiply(x, y, dtype=np.int64)
    return product


def _divide(x: Column, y: Column, active: Mask) -> Column:
    is_zero = y == 0
    if is_zero.any():
        if (is_zero & active).any():
            raise NotSimple
        y = np.where(is_zero, 1, y)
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
    """Applies any operation of the evaluator to a column, once for each distinct value in the active rows."""
    distinct, first_rows, places = np.unique(x[active], return_index=True, return_inverse=True)
    values = distinct.tolist()
    results = [0] * len(values)
    for place in first_rows.argsort().tolist():  # In the plain loop's order, which decides how deep a recursion goes.
        results[place] = operation(values[place])
        if not fits(results[place]):
            raise NotSimple
    kind = np.bool_ if type(results[0]) is bool else np.int64
    spread: Column = np.zeros(len(x), kind)
    spread[active] = np.array(results)[places]
    return spread


def aggregate(
    word: Word, items: Iterable[tuple[Mask, Value]], pending: Mask, decisive: bool | None
) -> tuple[Mask, Column]:
    """Finds for each row whether it has an item, and what the word makes of the items that it has.

    A row is struck from `pending` as soon as it has the `decisive` item.
    """
    rows = len(pending)
    has_item = np.zeros(rows, np.bool_)
    result: Column = np.zeros(rows, np.int64)
    if word in (ALL, ANY):
        result = np.full(rows, word is ALL)
    for place, (present, item) in enumerate(items):
        value = column(1 if word is LEN else item)
        if word is ALL:
            result &= value | ~present
        elif word is ANY:
            result |= value & present
        elif word in (SUM, LEN):
            result = add(result, _zero_unless(present, value))
        elif place == 0:
            result = _zero_unless(present, value)
        else:
            is_better = value < result if word is MIN else value > result
            result = np.where(present & (is_better | ~has_item), value, result)
        has_item |= present
        if decisive is not None:
            pending &= result != decisive
    return has_item, result


def _zero_unless(present: Mask, value: Column) -> Column:
    """Multiplies by the mask, which is quicker than `np.where` and keeps the type of the value."""
    return value * present


def total(values: Column, weights: Column | None) -> Value:
    """Adds up a column, each row as often as its weight says. A sum that might not fit is left to Python."""
    count = len(values) if weights is None else int(weights.sum())
    is_sure_to_fit = values.dtype != object and _magnitude(values) * count < _BOUND
    if weights is None:
        return int(values.sum()) if is_sure_to_fit else sum(values.tolist())
    if is_sure_to_fit:
        return int(values @ weights)
    return sum(map(operator.mul, values.tolist(), weights.tolist()))
