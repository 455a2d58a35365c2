"""The compiled search is held against the plain one."""

import os
import subprocess
import sys
from collections import Counter
from functools import lru_cache
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MEMORY

from hanoi_proofs import machine, testing
from hanoi_proofs.finite.surveys import End
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.search import PlainSearch, kernel, symmetry, tables, wave
from hanoi_proofs.methods.search.compiled import CompiledSearch
from hanoi_proofs.puzzle import CLASSIC, Puzzle, replay
from hanoi_proofs.puzzle.graph import Exploration
from hanoi_proofs.puzzle.numbering import Numbering


@st.composite
def searches(draw, most_states=3_000):
    puzzle = draw(testing.puzzles(max_pegs=8, max_copies=1) | testing.puzzles(max_pegs=4, max_copies=3))
    largest = max(n for n in range(12) if puzzle.count_states(n) <= most_states)
    n = largest - draw(st.sampled_from([0, 0, 0, 1, largest]))
    ends = testing.towers(n, puzzle) | testing.states(n, puzzle)
    return puzzle, draw(ends), draw(ends)


@lru_cache(1)
def plain_distances(puzzle, end):
    plain = Exploration(puzzle if end.forwards else puzzle.reversed(), end.root)
    return [plain.distance_to(state) for state in puzzle.states(end.root.size)]


def assert_surveys_agree(search, puzzle, end):
    expected = plain_distances(puzzle, end)
    firsts = {}
    for number, depth in enumerate(expected):
        firsts.setdefault(depth, number)
    layers, field = search.layers(end), search.field(end)
    assert list(zip(layers.depths.tolist(), layers.firsts.tolist(), strict=True)) == list(firsts.items())
    assert dict(zip(layers.depths.tolist(), layers.counts.tolist(), strict=True)) == Counter(expected)
    assert field.read(0, len(expected)).tolist() == expected
    assert (
        field.read(len(expected) // 3, len(expected) // 2).tolist()
        == expected[len(expected) // 3 :][: len(expected) // 2]
    )
    assert field.deepest == layers.deepest == max(expected)


@pytest.fixture(params=[1, 3], ids=["one core", "three cores"])
def cores(request, monkeypatch):
    monkeypatch.setattr(machine, "cores", lambda: request.param)
    monkeypatch.setattr(wave, "_WIDE", 2)


@pytest.mark.usefixtures("cores")
@pytest.mark.parametrize("symmetric", [True, False])
def test_distances_paths_and_surveys_are_those_of_the_plain_search(symmetric):
    @settings(max_examples=30)
    @given(searches(), st.booleans())
    def check(case, forwards):
        puzzle, start, goal = case
        expected = PlainSearch(puzzle, MEMORY).distance(start, goal)
        search = CompiledSearch(puzzle, MEMORY, symmetric)
        for _ in ("by a search of its own", "from a survey"):
            assert search.distance(start, goal) == expected
            states = list(replay(puzzle, start, search.path(start, goal)))
            assert (len(states) - 1, states[-1]) == (expected, goal)
            assert_surveys_agree(search, puzzle, End(start if forwards else goal, forwards))

    check()


@pytest.mark.parametrize(
    ("puzzle", "n"), [(Puzzle(4), 7), (Puzzle(5, "star"), 6), (Puzzle(8), 4), (Puzzle(5, "line"), 6)], ids=str
)
def test_symmetries_act_on_the_middle_disks_too(puzzle, n):
    root = puzzle.tower(2, n)
    assert len(symmetry.symmetries(puzzle, root)) > 1
    assert all(tables.cut(puzzle, n))
    assert_surveys_agree(CompiledSearch(puzzle, MEMORY), puzzle, End(root, True))


@settings(max_examples=2)
@given(st.integers(0, 3**9), st.booleans())
def test_distances_over_65535_are_exact(number, symmetric):
    puzzle = Puzzle(3, "line")
    start, goal = Numbering(puzzle).state(number, 11), puzzle.tower(2, 11)
    search = CompiledSearch(puzzle, MEMORY, symmetric)
    expected = plain_distances(puzzle, End(start, True))[Numbering(puzzle).number(goal)]
    assert search.distance(start, goal) == expected > 65_535
    assert_surveys_agree(search, puzzle, End(start, True))


@given(searches(most_states=300))
def test_the_symmetries_are_all_those_that_keep_the_arcs_and_the_ends(case):
    puzzle, *ends = case
    if puzzle.pegs <= 5:
        expected = [
            to
            for to in permutations(range(puzzle.pegs))
            if {(to[p], to[q]) for p, q in puzzle.arcs} == set(puzzle.arcs)
            and all(part[to[p]] == part[p] for end in ends for part in filter(None, end) for p in puzzle.all_pegs)
        ]
        assert list(symmetry.symmetries(puzzle, *ends)) == expected


def test_a_symmetry_that_the_moves_lack_is_caught(monkeypatch):
    puzzle = Puzzle(3, "cyclic")
    monkeypatch.setattr(symmetry, "symmetries", lambda *_: ((0, 1, 2), (0, 2, 1)))
    with pytest.raises((AssertionError, Disagreement)):
        assert_surveys_agree(CompiledSearch(puzzle, MEMORY), puzzle, End(puzzle.tower(0, 6), True))


@given(searches(most_states=300))
def test_states_are_numbered_in_their_order(case):
    puzzle, start, _ = case
    numbering, states = Numbering(puzzle), list(puzzle.states(start.size))
    assert numbering.number(start) == states.index(start)
    assert numbering.state(states.index(start), start.size) == start


@pytest.mark.usefixtures("cores")
@pytest.mark.parametrize(("puzzle", "n", "published"), [(Puzzle(4), 11, 65), (Puzzle(4, "cyclic"), 10, 1052)], ids=str)
def test_with_any_amount_of_memory_a_distance_is_right_or_out_of_reach(puzzle, n, published, monkeypatch):
    monkeypatch.setattr(wave, "_WIDE", 400)  # As in a real search, only the wider layers go to other threads.
    outcomes = []
    for memory in range(0, 3_000_000, 60_000):
        try:
            outcomes.append(CompiledSearch(puzzle, memory).distance(puzzle.tower(0, n), puzzle.tower(2, n)))
        except OutOfReach as error:
            outcomes.append("refused" if "would need" in str(error) else "outgrown")
    assert set(outcomes) - {"outgrown"} == {"refused", published}
    assert (outcomes[0], outcomes[-1]) == ("refused", published)


@pytest.mark.parametrize(("blocks", "entries"), [(0.5, 10**6), (1, 50)])
def test_a_wave_that_outgrows_its_room_says_so(blocks, entries):
    graph = tables.graph_of(Puzzle(4), 9, symmetry.identity(Puzzle(4)))
    search = wave.Wave(graph, 0, int(blocks * len(graph.tops)), entries)
    with pytest.raises(OutOfReach, match="outgrew"):
        search.advance()


def test_a_short_distance_stops_early(monkeypatch):
    waves, begin = [], wave.Wave.__init__
    monkeypatch.setattr(wave.Wave, "__init__", lambda self, *rest: (waves.append(self), begin(self, *rest))[1])
    start, goal = CLASSIC.tower(0, 18), Numbering(CLASSIC).state(3**6 - 1, 18)
    assert CompiledSearch(CLASSIC, MEMORY).distance(start, goal) == 63
    assert [0 < search.depth < 63 and search.states < 1000 for search in waves] == [True, True]


def test_surveys_that_are_in_use_count_against_the_memory():
    puzzle = Puzzle(4, "cyclic")
    search, ends = CompiledSearch(puzzle, 3_500_000), [End(puzzle.tower(p, 9), True) for p in puzzle.all_pegs]
    ends += [End(root, False) for root, _ in ends]
    assert len({search.field(end).deepest for end in ends}) == 1
    with pytest.raises(OutOfReach, match="would need"):
        [search.field(end) for end in ends]


def run_with(setting, cache, *arguments):
    environment = os.environ | setting | {"NUMBA_CACHE_DIR": str(cache)}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_kernel_runs_with_every_index_checked(tmp_path):
    tests = ["-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "any_amount or outgrows or middle_disks"]
    run_with({"NUMBA_BOUNDSCHECK": "1"}, tmp_path, *tests)
    assert any(tmp_path.iterdir())


def test_the_kernel_runs_with_nowhere_to_cache(tmp_path):
    """Numba looks for a folder where each function is defined, so the import tries them all."""
    script = "from hanoi_proofs.methods.search.kernel import _lowest as f; print(f(40), f.targetoptions)"
    printed = run_with({"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}, tmp_path, "-c", script)
    assert printed == f"3 {kernel._lowest.targetoptions}\n"
    assert not any(tmp_path.iterdir())
