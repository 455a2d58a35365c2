"""Verdicts for every n."""

import time
from dataclasses import replace
from functools import partial

import pytest
from support import MEMORY, OPTIMAL, decided, ranges, spec, toml, used_by

from hanoi_proofs.methods.theorem import ProvedLemma, Refutation, Theorem
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover import api
from hanoi_proofs.prover.events import Decided, Finished, Stopped
from hanoi_proofs.prover.lemmas import Lemmas, check_lemma
from hanoi_proofs.prover.run import decide
from hanoi_proofs.prover.summary import summarise
from hanoi_proofs.prover.workers.worker import perform
from hanoi_proofs.publish import terminal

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
@pytest.mark.parametrize("method", ["induction", "automata"])
def test_a_true_claim_is_proved_over_its_whole_range(claim, disks, method):
    result = decided(toml(claim, disks, used_by(claim, DEFINE)), method)
    assert (result.verdict, ranges(result)) == ("proved", {method: str(disks)})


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
@pytest.mark.parametrize("method", [None, "induction"])
def test_a_false_claim_is_refuted_at_its_first_failure_however_deep(claim, disks, n, method):
    result = decided(toml(claim, disks, used_by(claim, DEFINE)), method)
    assert (result.verdict, result.counterexample.n) == ("refuted", n)


@pytest.mark.parametrize("method", ["induction", "automata"])
def test_a_deep_refutation_comes_with_a_state_and_both_sides(method):
    result = decided(toml("all(distance(s, tower(c)) < 2**40 for s in states)", "1.."), method)
    found = result.counterexample
    assert (found.n, result.holds_to, ranges(result)[method]) == (41, 40, "1..41")
    assert read_state(found.bindings["s"], sizes=41).peg_of(41).name != "c"
    assert found.facts[0].endswith(f"but 2**40 = {2**40}")


def test_the_other_methods_repeat_the_small_n_and_those_under_confirm():
    assert ranges(decided(toml(OPTIMAL, "1.."))) == {"automata": "1..", "search": "1..4", "bounded": "1..4"}
    result = decided(toml(OPTIMAL, "1..99", '[confirm]\nbounded = "1..6"'))
    assert ranges(result) == {"automata": "1..99", "search": "1..6", "bounded": "1..6"}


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


@pytest.mark.parametrize("puzzle", ["", '[puzzle]\nmoves = "cyclic"'], ids=["classic", "cyclic"])
@pytest.mark.parametrize(
    "never",
    [
        "len([s for s in states]) < 9",
        "len([s for s in states]) < len(states)",
        "len(enumerate(states)) < 9",
        "len(zip(states, states)) < 9",
        "not any(True for s in states)",
    ],
)
def test_an_instance_that_only_a_sample_of_the_states_has_does_not_count(never, puzzle):
    text = toml(f"all(False for p in pegs if {never})", "2..4", puzzle)
    assert decided(text, "search").verdict == "vacuous"
    assert decided(text, "induction").verdict in ("vacuous", "unknown")


@pytest.mark.parametrize(
    ("claim", "disks", "n"),
    [
        ("all(peg(s, 1) == peg(s, 1) for s in states)", "0..", 0),
        ("H(n) == H(n)", "0..", 0),
        ("gap(n) == 0", "1..", 25),
        ("min(index(p) for p in pegs if n != 30) == 0", "1..", 30),
    ],
)
@pytest.mark.parametrize("method", ["induction", "automata"])
def test_a_fault_at_any_depth_is_an_error(claim, disks, n, method):
    result = decided(toml(claim, disks, used_by(claim, DEFINE)), method)
    assert (result.verdict, result.exit_code) == ("error", 2)
    assert f"at n = {n}" in result.problem.message


def test_a_claim_that_is_false_on_some_states_and_has_a_fault_on_another_is_not_refuted():
    claim = "n != 30 or all(min(1 for p in pegs if s != tower(a)) > 1 for s in states)"
    assert decided(toml(claim, "1.."), "induction").verdict in ("unknown", "error")


def test_the_evaluator_goes_on_where_induction_declines():
    claim = "n < 99 and any(n > 0 if p == a else min(x for x in [n] if n < 20) > 0 for p in pegs)"
    assert decided(toml(claim, "1..")).counterexample.n == 99


def test_outside_the_fragment_the_part_and_the_reach_are_named():
    result = decided(toml("n > 0 and n^n > distance(tower(a), tower(c)) - 2", "1.."), memory=2_000_000_000 // 400)
    assert (result.verdict, result.exit_code) == ("unknown", 3)
    assert "no method covers every n for n^n (line 1, column 20)" in result.reason
    assert f'write disks = "1..{result.holds_to}"' in terminal.describe(result)


def test_the_folds_are_not_used_for_a_variant():
    result = decided(toml(OPTIMAL, "1..", "[puzzle]\npegs = 4"), "induction")
    assert (result.verdict, result.methods) == ("unknown", {})


FROM_A_TOWER = spec(toml("all(distance(tower(a), s) < 2^n for s in states)", "1.."))


@pytest.fixture(scope="module")
def proof():
    events = [*decide(FROM_A_TOWER, "induction", False, MEMORY)]
    events += [*check_lemma("tower", 120, MEMORY), *check_lemma("reversible", 120, MEMORY)]
    theorems = [event for event in events if isinstance(event, Theorem) and not event.disks.last]
    return [*theorems, *(event for event in events if isinstance(event, ProvedLemma)), Finished()]


@pytest.mark.parametrize("missing", range(4))
def test_induction_proves_nothing_without_its_theorem_each_lemma_and_a_finished_run(proof, missing):
    assert (len(proof), summarise(FROM_A_TOWER, proof).verdict) == (4, "proved")
    events = proof[:missing] + proof[missing + 1 :] + [Stopped("time")] * (missing == 3)
    assert summarise(FROM_A_TOWER, events).verdict == "unknown"


@pytest.mark.parametrize(
    "other",
    [
        toml(FROM_A_TOWER.claim.replace("2^n", "9"), "1.."),
        toml(FROM_A_TOWER.claim, "0.."),
        toml(FROM_A_TOWER.claim, "1..", "[puzzle]\nmoves = 'line'"),
        toml(FROM_A_TOWER.claim, "1..", "[define]\n'distance(s, t)' = '3^n'"),
    ],
)
def test_a_theorem_proves_only_its_own_claim_and_range(proof, other):
    assert summarise(spec(other), proof).verdict == "unknown"


def test_only_a_kernel_can_make_or_change_a_theorem(proof):
    with pytest.raises(TypeError, match="only a kernel"):
        Theorem("induction", "claim", FROM_A_TOWER.disks, (), ())
    with pytest.raises(TypeError, match="only a kernel"):
        Refutation("induction", "claim", 1, ())
    with pytest.raises(TypeError, match="only a kernel"):
        replace(proof[0], lemmas=())


def test_induction_against_the_evaluator_is_the_tools_own_fault(proof):
    assert summarise(FROM_A_TOWER, [Decided(1, ("search",), False, (), ()), *proof]).exit_code == 4


def test_a_run_checks_only_the_lemmas_that_it_needs_and_each_once(monkeypatch):
    checked, supervise = [], api.supervise

    def counting(job, memory, **options):
        checked.extend(job.work.args[:1] * (job.work.func.__name__ == "check_lemma"))
        return supervise(job, memory, **options)

    monkeypatch.setattr(api, "supervise", counting)
    specs = [spec(toml(claim, "1..")) for claim in (OPTIMAL, f"{TOWERS} > 0", "2^n > n", f"{TOWERS} >= n")]
    assert [result.verdict for result in api.prove_all(specs, api.Options(method="induction"), jobs=3)] == [
        "proved"
    ] * 4
    assert checked == ["tower"]


def test_a_lemma_that_runs_out_of_time_is_not_recorded_as_checked():
    lemmas, run = Lemmas(), partial(perform, memory=MEMORY)
    assert list(lemmas.require(["reversible"], "spec", time.monotonic(), run)) == []
    assert list(lemmas.require(["reversible"], "spec", time.monotonic() + 60, run))[-1].name.startswith("reversible #")
