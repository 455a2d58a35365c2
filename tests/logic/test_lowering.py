"""The lowering gives the evaluator's meaning, or declines."""

from dataclasses import replace

import pytest
from support import decided, spec, toml, used_by

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.language.signatures import takes
from hanoi_proofs.claims.language.types import NUMBER
from hanoi_proofs.claims.language.vocabulary import WORDS, Depends, Word
from hanoi_proofs.logic.formula import N, Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.n_alone import SequenceEvaluator
from hanoi_proofs.logic.nodes import IsDefined
from hanoi_proofs.logic.substitution import Substitution
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.translation import translate
from hanoi_proofs.methods.root_hints import RootHints


def add_word(monkeypatch, meaning, depends):
    monkeypatch.setitem(WORDS, "plus", Word("plus(k)", "a new word", takes(NUMBER, gives=NUMBER), meaning, depends))


@pytest.mark.parametrize("method", ["automata", "induction"])
@pytest.mark.parametrize("depends", Depends)
@pytest.mark.parametrize("claim", ["plus(1) < 9", "plus(n % 2) < 9"])
def test_a_new_word_that_reads_n_is_declined_whatever_its_entry_says(monkeypatch, claim, depends, method):
    add_word(monkeypatch, lambda world, k: world.n + k, depends)
    result = decided(toml(claim, "1.."), method)
    assert (result.verdict, result.holds_to) == ("unknown", None)
    assert "only evaluated" in result.reason
    assert decided(toml(claim, "1..")).verdict == "refuted"


def test_a_new_word_on_few_values_needs_only_its_entry(monkeypatch):
    add_word(monkeypatch, lambda world, k: k + 7, Depends.NOTHING)
    assert decided(toml("plus(n % 2) < 9 < plus(3)", "1.."), "automata").verdict == "proved"


DEFINE = """[define]
x = "1 if n < 3 else 0"
"broken(k)" = "min(range(0)) + broken(k-1)"
"pair(k)" = "(0, 1) if k == 0 else (pair(k-1)[1], pair(k-1)[0] + pair(k-1)[1])"
"side(k)" = "a if k == 0 else b if side(k-1) == a else a"
"all_before(k)" = "1 + sum(all_before(j) for j in range(k))"
"G(k)" = "0 if k == 0 else 2*G(k-1) + 1"
"""


@pytest.mark.parametrize("method", ["automata", "induction"])
@pytest.mark.parametrize(
    "claim",
    [
        "(0 if x == 0 else 1) * x == 1",
        "(0 if n%2/2 == 0 else 2) * (n%2) == 2",
        "not ([1] != [1, 2][n:0])",
        "not (0 == len(zip(disks, [n, n][2:n])))",
        "len(range(0)[-1:n]) == 1",
        "sqrt(2 + n%2) + sqrt(3) - sqrt(3) > 0",
        "[sqrt(2), sqrt(3)][n%2] + sqrt(3) - sqrt(3) > 0",
        "1/(n-3)*0 == 0 and (n >= 0 or 0 == broken(n+1))",
        "n >= 0 or 0 == broken(n+1)",
        "pair(n)[0] >= 0",
        "side(n) == a",
        "all_before(n) == 2^n",
        "[G(k) for k in range(n + 2)][n + 1] == G(n)",
        "[G(k) for k in range(n + 2)][1] == G(n)",
        "len({tower(a), tower(a, n + 1)}) == 1",
        "len({tower(a, d) for d in disks}) == 1",
        "len({tower(a), tower(b)} if n > 2 else {tower(a, n + 1)}) == 1",
        "len(range(floor(n % 2 / 2), 3)) == len([k for k in range(floor(n % 2 / 2), 3) if k < n])",
    ],
)
def test_a_method_for_every_n_agrees_with_the_evaluator_or_declines(claim, method):
    for disks in ("1..4", 2, 3):
        expected, found = (decided(toml(claim, disks, used_by(claim, DEFINE)), name) for name in ("search", method))
        assert not found.own_fault
        assert found.verdict == "unknown" or (found.verdict, found.holds_to) == (expected.verdict, expected.holds_to)


@pytest.mark.parametrize(
    ("claim", "advice", "mended"),
    [
        ("G(2*n) >= 0", ["G(2*n)", "only calls like G(n - 1) can be followed"], "G(n + 1) >= 0"),
        (
            "len({2^(d-1) for d in disks}) == n",
            ["put floor(...) around each"],
            "len({floor(2^(d-1)) for d in disks}) == n",
        ),
    ],
)
def test_a_declined_claim_is_told_of_a_form_that_is_taken(claim, advice, mended):
    reason = decided(toml(claim, "1..", used_by(claim, DEFINE)), "automata").reason
    assert [part for part in advice if part not in reason] == []
    assert decided(toml(mended, "1..", used_by(mended, DEFINE)), "automata").verdict == "proved"


@pytest.mark.parametrize("method", ["automata", "induction", "search"])
def test_definitions_that_a_claim_does_not_reach_have_no_effect(method):
    assert decided(toml("n % 2 < 2", "1..4", DEFINE), method).verdict == "proved"


def test_a_term_that_has_no_register_is_declined_with_a_call_that_is_taken():
    loaded = spec(toml("P(3, n) > 0", "1..", '[define]\n"P(x, k)" = "1 if k == 0 else x * P(x, k - 1)"\n'))
    claim = lower(check_claim(loaded))
    at_n = next(node for node in claim.registers if isinstance(node, IsDefined))
    at_2n = Substitution({N: N * 2})(at_n)
    example = r"only calls like P\(3, n - 1\) can be followed"
    with pytest.raises(Unsupported, match=example):
        SequenceEvaluator(claim.registers, RootHints(), None, None).truth(at_2n)
    with pytest.raises(Unsupported, match=example):
        translate(replace(claim, value=at_2n), loaded.disks, RootHints(), distance_hints())
