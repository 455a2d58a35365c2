"""`formula`, and `table` where it has a sequence."""

from fractions import Fraction

import pytest
from support import ROOT, invoke, records, value

import hanoi_proofs
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.computing import closed_forms
from hanoi_proofs.computing.formulas import find_formula
from hanoi_proofs.prover.api import Options
from hanoi_proofs.prover.workers.worker import perform
from hanoi_proofs.puzzle import CLASSIC, Puzzle

pytestmark = pytest.mark.usefixtures("shared_workers")

PAIRS = "for s in states for t in states"
PATH = "shortest_path(tower(a), tower(c))"


def found(expression, disks=None, puzzle=CLASSIC):
    return find_formula(expression, Options(disks and DiskRange.read(disks)), puzzle, perform)


@pytest.mark.parametrize(
    ("expression", "recurrence", "start", "closed_form"),
    [
        ("distance(tower(a), tower(c))", "3 -2", 2, "2^n - 1"),
        ("sum(max(distance(s, t) for t in states) for s in states)", "10 -27 18", 4, "14/15*6^n - 2/3*3^n - 3/5"),
        (f"sum(m.disk for m in {PATH})", "4 -5 2", 3, "2*2^n - n - 2"),
        (f"max(m.disk for m in {PATH})", "2 -1", 3, "n"),
        (f"mean(m.disk for m in {PATH})", None, None, "(2*2^n - n - 2)/(2^n - 1)"),
        ("max(0, n - 40)", "2 -1", 42, "n - 40"),
        ("1 if n % 3 == 1 else 0  # a comment", "0 0 1", 3, "(0 if n % 3 == 0 else 1 if n % 3 == 1 else 0)"),
        ("sum(False for s in states)", "", 0, "0"),
        ("(1 + sqrt(3))^n", "1_+_sqrt(3)", 1, "(1 + sqrt(3))^n"),
    ],
)
def test_a_formula_is_derived_and_proved(expression, recurrence, start, closed_form):
    result = found(expression)
    coefficients = recurrence if recurrence is None else tuple(c.replace("_", " ") for c in recurrence.split())
    assert (result.status, result.recurrence, result.start) == ("proved", coefficients, start)
    assert (result.closed_form, result.proof.verdict, result.spec.disks.last) == (closed_form, "proved", None)


def test_the_mean_distance_is_that_of_hinz_and_chan_and_its_spec_is_proved(tmp_path):
    path = tmp_path / "mean.toml"
    (record,) = records(invoke("formula", f"mean(distance(s, t) {PAIRS})", "--json", "--spec", path))
    published = hanoi_proofs.load_spec(ROOT / "specs/published/mean_distance.toml").claim.partition("==")[2]
    assert record["status"] == "proved"
    assert [Fraction(c) * 9**i for i, c in enumerate(record["recurrence"], 1)] == [35, -395, 1761, -2916, 972]
    assert value(f"({record['closed_form']}) == ({published})", 40)
    assert r"\frac{466}{885}" in record["latex"]
    assert hanoi_proofs.prove(path, method="automata").passed


def test_a_recurrence_with_no_closed_form_is_still_proved():
    apart = "all(peg(s, d) != a or peg(s, d+1) != a or peg(s, d+2) != a for d in range(1, n-1))"
    result = found(f"sum({apart} for s in states)")
    assert (result.status, result.recurrence, result.closed_form) == ("proved", ("2", "2", "2"), None)
    assert result.latex.startswith(r"a(n) = 2 \cdot a(n-1)")


def test_a_wrong_closed_form_is_rejected(monkeypatch):
    monkeypatch.setattr(closed_forms, "closed_form", lambda x: closed_forms.Written("2^n - 1 + n//50", ""))
    result = found("distance(tower(a), tower(c))")
    assert (result.status, result.recurrence, result.closed_form) == ("proved", ("3", "-2"), None)
    assert "n//50" not in result.spec.text


def test_a_formula_from_terms_alone_is_only_guessed():
    result = found("len(states) - 1", "0..7", Puzzle(pegs=4))
    assert (result.status, result.closed_form, result.fitted, result.predicted) == ("guessed", "4^n - 1", 4, 4)
    assert (str(result.spec.disks), "pegs = 4" in result.spec.text, result.proof) == ("0..7", True, None)


def test_a_guess_that_is_refuted_is_dropped():
    result = found("1 if n^n > 10^40 else 0", "1..9")
    assert (result.status, result.closed_form) == ("none", None)
    assert "fails at n = 28" in result.reason


def test_terms_that_a_recurrence_only_fits_give_no_formula(tmp_path):
    arguments = ["distance(tower(a), tower(d))", "--pegs", 4, "--disks", "1..7", "--spec", tmp_path / "x.toml"]
    done = invoke("formula", *arguments)
    assert (done.returncode, done.stdout.split()[0], list(tmp_path.iterdir())) == (3, "NONE", [])
    assert "1, 3, 5, 9, 13, 17, 25" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["n > 0"], "a formula is for a number"),
        (["1/0"], "division by zero"),
        (["n", "--spec", "x.txt"], "ends in .toml"),
        (["n", "--spec", "mine.toml"], "exists already"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(tmp_path, arguments, message):
    (tmp_path / "mine.toml").write_text("mine")
    done = invoke("formula", *arguments, cwd=tmp_path)
    assert (done.returncode, message in done.stderr, (tmp_path / "mine.toml").read_text()) == (2, True, "mine")


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("(n-20)/(n-20) + (1 if all(d < 0 for d in disks if d < 0) else 0)", "never an instance"),
        ("1 if 2^n > 2^10005 else 0", "begins at n = 10,006"),
        ("(2^15000)^n", "over 1,000 digits"),
        ("sqrt(n)", "no linear recurrence"),
    ],
)
def test_a_formula_that_no_spec_can_prove_is_not_given(expression, reason):
    result = found(expression, "1..5")
    assert (result.status, result.closed_form, reason in result.reason) == ("none", None, True)


def test_a_table_reaches_large_n_and_stops_at_a_fault():
    rows = records(invoke("table", "sum(distance(s, tower(c)) for s in states)", "--disks", "1..100", "--json"))
    assert [row["value"] for row in rows] == [str(2 * 3 ** (n - 1) * (2**n - 1)) for n in range(1, 101)]
    done = invoke("table", "len(states) / (n - 12)", "--disks", "10..100", "--json")
    assert ([row["n"] for row in records(done)], done.returncode) == ([10, 11], 2)


@pytest.mark.parametrize(
    ("expression", "terms", "limit"),
    [
        ("10^10^10 + n", 0, "more than 1,000,000 bits"),
        ("(2^(2^(n + 18))) % 7", 2, "more than 1,000,000 bits"),
        ("n * sqrt(10^40 + 1)", 0, "too hard to factor"),
    ],
)
def test_a_limit_that_ends_the_terms_is_named(expression, terms, limit):
    result = found(expression)
    assert (result.status, len(result.terms)) == ("none", terms)
    assert limit in result.reason
    assert "0 terms" not in result.reason
