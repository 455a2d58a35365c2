from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_proofs import testing
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.puzzle import CLASSIC, BadPuzzle, IllegalMove, Move, Peg, Puzzle, after, replay, successors

a, b, c = CLASSIC.all_pegs


@pytest.mark.parametrize("puzzle", [CLASSIC, Puzzle(4), Puzzle(3, "cyclic"), Puzzle(4, "star"), Puzzle(4, "line")])
def test_a_disk_moves_exactly_when_no_smaller_one_is_on_either_peg(puzzle):
    for state in puzzle.states(3):
        where = {disk: state.peg_of(disk) for disk in (1, 2, 3)}
        expected = {
            Move(disk, where[disk], q)
            for disk, q in product(where, puzzle.all_pegs)
            if (where[disk], q) in puzzle.arcs
            and all(where[smaller] not in (where[disk], q) for smaller in range(1, disk))
        }
        assert {move for move, _ in successors(puzzle, state)} == expected


@given(testing.puzzles(max_pegs=4), st.integers(0, 2))
def test_the_listed_states_are_distinct_counted_and_closed_under_moves(puzzle, n):
    states = list(puzzle.states(n))
    assert len(set(states)) == len(states) == puzzle.count_states(n)
    assert {result for state in states for _, result in successors(puzzle, state)} == (set(states) if n else set())
    assert all(puzzle.assemble(puzzle.take_apart(state)) == state for state in states)


@pytest.mark.parametrize(
    ("puzzle", "largest"), [(CLASSIC, 6), (Puzzle(8), 3), (Puzzle(copies=2, labelled=True), 3), (Puzzle(copies=13), 2)]
)
def test_the_states_are_listed_with_the_largest_size_changing_least_often(puzzle, largest):
    for n in range(largest + 1):
        each = product(puzzle.placements(), repeat=n)
        assert list(puzzle.states(n)) == [puzzle.assemble(largest_first[::-1]) for largest_first in each]


def test_named_move_graphs_have_their_arcs():
    assert Puzzle(3, "cyclic") == Puzzle(3, ["a>b", "b>c", "c>a"]) != Puzzle(3, "cyclic").reversed()
    assert Puzzle(3, "line") == Puzzle(3, "a>b, b>a, B>C, c->b")
    assert Puzzle(4, "star") == Puzzle(4, "a>b,b>a,a>c,c>a,a>d,d>a")


def test_a_label_travels_with_its_disk():
    puzzle = Puzzle(copies=2, labelled=True)
    *_, end = replay(puzzle, puzzle.tower(a, 1), [Move(1, a, c)] * 2)
    assert str(end) == "<c:[1.2,1.1]>"
    assert end != puzzle.tower(c, 1)


@pytest.mark.parametrize(
    ("move", "objection"),
    [
        (Move(2, c, a), "would lie on the smaller disk 1"),
        (Move(3, a, b), "disk 3 is not on top of a"),
        (Move(1, b, c), "disk 1 is not on top of b"),
        (Move(1, a, a), "no move goes from a to a"),
        (Move(1, a, Peg.d), "no such peg"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, objection):
    with pytest.raises(IllegalMove, match=objection):
        after(CLASSIC, read_state("<a:[1,3], c:[2,4]>"), move)


@pytest.mark.parametrize(
    "parameters",
    [{"pegs": 2}, {"pegs": 9}, {"copies": 0}, {"moves": "ring"}, {"moves": []}]
    + [{"moves": arcs} for arcs in ("a>b,b>c", "a>b,b>a", "a>b,b>c,c>d", "a>a,a>b,b>c,c>a")],
)
def test_parameters_that_describe_no_puzzle_are_refused(parameters):
    with pytest.raises(BadPuzzle) as caught:
        Puzzle(**parameters)
    assert caught.value.key in parameters
