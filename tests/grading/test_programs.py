"""Solver programs get the verdicts that their faults deserve, and leave nothing running."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import psutil
import pytest
from support import COMMAND, ROOT, eventually, invoke, is_gone, records

SOLVERS = ROOT / "tests/data/solvers.py"
STAYS = """
import pathlib, subprocess, sys

def go(n):
    if n > 1:
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
        pathlib.Path("child").write_text(str(child.pid))
        print("A -> B\\n" * 1000, flush=True)
        child.wait()
    print("A -> C")

if __name__ == "__main__":
    go(int(sys.argv[1]))
"""


def judged(call, *options):
    done = invoke("check", "--solver", f"{SOLVERS}:{call}", "--json", *options)
    results = records(done)
    assert done.returncode == (results[-1]["verdict"] != "optimal"), done.stderr
    assert [result["verdict"] for result in results[:-1]] == ["optimal"] * (len(results) - 1)
    return results[-1]


@pytest.mark.parametrize(
    "call",
    ['prints({n}, "{from}", {to}, "b")', "yields", "returns({n})", "list(yields({n}))", "prints_and_returns_the_pegs"],
)
def test_a_call_may_print_yield_or_return_its_moves(call):
    result = judged(call, "--disks", "0..4")
    assert (result["verdict"], result["n"], result["moves"], result["optimum"]) == ("optimal", 4, "15", "15")


@pytest.mark.parametrize(
    ("call", "options", "expected", "reason"),
    [
        ("ends_on_the_spare", [], {"verdict": "unfinished", "n": 1}, "the tower stands on b"),
        ("never_uses_the_spare", [], {"verdict": "illegal", "n": 2, "at": 2}, "would lie on the smaller disk"),
        ("has_no_base_case", [], {"verdict": "crashed", "n": 1}, "RecursionError"),
        ("prints_for_ever", ["--timeout", 100], {"verdict": "timeout", "n": 1}, "bytes of output"),
        ("yields_for_ever", ["--timeout", 100], {"verdict": "timeout", "n": 1}, "bytes of output"),
        ("prints", ["--max-output", 100], {"verdict": "timeout", "n": 3}, "100 bytes of output"),
        ("time.sleep(99)", ["--timeout", 0.5], {"verdict": "timeout", "n": 1}, "after 0.5 s"),
        ("prints({n}) or sys.exit(3)", [], {"verdict": "crashed", "n": 1}, "exit code 3"),
        ("crashes_when_solved({stacks})", ["--from", "all"], {"verdict": "crashed", "from": "<c:[1]>"}, "IndexError"),
        ("parks_all_but_two", ["--pegs", 4], {"verdict": "longer", "n": 6, "moves": "21", "optimum": "17"}, "wasted"),
    ],
)
def test_the_smallest_failing_case_is_reported(call, options, expected, reason):
    result = judged(call, "--disks", "1..8", *options)
    assert {key: result[key] for key in expected} == expected
    assert reason in result["reason"]


def test_moving_the_largest_disk_once_is_longer_where_twice_is_shorter():
    call = "moves_the_largest_once({stacks}, {to_stacks})"
    for start in (["--from", "<a:[3], c:[1,2]>"], ["--from", "all", "--disks", 3]):
        result = judged(call, *start, "--to", "<a:[1,2], c:[3]>")
        assert (result["verdict"], result["moves"], result["optimum"]) == ("longer", "7", "5")
        assert result["from"] == "<a:[3], c:[1,2]>"


def test_every_start_is_tried_and_an_ambiguous_output_is_settled_by_a_later_one():
    result = judged("gathers({stacks}, 'abc'.index({to}))", "--disks", "1..3", "--from", "all")
    assert (result["verdict"], result["cases"]) == ("optimal", 27)
    assert judged("yields({n}, 1, 2, 3)", "--disks", "1..2", "--to", "b")["verdict"] == "optimal"
    alone = invoke("check", "--solver", f"{SOLVERS}:yields(1, 1, 2, 3)", "--disks", 1)
    assert (alone.returncode, "--first-peg" in alone.stderr) == (2, True)


def test_a_returned_count_that_differs_is_reported():
    assert judged("prints_and_counts", "--disks", 3)["notes"] == ["it returns 8, but prints 7 moves"]


def test_a_result_that_is_passed_over_and_input_that_is_missing_are_explained():
    assert "cannot be read" in judged("prints({n}) or 'A -> ?'", "--disks", 2)["notes"][0]
    assert "--stdin" in judged("input() + input()", "--disks", 2)["reason"]


def test_a_dotted_name_is_called():
    assert judged("prints.__call__", "--disks", 2)["verdict"] == "optimal"


def test_a_command_gets_its_task_as_arguments_or_as_input_and_no_shell_runs(tmp_path):
    solve = shlex.join([*COMMAND, "solve", "--from", "{state}", "--to", "{to}"])
    assert invoke("check", "--command", solve, "--disks", 1, "--from", "all", "--to", "b").returncode == 0
    assert invoke("check", "--command", shlex.join([sys.executable, str(SOLVERS)]), "--disks", "1..3").returncode == 0
    assert invoke("check", "--command", "cat", "--stdin", "{from} -> {to}", "--disks", 1).returncode == 0
    invoke("check", "--command", "echo A C >made; touch $(echo made)", "--disks", 1, cwd=tmp_path)
    piped = invoke("check", "--command", "echo {n} | python3 mine.py", "--disks", 1)
    assert (piped.returncode, "no shell runs" in piped.stderr) == (2, True)
    assert invoke("check", "--command", "echo A '|' C", "--disks", 1).returncode == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("way", ["--solver", "--command"])
def test_a_program_is_run_and_stopped_without_the_calls_that_macos_or_windows_lacks(way, tmp_path, monkeypatch):
    for name in ("waitid", "killpg", "getpgid", "setsid", "fork", "pidfd_open"):
        monkeypatch.delattr(os, name, raising=False)
    (script := tmp_path / "slow.py").write_text(STAYS)
    program = f"{script}:go" if way == "--solver" else shlex.join([sys.executable, str(script), "{n}"])
    done = invoke("check", way, program, "--disks", "1..2", "--max-output", 1000, "--json", cwd=tmp_path)
    assert [result["verdict"] for result in records(done)] == ["optimal", "timeout"]
    with suppress(psutil.NoSuchProcess):
        assert eventually(partial(is_gone, psutil.Process(int((tmp_path / "child").read_text()))))


@pytest.mark.parametrize(
    ("seconds", "options", "sent", "code"),
    [(1, [], None, 0), (99, ["--timeout", "2"], None, 1), (99, [], signal.SIGINT, 130), (99, [], signal.SIGKILL, -9)],
    ids=["it ends", "time-out", "Ctrl-C", "the checker is killed"],
)
def test_child_processes_end_with_the_run(tmp_path, seconds, options, sent, code):
    file = tmp_path / "pids"
    call = f"{SOLVERS}:leaves_children({str(file)!r}, {seconds})"
    with subprocess.Popen(
        [*COMMAND, "check", "--solver", call, "--disks", "1", *options], stdout=subprocess.PIPE
    ) as checker:
        eventually(lambda: file.exists() and file.read_text().endswith("\n"))
        started = psutil.Process(checker.pid).children(recursive=True)
        assert set(map(int, file.read_text().split())) < {process.pid for process in started}
        if sent:
            checker.send_signal(sent)
        assert checker.wait(60) == code
    assert eventually(lambda: all(map(is_gone, started)))
