"""The folds of the other puzzles on three pegs, against the move rule, plain search and the evaluator."""

import time
from itertools import product

import generated
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import MEMORY, MOVE_GRAPHS, decided, has_fault_if_no_loop_ends_early, spec, toml, used_by

from hanoi_proofs import testing
from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.induction import sequences, smtlib
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.exact_distances import ExactDistances
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.strategy import Strategy
from hanoi_proofs.methods.induction.finders.workspace import Holds
from hanoi_proofs.methods.induction.lemmas import Lemma
from hanoi_proofs.methods.induction.method import prove_lemma
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.smallest_first import SmallestFirst
from hanoi_proofs.methods.induction.system import System, Track
from hanoi_proofs.methods.induction.terms import Not
from hanoi_proofs.methods.induction.translation import translate
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.methods.theorem import ProvedLemma
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.puzzle import CLASSIC, Puzzle, successors
from hanoi_proofs.puzzle.graph import Exploration
from hanoi_proofs.solvers import largest, shortest

CYCLIC = '[puzzle]\nmoves = "cyclic"\n'


def runs(system, terms, largest_n):
    """For each n, the values of the terms after every choice of n rows of letters."""
    registers, letters = system.cone(*terms)
    step = compile_terms([*registers, *letters], [system.step[x] for x in registers])
    read, rows = compile_terms(registers, terms), list(product(range(system.alphabet), repeat=len(letters)))
    level = {(): tuple(system.start[x] for x in registers)}
    for n in range(largest_n + 1):
        yield {word: read(*values) for word, values in level.items()}
        if n < largest_n:
            level = {(*word, row): step(*values, *row) for word, values in level.items() for row in rows}


def states_of(puzzle, word):
    placements = list(puzzle.placements())
    return [puzzle.assemble([placements[letter] for letter in track]) for track in zip(*word, strict=True)]


@pytest.mark.parametrize(("copies", "n"), [(1, 3), (2, 2), (3, 1)])
def test_the_folds_give_the_distance_and_the_moves_between_all_pairs_on_every_move_graph(copies, n):
    for moves in MOVE_GRAPHS:
        puzzle = Puzzle(3, moves, copies)
        system = System(puzzle.count_states(1))
        folds = SmallestFirst(system, distance_hints(), puzzle)
        s, t = system.any_state(), system.any_state()
        moved = [Track(s.letter, ((int(p), int(q)),)) for p, q in puzzle.arcs]
        terms = [folds.distance(s, t), *map(folds.has_moved, moved), *(folds.is_same(x, t) for x in moved)]
        *_, found = runs(system, terms, n)
        searches = {start: Exploration(puzzle, start) for start in puzzle.states(n)}
        assert len(found) == len(searches) ** 2
        for word, (distance, *flags) in found.items():
            start, goal = states_of(puzzle, word)
            legal = {(move.source, move.target): result for move, result in successors(puzzle, start)}
            assert distance == searches[start].distance_to(goal)
            assert flags[: len(moved)] == [arc in legal for arc in puzzle.arcs]
            assert flags[len(moved) :] == [legal.get(arc, start) == goal for arc in puzzle.arcs]


@pytest.mark.parametrize(("copies", "n"), [(1, 0), (1, 3), (3, 1)])
def test_the_distances_for_witnesses_are_those_of_search_on_every_move_graph(copies, n):
    for moves in MOVE_GRAPHS:
        puzzle = Puzzle(3, moves, copies)
        exact = ExactDistances(puzzle)
        for start in puzzle.states(n):
            search = Exploration(puzzle, start)
            assert all(exact.distance(start, goal) == search.distance_to(goal) for goal in puzzle.states(n))


@given(st.data(), st.sampled_from(MOVE_GRAPHS), st.integers(1, 3), st.integers(2, 12))
def test_the_distances_for_witnesses_are_those_of_the_solver_on_larger_states(data, moves, copies, n):
    puzzle = Puzzle(3, moves, copies)
    start, goal = (data.draw(testing.states(n, puzzle)) for _ in range(2))
    assert ExactDistances(puzzle).distance(start, goal) == shortest(puzzle, start, goal).count()


def check_lemma(kind, puzzle):
    return list(prove_lemma(str(Lemma(kind, puzzle)), time.monotonic() + 120))[-1]


def test_the_lemma_holds_on_every_move_graph():
    for puzzle in {Puzzle(3, moves) for moves in MOVE_GRAPHS} - {CLASSIC}:
        assert isinstance(check_lemma("pair", puzzle), ProvedLemma)


def test_a_lemma_with_too_many_cases_is_a_limit_and_no_fault():
    with pytest.raises(OutOfReach, match="over 6,000 ways"):
        check_lemma("pair", Puzzle(3, "any", 12))
    claim = "all(distance(tower(a), s) >= 0 for s in states)"
    result = decided(toml(claim, "1..", "[puzzle]\ncopies = 12"), "induction")
    assert result.verdict == "unknown"
    assert "has over 6,000 cases" in result.reason


def break_route(monkeypatch, ends, place, change):
    """`change` gives the routes that replace one."""
    sound = largest.routes

    def routes(puzzle, *placements):
        found = sound(puzzle, *placements)
        return [*found[:place], *change(found[place]), *found[place + 1 :]] if placements == ends else found

    monkeypatch.setattr(largest, "routes", routes)


BREAKS = {
    "dropped": lambda route: [],
    "a move fewer": lambda route: [route._replace(arcs=route.arcs[1:])],
    "a move more": lambda route: [route._replace(arcs=route.arcs + route.arcs[:1])],
    "a stop fewer": lambda route: [route._replace(stops=route.stops[1:])],
}


@pytest.mark.parametrize("change", BREAKS.values(), ids=BREAKS)
@pytest.mark.parametrize(
    ("puzzle", "ends"),
    [(Puzzle(3, "a>b,b>a,b>c,c>a,c>b"), ((0, 0, 1), (1, 0, 0))), (Puzzle(3, "line", 2), ((1, 1, 0), (0, 0, 2)))],
    ids=["five arcs", "two copies"],
)
def test_the_kernel_rejects_each_broken_route(monkeypatch, puzzle, ends, change):
    routes = largest.routes(puzzle, *ends)
    for place, route in enumerate(routes):
        # With its only route gone, a size would stay where it is for nothing.
        replacement = change(route) or [route._replace(arcs=(), stops=())] * (len(routes) == 1)
        with monkeypatch.context() as patch:
            break_route(patch, ends, place, lambda _, replacement=replacement: replacement)
            with pytest.raises(Disagreement, match="the routes do not follow the move rule"):
                check_lemma("pair" if puzzle.copies == 1 else "tower", puzzle)


@pytest.mark.parametrize("claim", ["distance(tower(a), tower(b)) < 1", "distance(tower(a), tower(b)) == 1"])
def test_a_broken_route_neither_proves_nor_refutes(monkeypatch, claim):
    break_route(monkeypatch, ((1, 0, 0), (0, 1, 0)), 0, BREAKS["a move fewer"])
    result = decided(toml(claim, "1", CYCLIC), "induction", lemmas=Lemmas())
    assert (result.verdict, result.exit_code) == ("error", 4)


def test_a_lemma_about_other_routes_does_not_count(monkeypatch):
    lemmas = Lemmas()
    text = toml("distance(tower(a), tower(b)) >= 1", "1..", CYCLIC)
    assert decided(text, "induction", lemmas=lemmas).verdict == "proved"
    break_route(monkeypatch, ((1, 0, 0), (0, 1, 0)), 0, BREAKS["a move fewer"])
    text = toml("distance(tower(a), tower(b)) < 1", "1", CYCLIC)
    assert decided(text, "induction", lemmas=lemmas).verdict == "unknown"


@pytest.mark.parametrize("lie", [Proof(), Proof(unrolled=True), Proof((False,)), Holds(())])
def test_a_strategy_that_lies_proves_nothing(monkeypatch, lie):
    monkeypatch.setattr(Strategy, "progress", lambda *arguments: iter([lie] * 9))
    result = decided(toml("all(distance(s, tower(c)) < 100 for s in states)", "1..", CYCLIC), "induction")
    assert result.verdict == "unknown"
    assert (result.holds_to or 0) < 5


def test_a_recurrence_that_is_fitted_wrongly_to_a_distance_proves_nothing(monkeypatch):
    monkeypatch.setattr(sequences, "_FITTED_ORDER", 1)
    monkeypatch.setattr(sequences, "_FITTED_FROM", 1)  # Then 1, 5, 15, ... is taken for the powers of 5.
    claim = "n * distance(tower(a), tower(b)) == n * 5^(n-1)"
    result = decided(toml(claim, "1..", CYCLIC), "induction")
    assert (result.verdict, result.holds_to) == ("unknown", 2)


@pytest.mark.parametrize("solver", smtlib.SOLVERS)
@pytest.mark.parametrize(("bounds", "answer"), [((0, 0, 0), "unsat"), ((9, 0, 0), "sat"), ((0, 0, 9), "sat")])
def test_queries_in_turn_are_unsat_only_if_each_is(solver, bounds, answer):
    queries = smtlib.in_turn([f"(assert (< x {bound}))" for bound in bounds])
    assert smtlib.answer(f"(set-logic ALL)(declare-const x Int)(assert (> x 3)){queries}", solver) == answer


SHAPES = [
    "all({0} for s in states if {1})",
    "not any({0} and {1} for s in states)",
    "all({0} for s in states) or any({1} for s in states)",
    "any(all({0} for s in states) and {1} for s in states)",
    "all({0} for u in states for s in neighbours(u)) if n % 2 == 0 else max(1 if {1} else 0 for s in states) == 1",
]
PUZZLES = [CYCLIC, '[puzzle]\nmoves = "line"\n', '[puzzle]\nmoves = "a>b,b>a,b>c,c>a"\n', CYCLIC + "copies = 2\n"]
BODY = generated.in_variant_fragment("truth", "s")


@settings(max_examples=60)
@given(st.sampled_from(PUZZLES), st.sampled_from(SHAPES), BODY, BODY)
def test_a_generated_claim_holds_in_the_folds_exactly_where_it_holds_in_the_evaluator(puzzle, shape, first, second):
    claim = shape.format(first, second)
    loaded = spec(toml(claim, "0..", puzzle + used_by(claim, generated.FRAGMENT_DEFINITIONS)))
    program = check_claim(loaded)
    try:
        translation = translate(lower(program), loaded.disks, RootHints(), distance_hints())
    except Unsupported:
        assume(False)
    system, terms = translation.system, [translation.guesses, Not(translation.faults), translation.holds]
    choices = system.alphabet ** len(system.cone(*terms)[1])
    evaluator, compared = Evaluator(program, PlainSearch(loaded.puzzle, MEMORY)), 0
    for n, found in enumerate(runs(system, terms, max(n for n in range(4) if choices**n <= 1000))):
        is_meant, has_value, holds = map(all, zip(*found.values(), strict=True))
        if not is_meant:
            continue
        try:
            expected = evaluator.evaluate(n)
        except Fault:
            assert not has_value
            continue
        # A loop may end before it meets a fault, which the folds do not follow. They may report no other fault.
        assert has_value or has_fault_if_no_loop_ends_early(program, n)
        if has_value:
            assert holds is expected
            compared += 1
    assume(compared)
