"""Decides exactly whether some linear forms can all be at least 0, and says why not. Forms are added one at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, lcm
from typing import NamedTuple

# The keys of a row. An unknown is below `ONE`, and the value of the form at some position has that position as its key.
ONE = -1
Form = Mapping[int, int]
_Row = Mapping[int, Fraction]


@dataclass(frozen=True)
class Simplex:
    """A solution of `forms`. Each key of `rows` is given in terms of the other keys, which are 0 in that solution.

    The row of a form has no unknown in it, since an unknown can always be solved for.
    """

    forms: tuple[Form, ...] = ()
    rows: Mapping[int, _Row] = field(default_factory=dict)

    def with_form(self, form: Form) -> "Simplex | dict[int, int]":
        """The solution with one more form. If there is none, factors by position that give a negative constant."""
        position = len(self.forms)
        row: _Row = {}
        for key, factor in form.items():
            row = _plus(row, Fraction(factor), self.rows.get(key, {key: Fraction(1)}))
        rows = {**self.rows, position: row}
        unknown = min(row, default=ONE)
        if unknown < ONE:
            rows = _pivoted(rows, position, unknown)
        while True:
            # The least key is taken each time. That is Bland's rule, which cannot go round in a circle.
            broken = min((key for key, row in rows.items() if key > ONE and row.get(ONE, 0) < 0), default=None)
            if broken is None:
                return Simplex((*self.forms, form), rows)
            raising = min((key for key, factor in rows[broken].items() if factor > 0), default=None)
            if raising is None:
                factors = {key: -factor for key, factor in rows[broken].items() if key != ONE} | {broken: Fraction(1)}
                denominator = lcm(*(factor.denominator for factor in factors.values()))
                return {key: int(factor * denominator) for key, factor in factors.items()}
            rows = _pivoted(rows, broken, raising)

    def cut(self) -> Form | None:
        """A whole form that lies between -1 and 0 here, or None if the forms have a solution in whole numbers.

        It is fixed by the forms that are 0, as in Dillig, Dillig and Aiken's "cuts from proofs". A cut on a single
        unknown might go on for ever, since the unknowns have no bounds.
        """
        unknowns = sorted({key for form in self.forms for key in form if key != ONE})
        tight = [form for position, form in enumerate(self.forms) if position not in self.rows]
        # An equation, which is a form together with its opposite, comes first.
        tight.sort(key=lambda form: {key: -factor for key, factor in form.items()} not in self.forms)
        columns = [_Column({key: 1}, [form.get(key, 0) for form in tight]) for key in unknowns]
        for place in range(len(tight)):
            fixed = _only_column_at(place, columns)
            columns.remove(fixed)
            value = sum(factor * self.rows.get(key, {}).get(ONE, 0) for key, factor in fixed.form.items())
            if value != floor(value):
                return {**fixed.form, ONE: -floor(value) - 1}
        return None


class _Column(NamedTuple):
    """A whole form that serves as an unknown, and its factor in each of some equations."""

    form: dict[int, int]
    factors: list[int]


def _only_column_at(place: int, columns: list[_Column]) -> _Column:
    """Changes the unknowns by Euclid's algorithm, until only one has a factor in the equation at this place."""
    while True:
        least, *others = sorted((x for x in columns if x.factors[place]), key=lambda x: abs(x.factors[place]))
        if not others:
            return least
        for other in others:
            times = other.factors[place] // least.factors[place]
            other.factors[:] = [x - times * y for x, y in zip(other.factors, least.factors, strict=True)]
            for key, factor in other.form.items():
                least.form[key] = least.form.get(key, 0) + times * factor


def _plus(row: _Row, factor: Fraction, other: _Row) -> _Row:
    """The row plus a multiple of the other."""
    total = dict(row)
    for key, value in other.items():
        total[key] = total.get(key, 0) + factor * value
    return {key: value for key, value in total.items() if value}


def _pivoted(rows: Mapping[int, _Row], leaving: int, entering: int) -> dict[int, _Row]:
    """Solves the row of `leaving` for `entering`, and puts the result into the other rows."""
    equation = {**rows[leaving], leaving: Fraction(-1)}
    change = _plus({}, -1 / equation[entering], equation)
    result = {}
    for key, row in rows.items():
        if key != leaving:
            result[key] = _plus(row, row[entering], change) if entering in row else row
    result[entering] = _plus({entering: Fraction(1)}, Fraction(1), change)
    return result
