from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MEMORY

from hanoi_proofs import testing
from hanoi_proofs.methods.bounded import Bounded
from hanoi_proofs.puzzle import CLASSIC, Puzzle, replay
from hanoi_proofs.solvers import SOLVERS, NotCovered

Z3 = Bounded(CLASSIC, MEMORY, guess=lambda *problem: None)  # Unaided, so that it owes the solvers nothing.
TOWER_MOVERS = ["recursive", "worklist", "alternating", "binary"]
DOMAINS = {
    **dict.fromkeys(TOWER_MOVERS, (st.just(CLASSIC), 5, testing.towers, testing.towers)),
    "largest_first": (st.just(CLASSIC), 5, testing.states, testing.towers),
    "exhaustive": (st.just(CLASSIC), 5, testing.states, testing.towers),
    "shortest": (st.just(CLASSIC), 5, testing.states, testing.states),
    "breadth_first": (testing.puzzles(max_pegs=4), 2, testing.states, testing.states),
    "doubled": (st.builds(Puzzle, copies=st.just(2), labelled=st.booleans()), 3, testing.towers, testing.towers),
    "frame_stewart": (st.builds(Puzzle, st.integers(4, 8)), 4, testing.towers, testing.towers),
}


def end_of(moves, start, puzzle=CLASSIC):
    *_, end = replay(puzzle, start, moves)
    return end


@pytest.mark.parametrize("name", DOMAINS)
@settings(max_examples=60)
@given(data=st.data())
def test_an_optimal_solver_is_legal_and_optimal_over_its_domain(name, data):
    puzzles, most, starts, goals = DOMAINS[name]
    puzzle, n = data.draw(puzzles), data.draw(st.integers(0, most))
    start, goal = data.draw(starts(n, puzzle)), data.draw(goals(n, puzzle))
    testing.assert_optimal(lambda s, t: SOLVERS[name](puzzle, s, t), start, goal, puzzle)
    if puzzle == CLASSIC:
        assert len(list(SOLVERS[name](puzzle, start, goal))) == Z3.distance(start, goal)


@given(st.integers(0, 7))
def test_greedy_ends_on_another_tower_after_a_power_of_three(n):
    start = CLASSIC.tower(0, n)
    moves = list(SOLVERS["greedy"](CLASSIC, start))
    assert end_of(moves, start) == SOLVERS["greedy"].default_goal(CLASSIC, start)
    assert len(moves) == 3**n // 3


@given(testing.states(st.integers(0, 7)))
def test_merge_ends_on_a_tower_within_its_worst_case(start):
    moves = list(SOLVERS["merge"](CLASSIC, start))
    assert end_of(moves, start).is_tower
    assert len(moves) <= 2**start.size - start.size - 1


def test_each_of_the_twelve_solvers_is_tested_here():
    assert {*DOMAINS, "greedy", "merge"} == set(SOLVERS)


@pytest.mark.parametrize(("pegs", "n", "published"), [(4, 20, 289), (4, 31, 1153), (5, 22, 143)])
def test_frame_stewart_meets_the_published_numbers(pegs, n, published):
    """OEIS A007664 and A007665."""
    puzzle = Puzzle(pegs)
    moves = list(SOLVERS["frame_stewart"](puzzle, puzzle.tower(0, n)))
    assert (len(moves), end_of(moves, puzzle.tower(0, n), puzzle)) == (published, puzzle.tower(pegs - 1, n))


@pytest.mark.parametrize(
    ("name", "puzzle"),
    [(name, CLASSIC) for name in (*TOWER_MOVERS, "greedy", "largest_first", "shortest")]
    + [("doubled", Puzzle(copies=2, labelled=True)), ("frame_stewart", Puzzle(4))],
)
def test_a_solver_streams_far_beyond_the_recursion_limit(name, puzzle):
    start = puzzle.tower(0, 5000)
    assert len(list(replay(puzzle, start, islice(SOLVERS[name](puzzle, start), 50)))) == 51


@pytest.mark.parametrize("name", [name for name, solver in SOLVERS.items() if solver.measured])
@settings(max_examples=30)
@given(data=st.data(), n=st.integers(0, 6))
def test_a_route_counts_and_indexes_the_moves_that_are_streamed(name, data, n):
    solver = SOLVERS[name]
    _, _, starts, goals = DOMAINS.get(name, (None, None, testing.states, None))
    start = data.draw(starts(n))
    goal = data.draw(goals(n)) if goals else solver.default_goal(CLASSIC, start)
    moves, measured = list(solver(CLASSIC, start, goal)), solver.measured(CLASSIC, start, goal)
    assert measured.count() == len(moves)
    assert [measured.move(k) for k in range(1, len(moves) + 2)] == [*moves, None]


@pytest.mark.parametrize(
    ("name", "puzzle", "start", "goal", "words"),
    [
        ("recursive", Puzzle(4), 0, -1, "the classic puzzle"),
        ("recursive", CLASSIC, 1, -1, "starts that are towers"),
        ("largest_first", CLASSIC, 0, 1, "goals that are towers"),
        ("shortest", Puzzle(4), 0, -1, "three pegs"),
        ("shortest", Puzzle(3, "any", 2, True), 0, -1, "no labelled copies"),
        ("greedy", CLASSIC, -1, 0, "the tower on a"),
        ("merge", CLASSIC, 1, -1, "largest disk's peg"),
        ("doubled", CLASSIC, 0, -1, "two copies"),
        ("doubled", Puzzle(3, "any", 2, True), 1, 0, "starts that are towers"),
        ("frame_stewart", Puzzle(4, "star"), 0, -1, "any moves"),
    ],
)
def test_a_solver_says_what_it_does_not_cover(name, puzzle, start, goal, words):
    states = list(puzzle.states(2))
    with pytest.raises(NotCovered, match=words):
        SOLVERS[name](puzzle, states[start], states[goal])
