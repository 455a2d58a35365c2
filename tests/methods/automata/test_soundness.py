"""A broken move rule, a broken `distance`, a broken operation and wrong hints must all be caught."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from support import OPTIMAL, decided, program, toml

from hanoi_proofs.logic.formula import TRUE, Eq, ForAll, Le, N, variable
from hanoi_proofs.logic.states import PEG_PAIRS, Within, distance, tower
from hanoi_proofs.methods.automata import candidates, dfa, effort, mona, partitions, relations
from hanoi_proofs.methods.automata.analysis import DistanceTable
from hanoi_proofs.methods.automata.room import Room
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.notation.states import state_from_pegs
from hanoi_proofs.puzzle import CLASSIC, Peg, successors


def accepts(automaton, *words):
    state = 0
    for letter in zip(*((0, *word) for word in words), strict=True):
        state = automaton.table[state, automaton.columns[letter]]
    return automaton.accepts[state]


@pytest.mark.parametrize("n", range(5))
def test_the_move_rule_is_the_puzzles_on_every_pair_of_states(n):
    states = {word: state_from_pegs(list(map(Peg, word[::-1])), CLASSIC) for word in product(range(3), repeat=n)}
    for pair in PEG_PAIRS:
        moved = relations.moved(*pair)
        for word, state in states.items():
            expected = [result for move, result in successors(CLASSIC, state) if {move.source, move.target} == {*pair}]
            assert [result for other, result in states.items() if accepts(moved, word, other)] == expected


def any_disk_moves(p, q):
    def step(moves, x, y):
        if x == y:
            return 0 if moves == "start" else moves
        return 1 if moves == 0 and {x, y} == {p, q} else None

    return dfa.build([3, 3], step, lambda moves: moves == 1)


def one_state(accepting):
    return DistanceTable(((((0, 0),) * 3,) * 3,), frozenset(accepting))


MOVED, FURTHER = relations.moved, candidates._further
BREAKS = {
    "a covered disk moves": (vars(relations), "moved", any_disk_moves),
    "no move between a and c": (vars(relations), "moved", lambda p, q: MOVED(p, p + 1)),
    "the largest disk never moves twice": (
        vars(candidates),
        "_further",
        lambda route, x, y, digit: FURTHER(route, x, y, digit) if route[0] == route[1] else candidates._LOST,
    ),
    "the targets never change": (
        vars(candidates),
        "_further",
        lambda route, x, y, digit: (*route[:2], FURTHER(route, x, y, digit)[2]),
    ),
    "every number is a distance": (vars(candidates), "distance", lambda: one_state(accepting={0})),
    "none is": (vars(candidates), "distance", lambda: one_state(accepting=())),
    "a product is a union": (vars(dfa), "conjunction", lambda x, y: dfa._product(x, y, np.logical_or)),
    "some is all": (vars(dfa), "projection", lambda x, *rest, real=dfa.projection, **named: ~real(~x, *rest, **named)),
    "minimising merges too much": (
        vars(dfa),
        "minimal",
        lambda x, real=dfa.minimal: real(replace(x, accepts=x.accepts | x.accepts[x.table[:, 0]])),
    ),
}


@pytest.mark.parametrize(("names", "name", "broken"), BREAKS.values(), ids=BREAKS)
def test_a_break_is_the_tools_own_fault_and_never_a_verdict(monkeypatch, names, name, broken):
    monkeypatch.setitem(names, name, broken)
    result = decided(toml(OPTIMAL, "1.."), "automata")
    assert (result.verdict, result.exit_code) == ("error", 4)


@pytest.mark.parametrize("ratio", [Fraction(1, 2), 1, 2, 3, 1000])
def test_wrong_hints_prove_no_inequality(monkeypatch, ratio):
    monkeypatch.setattr(RootHints, "ratios", lambda hints, coefficients: [Fraction(ratio)] * len(coefficients))
    result = decided(toml("3^n < 10^200 * 2^n", "1.."), "automata")
    assert result.verdict == "unknown" or result.counterexample.n == 1136


def test_a_hash_collision_merges_no_states(monkeypatch):
    weights = partitions._weights
    monkeypatch.setattr(partitions, "_weights", lambda size, seed: weights(size, seed) * np.uint64(seed > 0))
    assert decided(toml(OPTIMAL, "1.."), "automata").verdict == "proved"


@pytest.mark.parametrize(("most", "answer"), [(Le(N, 6), "false"), (TRUE, "valid")])
def test_mona_can_say_either(most, answer):
    program("mona")
    s = variable("state")
    is_zero = ForAll([s], Within(s, N), Eq(Eq(distance(s, tower(1, N)), 0), Eq(s, tower(1, N))))
    assert mona.answer(mona.script(Eq(is_zero, most)).text) == answer


def test_an_automaton_past_the_limit_leaves_the_range_to_the_other_methods(monkeypatch):
    monkeypatch.setattr(effort, "_largest_room", lambda seconds, memory: Room(1_200, "in this test"))
    assert "would have over 1,200 transitions" in decided(toml(OPTIMAL, "1.."), "automata").reason
    result = decided(toml(OPTIMAL, "1.."))
    assert (result.verdict, "induction" in result.methods, "automata" in result.methods) == ("proved", True, False)
