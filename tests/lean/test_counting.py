"""Counts, sums, means and closed forms have proofs that Lean accepts, and wrong ones have none."""

import random
from fractions import Fraction
from itertools import product

import pytest
from support import ROOT, spec, toml

from hanoi_proofs import load_spec
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.modules import exported
from hanoi_proofs.lean.proof import counting, equations
from hanoi_proofs.lean.weighted import operations, reduction, zeros
from hanoi_proofs.lean.weighted.reduction import reduced


def theorem_of(read, truth=True, disks=None):
    return exported("test", "", check_claim(read), disks or read.disks, truth, 600)


@pytest.mark.parametrize("name", ["published/mean_distance", "solution/moves_of_each_disk"])
def test_lean_accepts_the_mean_distance_and_the_moves_of_each_disk(lean, name):
    assert lean.objection_to(theorem_of(load_spec(ROOT / f"specs/{name}.toml"))) is None


@pytest.mark.parametrize(
    "claim",
    [
        "sum(d for d in disks) == n*(n+1)/2",
        "sum(3^popcount(k) for k in range(2^n)) == 4^n",
        "sum(popcount(k) for k in range(2^n)) == n * 2^(n-1)",
        "len([d for d in disks if d % 2 == 0]) == n // 2",
        "2^(n // 2) * 2^((n + 1) // 2) == 2^n",
        "sum(d - 1 for d in disks) == binomial(n, 2)",
    ],
)
def test_lean_accepts_a_sum_of_each_kind(lean, claim):
    assert lean.accepts(theorem_of(spec(toml(claim, "1.."))))


def test_lean_accepts_a_refutation_by_a_count_that_is_too_large_to_evaluate(lean):
    theorem = theorem_of(spec(toml("len(states) < 10^9", "1..")), truth=False, disks=DiskRange(19, 19))
    assert lean.accepts(theorem)


def test_a_table_of_large_numbers_needs_no_automaton_for_their_digits():
    theorem = theorem_of(load_spec(ROOT / "specs/published/distances_between_pairs.toml"))
    assert len(theorem.proof_file) < 1_000_000


def test_a_weighted_automaton_that_would_fill_leans_memory_is_declined(monkeypatch):
    monkeypatch.setattr(reduction, "_MOST_PRODUCTS", 2)
    with pytest.raises(Declined, match="too large for Lean's kernel"):
        theorem_of(spec(toml("len(states) == 3^n", "1..")))


WRONG = "sum(peg(s, 1) == a for s in states) == 3^(n-1) + (1 if n == 70 else 0)"


@pytest.mark.parametrize("claim", [WRONG, "len(states) == 2^n + 1", "(1 + sqrt(2))^n == 1 + n*sqrt(2)"])
def test_a_wrong_closed_form_has_no_proof(claim):
    with pytest.raises(Declined):
        theorem_of(spec(toml(claim, "1..")))


def test_lean_rejects_a_wrong_closed_form_that_the_exporter_believes(lean, monkeypatch):
    monkeypatch.setattr(zeros.Reader, "value", lambda reader, word: 0)
    monkeypatch.setattr(equations, "_leading_zeros_until_nothing", lambda counted, bases: counted.size)
    assert not lean.accepts(theorem_of(spec(toml("len(states) == 2^n + 1", "1.."))))


def test_lean_rejects_a_sum_that_leaves_out_a_digit(lean, monkeypatch):
    """The exporter then finds 2^n states."""
    summed = operations.summed

    def faulty(base, automaton):
        right = summed(base, automaton)
        return operations.Weighted(right.text, right.start, summed(base - 1, automaton).step, right.out)

    monkeypatch.setattr(counting.operations, "summed", faulty)
    assert not lean.accepts(theorem_of(spec(toml("len(states) == 2^n", "1.."))))


def value_on(automaton, word):
    paths = list(automaton.start)
    for digits in word:
        paths = [(end, weight * factor) for state, weight in paths for end, factor in automaton.step(digits, state)]
    return sum(weight * automaton.out(state) for state, weight in paths)


@pytest.mark.parametrize("seed", range(20))
def test_a_reduced_automaton_gives_what_the_large_one_gives(seed):
    choices = random.Random(seed)

    def combination():
        return [(choices.randrange(3), Fraction(choices.randint(-2, 2), 2)) for _ in range(choices.randint(1, 2))]

    def automaton():
        rows = {(digits, state): combination() for digits in operations.letters([2]) for state in range(3)}
        return operations.Weighted("", combination(), lambda *key: rows[key], lambda state: Fraction(state - 1))

    left = automaton()
    for large in (operations.times(left, automaton()), operations.plus(left, Fraction(-1), left)):
        small = reduced(large, [2], Script(), lambda: None)
        for word in [word for length in range(4) for word in product(operations.letters([2]), repeat=length)]:
            assert value_on(small.automaton, word) == value_on(large, word)
    assert small.size <= 3
    assert not small.automaton.start
