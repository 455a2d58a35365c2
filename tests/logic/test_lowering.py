"""A word that the lowering has not been told of is never taken for a constant."""

import pytest
from support import decided, toml

from hanoi_proofs.claims.language.signatures import takes
from hanoi_proofs.claims.language.types import NUMBER
from hanoi_proofs.claims.language.vocabulary import WORDS, Depends, Word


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
