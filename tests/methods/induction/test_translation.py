"""The translation against the evaluator, whose distances come from plain search."""

from functools import cache, lru_cache
from itertools import combinations, product

import generated
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import MEMORY, has_fault_if_no_loop_ends_early, spec, toml, used_by

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.induction import obligations, smtlib
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.finders.workspace import witness_of
from hanoi_proofs.methods.induction.largest_first import LargestFirst
from hanoi_proofs.methods.induction.system import System, Track
from hanoi_proofs.methods.induction.terms import make, substitute
from hanoi_proofs.methods.induction.translation import translate
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC, successors

SEARCH = PlainSearch(CLASSIC, MEMORY)
DEFINITIONS = generated.FRAGMENT_DEFINITIONS


def spec_of(claim):
    return spec(toml(claim, "0..", used_by(claim, DEFINITIONS)))


@lru_cache(8)
def translated(claim):
    loaded = spec_of(claim)
    program = check_claim(loaded)
    return program, translate(lower(program), loaded.disks, RootHints(), distance_hints())


def runner(system):
    """Gives the registers after some words, one for each letter."""

    @cache
    def after(*words):
        if not words[0]:
            return system.start
        letters = {letter: word[-1] for letter, word in zip(system.letters, words, strict=True)}
        known = after(*(word[:-1] for word in words)) | letters
        return {register: substitute(step, known) for register, step in system.step.items()}

    return after


@cache
def state(word):
    return witness_of(len(word), [word]).states[0]


WORD = st.tuples(*[st.integers(0, 2)] * 5)


@settings(max_examples=120)
@given(
    st.sampled_from(["truth", "number"]).flatmap(
        lambda kind: st.tuples(st.just(kind), generated.in_fragment(kind, "s", "t"))
    ),
    WORD,
    WORD,
)
def test_a_generated_expression_has_the_evaluators_value_on_given_states(example, s, t):
    kind, text = example
    program = check_claim(spec_of(f"all({text} == {text} for s in states for t in states)"))
    for n in range(6):
        evaluator = Evaluator(program, SEARCH)
        evaluator.evaluate(n, ())
        try:
            expected = evaluator.compile(program.tree.args[0].elt.left)({"s": state(s[:n]), "t": state(t[:n])})
        except Fault:
            expected = None
        _, translation = translated(
            f"all({text} == ({expected or (0 if kind == 'number' else False)}) for s in states for t in states)"
        )
        registers = runner(translation.system)(s[:n], t[:n])
        assert substitute(translation.faults if expected is None else translation.holds, registers) is True


SHAPES = [
    "all({0} for s in states if {1})",
    "not any({0} and {1} for s in states)",
    "all({0} for s in states) or all({1} for s in states)",
    "any(all({0} or peg(s, 1) == p for s in states) for p in pegs if n > 0) and not any({1} for s in states)",
    "all({0} for u in states for s in neighbours(u)) if n % 2 == 0 else all({1} for s in states)",
]


@settings(max_examples=80)
@given(
    st.sampled_from(SHAPES), generated.in_fragment("truth", "s", depth=2), generated.in_fragment("truth", "s", depth=2)
)
def test_a_generated_claim_holds_in_the_folds_exactly_where_it_holds_in_the_evaluator(shape, first, second):
    assume(" if " not in first or shape not in SHAPES[2:4])  # Its instances could be in doubt.
    program, translation = translated(shape.format(first, second))
    evaluator = Evaluator(program, SEARCH)

    def always(term, n):
        return {"unsat": True, "sat": False}[smtlib.answer(obligations.unrolled(translation.system, term, n))]

    compared = 0
    for n in range(6):
        if always(make("not", translation.faults), n):
            assert always(translation.goal, n) is evaluator.evaluate(n)
            compared += 1
        elif n < 4:
            assert has_fault_if_no_loop_ends_early(program, n)
    assume(compared)


@pytest.mark.parametrize("n", range(5))
def test_the_move_rule_on_words_is_the_puzzles_on_every_pair_of_states(n):
    system = System()
    s, t = system.any_state(), system.any_state()
    folds = LargestFirst(system, distance_hints())
    arrives = [folds.is_same(Track(s.letter, (pair,)), t) for pair in combinations(range(3), 2)]
    after = runner(system)
    for x, y in product(product(range(3), repeat=n), repeat=2):
        is_move = x != y and any(after(x, y)[register] for register in arrives)
        assert is_move == (state(y) in [result for _, result in successors(CLASSIC, state(x))])


@pytest.mark.parametrize(
    ("claim", "part"),
    [
        ("any(s == tower(a) for s in states)", "states"),
        ("not all(s == tower(a) for s in states)", "states"),
        ("all(s == tower(a) for s in states) == False", "states"),
        ("all(any(s == t for t in states) for s in states)", "states"),
        ("True if all(s == tower(a) for s in states) else False", "states"),
        ("all(False for p in pegs if all(s == tower(p) for s in states))", "states"),
        ("same(all(s == tower(a) for s in states))", "states"),
        ("sum(distance(s, tower(a)) for s in states) > 0", "sum(distance(s, tower(a)) for s in states)"),
        ("n * n >= n", "n * n"),
        ("2^n % n >= 0", "2^n % n"),
        ("2^(-n) > 0", "2^(-n)"),
        ("distance(tower(a, n - 1), tower(c, n - 1)) > 0", "tower(a, n - 1)"),
        ("all(peg(s, 2) == a for s in states)", "peg(s, 2)"),
        ("all(d > 0 for d in disks)", "disks"),
        ("neighbours(tower(a))[0] == tower(b)", "neighbours(tower(a))[0]"),
        ("factorial(n) > 0", "k * factorial(k - 1)"),
        ("upward(n) > 0", "upward(k + 1)"),
        ("halving(n) > 0", "halving(k // 2)"),
        ("shifting(n) > 0", "shifting(n)"),
    ],
)
def test_what_is_outside_the_fragment_is_named(claim, part):
    definitions = """[define]
    "same(x)" = "x"
    "factorial(k)" = "1 if k <= 0 else k * factorial(k - 1)"
    "upward(k)" = "1 if k > 99 else upward(k + 1)"
    "halving(k)" = "1 if k <= 0 else halving(k // 2)"
    "shifting(k)" = "n if k <= 0 else shifting(k - 1)"
    """
    loaded = spec(toml(claim, "0..", definitions))
    program = check_claim(loaded)
    with pytest.raises(Unsupported) as caught:
        translate(lower(program), loaded.disks, RootHints(), distance_hints())
    assert caught.value.place.rpartition(" (line")[0] == part
