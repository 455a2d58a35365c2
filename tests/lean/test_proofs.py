"""Lean accepts the exported proofs of true claims, and rejects those that a faulty exporter writes for false ones."""

import random
import re

import pytest
import quantified
from support import ROOT, decided, spec, toml

from hanoi_proofs import load_spec
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean import library_files
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.modules import exported
from hanoi_proofs.lean.proof import constants, linear, rules
from hanoi_proofs.lean.proof.rule_syntax import theorems_in


def theorem_of(read, truth=True, disks=None):
    return exported("test", read.title, check_claim(read), disks or read.disks, truth, 600)


@pytest.mark.parametrize(
    "name", ["optimal_moves", "any_state_within_bound", "off_path_state", "graph/off_path_at_every_size"]
)
def test_lean_accepts_the_three_theorems_and_the_pattern_for_every_n(lean, name):
    assert lean.objection_to(theorem_of(load_spec(ROOT / f"specs/{name}.toml"))) is None


@pytest.mark.parametrize(
    ("claim", "disks"),
    [
        ("min(max(distance(s, t) for t in states) for s in states) == 3*2^(n-2)", "2.."),
        ("(2 if 0 < 1 else n) <= 2^n", "1.."),
        ("all(k & -k == 2^trailing_zeros(k) for k in range(1, 2^n))", "0.."),
        ("all(stack(s, peg(s, n))[-1] == n for s in states)", "1.."),
        ("all(m.disk == 1 for m in shortest_path(tower(a), tower(c))[::2])", "1.."),
        ("all(s not in neighbours(s) for s in states) and distance(tower(a), tower(c)) % 3 == n % 2", "5..900"),
    ],
)
def test_lean_accepts_a_claim_of_each_kind(lean, claim, disks):
    assert lean.accepts(theorem_of(spec(toml(claim, disks))))


def test_lean_accepts_a_refutation_at_an_n_that_is_too_large_to_evaluate(lean):
    read = spec(toml("all(distance(s, tower(c)) < 10^9 for s in states)", "1.."))
    theorem = theorem_of(read, truth=False, disks=DiskRange(30, 30))
    assert theorem.statement.endswith("¬ claim 30")
    assert lean.objection_to(theorem) is None


def generated_theorems(count):
    """Random claims, or their negations, that `automata` proves for every n ≥ 3, and that are exported."""
    choices = random.Random(0)
    declined = 0
    while count:
        claim = quantified.phrase(choices, "loop", 2)
        true = [text for text in (claim, f"not {claim}") if decided(toml(text, "3.."), "automata").verdict == "proved"]
        try:
            yield from [theorem_of(spec(toml(text, "3.."))) for text in true]
        except Declined:
            declined += 1
            assert declined < 3 + count, claim
        else:
            count -= len(true)


def test_lean_accepts_the_proofs_of_generated_claims(lean, pytestconfig):
    for theorem in generated_theorems(pytestconfig.getoption("lean_claims")):
        assert lean.accepts(theorem), theorem.statement


def test_lean_rejects_a_proof_that_misreads_a_rule(lean, monkeypatch):
    """The exporter is made to believe that x < y means x ≤ y."""
    texts = [text.replace("x < y ↔ ¬ y ≤ x", "x < y ↔ x ≤ y") for text in library_files.rule_texts()]
    monkeypatch.setattr(rules, "rule_texts", lambda: texts)
    monkeypatch.setattr(rules, "_rules", rules._rules.__wrapped__)
    assert lean.objection_to(theorem_of(spec(toml("2^n < 2^n", "1..")))) is not None


def test_lean_rejects_a_proof_that_drops_a_constant(lean, monkeypatch):
    right = linear.Comparison
    monkeypatch.setattr(linear, "Comparison", lambda *parts: right(*parts[:-1], 0 * parts[-1]))
    assert (
        lean.objection_to(theorem_of(spec(toml("all(k + 5 <= 2^n for k in range(2^n) if k == 0)", "0..")))) is not None
    )


def test_lean_rejects_a_proof_that_rounds_a_quotient(lean, monkeypatch):
    monkeypatch.setitem(constants.MEANINGS, "/", lambda x, y: x // y)
    assert lean.objection_to(theorem_of(spec(toml("n > 0 and 3/2 == 1", "1..")))) is not None


def test_the_exporter_reads_every_rule_of_the_library():
    files = (library_files.LIBRARY / "Hanoi/Rules").glob("*.lean")
    stated = sum(len(re.findall("^theorem ", path.read_text(encoding="utf-8"), re.MULTILINE)) for path in files)
    read = [rule for text in library_files.rule_texts() for rule in theorems_in(text)]
    assert len(read) == stated
    assert {rule.namespace for rule in read} == {
        "Equivalence",
        "Simplification",
        "Naming",
        "Unrolling",
        "Fallback",
        "Counting",
        "Values",
    }
