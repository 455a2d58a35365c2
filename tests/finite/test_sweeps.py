"""A swept loop over `states` must have the value, counterexample, fault and vacuity of the plain loop."""

import tracemalloc
from functools import cache, lru_cache

import generated
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MEMORY, decided, spec, toml, used_by

from hanoi_proofs import limits
from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_expression
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.source import Source
from hanoi_proofs.explain.explanation import explain
from hanoi_proofs.explain.inspector import Inspector
from hanoi_proofs.finite import loops
from hanoi_proofs.finite.evaluator import FiniteEvaluator
from hanoi_proofs.finite.sweeps import sweep
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.methods.search.compiled import CompiledSearch
from hanoi_proofs.puzzle import CLASSIC, Puzzle
from hanoi_proofs.puzzle.numbering import Numbering

DEFINITIONS = """
[define]
"far(x)" = "distance(tower(a), x)"
"gap(x, p)" = "distance(x, tower(p))"
"H(k)" = "0 if k <= 0 else 2*H(k-1) + 1"
"down(x, k)" = "far(x) if k <= 0 else down(x, k - 1)"
"lost(x, k)" = "distance(x, tower(b)) - far(x) if k <= 0 else lost(x, k - 1)"
"outer(k)" = "max(lost(t, k) for t in states)"
"endless(x, k)" = "far(x) if k == 0 else sum(endless(t, k + 1) for t in states)"
"a(x)" = "far(x) + 1"
"below(k)" = "all(j < 9 for j in range(k - 5))"
"""
BODIES = {
    "number": [
        *generated.ARITHMETIC["number"],
        *["distance(tower(a), {state})", "far({state})"] * 4,
        "distance({state}, {state})",
        "gap({state}, {peg})",
        "H({number} // 1 % 70)",
        "({number} * 2^58)",
        "xor({number}, {number})",
        "popcount({number})",
        "index({peg})",
        "top({state}, {peg})",
        "({number} * sqrt(2))",
        "len(stack({state}, {peg}))",
        "max(stack({state}, {peg}))",
        "stack({state}, {peg})[0]",
        "min({number} for {=peg} in pegs if {truth})",
        "sum({number} for {=state} in states if {truth})",
        "count_shortest_paths(tower(a), {state})",
    ],
    "truth": [
        *generated.ARITHMETIC["truth"],
        *["(far({state}) > {number})", "({state} != {state})"] * 3,
        "({peg} == {peg})",
        "({numbers} != [])",
        "({state} in [{state}, {state}])",
        "({number} in stack({state}, {peg}))",
        "on_shortest_path({state}, {state}, {state})",
        "below({number} // 1 % 9)",
        "all({truth} for {=peg} in pegs if {truth})",
        "(not any({truth} for {=state} in states if {truth}))",
    ],
    "numbers": generated.ARITHMETIC["numbers"],
    "peg": ["peg({state}, n)", "peg({state}, {number})", "a", "c"],
}
LEAVES = {
    "number": ["0", "1", "2", "7", "n", "0.5", "(-1)", *["far(s)"] * 5, "gap(s, c)"],
    "truth": ["True", "(far(s) % 2 == 0)", "(far(s) > 5)", "(far(s) < 7)", "(s != tower(a))"],
    "numbers": ["[1, 2, 3]", "[]", "disks", "[far(s), 2]"],
    "peg": ["a", "b", "c"],
    "state": ["tower(a)", "tower(c)", "tower(peg(s, n))", "s", "s", "s"],
}
ONE_WAY, COPIES = Puzzle(3, "a>b,b>c,c>a,b>a"), Puzzle(3, copies=2)
LOOPS = [
    *(f"{word}({{truth}} for s in states if {{test}})" for word in ("all", "not any", "sum")),
    *(f"{word}([{{truth}} for s in states])" for word in ("all", "any")),
    *(f"{word}({{number}} for s in states if {{test}})" for word in ("sum", "min", "max", "len", "mean")),
    "all({truth} for s in states for p in pegs if gap(s, p) > {number})",
    "sum({number} + index(p) for p in pegs for s in states)",
    "max(({number}, {number}) for s in states)",
    "len([s for s in states if {test}])",
    "{{{number} for s in states if {test}}}",
    "[(s, {number}) for s in states if {test}]",
]


class Eager(CompiledSearch):
    def offers(self, sizes):
        return True


@cache
def definitions_in(define):
    return spec(toml("True", 1, define)).definitions


@lru_cache(1)
def checked(expression, puzzle, define):
    return check_expression(Source.alone("<test>", expression), puzzle, definitions_in(used_by(expression, define)))


@cache
def plain_search(puzzle):
    return PlainSearch(puzzle, MEMORY)


def outcome(expression, puzzle, n, swept, define=DEFINITIONS):
    program = checked(expression, puzzle, define)
    if swept:
        search = Eager(puzzle, MEMORY)
        evaluator = FiniteEvaluator(program, search, search)
    else:
        evaluator = Evaluator(program, plain_search(puzzle))
    try:
        value = evaluator.evaluate(n)
    except Fault as fault:
        return str(evaluator.error(fault))
    empty = sorted(program.spans[node].place for node in evaluator.empty_quantifiers())
    found = explain(Inspector(evaluator)) if value is False else None
    return type(value), value, empty, found and (found.bindings, found.facts, [len(path.moves) for path in found.paths])


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(sweep, "_FIRST_BATCH", 2)
    monkeypatch.setattr(sweep, "_LARGEST_BATCH", 5)
    monkeypatch.setattr(sweep, "_LAYERS_AT_ONCE", 3)
    monkeypatch.setattr(loops, "_FEW", 4)


@pytest.mark.parametrize("loop", LOOPS)
@settings(max_examples=30)
@given(data=st.data(), case=st.sampled_from([(ONE_WAY, 3), (CLASSIC, 3), (Puzzle(4, "star"), 2), (COPIES, 2)]))
def test_generated_loops_come_out_as_in_the_evaluator(loop, data, case):
    def part(kind, *depths):
        return data.draw(generated.expressions(BODIES, kind, data.draw(st.sampled_from(depths)), (), LEAVES))

    expression = loop.format(truth=part("truth", 1, 2, 3), number=part("number", 1, 2, 3), test=part("truth", 0, 0, 2))
    assert outcome(expression, *case, swept=True) == outcome(expression, *case, swept=False)


@pytest.mark.parametrize("puzzle", [CLASSIC, ONE_WAY], ids=["two-way", "one-way"])
@pytest.mark.parametrize(
    "expression",
    [
        "sum(3^40 * far(s) for s in states)",
        "sum(3^(far(s) + 30) + gap(s, b) for s in states)",
        "sum(2^59 + gap(s, a) - gap(s, b) for s in states)",
        "max(2^60 + 2^60 * far(s) - gap(s, b) for s in states)",
        "min(-2^30 * far(s) * 2^33 * gap(s, b) for s in states)",
        "sum((7 - far(s)) // (gap(s, b) - 99) + (7 - far(s)) % (gap(s, c) - 99) for s in states)",
        "sum(2^32 * far(s) * (2^32 * gap(s, b)) > 0 for s in states)",
        "sum(far(s) == gap(s, a) for s in states)",
        "all(any(p == b or 1 // (gap(s, p) - 3) > 0 for p in pegs) or far(s) > 2 for s in states)",
        "all(any(k >= 0 for k in [far(s), 1 // (gap(s, b) - 3)]) for s in states)",
        "all(any([gap(s, p) >= 0 or p == a, 1 // (gap(s, c) - 3) > 0]) for s in states for p in pegs)",
        "sum(stack(s, a)[0] * stack(s, a)[-1] for s in states if stack(s, a) != [])",
        "sum(stack(s, b)[0] for s in states if stack(s, a) == [])",
        "sum(any(t != s and far(t) > far(s) for t in states) for s in states)",
        "down(tower(a), 750) == 0 and all(down(s, 1500) == 0 for s in states)",
        "all(H(75 * far(s)) >= 0 for s in states) and all(down(s, 10^9) == 0 for s in states)",
        "any(endless(s, 1) > 0 for s in states)",
        "sum(far(s) / 3 for s in states)",
        "all(9 // (far(s) - 9) < 5 and far(s) != 7 for s in states)",
        "all(9 // (far(s) - 7) < 50 and far(s) != 9 for s in states)",
        "all([far(s) != 1 and 9 // (far(s) - 9) < 50 for s in states])",
        "any(s == tower(b) or 1 // (gap(s, c) - 1) > 5 for s in states)",
        "any(s == neighbours(tower(a))[1] and all(gap(s, p) > 0 for p in pegs if gap(s, p) < 2) for s in states)",
        "any(all(True for p in pegs if gap(s, p) < 14 and p == b) and far(s) == 2 for s in states)",
        "any(below(far(s)) and far(s) == 3 for s in states)",
        "all(far(s) < 0 for s in states if far(s) > 99)",
        "sum(count_shortest_paths(tower(a), s) for s in states)",
        "sum(distance(s, t) for s in states for t in states)",
        "max(min(far(s) + far(t) for t in states if far(t) >= far(s)) for s in states)",
        "sum(distance(s, tower(a, 2)) for s in states)",
        "sum(down(s, 150) for s in states) + outer(120)",
        "sum(far(s) for s in states for t in [s] if t != tower(b))",
        "sum(sum(far(s) for s in neighbours(s)) for s in states)",
        "(len({far(s) for s in states}), sum({far(s) for s in states}), all({far(s) > 0 for s in states}))",
        "sum(len({gap(s, p) for p in pegs}) + sum({gap(s, p) % 2 for p in pegs}) for s in states)",
        "sum(len({far(s), 3}) for s in states if far(s) in {1, 2, 3} or peg(s, 1) in {a, b})",
        "sum(k for s in states for k in {gap(s, p) for p in pegs})",
        "all({1 // (far(s) - 9) > 5 for s in states})",
        "mean(distance(s, t) for s in states for t in states if far(s) < far(t))",
        "mean(far(s) * 0 for p in pegs for s in states if gap(s, p) > 2)",
        "mean([s == tower(a) for s in states])",
        "mean(far(s) for s in states if far(s) > 99)",
        "sum(sqrt(far(s)) for s in states)",
        "sum(a(far) + far(tower(b)) + gap(far, a) for far in states)",
        "sum(max(top(distance, sum) for sum in pegs) * distance(distance, tower(a)) for distance in states)",
        "sum(sqrt(2) * far(s) for s in states) > max(sqrt(far(s)) for s in states)",
        "sum((far(s) & -gap(s, b)) + (far(s) | -gap(s, c)) + (far(s) << 60) for s in states)",
        "sum(far(after(s, a, b)) for s in states if top(s, a) < top(s, b))",
    ],
)
def test_hard_cases_come_out_as_in_the_evaluator(expression, puzzle, monkeypatch):
    monkeypatch.setattr(limits, "CALL_DEPTH", 1_000)
    assert outcome(expression, puzzle, 4, swept=True) == outcome(expression, puzzle, 4, swept=False)


@pytest.mark.parametrize(
    ("expression", "by_layers"),
    [
        ("max(distance(tower(a), s) for s in states)", True),
        ("len([s for s in states if far(s) == 7])", True),
        ("mean(far(s) for s in states if far(s) > 7)", True),
        ("mean(top(s, a) & far(s) for s in states)", False),
        ("sum(H(distance(s, tower(a))) / 3 - far(s) for s in states)", True),
        ("all(gap(s, p) < 2^n for p in pegs for s in states)", True),
        ("all(gap(s, p) < 2^n for s in states for p in pegs)", False),
        ("max(far(s) * gap(s, b) % 1000 for s in states if s != tower(c))", False),
        ("sum(on_shortest_path(s, tower(a), tower(c)) and peg(s, 1) == b for s in states)", False),
        ("sum(len(stack(s, a)) == [1, 2][far(s) % 2] for s in states)", False),
        ("sum(stack(s, a)[0] for s in states if stack(s, a) != [])", None),
        ("all(any(far(s) <= distance(tower(a, k), tower(c, k)) for k in range(99)) for s in states)", True),
        ("[len(neighbours(s)) for s in states if far(s) < 2]", False),
    ],
)
def test_simple_bodies_take_few_states_one_by_one(expression, by_layers, monkeypatch):
    monkeypatch.undo()
    made, fields, state, field = [], [], Numbering.state, Eager.field
    monkeypatch.setattr(Numbering, "state", lambda *arguments: made.append(0) or state(*arguments))
    monkeypatch.setattr(Eager, "field", lambda *arguments: fields.append(0) or field(*arguments))
    assert outcome(expression, CLASSIC, 8, swept=True) == outcome(expression, CLASSIC, 8, swept=False)
    assert len(made) < 20
    assert bool(fields) == (by_layers is False)


@pytest.mark.parametrize("name", ["all", "sum", "len", "max", "mean", "abs", "index", "floor"])
def test_a_definition_named_like_a_word_is_swept_as_the_definition(name):
    define = f'[define]\n"{name}(x)" = "5"'
    body = f"{name}([distance(s, tower(a))]) + {name}(distance(s, tower(b))) + {name}(t == s for t in states)"
    assert outcome(f"min({body} for s in states)", CLASSIC, 2, True, define)[1] == 15


def test_a_swept_claim_is_not_reported_as_asking_for_no_distance():
    result = decided(toml("sum(distance(tower(a), s) for s in states) == 40271418", 10), "search")
    assert (result.verdict, result.contributors, result.largest_asked) == ("proved", ("search",), 10)


def test_a_loop_that_its_first_state_decides_needs_no_survey():
    assert decided(toml("any(s == tower(a) or distance(s, tower(c)) == 0 for s in states)", 25), "search").passed


def test_the_values_of_many_layers_are_not_kept():
    outcome("max(far(s) for s in states)", CLASSIC, 2, swept=True)  # Loads the kernel.
    tracemalloc.start()
    assert outcome("max(2^(90 * far(s)) for s in states) > 0", Puzzle(3, "line"), 7, swept=True)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < sum(90 * depth // 8 for depth in range(3**7)) // 4
