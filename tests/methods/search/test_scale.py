"""Large searches, as a user meets them."""

import os
import pty
import select
import signal
import subprocess

import psutil
import pytest
from support import COMMAND, ROOT, cli, records, toml

from hanoi_proofs import Puzzle, machine, prove, solve
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover.api import Options, prove_all
from hanoi_proofs.puzzle import replay

FOUR = Puzzle(4)
FARTHEST = "max(distance(tower(a), s) for s in states)"


def test_korfs_anomaly_is_found_in_under_4_gb(monkeypatch):
    monkeypatch.setattr(machine, "shared_memory", lambda: 3 * 10**9)
    result = prove(ROOT / "benchmarks/farthest_is_a_tower.toml")
    assert (result.passed, result.holds_to, result.counterexample.n) == (True, 14, 15)
    moves = result.counterexample.paths[0].moves
    *_, end = replay(FOUR, FOUR.tower(0, 15), moves)
    assert (len(moves), end) == (130, read_state(result.counterexample.bindings["s"], FOUR))
    count = "len([s for s in states if distance(tower(a), s) == 130])"
    assert records(cli("table", count, "--pegs", 4, "--disks", 15, "--json")) == [{"n": 15, "value": "588"}]


def test_jobs_share_the_memory_and_a_search_beyond_it_gives_the_n_reached(monkeypatch, tmp_path):
    monkeypatch.setattr(machine, "shared_memory", lambda: 680_000_000)
    (path := tmp_path / "far.toml").write_text(toml(f"{FARTHEST} > 0", "13..15", "[puzzle]\npegs = 4"))
    assert [result.verdict for result in prove_all([path], Options(), jobs=2)] == ["proved"]
    for result in prove_all([path, path], Options(), jobs=2):
        assert (result.verdict, result.holds_to) == ("unknown", 14)
        assert "search stopped at n = 15: a search of 15 disks would need" in result.reason


@pytest.fixture
def without_numba(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError")
    return os.environ | {"PYTHONPATH": str(tmp_path)}


def test_without_the_extra_the_plain_search_serves(without_numba):
    done = cli("table", FARTHEST, "--pegs", 4, "--disks", 8, "--json", env=without_numba)
    assert (records(done), done.stderr) == ([{"n": 8, "value": "33"}], "")


@pytest.mark.parametrize(
    "arguments",
    [
        ["table", FARTHEST, "--disks", 18, "--method", "search"],
        ["table", FARTHEST, "--disks", 10, "--timeout", 3],
        ["solve", "--disks", 18],
    ],
)
def test_without_the_extra_a_job_too_large_says_what_to_install(without_numba, arguments):
    done = cli(*arguments, "--pegs", 4, env=without_numba)
    assert (done.returncode, done.stderr.count("pip install numba")) == (3, 1)


def test_the_kernel_never_runs_uncompiled():
    uncompiled = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    arguments = ["table", "distance(tower(a), tower(b))", "--pegs", 5, "--method", "search", "--json", "--disks"]
    assert records(cli(*arguments, 7, env=uncompiled)) == [{"n": 7, "value": "19"}]
    assert "NUMBA_DISABLE_JIT turns it off" in cli(*arguments, 18, env=uncompiled).stderr


def test_a_long_search_shows_progress_and_ends_on_ctrl_c():
    terminal, screen = pty.openpty()
    arguments = [*COMMAND, "table", FARTHEST, "--disks", "17", "--moves", "cyclic", "--timeout", "600"]
    with subprocess.Popen(arguments, stderr=screen, env=os.environ | {"TERM": "xterm", "COLUMNS": "200"}) as run:
        shown = b""
        while b"of 129,140,163 states" not in shown:
            assert run.poll() is None
            shown += os.read(terminal, 4096) if select.select([terminal], [], [], 1)[0] else b""
        (worker,) = psutil.Process(run.pid).children()
        run.send_signal(signal.SIGINT)
        assert run.wait(30) == 130
    assert b"search, n = 17: depth " in shown
    assert not worker.is_running()
    os.close(terminal)
    os.close(screen)


def test_solve_uses_the_kernel():
    *_, end = replay(FOUR, FOUR.tower(0, 14), moves := list(solve(14, puzzle=FOUR)))
    assert (len(moves), end) == (113, FOUR.tower(3, 14))
    assert cli("solve", "--disks", 14, "--moves", "cyclic", "--count").stdout == "1390591\n"
