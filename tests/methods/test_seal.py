"""Code that is not trusted cannot bring about a pass, whatever it changes and whatever it reports."""

import ast
import math
from dataclasses import replace

import pytest
from support import MEMORY, decided, ranges, spec, toml

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.logic.formula import TRUE
from hanoi_proofs.methods.automata import method as automata
from hanoi_proofs.methods.findings import Explanation
from hanoi_proofs.methods.induction import method as induction
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.finders import by_listing
from hanoi_proofs.methods.induction.kernel import Kernel
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.terms import Eq, Variable
from hanoi_proofs.methods.induction.witnesses import Witness
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.methods.seal import seal_refutation
from hanoi_proofs.methods.theorem import Theorem
from hanoi_proofs.prover.events import Decided, Finished
from hanoi_proofs.prover.run import decide
from hanoi_proofs.prover.summary import summarise
from hanoi_proofs.puzzle import CLASSIC, State

METHODS = {"automata": automata, "induction": induction}
FALSE_FROM_10 = toml("2^n < 1000", "1..", "timeout = 10")


def test_a_finder_that_overwrites_a_register_proves_nothing(monkeypatch):
    claim = "all(distance(s, tower(c)) < 1000 for s in states)"
    assert decided(toml(claim, "1..2"), "induction").verdict == "proved"  # The lemma is now checked, and is kept.

    def overwriting(system, goal, first):
        moves = Variable("to_c_s1.moves")
        system.step[moves] = 0
        return Eq(moves, 0)

    monkeypatch.setattr(by_listing, "clamped_invariant", overwriting)
    result = decided(toml(claim, "1..", "timeout = 1"), "induction")
    assert result.verdict == "unknown"
    assert (result.holds_to or 0) < 10


def with_formula_true(claim):
    return replace(claim, value=TRUE)


def with_another_tree(claim):
    claim.program.tree.ops[0] = ast.NotEq()
    return claim


@pytest.mark.parametrize("change", [with_formula_true, with_another_tree])
@pytest.mark.parametrize("name", METHODS)
def test_a_kernel_decides_the_text_of_the_claim_and_not_what_was_made_from_it(monkeypatch, name, change):
    honest = METHODS[name].decide
    monkeypatch.setattr(METHODS[name], "decide", lambda claim, *rest: honest(change(claim), *rest))
    result = decided(FALSE_FROM_10, name)
    assert result.verdict != "proved"
    assert (result.holds_to or 0) < 10


def test_a_method_cannot_change_the_program_of_the_evaluator(monkeypatch):
    def changing(claim, *rest):
        with_another_tree(claim)
        yield from ()

    monkeypatch.setattr(automata, "decide", changing)
    monkeypatch.setattr(induction, "decide", changing)
    monkeypatch.setattr("hanoi_proofs.prover.plan._last_to_evaluate_first", lambda spec, claim: -1)
    assert decided(toml("2^n < 1000", "1..20")).counterexample.n == 10


def test_the_source_of_hints_is_shown_only_numbers(monkeypatch):
    shown = []
    honest = RootHints.strides

    def recording(hints, coefficients):
        shown.append(coefficients)
        return [0, -1, *honest(hints, coefficients)]

    monkeypatch.setattr(RootHints, "strides", recording)
    assert decided(toml("3^n < 1000 * 2^n", "1.."), "automata").counterexample.n == 18
    assert shown == [(5, -6)]


def kernel_of(claim):
    loaded = spec(toml(claim, "1.."))
    return Kernel(check_claim(loaded), loaded.disks, math.inf, RootHints(), distance_hints())


@pytest.mark.parametrize("state", [CLASSIC.tower(0, 2), State(((1,), (1,), ())), State(((1,), (), (), ()))])
def test_the_kernel_takes_only_states_of_the_puzzle_as_witnesses(state):
    kernel = kernel_of("all(n > 0 for s in states)")
    with pytest.raises(ValueError, match="the puzzle does not have"):
        kernel.theorem(Proof(), [Witness(1, (state,))])
    with pytest.raises(ValueError, match="the puzzle does not have"):
        kernel.refutation(Witness(1, (state,)))


def test_the_kernel_of_induction_refutes_only_where_the_claim_is_false_and_has_no_fault():
    def refutes(claim, n):
        return kernel_of(claim).refutation(Witness(n, (CLASSIC.tower(1, n),))) is not None

    assert [refutes("2^n < 1000", n) for n in (9, 10)] == [False, True]
    assert not refutes("all(min(1 for p in pegs if s != tower(a)) > 1 for s in states)", 2)


TRUE_SPEC = spec(toml("2^n > n", "1..", 'expect = "refuted"'))


@pytest.fixture(scope="module")
def theorem():
    (found,) = (event for event in decide(TRUE_SPEC, "automata", False, MEMORY) if isinstance(event, Theorem))
    return found


def test_an_explanation_refutes_nothing(theorem):
    invented = Explanation("automata", Counterexample(1, {}))
    assert summarise(TRUE_SPEC, [invented, Finished()]).verdict == "unknown"
    assert summarise(TRUE_SPEC, [theorem, invented, Finished()]).verdict == "proved"


@pytest.mark.parametrize("n", [1, 77])
@pytest.mark.parametrize("method", METHODS)
def test_a_refutation_within_the_range_of_a_theorem_is_the_tools_own_fault(theorem, method, n):
    refutation = seal_refutation(method, theorem.fingerprint, n, ())
    assert summarise(TRUE_SPEC, [theorem, refutation, Finished()]).exit_code == 4


def test_a_refutation_counts_only_for_its_claim_with_its_lemmas_and_at_the_first_n_that_fails(theorem):
    def verdict(fingerprint, n, lemmas, *others):
        return summarise(TRUE_SPEC, [seal_refutation("induction", fingerprint, n, lemmas), *others]).verdict

    assert verdict(theorem.fingerprint, 1, ()) == "refuted"
    assert verdict("another claim", 1, ()) == "unknown"
    assert verdict(theorem.fingerprint, 1, ("tower",)) == "unknown"
    assert verdict(theorem.fingerprint, 2, ()) == "unknown"
    assert verdict(theorem.fingerprint, 1, (), Decided(1, ("search",), True, (), ())) == "error"


@pytest.mark.parametrize(
    ("claim", "true", "false"),
    [("f > 0", '"(1)"', '"(-1)"'), ("f > 0", '" 1"', '" -1"'), ("len(f[0]) == 1", "[[1], [1]]", "[[1, 1], []]")],
)
def test_a_theorem_is_not_taken_for_one_about_other_definitions(claim, true, false):
    proved, other = (spec(toml(claim, "1..", f"[define]\nf = {body}")) for body in (true, false))
    events = [*decide(proved, "automata", False, MEMORY), Finished()]
    assert (summarise(proved, events).verdict, summarise(other, events).verdict) == ("proved", "unknown")


def test_the_evaluator_may_take_the_n_before_a_theorem_but_must_leave_no_gap():
    text = toml("n >= 8 or all(k * k >= k for k in range(distance(tower(a), tower(c))))", "1..")
    result = decided(text)
    assert (result.verdict, ranges(result)["search"], ranges(result)["automata"]) == ("proved", "1..7", "8..")
    events = [*decide(spec(text), None, False, MEMORY), Finished()]
    without_7 = [event for event in events if not (isinstance(event, Decided) and event.n == 7)]
    assert summarise(spec(text), without_7).verdict == "unknown"
