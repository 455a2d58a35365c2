import csv
import shlex
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from support import invoke, records

from hanoi_proofs import Puzzle, limits, solve
from hanoi_proofs.computing.comparisons import random_states
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover.workers.worker import perform
from hanoi_proofs.puzzle import CLASSIC, Move, Peg
from hanoi_proofs.puzzle.graph import Exploration
from hanoi_proofs.solvers import SOLVERS

pytestmark = pytest.mark.usefixtures("shared_workers")

MINE = """
from hanoi_proofs import solve

def via_b(state):
    n = sum(map(str.isdigit, state))
    return [str(move) for move in (*solve(start=state, goal="b"), *solve(n, start="b"))]

def fussy(n):
    assert n != 2, "not two"
    return [str(move) for move in solve(n)][: 5]
"""


@pytest.fixture(autouse=True)
def _own_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.py", "=<b>.py"):
        (tmp_path / name).write_text(MINE)


def compare(arguments):
    return invoke("compare", *shlex.split(arguments))


def distance(start, goal, puzzle=CLASSIC):
    return Exploration(puzzle, start).distance_to(goal)


def test_all_solvers_have_the_same_starts_and_their_counts_are_right():
    done = compare("largest_first merge 'mine.py:via_b({state})' --disks 3..4 --samples 2 --seed 5 --json")
    rows = records(done)
    assert done.returncode == 0
    assert [row["from"] for row in rows] == [row["from"] for row in rows[:4]] * 3
    assert {row["verdict"] for row in rows} == {"optimal", "longer"}
    for row in rows:
        start, goal, n = read_state(row["from"]), read_state(row["to"]), row["n"]
        if row["solver"].startswith("mine"):
            moves = distance(start, CLASSIC.tower(1, n)) + 2**n - 1
        else:
            moves = len(list(solve(start=start, solver=row["solver"])))
        assert goal == CLASSIC.tower(start.peg_of(n) if row["solver"] == "merge" else 2, n)
        assert (int(row["moves"]), int(row["optimum"])) == (moves, distance(start, goal))


def test_a_seed_gives_its_own_starts_and_every_state_is_as_likely():
    drawn = random_states(CLASSIC, 2, 9000, 1)
    assert drawn[:20] == random_states(CLASSIC, 2, 20, 1) != random_states(CLASSIC, 2, 20, 2)
    assert all(900 < Counter(drawn)[state] < 1100 for state in CLASSIC.states(2))


def test_a_variant_is_held_against_the_nearest_tower():
    puzzle = Puzzle(4, "cyclic")
    rows = records(compare("breadth_first --disks 3 --samples 5 --pegs 4 --moves cyclic --to any --json"))
    starts = [read_state(row["from"], puzzle) for row in rows]
    towers = [puzzle.tower(peg, 3) for peg in range(4)]
    nearest = [str(min(distance(s, t, puzzle) for t in towers if t != s)) for s in starts]
    assert [row["moves"] for row in rows] == [row["optimum"] for row in rows] == nearest


def test_a_failed_run_is_reported_and_counts_in_no_mean():
    done = compare("'=<b>.py:fussy' --disks 1..3 --from a --csv --out chart.svg")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert done.returncode == 1
    assert [(x["verdict"], x["moves"], x["optimum"]) for x in rows] == [
        ("optimal", "1", "1"),
        ("crashed", "", "3"),
        ("unfinished", "", "7"),
    ]
    assert rows[0]["solver"] == "'=<b>.py:fussy"
    assert "=<b>.py:fussy; 2 of 3 runs failed" in "".join(ElementTree.parse("chart.svg").getroot().itertext())
    _, row, _, note = compare("mine.py:fussy --disks 2 --from a").stdout.splitlines()
    assert (row.split(), note.endswith("not two")) == (["mine.py:fussy", "2", "1", "0", "0"], True)


def test_the_chart_puts_each_run_at_its_optimum_and_its_moves():
    compare("greedy --disks 1..4 --from a --out chart.svg")
    marks = ElementTree.parse("chart.svg").findall("{*}circle")[:-1]
    for axis, values in (("cx", [1, 3, 7, 15]), ("cy", [1, 3, 9, 27])):
        places = [float(mark.get(axis)) for mark in marks]
        shares = [(x - places[0]) / (places[-1] - places[0]) for x in places]
        assert shares == pytest.approx([(x - 1) / (values[-1] - 1) for x in values], abs=0.001)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("shortest recursive --disks 4", 2, "add --from a"),
        ("merge --disks 4 --to a", 2, "covers only the goal that it comes to"),
        ("quickest --disks 4", 2, "unknown solver"),
        ("mine.py:fussy --disks 4", 2, "must be told its start"),
        ("mine.py --disks 4", 2, "and a call"),
        ("""'mine.py:["1 2"]' --disks 1 --from a""", 2, "--first-peg"),
        ("shortest --disks 3 --to all", 2, "for every state, use check"),
        ("shortest", 2, "give the number of disks"),
        ("shortest --disks 1..", 2, "ends by 200"),
        ("shortest --disks 3 --samples 1000000", 2, "at most 100,000 starts"),
        ("shortest --disks 3 --from a --seed 1", 2, "--from gives the start"),
        ("a b c d e f g --disks 3", 2, "at most 6 solvers"),
        ("exhaustive --disks 40 --timeout 0.5", 3, "'exhaustive' did not finish"),
        ("frame_stewart --disks 40 --pegs 4 --from a", 3, "memory"),
    ],
)
def test_a_comparison_that_cannot_be_made_writes_nothing(tmp_path, arguments, code, cause):
    done = compare(f"{arguments} --out chart.svg")
    assert (done.returncode, done.stdout, (tmp_path / "chart.svg").exists()) == (code, "", False)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("change", "said"),
    [(lambda moves: moves[1:], "move 1 of the solver 'recursive'"), (lambda moves: moves[:-1], "and not to")],
    ids=["illegal", "unfinished"],
)
def test_a_built_in_solver_that_is_broken_is_not_called_optimal(change, said, monkeypatch):
    break_recursive(change, monkeypatch)
    done = compare("recursive --from a --disks 5")
    assert (done.returncode, done.stdout) == (4, "")
    assert said in done.stderr


def test_the_moves_of_a_built_in_solver_are_its_own(monkeypatch):
    break_recursive(lambda moves: [Move(1, Peg.a, Peg.b), Move(1, Peg.b, Peg.a), *moves], monkeypatch)
    (row,) = records(compare("recursive --from a --disks 5 --json"))
    assert (row["verdict"], row["moves"]) == ("longer", "33")
    assert invoke("solve", "--solver", "recursive", "--disks", 5, "--count").stdout == "33\n"
    assert invoke("solve", "--solver", "recursive", "--disks", 5, "--move", 2).stdout == "1 b->a\n"


def break_recursive(change, monkeypatch):
    """Changes the solver's moves, and has the worker's job done in this process, where that takes effect."""
    solver = SOLVERS["recursive"]
    broken = replace(solver, moves=lambda *problem: iter(change(list(solver.moves(*problem)))))
    monkeypatch.setitem(SOLVERS, "recursive", broken)
    monkeypatch.setattr("hanoi_proofs.computing.values.supervise", perform)


def test_every_view_says_which_runs_were_too_long_to_replay(monkeypatch):
    monkeypatch.setattr(limits, "REPLAYED_MOVES", 1 + 3 + 7)
    rows = records(compare("recursive --from a --disks 1..5 --json --out chart.svg"))
    assert ["not replayed" in (row["reason"] or "") for row in rows] == [False, False, False, True, True]
    assert [row["moves"] for row in rows] == ["1", "3", "7", "15", "31"]
    assert "2 of 5 runs were calculated" in " ".join(ElementTree.parse("chart.svg").getroot().itertext())
    assert "in 2 of 5 runs, the moves were not replayed" in compare("recursive --from a --disks 1..5").stdout
    assert "not replayed" in compare("recursive --from a --disks 64 --csv").stdout
