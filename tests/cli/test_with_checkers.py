"""`verify --with lean`, and `cite` with a checker or a certificate."""

import json
import os
import shlex
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from papers import paper
from support import OPTIMAL, decided, invoke, program, records, toml

from hanoi_proofs.prover import lean_work
from hanoi_proofs.prover.certificates import verification
from hanoi_proofs.prover.certificates.files import digest
from hanoi_proofs.prover.workers.worker import perform
from hanoi_proofs.publish.citations.citation import citations
from hanoi_proofs.publish.citations.formats import FORMATS

pytestmark = pytest.mark.usefixtures("shared_workers")

BY_INDUCTION_TOO = '[confirm]\ninduction = "1..2"'  # Otherwise a slow machine could go without the second proof.
SPECS = {
    "small.toml": toml(OPTIMAL, "1..2", BY_INDUCTION_TOO),
    "myth.toml": toml("distance(tower(a), tower(c)) == 2*n - 1", "1..", 'expect = "refuted"'),
    "count.toml": toml("len([s for s in states if peg(s, 1) == a]) < len(states)", "1.."),
    "four.toml": toml("distance(tower(a), tower(d)) == 3", "2", "[puzzle]\npegs = 4"),
}


@pytest.fixture(autouse=True)
def _among_specs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in SPECS.items():
        Path(name).write_text(text, encoding="utf-8")


def certified(name):
    assert invoke("prove", f"{name}.toml", "--certificates", ".").returncode == 0
    return Path(f"{name}.json")


def forged(name):
    """A certificate of a false claim, with a checksum that fits."""
    path = certified(name)
    content = json.loads(path.read_text())
    content["spec"] = content["spec"].replace("- 1", "+ 1")
    path.write_text(json.dumps(content | {"sha256": digest(content)}))
    return path


def test_lean_finds_a_certificate_valid_and_the_statement_is_the_one_that_is_exported(lean):
    done = invoke("verify", certified("small"), "--with", "lean", "--json")
    (row,) = records(done)
    assert (done.returncode, row["verdict"], row["lean"]) == (0, "valid", lean.toolchain.version)
    assert row["statement"] == records(invoke("export", "small.json", "--out", "out", "--json"))[0]["statement"]


def test_the_users_own_search_path_for_lean_is_not_used(lean, monkeypatch):
    monkeypatch.setenv("LEAN_PATH", "elsewhere")
    assert lean.toolchain.run(["lake", "env"], Path(), lean.memory, "testing").output.count("elsewhere") == 0


def test_a_declined_claim_is_neither_valid_nor_invalid(lean):
    done = invoke("verify", certified("count"), "--with", "lean", "--json")
    (row,) = records(done)
    assert (done.returncode, row["verdict"], row["statement"], row["lean"]) == (1, "unknown", None, None)
    assert row["reason"].startswith("it is not exported to Lean: len(")


def test_a_forged_certificate_is_invalid(lean):
    (row,) = records(invoke("verify", forged("small"), "--with", "lean", "--json"))
    assert (row["verdict"], row["lean"]) == ("invalid", None)


def test_a_proof_that_lean_rejects_is_invalid_and_is_not_cited(lean, monkeypatch):
    exported = lean_work.exported

    def with_another_statement(*arguments):
        theorem = exported(*arguments)
        return replace(theorem, statement_file=theorem.statement_file.replace("n - 1", "n + 1"))

    monkeypatch.setattr(lean_work, "exported", with_another_statement)
    monkeypatch.setattr(verification, "supervise", perform)
    (row,) = records(invoke("verify", certified("small"), "--with", "lean", "--json"))
    assert (row["verdict"], row["lean"]) == ("invalid", None)
    assert row["reason"].startswith("Lean rejects the proof: Proofs/small.lean")
    done = invoke("cite", "small.toml", "--with", "lean")
    assert (done.returncode, done.stdout) == (1, "")


def test_lean_confirms_a_proof_and_a_refutation_and_what_it_does_not_confirm_is_not_cited(lean):
    done = invoke("cite", "small.toml", "four.toml", "myth.toml", "--with", "lean")
    proof, refutation = done.stdout.split("\n\n")
    assert done.returncode == 3
    assert "four.toml is not cited, since lean did not confirm it: it is not exported" in done.stderr
    assert f"Checked by: Lean {lean.toolchain.version}" in proof
    assert "In Lean: def statement : Prop := ∀ n : Nat, 1 ≤ n → n ≤ 2 → claim n" in proof
    assert "that the claim is false for n = 3" in refutation
    assert "In Lean: def statement : Prop := ¬ claim 3" in refutation


@pytest.mark.parametrize("source", ["small.toml", "small.json"])
@pytest.mark.parametrize(("checker", "name"), [("z3", "Z3"), ("cvc5", "cvc5"), ("mona", "MONA")])
def test_another_checker_is_named_and_the_citation_says_how_to_repeat_its_check(source, checker, name):
    if checker == "mona":
        program("mona")
    certified("small")
    done = invoke("cite", source, "--with", checker)
    assert done.returncode == 0
    assert f"Checked by: {name}, which confirms" in done.stdout
    _, *arguments = shlex.split(done.stdout.partition("Reproduce: ")[2])
    assert arguments[1:] == [source, "--with", checker]
    assert invoke(*arguments).returncode == 0


@pytest.mark.parametrize(("name", "reason"), [("myth", "only lean can confirm"), ("four", "it has no certificate")])
def test_a_result_with_no_certificate_is_not_cited_as_checked_by_a_solver(name, reason):
    done = invoke("cite", f"{name}.toml", "--with", "z3")
    assert (done.returncode, done.stdout) == (3, "")
    assert reason in done.stderr


def test_a_certificate_is_cited_by_its_own_hash_and_names_no_checker():
    done = invoke("cite", certified("small"), "myth.toml")
    blob = subprocess.check_output([program("git"), "hash-object", "--no-filters", "small.json"], text=True)
    assert done.returncode == 0
    assert done.stdout.startswith("[hanoi-small] Proved for n = 1..2 only")
    assert f"Certificate: swh:1:cnt:{blob}" in done.stdout
    assert "[hanoi-myth] False" in done.stdout
    assert "Checked by" not in done.stdout


def test_a_forged_certificate_is_not_cited():
    done = invoke("cite", forged("small"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "small.json is not cited" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("small.toml --with coq", "the checkers are z3, cvc5, mona and lean"),
        ("small.json --disks 3", "a certificate has its own range"),
        ("missing.json small.toml", "cannot read the file"),
        ("--command true --disks 1 --with z3", "--with is for specs and certificates"),
    ],
)
def test_bad_input_gives_no_citation(arguments, message):
    done = invoke("cite", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("command", ["verify", "cite"])
def test_without_lean_it_says_how_to_install_it(command, monkeypatch):
    certificate = certified("small")
    monkeypatch.setenv("PATH", os.devnull)
    done = invoke(command, certificate, "--with", "lean")
    assert (done.returncode, done.stdout) == (2, "")
    for piece in ("Lean is not installed", "elan", "conda-forge lean4="):
        assert piece in done.stderr


STATEMENT = """\
def «größe» (x_1 : Number) : Number × Number :=
  (x_1 % 2, 2 ^ x_1)

def statement : Prop :=
  ∀ n : Nat, 1 ≤ n → ¬ (∃ s' ∈ states n, s' ≠ [] ∧ [a] ⊆ s' ∨ (n ≥ 2 ↔ True))"""


@pytest.fixture
def citation():
    result = decided(SPECS["small.toml"])
    check = verification.Verification(result.name, "valid", statement=STATEMENT, lean_version="4.33.0")
    return citations([result], (), "lean", {result.name: check})[0]


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_names_lean_and_has_the_statement(citation, form):
    text = FORMATS[form](citation)
    assert "Checked by: Lean 4.33.0" in text
    assert "def statement : Prop :=" in text
    assert "[U+" not in text


@pytest.mark.parametrize("tool", ["bibtex", "biber"])
def test_a_lean_statement_compiles_in_latex(citation, tool, tmp_path):
    Path("results.bib").write_text(FORMATS["bibtex"](citation), encoding="ascii")
    text = paper(tmp_path, FORMATS["latex"](citation) + rf"\cite{{{citation.key}}}", tool=tool)
    for piece in ("Lean4.33.0", "∀n:Nat,1≤n→¬(∃s", "∈statesn", "∧[a]⊆s", "%2,2^x_1)"):
        assert text.count(piece) == 2, piece


def test_a_check_that_did_not_succeed_is_never_named():
    result = decided(SPECS["small.toml"])
    check = verification.Verification(result.name, "unknown", statement=STATEMENT)
    (citation,) = citations([result], (), "lean", {result.name: check})
    assert "Lean" not in FORMATS["text"](citation)
