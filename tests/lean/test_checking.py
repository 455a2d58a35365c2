"""Lean accepts an exported theorem, and rejects each way of cheating at one."""

import re
from dataclasses import replace

import pytest
from support import OPTIMAL, spec, toml

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.lean.modules import exported
from hanoi_proofs.limits import OutOfReach

STATEMENT = "Statements.example_spec.statement"
TRUE_CLAIM = "distance(tower(a), tower(c)) == 3"


def theorem_of(claim, disks):
    read = spec(toml(claim, disks))
    return exported("example_spec", read.title, check_claim(read), read.disks, True, 600)


@pytest.fixture(scope="module")
def optimal():
    return theorem_of(OPTIMAL, "1..")


@pytest.fixture(scope="module")
def false_theorem():
    """Its statement is that two disks take four moves."""
    theorem = theorem_of(TRUE_CLAIM, "2")
    assert theorem.statement_file.count(" = 3") == 1
    return replace(theorem, statement_file=theorem.statement_file.replace(" = 3", " = 4"))


def test_a_theorem_for_every_n_is_accepted(lean, optimal):
    assert lean.objection_to(optimal) is None


def test_a_damaged_table_is_rejected(lean, optimal):
    longest = max(re.findall(r"0x[0-9a-f]+", optimal.proof_file), key=len)
    damaged = optimal.proof_file.replace(longest, hex(int(longest, 16) ^ 1), 1)
    assert lean.objection_to(replace(optimal, proof_file=damaged)).startswith("Lean rejects the proof: Proofs/")


@pytest.mark.parametrize(("old", "new"), [("2 ^ n - 1", "2 ^ n + 1"), ("1 ≤ n", "0 ≤ n")])
def test_the_proof_does_not_fit_a_changed_statement(lean, optimal, old, new):
    changed = replace(optimal, statement_file=optimal.statement_file.replace(old, new))
    assert changed != optimal
    assert lean.objection_to(changed).startswith("Lean rejects the proof")


IMPORT = "import Statements.example_spec\n"
PROOF = "theorem Proofs.example_spec.proof"
UNCHECKED = f"""\
import Lean.Elab.Command
set_option debug.skipKernelTC true
open Lean in
run_meta do
  let type := mkConst ``{STATEMENT}
  addDecl (.thmDecl {{ name := `Proofs.example_spec.proof, levelParams := [], type, value := mkConst ``trivial }})
"""
CHEATS = {
    "sorry": (f"{IMPORT}{PROOF} : {STATEMENT} := sorry", "the audit rejects .* rests on the axiom sorryAx"),
    "a new axiom behind a lemma": (
        f"{IMPORT}axiom cheat : False\ntheorem step : False := cheat\n{PROOF} : {STATEMENT} := step.elim",
        "the audit rejects .* rests on the axiom cheat",
    ),
    "another statement": (f"{IMPORT}{PROOF} : True := trivial", "the audit rejects .* does not state"),
    "a hypothesis": (f"{IMPORT}{PROOF} (no : False) : {STATEMENT} := no.elim", "the audit rejects .* does not state"),
    "a statement of its own": (
        f"def {STATEMENT} := True\n{PROOF} : {STATEMENT} := trivial",
        "the audit rejects .* does not come from the module Statements.example_spec",
    ),
    "no theorem": (IMPORT, "the audit rejects .* there is no theorem"),
    "the kernel switched off": (IMPORT + UNCHECKED, "leanchecker rejects the proof"),
}


@pytest.mark.parametrize(("proof_file", "objection"), CHEATS.values(), ids=CHEATS)
def test_a_cheat_is_rejected(lean, false_theorem, proof_file, objection):
    assert re.match(objection, lean.objection_to(replace(false_theorem, proof_file=proof_file)))


def test_a_proof_that_trusts_the_compiler_is_rejected(lean):
    proof_file = f"""\
{IMPORT}theorem computed : 2 + 2 = 4 := by native_decide
{PROOF} : {STATEMENT} := computed
"""
    statement_file = f"import Hanoi.Definitions\ndef {STATEMENT} := 2 + 2 = 4"
    theorem = replace(theorem_of(TRUE_CLAIM, "2"), statement_file=statement_file, proof_file=proof_file)
    assert "rests on the axiom" in lean.objection_to(theorem)


def test_a_statement_may_import_only_the_definitions(lean):
    theorem = theorem_of(TRUE_CLAIM, "2")
    changed = replace(theorem, statement_file="import Hanoi.Variables\n" + theorem.statement_file)
    assert "imports Hanoi.Variables" in lean.objection_to(changed)


def test_a_statement_that_lean_cannot_read_is_no_rejection(lean, false_theorem):
    unreadable = false_theorem.statement_file.replace("distance (tower", "length_of_a_path (tower")
    with pytest.raises(OutOfReach, match=r"Lean cannot read the statement .*length_of_a_path"):
        lean.objection_to(replace(false_theorem, statement_file=unreadable))


def test_a_limit_of_leans_own_is_no_rejection(lean, false_theorem):
    proof_file = f"{IMPORT}set_option maxRecDepth 20\nexample : (List.range 500).length = 500 := by decide"
    with pytest.raises(OutOfReach, match=r"Lean could not finish: .*maximum recursion depth"):
        lean.objection_to(replace(false_theorem, proof_file=proof_file))
