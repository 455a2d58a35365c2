"""Certificates that released versions wrote must verify in every later version. Never write these files again."""

import json

import pytest
from support import ROOT, invoke, program, records

pytestmark = pytest.mark.usefixtures("shared_workers")

FOLDER = ROOT / "tests/data/certificates"
STORED = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.json"))}
BY_INDUCTION = [name for name, content in STORED.items() if "claim" in content]


def verdict(name, *options):
    (record,) = records(invoke("verify", FOLDER / f"{name}.json", "--json", *options))
    return record["verdict"]


def test_the_stored_certificates_cover_both_formats_both_methods_and_other_puzzles():
    kinds = {(content["version"], *content.get("methods", ())) for content in STORED.values()}
    assert kinds >= {(1,), (2, "automata"), (2, "automata", "induction")}
    assert any("[puzzle]" in content["spec"] for content in STORED.values())


@pytest.mark.parametrize("name", STORED)
def test_a_stored_certificate_verifies(name):
    assert verdict(name) == "valid"


@pytest.mark.parametrize("name", BY_INDUCTION)
def test_cvc5_accepts_a_stored_proof_by_induction(name):
    assert verdict(name, "--with", "cvc5") == "valid"


def test_mona_accepts_a_stored_proof_by_automata():
    program("mona")
    assert verdict("optimal_moves", "--with", "mona") == "valid"
