"""The automata against the evaluator with plain search, against MONA, and against induction, on generated claims."""

import math
import time

import generated
import pytest
import quantified
from hypothesis import assume, given, settings
from support import MEMORY, decided, program, spec, toml, used_by

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_claim, check_expression
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.formula import Eq, Iff, N, Not, Or, Unsupported, truth
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.periodic import ALWAYS
from hanoi_proofs.methods.automata import analysis, candidates, kernel, mona
from hanoi_proofs.methods.automata.method import analysis_of, empty_quantifiers
from hanoi_proofs.methods.automata.values import values_of
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC

SEARCH = PlainSearch(CLASSIC, MEMORY)
EVERY_N = DiskRange(0, None)
SECONDS = 0.6  # A generated claim that takes longer is replaced by another.


@pytest.fixture(autouse=True, scope="module")
def without_lemmas():
    """They are the same for every claim, and `test_soundness.py` has them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(analysis, "LEMMAS", {name: {} for name in analysis.LEMMAS})
        yield


def evaluated(checked, n):
    """The value, or None at a fault; and the quantifiers that had no instance."""
    evaluator = Evaluator(checked, SEARCH)
    try:
        return evaluator.evaluate(n), {checked.spans[node].place for node in evaluator.empty_quantifiers()}
    except Fault:
        return None, set()


def sizes_for(text):
    return range(5 if text.count("states") <= 2 else 3)


@settings(max_examples=60)
@given(quantified.phrases("loop", 3) | generated.expressions(generated.PUZZLE, "truth"))
def test_truth_faults_and_empty_quantifiers_are_the_evaluators(text):
    checked = check_claim(spec(toml(text)))
    try:
        with limited(time.monotonic() + SECONDS):
            outcome = kernel.decide(checked, EVERY_N, candidates.distance(), RootHints())
            automata = outcome.analysis
            assume(None not in [outcome.has_fault[n] for n in range(5)] + [outcome.holds[n] for n in range(5)])
            for n in sizes_for(text):
                value, empty = evaluated(checked, n)
                assert (outcome.holds[n], outcome.has_fault[n]) == (bool(value), value is None)
                only = ALWAYS.within(DiskRange(n, n))
                if value is not None:
                    assert set(empty_quantifiers(automata, only)) <= empty
                    assert empty <= set(automata.possibly_empty_quantifiers(only))
    except Unsupported:
        assume(False)


@settings(max_examples=50)
@given(quantified.phrases("total", 2))
def test_the_sequence_of_a_count_or_a_sum_has_the_evaluators_values(text):
    checked = check_expression(Source.alone("<test>", text), CLASSIC)
    try:
        values = values_of(lower(checked), EVERY_N, time.monotonic() + SECONDS)
    except Unsupported:
        assume(False)
    known = [n for n in sizes_for(text) if values.has_fault[n] is not None]
    assume(known)
    assert [None if values.has_fault[n] else values[n] for n in known] == [evaluated(checked, n)[0] for n in known]


@settings(max_examples=10)
@given(quantified.phrases("loop", 2))
def test_mona_finds_the_same_n(text):
    program("mona")
    try:
        claim = lower(check_claim(spec(toml(text))))
        with analysis_of(claim, EVERY_N, math.inf) as automata:
            holds, has_fault = automata.compiler.where(claim.value), automata.any_happens(claim.faults)
    except Unsupported:
        assume(False)
    sizes = [n for n in range(7) if has_fault[n] is False]
    script = mona.script(Not(Or(*(Not(Or(Not(Eq(N, n)), Iff(claim.value, truth(holds[n])))) for n in sizes))))
    assume(sizes and script.is_exact)
    assert mona.answer(script.text) == "valid"


@settings(max_examples=40)
@given(generated.in_fragment("truth", "s", depth=2))
def test_induction_reaches_the_same_verdict(body):
    """The range has an end, so induction must decide it: by an invariant, or else one n after another."""
    text = toml(f"all({body} for s in states)", "2..9", used_by(body, generated.FRAGMENT_DEFINITIONS))
    by_automata = decided(text, "automata")
    assume(not is_outside_fragment(by_automata))
    by_induction = decided(text, "induction")
    assert by_automata.verdict != "unknown"
    assert not by_automata.own_fault
    assert not by_induction.own_fault
    assert (by_automata.verdict, by_automata.holds_to) == (by_induction.verdict, by_induction.holds_to)


def is_outside_fragment(result):
    return "cannot take" in result.reason and "time ran out" not in result.reason
