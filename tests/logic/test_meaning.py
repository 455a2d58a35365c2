"""Each pass keeps the meaning that `meaning.py` gives: the lowering, the reduction, and the basic automata."""

import random
from contextlib import suppress
from dataclasses import FrozenInstanceError
from functools import cache, partial
from itertools import product
from typing import get_args

import meaning
import pytest
from meaning import Meaning, NoValue
from support import MEMORY, spec, toml

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import Le, N, variable, walk
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.reduction import basic, core
from hanoi_proofs.methods.automata import relations
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC

DEFINE = '[define]\n"H(k)" = "0 if k == 0 else 2*H(k-1) + 1"'
REDUCIBLE = [
    "max(distance(s, tower(b)) for s in states) == 2^n - 1",
    "all(distance(s, tower(c)) < 3 for s in states)",
    "all(min(distance(s, tower(a)), distance(s, tower(b))) <= max(n, 1) for s in states)",
    "all(any(distance(u, tower(c)) < distance(s, tower(c)) for u in neighbours(s)) for s in states if s != tower(c))",
    "all((peg(s, 1) == a) == (top(s, a) == 1) for s in states)",
    "all((s if peg(s, n) == a else tower(b)) == t for s in states for t in [s])",
    "[s for s in states][1] == tower(b)",
    "all(len(stack(s, a)) <= len(stack(s, b)) + 1 for s in states)",
    "all(len(stack(s, a)) + len(stack(s, b)) == 1 for s in states if peg(s, 1) == a)",
    "all(d <= e + 1 and (d + e) % 3 != 0 for d in disks for e in disks)",
    "all(xor(k, 1) // 3 <= k / 2 for k in range(2^n))",
    "all((k >> d) % 2 == 0 or k >> d == 1 for k in range(2^n) for d in disks)",
    "all((k | 2) - k // 3 > (k & 5) for k in range(2^n))",
    "all(6 / (k + 1) >= 2 for k in range(2^n))",
    "all(k * d < 5 and (-1)^d * k < 3 for k in range(2^n) for d in disks)",
    "all(shortest_path(tower(a), tower(c))[k].disk == trailing_zeros(k + 1) + 1 for k in range(2^n - 1))",
]
CLAIMS = [
    *REDUCIBLE,
    "distance(tower(a), tower(c)) == H(n)",
    "sum(distance(s, tower(c)) % 2 for s in states) == 2*n",
]
FREE_VALUES = {"state": meaning.states(2), "unary": range(3), "number": range(-2, 5)}


@cache
def lowered(text):
    return lower(check_claim(spec(toml(text, "1..", DEFINE))))


def calls_in(body):
    match body:
        case core.Call():
            return [body]
        case core.Not(operand):
            return [operand]
        case core.Iff(left, right):
            return [left, right]
        case core.Exists(_, conditions):
            return list(conditions)
    return []


@cache
def predicates_of(text):
    found = [core.Reduction().reduce(lowered(text).value).predicate]
    for predicate in found:
        for call in calls_in(predicate.body):
            if call.predicate not in found:
                found.append(call.predicate)
    return found


def value_of_body(body, values, reference):
    """A call is given the meaning of the formula that it stands for, so that this checks a single step."""

    def called(call, values):
        arguments = [values[argument] for argument in call.arguments]
        return reference.of(call.predicate.formula, dict(zip(call.predicate.parameters, arguments, strict=True)))

    def all_hold(calls, values):
        return not meaning.some(lambda call=call: not called(call, values) for call in calls)

    match body:
        case core.Constant(value):
            return value
        case core.Call():
            return called(body, values)
        case core.Not(operand):
            return not called(operand, values)
        case core.Iff(left, right):
            return called(left, values) == called(right, values)
        case core.Exists(variables, conditions):
            return meaning.some(partial(all_hold, conditions, x) for x in meaning.assignments(variables, values))
    return reference.of(body, values)


def test_the_claims_have_every_kind_of_node_and_every_basic_relation():
    formulas = [lowered(text).value for text in CLAIMS]
    formulas += [fault.may_happen for text in CLAIMS for fault in lowered(text).faults]
    kinds = {kind for kind in vars(nodes).values() if hasattr(kind, "__dataclass_fields__")}
    only_on_other_puzzles = {nodes.IsLegal, nodes.AlongArc, nodes.WithoutLargest}
    assert kinds - {type(node) for node in walk(*formulas)} - only_on_other_puzzles <= {nodes.Boolean}
    bodies = [predicate.body for text in CLAIMS for predicate in predicates_of(text)]
    used = {type(body.relation) for body in bodies if isinstance(body, basic.Related)}
    assert set(get_args(basic.Relation)) - used == {basic.IsProper}


@pytest.mark.parametrize("text", CLAIMS)
def test_the_formula_of_a_claim_means_what_the_evaluator_finds(text):
    claim = lowered(text)
    evaluator = Evaluator(claim.program, PlainSearch(CLASSIC, MEMORY))
    for n in (1, 2):
        assert Meaning(claim.registers).of(claim.value, {N: n}) is evaluator.evaluate(n)


@pytest.mark.parametrize("text", REDUCIBLE)
def test_each_step_of_the_reduction_keeps_the_meaning(text):
    reference = Meaning(lowered(text).registers)
    choices = random.Random(0)
    compared = 0
    for predicate in predicates_of(text):
        for _ in range(0 if isinstance(predicate.body, core.Residue) else 12):
            values = {x: choices.choice(FREE_VALUES[x.kind]) for x in predicate.parameters}
            with suppress(NoValue):
                assert value_of_body(predicate.body, values, reference) == reference.of(predicate.formula, values)
                compared += 1
    assert compared


def test_only_a_claim_that_needs_counting_or_a_sequence_has_a_residue():
    def residues(text):
        return [x.body.reason for x in predicates_of(text) if isinstance(x.body, core.Residue)]

    assert residues("all(distance(s, tower(c)) < 2^n for s in states)") == []
    assert residues("3^n > n") == ["the base of a power that varies must be 2"]


def digits(kind, value, length=8):
    """The word that spells a value, most significant digit first."""
    if kind == "state":
        return meaning.padded(value, length)[::-1]
    number = 2**value if kind == "unary" else value
    return [(number >> place) & 1 for place in reversed(range(length))]


@pytest.mark.parametrize(
    ("relation", "kinds"),
    [
        *((basic.Moved(pegs), "state state") for pegs in [(0, 1), (0, 2), (1, 2)]),
        *((kind(peg), "state unary") for kind in (basic.Tower, basic.OnPeg) for peg in range(3)),
        *((basic.Bitwise(name), "number unary number") for name in meaning.BITWISE),
        (basic.Same(), "state state"),
        (basic.Earlier(), "state state"),
        (basic.Within(), "state unary"),
        (basic.UnaryRemainder(3, 1), "unary"),
        (basic.ShiftedRemainder(3, 2), "number unary"),
        (basic.Linear((3, -2, 1), -4, is_equation=False), "number number unary"),
        (basic.Linear((3, -2, 1), 5, is_equation=True), "number number unary"),
    ],
    ids=str,
)
def test_the_automaton_of_a_basic_relation_accepts_what_it_means(relation, kinds):
    kinds = kinds.split()
    automaton = relations.automaton_of(relation)
    domains = {"state": meaning.states(3), "unary": range(5), "number": range(-9, 10)}
    for values in product(*(domains[kind] for kind in kinds)):
        state = 0
        for letter in zip(*map(digits, kinds, values), strict=True):
            state = automaton.table[state, automaton.columns[tuple(letter[track] for track in automaton.tracks)]]
        assert automaton.accepts[state] == meaning.holds(relation, kinds, values)


def test_equal_nodes_are_one_object_which_cannot_be_changed():
    k = variable("number")
    assert Le(k + N, 3) is Le(k + N + 1, 4)
    with pytest.raises(FrozenInstanceError):
        Le(k, 3).number = k
