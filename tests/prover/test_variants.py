"""Verdicts for every n on the other puzzles on three pegs."""

import json

import pytest
from support import decided, invoke, ranges, records, toml, used_by, value

from hanoi_proofs.computing.formulas import find_formula
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover.api import Options
from hanoi_proofs.prover.certificates.files import digest
from hanoi_proofs.prover.workers.worker import perform
from hanoi_proofs.puzzle import Puzzle
from hanoi_proofs.solvers import shortest

pytestmark = pytest.mark.usefixtures("shared_workers")

CYCLIC, LINE, DOUBLED = 'moves = "cyclic"', 'moves = "line"', "copies = 2"
DEFINITIONS = """[define]
"D(k)" = "distance(tower(a, k), tower(c, k))"
"Q(k)" = "0 if k == 0 else 2*R(k-1) + 1"
"R(k)" = "0 if k == 0 else 2*R(k-1) + Q(k-1) + 2"
"""


def result_of(puzzle, claim, disks, method="induction"):
    return decided(toml(claim, disks, f"[puzzle]\n{puzzle}\n{used_by(claim, DEFINITIONS)}"), method)


@pytest.mark.parametrize(
    ("puzzle", "claim", "disks"),
    [
        (CYCLIC, "D(n) <= (1 + sqrt(3))^(n+1) and D(n) < 3*D(n-1) + 2", "2.."),
        (CYCLIC, "D(n) > 10^40", "93.."),
        (CYCLIC, "all(distance(s, tower(c)) < 2^40 for s in states)", "1..27"),
        (LINE, "all(distance(u, s) == 1 for s in states for u in neighbours(s))", "1.."),
        (
            CYCLIC,
            "all(distance(s, tower(c)) == distance(without_largest(s), tower(c, n-1))"
            " for s in states if peg(s, n) == c)",
            "1..",
        ),
        (LINE, "D(n+1) == 3*D(n) + 2 and D(64) == 3^64 - 1", "0.."),
        (LINE, "min(max(distance(s, t) for t in states) for s in states) == (3^n - 1)/2", "0.."),
        (LINE, "any(distance(s, tower(a)) == len(states) - 1 for s in states)", "0.."),
        (LINE, "all(peg(s, 2) == a for s in states if distance(s, tower(a)) < 3)", "2.."),
        (DOUBLED, "all(s in neighbours(u) for s in states for u in neighbours(s))", "1.."),
    ],
)
def test_a_true_claim_is_proved_and_search_agrees(puzzle, claim, disks):
    result = result_of(puzzle, claim, disks)
    assert (result.verdict, ranges(result)) == ("proved", {"induction": disks})
    if (first := result.spec.disks.first) <= 2 and "64" not in claim:
        assert result_of(puzzle, claim, f"{first}..3", "search").verdict == "proved"


@pytest.mark.parametrize(
    ("puzzle", "claim", "disks", "n"),
    [
        (CYCLIC, "D(n) > 10^40", "91..", 91),
        (CYCLIC, "D(n) == R(n) + (1 if n == 300 else 0)", "0..", 300),
        (CYCLIC, "n * D(n) != 250 * R(n)", "1..", 250),
        (CYCLIC, "max(distance(s, tower(c)) for s in states) < 10^9", "0..", 21),
        (LINE, "D(n) == 3*D(n-1) + 2 and D(n-2) < 3^30", "2..", 33),
        (LINE, "all(distance(s, t) < 10^12 for s in states for t in states)", "1..", 26),
    ],
)
def test_a_late_failure_is_found(puzzle, claim, disks, n):
    result = result_of(puzzle, claim, disks)
    assert (result.verdict, result.counterexample.n) == ("refuted", n)


def test_a_deep_counterexample_has_a_state_that_breaks_the_claim():
    puzzle, result = Puzzle(3, "cyclic"), result_of(CYCLIC, "all(distance(s, tower(c)) < 2^40 for s in states)", "1..")
    assert (result.verdict, result.counterexample.n) == ("refuted", 28)
    state = read_state(result.counterexample.bindings["s"], puzzle, 28)
    assert shortest(puzzle, state, puzzle.tower(2, 28)).count() >= 2**40


@pytest.mark.parametrize(
    ("puzzle", "claim", "disks", "verdict"),
    [
        (CYCLIC, "D(n) == 2*D(n-1) + 2*D(n-2) + 3", "1..", "error"),
        (CYCLIC, "distance(tower(a, n-1), tower(c)) >= 0", "1..", "unknown"),
        (CYCLIC, "all(after(s, a, b) != s for s in states)", "1..", "error"),
        (CYCLIC, "all(peg(s, 3) in pegs for s in states)", "2..", "error"),
        (LINE, "all(False for s in states if distance(s, tower(c)) > D(n))", "0..", "vacuous"),
        (LINE, "any(all(False for p in pegs if s == tower(c)) for s in states)", "1..", "unknown"),
        # The towers would satisfy each of these, and the other states do not.
        (DOUBLED, "max(distance(s, tower(c)) for s in states) == D(n)", "1..", "unknown"),
        (LINE, "(not any(len(neighbours(s)) == 2 and s != tower(b) for s in states)) == True", "1..", "unknown"),
        (LINE, "any(all(s == t or n > 1 for t in states) for s in states)", "1..", "unknown"),
    ],
)
def test_what_search_does_not_prove_is_not_proved(puzzle, claim, disks, verdict):
    assert result_of(puzzle, claim, disks).verdict == verdict
    assert result_of(puzzle, claim, f"{disks}3", "search").verdict != "proved"


@pytest.mark.parametrize(
    ("puzzle", "method", "reason"),
    [
        (CYCLIC, "automata", "for the classic puzzle"),
        (DOUBLED, "automata", "for the classic puzzle"),
        ("pegs = 4", "induction", "none is known for four or more pegs"),
        ("copies = 2\nlabelled = true", "induction", "none is known for labelled copies"),
    ],
)
def test_a_method_declines_the_puzzles_that_it_does_not_know(puzzle, method, reason):
    result = result_of(puzzle, "distance(tower(a), tower(c)) == 2^n - 1", "1..", method)
    assert result.verdict == "unknown"
    assert reason in result.reason


@pytest.mark.parametrize(("disks", "methods"), [("1..2", set()), ("1..8", {"induction"})])
def test_with_copies_a_range_goes_to_induction_only_if_it_is_too_large_to_search(disks, methods):
    result = result_of('moves = "line"\ncopies = 3', "D(n) == 3*(3^n - 1)", disks, None)
    assert (result.verdict, result.methods.keys() - {"search", "bounded"}) == ("proved", methods)


@pytest.mark.parametrize("moves", ["a>b,b>a,b>c,c>a", "a>b,b>a,b>c,c>a,c>b"], ids=["four arcs", "five arcs"])
def test_formula_proves_a_recurrence_that_search_obeys(moves):
    puzzle = Puzzle(3, moves)
    for p, q in ("ac", "cb"):
        expression = f"distance(tower({p}), tower({q}))"
        found = find_formula(expression, Options(), puzzle, perform)
        assert (found.status, found.spec.disks.last, list(found.proof.methods)) == ("proved", None, ["induction"])
        terms = [value(expression, n, puzzle) for n in range(found.start + 2)]
        for n in (found.start, found.start + 1):
            assert terms[n] == sum(int(c) * terms[n - i] for i, c in enumerate(found.recurrence, 1))


def test_formula_does_not_call_a_fit_proved_if_it_fails_later():
    found = find_formula("min(distance(tower(a), tower(c)), 10^20)", Options(), Puzzle(3, "line"), perform)
    assert (found.status, found.reason) == ("none", "the formula that fits these terms fails at n = 42")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("variants")
    claim = "all(distance(s, tower(c)) <= R(n) for s in states) and D(n) > sqrt(3) * D(n-1)"
    (folder / "spec.toml").write_text(toml(claim, "1..", f"[puzzle]\n{CYCLIC}\n{DEFINITIONS}"))
    assert invoke("prove", folder / "spec.toml", "--certificates", folder).returncode == 0
    return folder / "spec.json"


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_both_solvers_check_a_certificate(certificate, solver):
    assert records(invoke("verify", certificate, "--with", solver, "--json"))[0]["verdict"] == "valid"


def with_line(data):
    """The same invariants, for another puzzle and under the name of its lemma."""
    (proof,) = data["lemmas"].values()
    return {
        "spec": data["spec"].replace("cyclic", "line"),
        "lemmas": {"tower (moves a>b,b>a,b>c,c>b; copies 1)": proof},
    }


TAMPERINGS = {
    "a stronger claim": lambda data: {"spec": data["spec"].replace("<= R(n)", "< R(n)")},
    "a wider range": lambda data: {"disks": "0.."},
    "another puzzle": with_line,
    "an empty lemma": lambda data: {"lemmas": dict.fromkeys(data["lemmas"], data["unreached"])},
    "a false invariant": lambda data: {"claim": {"invariants": [["and false"]], "unrolled": False}},
}


@pytest.mark.parametrize("change", TAMPERINGS.values(), ids=TAMPERINGS)
def test_a_changed_certificate_is_invalid_even_with_a_new_checksum(certificate, tmp_path, change):
    data = json.loads(certificate.read_text())
    data |= change(data)
    (tmp_path / "changed.json").write_text(json.dumps(data | {"sha256": digest(data)}))
    assert records(invoke("verify", tmp_path / "changed.json", "--json"))[0]["verdict"] == "invalid"
