"""Claims about the number of shortest paths, and about the remainder of a count, have proofs that Lean accepts."""

import pytest
from support import spec, toml

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.modules import exported

TIES = [
    "all(count_shortest_paths(s, t) <= 2 for s in states for t in states)",
    "any(count_shortest_paths(s, t) == 2 for s in states for t in states)",
    "all(count_shortest_paths(without_largest(s), without_largest(t)) >= 1 for s in states for t in states)",
]
REMAINDERS = [
    "all(popcount(2*k) % 2 == popcount(k) % 2 for k in range(2^n))",
    "all(len(stack(s, a)) % 2 == (n - len(stack(s, b)) - len(stack(s, c))) % 2 for s in states)",
    "n % 12 != 0 or distance(tower(a), tower(c)) % 13 == 0",
    "n % 101 != 100 or (n + 1) % 101 == 0",
    "n % 100 < 50 or n >= 50",
    "n % 1000 != 999 or n % 2 == 1",
    "n % 7 != 9 and n % 7 != -1",
]
FALSE_CLAIMS = [
    "all(count_shortest_paths(s, t) == 1 for s in states for t in states)",
    "all(popcount(k + 1) % 2 == popcount(k) % 2 for k in range(2^n))",
    "all(len(stack(s, a)) % 2 == len(stack(s, b)) % 2 for s in states)",
    "n % 101 != 100",
]


def theorem_of(claim):
    read = spec(toml(claim, "3.."))
    return exported("example_spec", read.title, check_claim(read), read.disks, True, 600)


@pytest.mark.parametrize("claim", TIES)
def test_paths_between_free_states_are_counted_without_distances(claim):
    proof = theorem_of(claim).proof_file
    assert "Tables.tied" in proof
    assert "Tables.distance" not in proof


def test_paths_from_a_tower_need_no_table():
    assert "Tables.tied" not in theorem_of("all(count_shortest_paths(tower(a), s) == 1 for s in states)").proof_file


def test_a_remainder_that_is_compared_with_a_constant_needs_one_counter():
    assert theorem_of("n % 101 != 100 or n % 101 != 3").proof_file.count("Machine.sound") == 2


@pytest.mark.parametrize("claim", FALSE_CLAIMS)
def test_a_false_claim_has_no_proof(claim):
    with pytest.raises(Declined, match="do not show"):
        theorem_of(claim)


@pytest.mark.parametrize("claim", TIES + REMAINDERS)
def test_lean_accepts_the_proof(lean, claim):
    assert lean.accepts(theorem_of(claim))
