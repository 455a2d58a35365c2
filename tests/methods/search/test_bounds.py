"""A search that is bounded by a number of moves, or cut short by the system's memory."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MEMORY, invoke

from hanoi_proofs import testing
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.search import PlainSearch, Search
from hanoi_proofs.methods.search.compiled import CompiledSearch
from hanoi_proofs.methods.search.wave import Wave
from hanoi_proofs.puzzle import Puzzle, graph, successors


@pytest.mark.parametrize("method", [PlainSearch, CompiledSearch])
@settings(max_examples=40)
@given(data=st.data(), puzzle=testing.puzzles(max_pegs=4, max_copies=1), n=st.integers(1, 4))
def test_a_goal_is_within_its_distance_and_within_no_less(method, data, puzzle, n):
    start = data.draw(testing.states(n, puzzle))
    goal = data.draw(testing.states(n, puzzle))
    distance = graph.Exploration(puzzle, start).distance_to(goal)
    search = method(puzzle, MEMORY)
    for moves in {0, max(0, distance - 1), distance, distance + 1}:
        assert search.is_within(start, goal, moves) == (moves >= distance)


@pytest.mark.parametrize(
    "arguments", ["--pegs 4 --disks 14", "--pegs 4 --disks 12 --solver breadth_first", "--disks 13 --solver exhaustive"]
)
def test_a_path_that_is_too_long_to_draw_is_refused_without_being_found(arguments, tmp_path, monkeypatch):
    monkeypatch.delattr(Search, "path")
    monkeypatch.delattr(Search, "distance")
    monkeypatch.delattr("hanoi_proofs.solvers.searching.bytes_to_explore")
    done = invoke("draw", "path", *arguments.split(), "--out", tmp_path / "p.svg")
    assert done.returncode == 2
    assert "at most 63 moves" in done.stderr


def test_a_search_that_is_refused_memory_is_out_of_reach_and_spoils_no_later_answer(monkeypatch):
    puzzle, calls = Puzzle(4), count()

    def fail_once(puzzle, state):
        if next(calls) == 0:
            raise MemoryError
        return successors(puzzle, state)

    monkeypatch.setattr(graph, "successors", fail_once)
    search = Search(puzzle, MEMORY)
    with pytest.raises(OutOfReach, match="memory ran out"):
        search.distance(puzzle.tower(0, 4), puzzle.tower(3, 4))
    assert search.distance(puzzle.tower(0, 4), puzzle.tower(3, 4)) == 9


@pytest.mark.parametrize(
    "command",
    [
        "solve --disks 9",
        "solve --disks 9 --count",
        "solve --disks 3 --solver breadth_first",
        "compare frame_stewart --disks 9 --from a",
        "draw path --disks 9 --out p.svg",
    ],
)
def test_a_command_whose_search_is_refused_memory_is_undecided(command, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise MemoryError

    monkeypatch.setattr(Wave, "__init__", refuse)
    monkeypatch.setattr(graph.Exploration, "distance_to", refuse)
    done = invoke(*command.split(), "--pegs", 4, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (3, "")
    assert "memory ran out" in done.stderr
