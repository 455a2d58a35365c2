import generated
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MEMORY, OPTIMAL, decided, toml, value

from hanoi_proofs import testing
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.bounded import Bounded
from hanoi_proofs.methods.bounded.unrolling import Unrolling
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC, IllegalMove, Move, Puzzle, replay, successors
from hanoi_proofs.solvers import SOLVERS

a, b, c = CLASSIC.all_pegs


def unaided(puzzle, start, goal):
    return None


@settings(max_examples=60)
@given(st.data(), testing.puzzles(max_pegs=4))
def test_both_methods_give_the_same_distance_and_a_path_of_that_length(data, puzzle):
    n = data.draw(st.integers(0, 4 if puzzle.count_states(4) < 100 else 3 if puzzle.count_states(3) < 300 else 2))
    start, goal = (data.draw(testing.states(n, puzzle)) for _ in range(2))
    expected = PlainSearch(puzzle, MEMORY).distance(start, goal)
    for method in (Bounded(puzzle, MEMORY), PlainSearch(puzzle, MEMORY)):
        assert method.distance(start, goal) == expected
        states = list(replay(puzzle, start, method.path(start, goal)))
        assert (len(states) - 1, states[-1]) == (expected, goal)


@pytest.mark.parametrize(
    ("puzzle", "n"), [(CLASSIC, 4), (Puzzle(3, "cyclic"), 3), (Puzzle(3, "a>b,b>c,c>a,b>a"), 3)], ids=str
)
def test_the_lemmas_lose_no_path_when_z3_must_find_each_one(puzzle, n):
    z3, search = Bounded(puzzle, MEMORY, unaided), PlainSearch(puzzle, MEMORY)
    pairs = [(s, t) for s in puzzle.states(n) for t in puzzle.states(n)]
    assert [z3.distance(*pair) for pair in pairs] == [search.distance(*pair) for pair in pairs]


@settings(max_examples=60)
@given(
    generated.expressions(generated.PUZZLE, "truth", variables=[("s", "state")]),
    st.sampled_from([CLASSIC, Puzzle(3, "cyclic"), Puzzle(4, "star")]),
    st.integers(1, 3),
)
def test_both_methods_agree_on_generated_claims(body, puzzle, n):
    expression = f"[{body} for s in states]"
    assert value(expression, n, puzzle, Bounded(puzzle, MEMORY)) == value(expression, n, puzzle)


@given(st.data(), testing.puzzles(max_pegs=4, max_copies=1), st.integers(1, 3))
def test_search_satisfies_the_equations_that_define_distance(data, puzzle, n):
    search, goal = PlainSearch(puzzle, 40_000), data.draw(testing.states(n, puzzle))  # Room for one exploration.
    for state in data.draw(st.lists(testing.states(n, puzzle), max_size=5)):
        through = min(1 + search.distance(following, goal) for _, following in successors(puzzle, state))
        assert search.distance(state, goal) == (0 if state == goal else through)


@pytest.mark.parametrize("n", [3, 4, 5])
def test_z3_improves_on_a_guess_that_is_not_shortest(n):
    def roundabout(puzzle, start, goal):
        return iter(
            [
                *SOLVERS["shortest"](puzzle, start, via := puzzle.tower(b, start.size)),
                *SOLVERS["shortest"](puzzle, via, goal),
            ]
        )

    assert Bounded(CLASSIC, MEMORY, roundabout).distance(CLASSIC.tower(a, n), CLASSIC.tower(c, n)) == 2**n - 1


def test_a_guess_is_no_bound_unless_it_is_legal_and_arrives():
    ends = CLASSIC.tower(a, 2), CLASSIC.tower(c, 2)
    assert Bounded(CLASSIC, MEMORY, lambda *problem: iter([Move(1, a, c)])).distance(*ends) == 3
    with pytest.raises(IllegalMove):
        Bounded(CLASSIC, MEMORY, lambda *problem: iter([Move(2, a, c), Move(1, a, c)])).distance(*ends)


@pytest.mark.parametrize(("labelled", "n", "moves"), [(False, 4, 2**5 - 2), (True, 3, 2**5 - 5)])
def test_z3_finds_the_doubled_counts_unaided(labelled, n, moves):
    puzzle = Puzzle(copies=2, labelled=labelled)
    assert Bounded(puzzle, MEMORY, unaided).distance(puzzle.tower(a, n), puzzle.tower(c, n)) == moves


def test_z3_answering_unknown_is_no_lower_bound(monkeypatch):
    run = Unrolling._run
    monkeypatch.setattr(Unrolling, "_run", lambda self, script: run(self, script).replace("unsat", "unknown"))
    result = decided(toml(OPTIMAL, "2..3"), "bounded")
    assert (result.verdict, result.holds_to) == ("unknown", None)


@pytest.mark.parametrize("method", [Bounded, PlainSearch])
def test_work_that_would_not_fit_in_memory_is_refused_first(method):
    with pytest.raises(OutOfReach, match="memory"):
        method(CLASSIC, MEMORY).distance(CLASSIC.tower(a, 64), CLASSIC.tower(c, 64))


def test_the_time_limit_of_a_query_of_induction_does_not_stay_for_bounded():
    smtlib.model("(check-sat)", [], seconds=0.001)
    assert Bounded(CLASSIC, MEMORY).distance(CLASSIC.tower(a, 7), CLASSIC.tower(c, 7)) == 127
