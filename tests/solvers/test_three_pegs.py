"""The solver `shortest` on the puzzles that are not the classic one, against plain search."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MOVE_GRAPHS, invoke, records

import hanoi_proofs
from hanoi_proofs import testing
from hanoi_proofs.puzzle import Puzzle, replay
from hanoi_proofs.puzzle.graph import Exploration
from hanoi_proofs.solvers.three_pegs import ShortestPath


def test_there_are_eighteen_move_graphs():
    assert len(set(MOVE_GRAPHS)) == 18


@pytest.mark.parametrize(("copies", "n"), [(1, 3), (2, 2), (5, 1)])
def test_the_count_is_the_distance_between_all_pairs(copies, n):
    for moves in MOVE_GRAPHS:
        puzzle = Puzzle(3, moves, copies)
        states = list(puzzle.states(n))
        for start in states:
            search = Exploration(puzzle, start)
            assert [ShortestPath(puzzle, start, t).count() for t in states] == list(map(search.distance_to, states))


@settings(max_examples=60)
@given(data=st.data(), moves=st.sampled_from(MOVE_GRAPHS), copies=st.integers(1, 4))
def test_the_moves_are_legal_and_optimal_and_can_be_found_by_their_number(data, moves, copies):
    puzzle = Puzzle(3, moves, copies)
    n = data.draw(st.integers(0, {1: 5, 2: 3}.get(copies, 2)))
    start, goal = (data.draw(testing.states(n, puzzle)) for _ in range(2))
    path = ShortestPath(puzzle, start, goal)
    testing.assert_optimal(lambda s, t: path.moves(), start, goal, puzzle)
    assert [path.move(k) for k in range(1, path.count() + 2)] == [*path.moves(), None]


def test_a_line_of_many_disks_has_the_moves_of_counting_in_threes():
    line, n = Puzzle(3, "line"), 1200
    start = line.tower(0, n)
    path = ShortestPath(line, start, line.tower(2, n))
    assert path.count() == 3**n - 1
    assert [str(path.move(k * 3 ** (d - 1))) for k, d in ((1, n), (2, n), (1, 257))] == [
        f"{n} a->b",
        f"{n} b->c",
        "257 a->b",
    ]
    assert len(list(replay(line, start, islice(path.moves(), 50)))) == 51


def test_solve_check_and_table_reach_far_beyond_search():
    assert invoke("solve", "--disks", 100, "--copies", 7, "--count").stdout == f"{7 * (2**100 - 1)}\n"
    done = invoke("table", "distance(tower(a), tower(b))", "--moves", "line", "--disks", "59..60", "--json")
    assert [row["value"] for row in records(done)] == [str((3**n - 1) // 2) for n in (59, 60)]
    assert hanoi_proofs.check("A->B", 60, puzzle=Puzzle(3, "line")).optimum == 3**60 - 1
