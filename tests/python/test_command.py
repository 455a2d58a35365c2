"""A proof about a program, as the command line, citations and the Python API give it."""

import json
from pathlib import Path

import pytest
from solver_files import PROGRAMS, TUTORIALS, examination, solver
from support import invoke

from hanoi_proofs import check_solver, prove, testing
from hanoi_proofs.claims.spec import DiskRange

pytestmark = pytest.mark.usefixtures("shared_workers")

GOOD = solver(PROGRAMS["lists"])
LATE = solver(PROGRAMS["late_fault"])
UNREAD = solver(next(path for path in TUTORIALS if path.stem == "explicit_stack"))


def last_row(*arguments):
    done = invoke("check", "--json", "--solver", *arguments)
    return json.loads(done.stdout.splitlines()[-1]), done.returncode


@pytest.mark.parametrize(
    ("program", "disks", "verdict", "n", "shown", "code"),
    [
        (GOOD, "1..", "optimal", None, {"from": 1, "to": None}, 0),
        (GOOD, "1..64", "optimal", None, {"from": 1, "to": 64}, 0),
        (GOOD, "100", "optimal", None, {"from": 100, "to": 100}, 0),
        (GOOD, "2..3", "optimal", 3, {"from": 3, "to": 3}, 0),
        (LATE, "1..", "illegal", 30, {"from": 30, "to": 30}, 1),
        (LATE, "1..29", "optimal", None, {"from": 1, "to": 29}, 0),
        (LATE, "35..", "illegal", 35, {"from": 35, "to": 35}, 1),
        (UNREAD, "1..", "unknown", None, {"from": 1, "to": 12}, 1),
        (UNREAD, "50..", "unknown", None, None, 1),
    ],
)
def test_the_last_row_says_what_was_shown(program, disks, verdict, n, shown, code):
    row, found_code = last_row(program, "--disks", disks)
    assert (row["verdict"], row["n"], row["disks"], found_code) == (verdict, n, shown, code)


def test_an_unknown_gives_the_line_the_reason_and_the_runs():
    output = invoke("check", "--solver", UNREAD, "--disks", "1..").stdout
    assert "UNKNOWN    from a to c: optimal for n = 1..12, as shown by runs" in output
    assert "\n  line 5: " in output


def test_runs_find_a_fault_in_a_program_that_is_not_read(tmp_path):
    code = PROGRAMS["late_fault"].read_text().replace("n == 30", "n / 2 == 5")
    (tmp_path / "mine.py").write_text(code)
    row, _ = last_row(f"{tmp_path / 'mine.py'}:hanoi({{n}}, 'A', 'C', 'B')", "--disks", "1..")
    assert (row["verdict"], row["n"], row["methods"]) == ("illegal", 10, [])


def test_a_run_that_is_too_short_to_read_alone_is_not_judged_again(tmp_path):
    code = PROGRAMS["any_state"].read_text().replace("if k == 0:", "if k / 1 == 0:")
    (tmp_path / "mine.py").write_text(code)
    row, _ = last_row(f"{tmp_path / 'mine.py'}:solve({{stacks}}, 1)", "--disks", "1..", "--to", "b")
    assert (row["verdict"], row["line"]) == ("unknown", 6)


def test_a_class_gets_one_row_for_each_program():
    output = invoke("check", "--solver", GOOD, "--solver", LATE, "--disks", "1..", "--summary").stdout
    assert [line.split("  ")[0] for line in output.splitlines()[1:3]] == [GOOD, LATE]
    assert "2 submissions: 1 optimal, 1 illegal" in output


def test_the_written_spec_is_the_claim_that_was_decided(tmp_path):
    assert last_row(LATE, "--disks", "1..", "--spec", tmp_path / "late.toml")[1] == 1
    assert prove(tmp_path / "late.toml").counterexample.n == 30


def test_the_export_of_a_written_spec_says_that_the_reading_is_not_checked(tmp_path):
    assert last_row(GOOD, "--disks", "1..", "--spec", tmp_path / "good.toml")[1] == 0
    done = invoke("export", tmp_path / "good.toml", "--out", tmp_path / "lean")
    assert done.returncode == 0
    for text in (done.stdout, (tmp_path / "lean/Statements/good.lean").read_text(encoding="utf-8")):
        assert "No proof of the claim checks that reading" in text


def test_no_spec_is_written_of_a_program_that_is_not_read(tmp_path):
    (tmp_path / "mine.py").write_text(PROGRAMS["lists"].read_text() + "\nwith memoryview(b''):\n    pass\n")
    done = invoke("check", "--solver", f"{tmp_path / 'mine.py'}:plan", "--disks", 3, "--spec", tmp_path / "x.toml")
    assert (done.returncode, (tmp_path / "x.toml").exists()) == (2, False)
    assert "no claim was read: line 8: `with memoryview(b''):` is outside the subset" in done.stderr


@pytest.mark.parametrize(
    ("program", "disks", "words"),
    [
        (GOOD, "1..", "Proved for every n ≥ 1"),
        (GOOD, "1..3", "Checked for n = 1..3 only"),
        (LATE, "1..", "False: the smallest counterexample has 30 disks"),
        (UNREAD, "1..", "Undecided: it was shown to be optimal only for n = 1..12"),
    ],
)
def test_a_citation_says_proved_only_after_a_proof(program, disks, words):
    output = invoke("cite", "--solver", program, "--disks", disks).stdout
    assert words in output
    assert ("Proved" in output) == ("Proved" in words) == ("unlimited depth" in output and "False" not in words)


def test_the_api_and_the_assertion():
    assert check_solver(GOOD).disks == DiskRange(1, None)
    testing.assert_proved_optimal(solver(PROGRAMS["any_state"]), start="all")
    with pytest.raises(AssertionError, match="n = 30"):
        testing.assert_proved_optimal(LATE)
    with pytest.raises(AssertionError, match="line 5"):
        testing.assert_proved_optimal(UNREAD, "20..")


def test_a_file_that_changes_during_the_check_is_not_proved(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(PROGRAMS["lists"].read_text())
    examined = examination(f"{path}:plan", "30..")
    path.write_text(path.read_text().replace("n == 0", "n in (0, 30)"))
    (result,) = examined.results()
    assert (result.verdict, result.reason) == ("unknown", "the file changed while it was checked")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: ("# coding: latin-1\n# Türme\n" + text.replace("    ", "\t")).encode("latin-1"),
    ],
)
def test_a_file_is_read_as_python_reads_it(tmp_path, monkeypatch, saved):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_bytes(saved(PROGRAMS["lists"].read_text()))
    assert check_solver("mine:plan", "30..").passed
