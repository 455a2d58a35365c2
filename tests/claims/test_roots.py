"""Exact square roots, against decimals of 200 digits."""

import math
import operator
import pickle
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import invoke, value

from hanoi_proofs.claims.meaning.roots import Surd, square_root
from hanoi_proofs.claims.meaning.values import Fault, write
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.notation.estimates import read_number

RATIONALS = st.integers(-9, 9) | st.fractions(-9, 9, max_denominator=6)
RADICANDS = st.sampled_from([2, 3, 5, 6, 17, 48])
TINY = Fraction(1, 10**150)


@cache  # Making a strategy takes longer than drawing from it.
def surds(k):
    return st.builds(lambda x, y: x + y * square_root(k), RATIONALS, RATIONALS.filter(bool))


@cache
def pairs(k):
    return st.tuples(surds(k), surds(k) | RATIONALS.filter(bool))


def near(number):
    if not isinstance(number, Surd):
        return Fraction(number)
    with localcontext(prec=200):
        return number.rational + number.coefficient * Fraction(Decimal(number.radicand).sqrt())


def is_in_lowest_terms(number):
    if isinstance(number, Surd):
        return type(number.rational) is type(number.coefficient) is Fraction and number.coefficient != 0
    return type(number) is (int if number.denominator == 1 else Fraction)


@settings(max_examples=200)
@given(RADICANDS.flatmap(pairs).flatmap(st.permutations))
def test_arithmetic_agrees_with_decimals(pair):
    x, y = pair
    for operation in (operator.add, operator.sub, operator.mul, operator.truediv):
        assert abs(near(operation(x, y)) - operation(near(x), near(y))) < TINY
        assert is_in_lowest_terms(operation(x, y))
    assert x // y == math.floor(near(x) / near(y) + TINY)
    assert x // y * y + x % y == x


@settings(max_examples=300)
@given(RADICANDS.flatmap(surds), RADICANDS.flatmap(surds) | RATIONALS)
def test_any_two_numbers_compare_as_their_decimals_do(x, y):
    for holds in (operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt):
        for left, right in ((x, y), (y, x), (x, x)):
            assert holds(left, right) == holds(near(left), near(right))


@given(RADICANDS.flatmap(surds), st.integers(-6, 6))
def test_one_number_is_rounded_raised_written_and_read(x, k):
    assert (math.floor(x), math.ceil(x), near(abs(x))) == (math.floor(near(x)), math.ceil(near(x)), abs(near(x)))
    assert abs(near(x**k) - near(x) ** k) < TINY
    assert value(f"({write(x)})^{k}") == x**k
    assert pickle.loads(pickle.dumps(x)) == x
    assert float(x) == float(read_number(write(x))) == float(near(x))


@given(st.fractions(0, 10**6, max_denominator=1000), st.integers(1, 10**4))
def test_a_root_has_one_form(k, factor):
    root = square_root(k)
    assert root >= 0
    assert root * root == k
    assert len({root, square_root(k * factor**2) / Fraction(factor)}) == 1


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("(5 + sqrt(17)) / 18", "5/18 + 1/18*sqrt(17)"),
        ("sqrt(3) - sqrt(48)", "-3*sqrt(3)"),
        ("(sqrt(6) * sqrt(10), sqrt(6) / sqrt(2), sqrt(1/2))", "[2*sqrt(15), sqrt(3), 1/2*sqrt(2)]"),
        ("(sqrt(0), sqrt(9/4), disks[sqrt(2)^2])", "[0, 3/2, 3]"),
        ("sorted([sqrt(6), 1 + sqrt(2), 2.42])", "[1 + sqrt(2), 121/50, sqrt(6)]"),
        ("sqrt(2 * 1000003^2) / sqrt(2)", "1000003"),
        ("sqrt(1000003 * 1000033)", "sqrt(1000036000099)"),
        ("sqrt(3 * (2^127 - 1)^2) == (2^127 - 1) * sqrt(3) and sqrt(2^10001) == 2^5000 * sqrt(2)", "True"),
        ("0 < (sqrt(2) - 1)^1000 < 10^-382 and floor((1 + sqrt(2))^1000) % 2 == 1", "True"),
    ],
)
def test_a_root_has_its_value(expression, expected):
    assert write(value(expression)) == expected


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("sqrt(-1)", "negative"),
        ("sqrt(sqrt(2))", "needs a rational"),
        ("sqrt(2) + sqrt(3)", "unlike roots"),
        ("(1 + sqrt(2)) * sqrt(3)", "unlike roots"),
        ("sqrt(2) / 0", "division by zero"),
        ("sqrt(2) % 0", "division by zero"),
        *((form.format("sqrt(2)"), "whole number") for form in ("2^{}", "disks[{}]", "range({})", "{} & 1", "1 << {}")),
    ],
)
def test_a_root_where_it_has_no_meaning_is_a_fault(expression, cause):
    with pytest.raises(Fault, match=cause):
        value(expression)


@pytest.mark.parametrize("expression", ["sqrt(1000003^2 * 1000033)", "sqrt(2^127 - 1)", "sqrt(2)^(10^30)"])
def test_a_root_past_a_limit_is_not_computed(expression):
    with pytest.raises(OutOfReach):
        value(expression)


def test_parts_that_nearly_cancel_keep_their_digits():
    assert float((square_root(2) - 1) ** 200) == pytest.approx((math.sqrt(2) - 1) ** 200, rel=1e-9, abs=0)


def test_a_chart_shows_roots(tmp_path):
    done = invoke("draw", "chart", "(1 - sqrt(2))^n", "--disks", "1..4", "--out", tmp_path / "chart.svg")
    assert (done.returncode, (tmp_path / "chart.svg").exists()) == (0, True)
