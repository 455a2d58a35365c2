"""Verdicts for every n."""

import time
from functools import partial

import pytest
from support import MEMORY, OPTIMAL, decided, ranges, spec, toml

from hanoi_proofs.methods.induction.findings import Established, Needs, Reached
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover import api
from hanoi_proofs.prover.events import Decided, Finished, LemmaHolds, Stopped
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.verdict import judge
from hanoi_proofs.prover.workers.worker import perform

TOWERS = "distance(tower(a), tower(c))"
DEFINE = """[define]
"H(k)" = "1 if k == 1 else 2*H(k-1) + 1"
"G(k)" = "k if k <= 1 else 3*G(k-1) - 2*G(k-2)"
"Q(k)" = "0 if k == 0 else 2*R(k-1) + 1"
"R(k)" = "0 if k == 0 else 2*R(k-1) + Q(k-1) + 2"
"late(k)" = "1 if k == 1 else 2*late(k-1) + (0 if k == 30 else 1)"
"gap(k)" = "0 if k == 0 else gap(k-1) * 0 + min(0 for p in pegs if k != 25)"
"near(s, p)" = "distance(s, tower(p)) < 2^(n-1)"
"""


@pytest.mark.parametrize(
    ("claim", "disks"),
    [
        (OPTIMAL, "0.."),
        (f"{TOWERS} == H(n) == G(n) <= Q(n) < R(n)", "1.."),
        (f"{TOWERS} % 3 == n % 2", "0.."),
        (f"{TOWERS} > 1000*n", "14.."),
        (OPTIMAL, 10_000),
        ("all(near(s, p) == (peg(s, n) == p) for s in states for p in pegs)", "1.."),
        ("all(sum(distance(tower(p), s) % 2 for p in pegs) == 2 for s in states)", "1.."),
        ("not any(distance(s, tower(b)) >= 3^n for s in states)", "0.."),
        ("all(not near(s, b) or peg(s, n) == b for s in states if on_shortest_path(s, tower(a), tower(c)))", "1.."),
        ("all(distance(s, t) == distance(t, s) for s in states for t in states)", "0.."),
        ("all(distance(s, u) <= 2 for s in states for t in neighbours(s) for u in neighbours(t))", "1.."),
        ("all(distance(s, tower(c)) < 2^40 for s in states)", "1..40"),
        ("all(distance(s, t) <= 18_446_744_073_709_551_615 for s in states for t in states)", 64),
        ("all(n > 20 for s in states if distance(s, tower(a)) >= 2^20)", "1.."),
        ("n > 0 or all(False for s in states if s != s)", "1.."),
    ],
)
def test_a_true_claim_is_proved_over_its_whole_range(claim, disks):
    result = decided(toml(claim, disks, DEFINE), "induction")
    assert (result.verdict, ranges(result)) == ("proved", {"induction": str(disks)})


@pytest.mark.parametrize(
    ("claim", "disks", "n"),
    [
        ("all(distance(s, tower(c)) != 1_000_003 for s in states)", "1..", 20),
        ("all(distance(s, t) < 2^12 for s in states for t in states)", "1..", 13),
        (f"{TOWERS} == late(n)", "1..", 30),
        (f"{TOWERS} > 1000*n", "13..", 13),
        (f"{TOWERS} % 101 != 0", "1..", 100),
        (f"{TOWERS} == 18_446_744_073_709_551_615", "64..65", 65),
        (f"{TOWERS} < 2^2000", "1..", 2001),
        ("all(distance(s, tower(c)) <= 2^n - 2 for s in states)", 1000, 1000),
        (f"n != 150 and {OPTIMAL}", "1..", 150),
    ],
)
def test_a_false_claim_is_refuted_at_its_first_failure_however_deep(claim, disks, n):
    result = decided(toml(claim, disks, DEFINE))
    assert (result.verdict, result.counterexample.n) == ("refuted", n)


def test_a_deep_refutation_comes_with_a_state_and_both_sides():
    result = decided(toml("all(distance(s, tower(c)) < 2**40 for s in states)", "1.."))
    found = result.counterexample
    assert (found.n, result.holds_to, ranges(result)["induction"]) == (41, 40, "1..41")
    assert read_state(found.bindings["s"], sizes=41).peg_of(41).name != "c"
    assert found.facts[0].endswith(f"but 2**40 = {2**40}")


def test_the_other_methods_repeat_the_small_n_and_those_under_confirm():
    assert ranges(decided(toml(OPTIMAL, "1.."))) == {"induction": "1..", "search": "1..4", "bounded": "1..4"}
    result = decided(toml(OPTIMAL, "1..99", '[confirm]\nbounded = "1..6"'))
    assert ranges(result) == {"induction": "1..99", "search": "1..6", "bounded": "1..6"}


def test_induction_under_confirm_is_required():
    assert "induction" in decided(toml(OPTIMAL, "1..3", '[confirm]\ninduction = "1..3"')).methods
    assert "induction" in decided(toml("n < 2", "1..3", '[confirm]\ninduction = "1..3"')).methods
    assert decided(toml("n * n > 0", "1..3", '[confirm]\ninduction = "1..3"')).verdict == "unknown"


def test_a_quantifier_that_is_empty_for_every_n_is_vacuous():
    result = decided(toml("all(False for s in states if distance(s, tower(a)) >= 2^n)", "1.."))
    assert (result.verdict, result.evidence) == ("vacuous", None)


def test_an_instance_outside_the_range_does_not_count():
    assert decided(toml("all(False for s in states if n < 20)", "20.."), "induction").verdict == "vacuous"


def test_an_instance_that_short_circuiting_never_reaches_does_not_count():
    assert (
        decided(toml("any(all(n > 0 for q in pegs if p != a) for p in pegs)", "1.."), "induction").verdict != "proved"
    )


def test_an_instance_behind_a_loop_that_fails_on_one_state_does_not_count():
    claim = "(all(n == 1 or s != tower(a) for s in states) and all(n > 0 for p in pegs if n > 1)) or n > 0"
    assert decided(toml(claim, "1..4")).verdict == "vacuous"
    assert decided(toml(claim, "1.."), "induction").verdict == "unknown"


@pytest.mark.parametrize(
    ("claim", "disks", "n"),
    [
        ("all(peg(s, 1) == peg(s, 1) for s in states)", "0..", 0),
        ("H(n) == H(n)", "0..", 0),
        ("gap(n) == 0", "1..", 25),
        ("min(index(p) for p in pegs if n != 30) == 0", "1..", 30),
    ],
)
def test_a_fault_at_any_depth_is_an_error(claim, disks, n):
    result = decided(toml(claim, disks, DEFINE), "induction")
    assert (result.verdict, result.exit_code) == ("error", 2)
    assert f"at n = {n}" in result.problem.message


def test_a_claim_that_is_false_on_some_states_and_has_a_fault_on_another_is_not_refuted():
    claim = "n != 30 or all(min(1 for p in pegs if s != tower(a)) > 1 for s in states)"
    assert decided(toml(claim, "1.."), "induction").verdict in ("unknown", "error")


def test_the_evaluator_goes_on_where_induction_declines():
    claim = "n < 99 and any(n > 0 if p == a else min(x for x in [n] if n < 20) > 0 for p in pegs)"
    assert decided(toml(claim, "1..")).counterexample.n == 99


def test_outside_the_fragment_the_part_and_the_reach_are_named():
    result = decided(
        toml("n > 0 and count_shortest_paths(tower(a), tower(c)) == 1", "1.."), memory=2_000_000_000 // 400
    )
    assert (result.verdict, result.exit_code) == ("unknown", 3)
    assert "does not apply to count_shortest_paths(tower(a), tower(c)) (line 1, column 20)" in result.reason
    assert result.holds_to >= 1


def test_the_folds_are_not_used_for_a_variant():
    result = decided(toml(OPTIMAL, "1..", "[puzzle]\npegs = 4"), "induction")
    assert (result.verdict, result.methods) == ("unknown", {})


PROOF = [
    Needs(("tower", "reversible")),
    LemmaHolds("tower", {}),
    LemmaHolds("reversible", {}),
    Reached(9),
    Established({}),
    Finished(),
]


@pytest.mark.parametrize("missing", [0, 1, 2, 4, 5])
def test_induction_proves_nothing_without_each_lemma_and_a_finished_run(missing):
    loaded = spec(toml("True", "1.."))
    assert judge(loaded, PROOF).verdict == "proved"
    result = judge(loaded, PROOF[:missing] + PROOF[missing + 1 :] + [Stopped("time")] * (missing == 5))
    assert result.verdict == "unknown"
    assert (result.holds_to is None) == (missing != 4)


def test_induction_against_the_evaluator_is_the_tools_own_fault():
    assert judge(spec(toml("True", "1..")), [Decided(1, ("search",), False, (), ()), *PROOF]).exit_code == 4
    assert judge(spec(toml("True", 1)), [Decided(1, ("search",), True, ("all([])",), ()), *PROOF]).exit_code == 4


def test_a_run_checks_only_the_lemmas_that_it_needs_and_each_once(monkeypatch):
    checked, supervise = [], api.supervise

    def counting(job, **options):
        checked.extend(job.work.args[:1] * (job.work.func.__name__ == "check_lemma"))
        return supervise(job, **options)

    monkeypatch.setattr(api, "supervise", counting)
    specs = [spec(toml(claim, "1..")) for claim in (OPTIMAL, f"{TOWERS} > 0", "2^n > n", f"{TOWERS} >= n")]
    assert [result.verdict for result in api.prove_all(specs, api.Options(), jobs=3)] == ["proved"] * 4
    assert checked == ["tower"]


def test_a_lemma_that_runs_out_of_time_is_not_recorded_as_checked():
    lemmas, run = Lemmas(), partial(perform, memory=MEMORY)
    assert list(lemmas.require(["reversible"], "spec", time.monotonic(), run)) == []
    assert [event.name for event in lemmas.require(["reversible"], "spec", time.monotonic() + 60, run)] == [
        "reversible"
    ]
