"""Workers end when they should, and their ending is reported."""

import json
import signal
import subprocess
import sys

import psutil
import pytest
from support import COMMAND, ENDLESS, OPTIMAL, eventually, is_gone, ranges, toml

import hanoi_proofs
from hanoi_proofs import machine

HARD_FOR_Z3 = toml("distance(tower(a), tower(d)) > 0", 14, "timeout = 600\n[puzzle]\npegs = 4")


@pytest.fixture
def busy(tmp_path):
    """A `prove` whose first spec keeps Z3 at work, and that spec's worker."""
    (tmp_path / "1.toml").write_text(HARD_FOR_Z3)
    (tmp_path / "2.toml").write_text(toml(OPTIMAL))
    arguments = [*COMMAND, "prove", tmp_path, "--method", "bounded", "--jobs", "1", "--json"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        (worker,) = eventually(psutil.Process(run.pid).children)
        eventually(lambda: worker.cpu_times().user > 1)
        yield run, worker
        run.kill()


def test_ctrl_c_ends_the_run_and_its_worker(busy):
    run, worker = busy
    run.send_signal(signal.SIGINT)
    assert run.communicate(timeout=30) == ("", "")
    assert run.returncode == 130
    assert is_gone(worker)


def test_a_worker_ends_when_its_parent_is_killed(busy):
    run, worker = busy
    run.kill()
    assert eventually(lambda: is_gone(worker))


def test_a_worker_that_dies_gives_a_result_and_the_other_specs_run(busy):
    run, worker = busy
    worker.kill()
    first, second = map(json.loads, run.communicate(timeout=60)[0].splitlines())
    assert (first["verdict"], second["verdict"], run.returncode) == ("error", "proved", 4)
    assert "signal 9" in first["error"]["message"]


def test_a_time_out_gives_unknown_with_the_n_reached_and_leaves_no_worker():
    result = hanoi_proofs.prove(claim=f"n < 3 or {ENDLESS}", disks="1..5", timeout=3, method="search")
    assert (result.verdict, result.holds_to, ranges(result)) == ("unknown", 2, {"search": "1..2"})
    assert "time-out of 3 s" in result.reason
    assert psutil.Process().children() == []


def test_a_time_out_ends_z3(tmp_path):
    (tmp_path / "hard.toml").write_text(HARD_FOR_Z3)
    result = hanoi_proofs.prove(tmp_path / "hard.toml", timeout=2, method="bounded")
    assert (result.verdict, psutil.Process().children()) == ("unknown", [])


def test_a_worker_that_outgrows_its_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(machine, "shared_memory", lambda: 150_000_000)
    result = hanoi_proofs.prove(claim="len([2^900000 + k for k in range(20000)]) > 0", disks=1)
    assert result.verdict == "unknown"
    assert "memory ran out" in result.reason


def test_the_api_works_in_an_unguarded_script_beside_a_module_named_z3(tmp_path):
    (tmp_path / "z3.py").write_text("raise SystemExit('the wrong z3')")
    (tmp_path / "script.py").write_text(
        f"import hanoi_proofs\nprint(hanoi_proofs.prove(claim={OPTIMAL!r}, disks=3).verdict)"
    )
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True) == "proved\n"


def test_a_result_cannot_be_mistaken_for_a_truth_value():
    result = hanoi_proofs.prove(claim="n <", disks=1)
    assert (result.verdict, result.passed) == ("error", False)
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(result)


def test_that_no_proof_can_come_is_said_long_before_the_time_out():
    command = [*COMMAND, "prove", "--claim", ENDLESS, "--disks", "1..", "--method", "search", "--timeout", "600"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        said, is_running = run.stderr.readline(), run.poll() is None
        run.kill()
    assert "cannot prove it for every n" in said
    assert is_running
