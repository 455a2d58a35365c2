"""Broken folds, a broken move rule and wrong invariants must all be caught."""

import math
import time

import pytest
from support import OPTIMAL, decided, spec, toml

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.induction import distance_hints, largest_first, obligations, smtlib
from hanoi_proofs.methods.induction.checker import Auxiliary, Checker
from hanoi_proofs.methods.induction.finders import by_listing, strategy
from hanoi_proofs.methods.induction.finders.spacer import spacer_invariant
from hanoi_proofs.methods.induction.kernel import Kernel
from hanoi_proofs.methods.induction.lemmas import Lemma
from hanoi_proofs.methods.induction.method import prove_lemma
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.system import N, System, Table
from hanoi_proofs.methods.induction.terms import And, Eq, If, Not, Or, Variable, make
from hanoi_proofs.methods.induction.translation import translate
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.prover.lemmas import Lemmas

BETWEEN = distance_hints.between()
SPLIT, ONCE = Variable("split", is_bool=True), Variable("once")
BREAKS = {
    "the sum triples": ("tower", "_doubled", lambda x, digit: make("+", make("*", 3, x), digit)),
    "the sum does not double": ("tower", "_doubled", lambda x, digit: make("+", x, digit)),
    "the target never changes": ("tower", "_towards", lambda t, x: (If(Eq(x, t), 0, 1), t)),
    "every distance is zero": ("tower", "_towards", lambda t, x: (0, t)),
    "the largest disk never moves twice": (
        "pair",
        "between",
        lambda: BETWEEN._replace(value=make("+", If(SPLIT, 1, 0), ONCE)),
    ),
    "one move too many": ("pair", "between", lambda: BETWEEN._replace(value=make("+", BETWEEN.value, 1))),
    "a disk lands on a smaller one": ("tower", "move", lambda p, q, x: (Eq(x, p), q)),
    "a covered disk moves": ("tower", "move", lambda p, q, x: (Eq(x, q), p)),
    "no move between a and c": (
        "tower",
        "move",
        lambda p, q, x: (And(q - p == 1, Or(Eq(x, p), Eq(x, q))), If(Eq(x, p), q, p)),
    ),
    "moves go one way": ("reversible", "move", lambda p, q, x: (Eq(x, p), q)),
}


@pytest.mark.parametrize(("lemma", "name", "broken"), BREAKS.values(), ids=BREAKS)
def test_a_lemma_catches_the_break(monkeypatch, lemma, name, broken):
    monkeypatch.setattr(largest_first if name == "move" else distance_hints, name, broken)
    with pytest.raises(Disagreement, match="lemma fails"):
        list(prove_lemma(lemma, time.monotonic() + 120))


def test_a_claim_that_a_broken_fold_satisfies_is_not_proved(monkeypatch):
    monkeypatch.setattr(distance_hints, *BREAKS["the sum does not double"][1:])
    result = decided(toml("distance(tower(a), tower(c)) == n", "1.."), "induction", lemmas=Lemmas())
    assert (result.verdict, result.exit_code) == ("error", 4)


def obligations_of(system, goal, disks, proof):
    stated = obligations.Obligations(system)
    return [*(x for y in proof.invariants for x in stated.of_invariant(1, y)), *stated.of_goal(goal, disks, proof)]


def answers(goal, invariant, disks="0..", solver="z3"):
    queries = obligations_of(System(), goal, DiskRange.read(disks), Proof((invariant,)))
    return [smtlib.answer(script, solver) for _, script in queries]


@pytest.mark.parametrize("solver", smtlib.SOLVERS)
def test_each_of_the_three_obligations_can_fail_on_its_own(solver):
    natural, positive, small = make("<=", 0, N), make("<=", 1, N), make("<=", N, 5)
    assert answers(natural, natural, solver=solver) == ["unsat", "unsat", "unsat"]
    assert answers(positive, positive, solver=solver) == ["sat", "unsat", "unsat"]
    assert answers(small, small, solver=solver) == ["unsat", "sat", "unsat"]
    assert answers(positive, natural, solver=solver) == ["unsat", "unsat", "sat"]


@pytest.mark.parametrize(("disks", "answer"), [("3..5", "unsat"), ("2..5", "sat"), ("3..6", "sat"), ("3..", "sat")])
def test_the_conclusion_covers_both_ends_of_the_range(disks, answer):
    assert answers(And(make("<=", 3, N), make("<=", N, 5)), True, disks)[-1] == answer


def test_unrolling_is_no_proof_of_an_open_range():
    queries = obligations_of(System(), make("<=", N, 20_000), DiskRange(0, None), Proof(unrolled=True))
    assert [smtlib.answer(script) for _, script in queries] == ["sat"]


def test_an_invariant_may_speak_only_of_registers():
    with pytest.raises(ValueError, match="more than the registers"):
        Checker(System(), DiskRange(0, None), math.inf).proves(True, Proof((Eq(Variable("s1"), 0),)))


@pytest.mark.parametrize("lie", [lambda goal: goal, lambda goal: False, lambda goal: True])
def test_finders_that_lie_prove_nothing(monkeypatch, lie):
    for finder in ("clamped_invariant", "tail_invariant", "spacer_invariant", "invariant_for_large_constants"):
        monkeypatch.setattr(by_listing, finder, lambda system, goal, *rest, **named: lie(goal))
    assert decided(toml("2^n < 1000", "1.."), "induction").counterexample.n == 10


@pytest.mark.parametrize("lie", [Proof(), Proof(unrolled=True), Proof((False,)), strategy.Holds(())])
def test_a_strategy_that_asks_no_obligation_proves_nothing(monkeypatch, lie):
    monkeypatch.setattr(strategy.Strategy, "progress", lambda *arguments: iter([lie] * 30))
    result = decided(toml("2^n < 1000", "1.."), "induction")
    assert result.verdict == "unknown"
    assert (result.holds_to or 0) < 10


def test_a_solver_that_answers_unknown_proves_nothing(monkeypatch):
    monkeypatch.setattr(smtlib, "model", lambda *arguments: ("unknown", {}))
    result = decided(toml("all(s == s for s in states)", "1..", "timeout = 0.5"), "induction")
    assert (result.verdict, result.holds_to) == ("unknown", None)


@pytest.mark.parametrize("claim", [OPTIMAL, "all(distance(s, tower(c)) < 2^n for s in states)"])
def test_spacer_alone_finds_an_invariant_that_the_checker_accepts(claim):
    loaded = spec(toml(claim, "1.."))
    translation = translate(lower(check_claim(loaded)), loaded.disks, RootHints(), distance_hints.distance_hints())
    invariant = spacer_invariant(translation.system, Or(Not(obligations.within(loaded.disks)), translation.goal), 120)
    queries = obligations_of(translation.system, translation.goal, loaded.disks, Proof((invariant,)))
    assert [smtlib.answer(script) for _, script in queries] == ["unsat"] * 3


def test_a_lemma_about_other_hints_does_not_count(monkeypatch):
    lemmas = Lemmas()
    assert decided(toml(OPTIMAL, "1.."), "induction", lemmas=lemmas).verdict == "proved"
    monkeypatch.setattr(distance_hints, *BREAKS["the sum does not double"][1:])
    assert decided(toml("distance(tower(a), tower(c)) == n", "1.."), "induction", lemmas=lemmas).verdict == "unknown"


@pytest.mark.parametrize("part", ["step", "value"])
def test_a_hinted_fold_may_read_only_its_own_registers(part):
    broken = BETWEEN._replace(**{part: (*BETWEEN.step[:-1], N) if part == "step" else N})
    loaded = spec(toml("all(distance(s, t) >= 0 for s in states for t in states)", "1.."))
    hints = distance_hints.distance_hints()._replace(between=broken)
    with pytest.raises(ValueError, match="of the fold between reads"):
        translate(lower(check_claim(loaded)), loaded.disks, RootHints(), hints)


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("power_2", Table((), (0,))),
        ("n", Table((), (0,))),
        ("s1", Table((), (0,))),
        ("two words_1", Table((), (0,))),
        ("new_1", Table((), (Variable("no_register"),))),
        ("new_1", Table((Variable("s1"),), (0, 1))),
        ("new_1", Table((N,), (0, 1, 2))),
    ],
)
def test_an_auxiliary_register_must_be_new_and_have_a_whole_step(name, step):
    system = System()
    system.any_state()
    checker = Checker(system, DiskRange(0, None), math.inf)
    before = checker.registers_and_letters()
    with pytest.raises(ValueError, match="cannot be added"):
        checker.add([Auxiliary(Variable(name), 0, step)])
    assert checker.registers_and_letters() == before


def kernel_of(claim, hints):
    loaded = spec(toml(claim, "1.."))
    return Kernel(check_claim(loaded), loaded.disks, math.inf, RootHints(), hints)


def test_an_auxiliary_register_must_start_at_a_constant():
    """With no possible start, even a false invariant would hold at the start."""
    kernel = kernel_of("2^n < 1000", distance_hints.distance_hints())
    register = Variable("new_1")
    successor = make("+", register, 1)
    with pytest.raises(ValueError, match="cannot be added"):
        kernel.checker.add([Auxiliary(register, successor, Table((), (register,)))])


def test_the_step_of_an_auxiliary_register_cannot_be_changed_between_two_invariants():
    kernel = kernel_of("all(2^n < 1000 for s in states)", distance_hints.distance_hints())
    _, letters = kernel.checker.registers_and_letters()
    register = Variable("new_1")
    cases = [0, 0, 0]
    kernel.checker.add([Auxiliary(register, 0, Table(letters, cases))])
    is_zero = Eq(register, 0)
    assert kernel.checker.proves(True, Proof((is_zero,)))
    cases[:] = [make("+", register, 1)] * 3
    assert kernel.theorem(Proof((is_zero, Eq(register, N)))) is None


def test_a_theorem_names_the_folds_that_it_used_even_if_the_hints_change_afterwards(monkeypatch):
    honest = distance_hints.distance_hints()
    monkeypatch.setattr(distance_hints, *BREAKS["every distance is zero"][1:])
    folds = [distance_hints.to_tower(peg) for peg in range(3)]
    kernel = kernel_of("distance(tower(a), tower(c)) == 0", honest._replace(to_tower=folds))
    folds[:] = honest.to_tower
    theorem = kernel.theorem(Proof((Eq(Variable("to_c_a.moves"), 0),)))
    about_honest_folds = kernel_of(OPTIMAL, honest).name_with_hash(Lemma.named("tower"))
    assert theorem.lemmas != (about_honest_folds,)


@pytest.mark.parametrize(
    ("register", "start"),
    [
        (Variable("spare"), make("+", Variable("between_s1_s2.spare"), 1)),  # A false invariant would hold at first.
        (Variable("spare"), True),
        (Variable("1"), 0),  # In the text that is hashed, it would look like the number.
        (Variable("true", is_bool=True), False),
        (Variable("once", is_bool=True), False),
        (Variable("two words"), 0),
    ],
)
def test_a_register_of_a_hinted_fold_needs_a_name_of_its_own_and_a_constant_start(register, start):
    broken = BETWEEN._replace(
        registers=(*BETWEEN.registers, register), start=(*BETWEEN.start, start), step=(*BETWEEN.step, register)
    )
    hints = distance_hints.distance_hints()._replace(between=broken)
    with pytest.raises(ValueError, match="cannot be a register"):
        kernel_of("all(distance(s, t) >= 0 for s in states for t in states)", hints)
