"""Verdicts on move lists are held against the plain search."""

import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import MEMORY, ROOT, cli, invoke, records

from hanoi_proofs import Puzzle, check, solve, testing
from hanoi_proofs.grading import replaying
from hanoi_proofs.grading.task import Optimum
from hanoi_proofs.methods.induction.distance_hints import between
from hanoi_proofs.methods.induction.hints import X, Y
from hanoi_proofs.methods.induction.terms import substitute
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.puzzle import CLASSIC, replay, successors

SAMPLES = ROOT / "tests/data/move-lists"


@settings(max_examples=150)
@given(st.data(), testing.puzzles(max_pegs=4), st.sampled_from([1, 3, 1024]))
def test_the_verdict_and_the_first_wasted_move_are_those_of_a_search(data, puzzle, block):
    n = data.draw(st.integers(1, 3 if puzzle.count_states(3) < 300 else 2))
    start, goal = data.draw(testing.states(n, puzzle)), data.draw(st.none() | testing.states(n, puzzle))
    goals = [goal] if goal else [t for p in puzzle.all_pegs if (t := puzzle.tower(p, n)) != start]
    search = PlainSearch(puzzle, MEMORY)
    moves = search.path(start, goals[0])[: data.draw(st.integers(0, 9))]
    *_, state = replay(puzzle, start, moves)
    for _ in range(data.draw(st.integers(0, 2))):
        move, state = data.draw(st.sampled_from(list(successors(puzzle, state))))
        moves.append(move)
    moves += search.path(state, goals[0]) if data.draw(st.booleans()) else []
    left = [min(search.distance(state, end) for end in goals) for state in replay(puzzle, start, moves)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replaying, "_BLOCK", block)
        result = check(moves, start=start, goal=goal or "any", puzzle=puzzle)
    assert result.verdict == ("unfinished" if left[-1] else "optimal" if len(moves) == left[0] else "longer")
    assert (result.moves, result.optimum, result.remaining) == (len(moves), left[0], left[-1])
    assert result.wasted == next((k for k in range(1, len(left)) if left[k] >= left[k - 1]), None)


@given(st.integers(0, 70).flatmap(lambda n: st.tuples(testing.states(n), testing.states(n))))
def test_the_classic_optimum_is_the_fold_that_induction_proves(ends):
    letters = [[int(state.peg_of(disk)) for state in ends] for disk in range(ends[0].size, 0, -1)]
    fold = between()
    values = dict(zip(fold.registers, fold.start, strict=True))
    for x, y in letters:
        following = [substitute(step, values | {X: x, Y: y}) for step in fold.step]
        values = dict(zip(fold.registers, following, strict=True))
    assert Optimum(CLASSIC).between(*ends) == substitute(fold.value, values)


@pytest.mark.parametrize(
    ("moves", "puzzle", "at", "reason"),
    [
        ("A->C\nC->C", CLASSIC, 2, "a disk must change its peg"),
        ("B->C", CLASSIC, 1, "there is no disk on b"),
        ("A->C\nA->C", CLASSIC, 2, "disk 2 would lie on the smaller disk 1 on c"),
        ("Move disk 2 from A to C", CLASSIC, 1, "disk 2 is not on top of a"),
        ("Move disk 9 from A to C", CLASSIC, 1, "disk 9 is not on top of a"),
        ("Move disk 2 to C", CLASSIC, 1, "disk 2 is not on top of any peg"),
        ("A->D", CLASSIC, 1, "no such peg"),
        ("[1, 0, 2]\n[2, 0, -1]", CLASSIC, 2, "no such peg"),
        ("0 2\n0 1\n2 3", CLASSIC, 3, "no such peg"),
        ("A->B\nA->C", Puzzle(3, "cyclic"), 2, "no move goes from a to c"),
        ("1.1 a->b\n1.1 a->c", Puzzle(3, copies=2, labelled=True), 2, "disk 1.1 is not on top of a"),
        ("(move d1 d3 peg3)", CLASSIC, 1, "disk 1 does not lie on disk 3"),
        ("(move d1 d2 peg3)\n(move d1 peg3 d3)", CLASSIC, 2, "disk 3 is not on top of any peg"),
        ("(move d1 d2 peg3)\n(move d1 peg3 peg1)", CLASSIC, 2, "the base of a, which disk 3 covers"),
    ],
)
def test_an_illegal_move_comes_with_its_line_and_its_rule(moves, puzzle, at, reason):
    result = check(f"Moves:\n{moves}", 3, puzzle=puzzle)
    assert (result.verdict, result.at, result.line) == ("illegal", at, at + 1)
    assert reason in result.reason
    assert (result.state == puzzle.tower(0, 3)) == (at == 1)


def test_a_tower_on_another_peg_is_unfinished_with_a_hint():
    result = check(solve(3, goal="b"), 3)
    assert (result.verdict, result.remaining) == ("unfinished", 7)
    assert "the tower stands on b" in result.reason
    assert check(solve(3, goal="b"), 3, goal="any").passed


def test_no_moves_solve_only_a_solved_state():
    assert [check(text, 2, goal="any").verdict for text in ("", "[]", "0\n")] == ["unfinished"] * 3
    assert check("It is solved already.", 2, start="c").passed
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(check("", 2))


def test_without_the_optimum_a_solution_is_not_called_optimal():
    four = Puzzle(4)
    result = check(solve(40, puzzle=four, solver="frame_stewart"), 40, puzzle=four)
    assert (result.verdict, result.optimum, result.exit_code) == ("unknown", None, 1)
    assert check("A->B, A->B", 40, puzzle=four).verdict == "illegal"


@pytest.mark.parametrize("options", [[], ["--show"], ["--json"], ["--json", "--show"]])
@pytest.mark.parametrize(
    "task",
    [
        ["--disks", 4],
        ["--disks", 2, "--copies", 2, "--labelled"],
        ["--from", "<a:[3], c:[1,2]>", "--to", "b", "--moves", "line"],
    ],
)
def test_what_solve_prints_is_optimal(task, options):
    done = invoke("check", "-", *task, input=invoke("solve", *task, *options).stdout)
    assert (done.returncode, done.stdout[:7]) == (0, "OPTIMAL"), done.stdout + done.stderr


def test_several_files_give_a_table_with_the_gravest_exit_code(tmp_path):
    files = [SAMPLES / name for name in ("german.txt", "arrows_illegal.txt", "ambiguous_base.txt")]
    assert [invoke("check", *files[:k], "--disks", 3).returncode for k in (1, 2, 3)] == [0, 1, 2]
    done = invoke("check", *files, tmp_path / "missing", tmp_path, "--disks", 3, "--json")
    assert [(x["verdict"], x["moves"], x["optimum"], x["at"]) for x in records(done)] == [
        ("optimal", "7", "7", None),
        ("illegal", "7", "7", 3),
        ("ambiguous", None, None, None),
        *[("error", None, None, None)] * 2,
    ]
    assert "ambiguous_base.txt:1:1: error: the pegs may count from 0 or from 1" in done.stderr
    assert records(done)[1]["state"] == "<a:[3], b:[2], c:[1]>"


def test_users_text_stays_text(tmp_path):
    name = '=cmd,"x"\x1b[2J.txt'
    (tmp_path / name).write_text("A->C\nA->C \x1b]0;title\x07")
    for options in ([], [name], ["--csv"], ["--json"]):
        done = cli("check", name, *options, "--disks", 2, cwd=tmp_path)
        assert (done.returncode, "\x1b" in done.stdout + done.stderr) == (1, False)
    assert json.loads(done.stdout)["file"] == name
    (row,) = csv.DictReader(invoke("check", name, "--csv", "--disks", 2, cwd=tmp_path).stdout.splitlines())
    assert (row["file"][:9], row["verdict"], row["at"]) == ('\'=cmd,"x"', "illegal", "2")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["-"],
        ["-", "-", "--disks", 3],
        ["-", "--disks", "1..3"],
        ["-", "--disks", 3, "--from", "all"],
        ["-", "--disks", 3, "--to", "z"],
        ["-", "--disks", 3, "--first-peg", 2],
        ["-", "--disks", 3, "--columns", "disk,disk"],
        ["-", "--disks", 3, "--peg-names", "x,y"],
        ["-", "--disks", 3, "--lines", "9..3"],
        ["-", "--disks", 3, "--list", "best"],
        ["--command", "no-such-program", "--disks", 3],
        ["--command", "echo 'open", "--disks", 3],
        ["--command", "echo", "--disks", "1.."],
        ["--command", "echo", "--disks", 2, "--from", "all"],
        ["--command", "echo {to_stacks}", "--disks", 2, "--to", "any"],
        ["--command", "echo", "--disks", "1..2", "--to", "<a:[1]>"],
        ["--solver", "missing.py:f({n})", "--disks", 3],
        ["--solver", f"{__file__}:f({{n}}", "--disks", 3],
    ],
    ids=str,
)
def test_bad_options_are_refused(arguments):
    done = invoke("check", *arguments, input="")
    assert (done.returncode, done.stdout, "error: " in done.stderr) == (2, "", True)
