from itertools import cycle

import pytest
from hypothesis import find

from hanoi_proofs import Puzzle, testing

START, GOAL = Puzzle().tower(0, 1), Puzzle().tower(2, 1)


@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        ([(1, "a", "b"), (1, "b", "c")], "takes 2 moves, but 1 are enough"),
        ([(1, "a", "b")], r"stops at <b:\[1\]>"),
        ([(1, "b", "c")], "move 1 is illegal"),
        ([("a", "c")], "is not a move"),
        (cycle([(1, 0, 1), (1, 1, 0)]), "goes on for over"),
    ],
)
def test_a_faulty_solver_fails_the_assertion(moves, complaint):
    with pytest.raises(AssertionError, match=complaint):
        testing.assert_optimal(lambda start, goal: moves, START, GOAL)


@pytest.mark.parametrize("move", [(1, "a", "C"), [1, 0, 2]])
def test_pegs_may_be_letters_or_places(move):
    assert testing.assert_optimal(lambda start, goal: [move], START, GOAL) is None


def test_the_strategy_reaches_one_way_graphs_that_have_no_name():
    puzzle = find(testing.puzzles(), lambda z: not isinstance(z.moves, str) and z != z.reversed())
    assert not puzzle.moves_freely


@pytest.mark.parametrize("state", [Puzzle(4).tower(0, 1), Puzzle(4).tower(3, 1), "<a:[1]>"], ids=repr)
def test_a_state_of_another_puzzle_is_refused(state):
    with pytest.raises(ValueError, match=r"no State|expected a peg"):
        testing.assert_optimal(lambda start, goal: [], state, state)
