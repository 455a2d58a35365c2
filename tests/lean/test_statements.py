"""The text of statements, and the claims that have none. These tests need no Lean."""

import random

import pytest
import quantified
from support import ROOT, has_fault_if_no_loop_ends_early, spec, toml

from hanoi_proofs import load_spec
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.modules import exported
from hanoi_proofs.lean.names import comment, module_name
from hanoi_proofs.lean.proof.missing_values import require_values
from hanoi_proofs.lean.statement.statement import statement_of


def text_of(claim, disks="1..", rest="", truth=True):
    read = spec(toml(claim, disks, rest))
    return statement_of(check_claim(read), read.disks, truth).text


def reason_for(claim, disks="1..", rest="", seconds=60):
    read = spec(toml(claim, disks, rest))
    with pytest.raises(Declined) as declined:
        exported("test", "", check_claim(read), read.disks, True, seconds)
    return str(declined.value)


def test_a_statement_reads_like_its_claim():
    read = load_spec(ROOT / "specs/any_state_within_bound.toml")
    assert statement_of(check_claim(read), read.disks, True).text.splitlines() == [
        "def claim (n : Number) : Prop :=",
        "  ∀ s ∈ states n, ∀ p ∈ pegs, distance s (tower p n) ≤ 2 ^ n - 1",
        "",
        "def statement : Prop :=",
        "  ∀ n : Nat, 1 ≤ n → claim n",
    ]


@pytest.mark.parametrize(
    ("disks", "truth", "proposition"),
    [
        ("0..", True, "∀ n : Nat, 0 ≤ n → claim n"),
        ("2..7", True, "∀ n : Nat, 2 ≤ n → n ≤ 7 → claim n"),
        ("4", True, "claim 4"),
        ("3", False, "¬ claim 3"),
    ],
)
def test_a_statement_has_the_range_that_was_shown(disks, truth, proposition):
    assert text_of("n < 3", disks, truth=truth).endswith(f"def statement : Prop :=\n  {proposition}")


def test_the_users_definitions_and_variables_keep_their_names():
    rest = '[define]\n"far(state)" = "distance(state, tower(c)) > limit"\nlimit = 3\nunused = 5'
    text = text_of("any(far(start) for start in states)", rest=rest)
    assert "def limit : Number :=\n  3" in text
    assert "abbrev far (n : Number) (state : State) : Prop :=\n  distance state (tower c n) > limit" in text
    assert "∃ start ∈ states n, far n start" in text
    assert "unused" not in text


def test_a_users_name_hides_no_word_of_the_statement():
    rest = '[define]\n"distance(k)" = "2^k - 1"\nn = 3'
    text = text_of("all(distance(top) > n for top in disks)", rest=rest)
    assert "∀ top' ∈ disks n, distance' top' > n'" in text


@pytest.mark.parametrize(
    ("claim", "condition"),
    [
        ("min(stack(tower(a), b)) == 0", "stack (tower a n) b ≠ ([] : List Number)"),
        ("1 / (n - 1) >= 0", "n - 1 ≠ 0"),
        ("n > 1 and peg(tower(a), 2) == a", "n > 1 → 2 ∈ disks (len (tower a n))"),
        ("n == 1 or disks[1] == 2", "¬ (n = 1) → 1 < len (disks n)"),
        ("2^(n/2) > 0", "Whole (n / 2)"),
        ("tower(a) != tower(a, 2)", "len (tower a n) = len (tower a 2)"),
    ],
)
def test_a_part_that_may_have_no_value_is_stated_to_have_one(claim, condition):
    text = text_of(claim)
    assert f"def has_value (n : Number) : Prop :=\n  {condition}\n" in text
    assert text.endswith("claim n ∧ has_value n")


@pytest.mark.parametrize("claim", ["min(stack(tower(a), b)) == 0", "1 / (n - n) == 0", "disks[n] >= 0"])
def test_a_claim_that_only_a_default_value_makes_true_is_declined(claim):
    assert reason_for(claim)
    assert "has no value" in reason_for(claim, "2")


@pytest.mark.parametrize(
    ("claim", "rest", "part", "cause"),
    [
        ("n > 0 and len(states) > 2^n", "", "len(states) > 2^n", "counts or adds up"),
        ("n > 0 and sqrt(2) < 2", "", "sqrt(2) < 2", "has a square root"),
        ("floor(n * sqrt(2)) > 0", "", "n * sqrt(2)", "has a square root"),
        ("sqrt(2) * sqrt(3) == sqrt(6)", "", "sqrt(2) * sqrt(3)", "only one root"),
        ("sqrt(n * n) == n", "", "sqrt(n * n)", "not written out"),
        ('len(run("recursive", tower(a), tower(c))) > 0', "", 'run("recursive"', "runs a solver"),
        ("f(n) > 0", '[define]\n"f(k)" = "1 if k == 0 else f(k // 2)"', "f(n)", "falls by a constant"),
        (
            "f(n) == n * f(n-1)",
            '[define]\n"f(k)" = "1 if k == 0 else k * f(k-1)"',
            "f(n)",
            "not a linear recurrence",
        ),
        ("all(k * k >= k for k in range(2^n))", "", "k * k >= k", "multiplies or divides"),
        ("distance(tower(a), tower(c)) >= n", "", "distance(tower(a), tower(c)) >= n", "counts disks"),
        ("distance(tower(a), tower(c)) < 3^n", "", "distance(tower(a), tower(c)) < 3^n", "not a power of 2"),
    ],
)
def test_a_claim_is_declined_with_the_part_in_the_users_words(claim, rest, part, cause):
    reason = reason_for(claim, rest=rest)
    assert reason.startswith(part)
    assert cause in reason


@pytest.mark.parametrize(
    ("claim", "definition", "cause"),
    [
        ("any(1 / (d*d - 4) < 0 for d in disks)", "", "has no value in Lean for n = 2"),
        ("any(1 / (top(s, a) * top(s, b) - 4) < 9 for s in states)", "", "has no value in Lean for n = 1"),
        ("sqrt(2)^(1 - n) != 0", "", "has no value in Lean for n = 2"),
        ("f(n) > 0", '"f(k)" = "1 if k < 0 else (k + 1) * f(k-1)"', "has no value in Lean for n = 1"),
        ("f(n) > 0", '"f(k)" = "1 if k <= 0 else sum(f(k-1) for k in range(1, k + 1))"', "falls by a constant"),
        ("f(n) > 0", '"f(k)" = "0 if k == 0 else f(k-1) + distance(tower(a, k), tower(c, k))"', "cannot work out"),
        ("f(n)", '"f(k)" = "f(k-1) if k > 0 else on_shortest_path(tower(a), tower(a), tower(c))"', "cannot work out"),
    ],
)
def test_a_theorem_that_lean_would_reject_is_declined(claim, definition, cause):
    assert cause in reason_for(claim, "1..3", f"[define]\n{definition}")


def test_a_move_against_the_arcs_has_no_value():
    claim = "any(after(tower(a), a, q) != tower(a) for q in [b, c])"
    assert "has no value in Lean for n = 1" in reason_for(claim, "1..3", '[puzzle]\nmoves = "cyclic"')


def test_generated_claims_lack_a_value_only_where_the_evaluator_finds_a_fault():
    choices = random.Random(0)
    declined = 0
    for _ in range(150):
        program = check_claim(spec(toml(quantified.phrase(choices, "truth", 2))))
        n = choices.randrange(3)
        try:
            require_values(statement_of(program, DiskRange(n, n), True))
        except Declined as reason:
            if "has no value" in str(reason):
                declined += 1
                assert has_fault_if_no_loop_ends_early(program, n), program.source.text
    assert declined > 0


@pytest.mark.parametrize(("puzzle", "cause"), [("copies = 2", "has 2 copies"), ("pegs = 4", "this puzzle has 4")])
def test_a_puzzle_that_lean_does_not_define_is_declined(puzzle, cause):
    assert cause in reason_for("n > 0", rest=f"[puzzle]\n{puzzle}")


def test_a_false_claim_gets_no_proof():
    assert "do not show" in reason_for("all(distance(s, tower(c)) < 1000 for s in states)")


def test_definitions_that_double_in_size_end_at_the_time_out():
    doubling = [f'"f{k}(x)" = "f{k - 1}(x + 1) + f{k - 1}(x + 2)"' for k in range(1, 40)]
    rest = "\n".join(["[define]", '"f0(x)" = "x"', *doubling])
    assert "time-out" in reason_for("f39(n) > 0", rest=rest, seconds=0.2)


def test_a_title_stays_one_comment():
    assert comment("a -/ b\naxiom no : False\r\u2028\x1b[0m") == "-- a -/ b axiom no : False [0m"


@pytest.mark.parametrize(
    ("wanted", "taken", "name"),
    [
        ("Optimal-Moves", [], "optimal_moves"),
        ("radius", ["radius"], "radius_2"),
        ("2 pegs", [], "spec_2_pegs"),
        ("end", [], "spec_end"),
        ("塔", [], "spec"),
    ],
)
def test_a_module_has_a_plain_name_of_its_own(wanted, taken, name):
    assert module_name(wanted, taken) == name


def test_the_statement_file_imports_only_the_definitions():
    read = spec(toml("n > 0", "1.."))
    theorem = exported("test", "A title", check_claim(read), DiskRange(1, None), True, 60)
    assert [line for line in theorem.statement_file.splitlines() if "import" in line] == ["import Hanoi.Definitions"]
    assert theorem.statement in theorem.statement_file
