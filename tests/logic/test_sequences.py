"""Exact sequences, against their terms worked out one by one."""

import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import signs
from hanoi_proofs.methods.root_hints import RootHints

FAR = 120


@st.composite
def recurrences(draw):
    """A sequence, and its terms by the recurrence that was drawn."""
    coefficients = draw(st.lists(st.integers(-3, 3), min_size=1, max_size=3))
    terms = draw(st.lists(st.integers(-9, 9), min_size=len(coefficients), max_size=len(coefficients) + 2))
    start = len(terms) - len(coefficients)
    while len(terms) < FAR:
        terms.append(sum(c * terms[-i] for i, c in enumerate(coefficients, 1)))
    return Sequence(terms.__getitem__, len(coefficients), start), terms


@pytest.mark.parametrize("operation", [operator.add, operator.mul])
@given(recurrences(), recurrences())
def test_a_sum_or_a_product_is_right_far_beyond_the_terms_that_fixed_it(operation, first, second):
    found = operation(first[0], second[0])
    assert [found[n] for n in range(FAR)] == list(map(operation, first[1], second[1]))


@given(recurrences())
def test_a_sign_that_is_given_is_right(drawn):
    found = signs(drawn[0], RootHints())
    assert [n for n, term in enumerate(drawn[1]) if found[n] not in (None, (term > 0) - (term < 0))] == []


def test_a_sign_that_never_settles_is_not_given():
    terms = [2, 1]
    while len(terms) < 4:
        terms.append(terms[-1] - 2 * terms[-2])  # Its roots turn by an irrational angle.
    assert signs(Sequence(terms.__getitem__, 2), RootHints()).cycle == (None,)
