"""`verify --with lean` leaves no process, and says what is wrong with an installation. Scripts stand in for Lean."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from support import COMMAND, eventually, invoke, is_gone

from hanoi_proofs.lean.toolchain import pinned_version

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins for Lean are scripts with #!")

LEAN = """\
if sys.argv[1] == "--version":
    print("Lean (version {version}, commit 0, Release)")
elif sys.argv[1] == "--print-prefix":
    print(pathlib.Path(__file__).parents[1])
else:
    os.kill(os.getpid(), 9)
"""
# As Lake does, it has a process of its own do the work.
ENDLESS_LAKE = """\
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
print("[7/60] Built something", flush=True)
pathlib.Path(__file__).with_name("started").write_text(f"{os.getpid()} {child.pid}")
child.wait()
"""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    done = invoke("prove", "--claim", "n > 0", "--disks", "1..", "--method", "automata", "--certificates", folder)
    assert done.returncode == 0
    return folder / "claim.json"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes the stand-ins the only programs on PATH, and gives a function that replaces one."""

    def write(name, body):
        script = tmp_path / "bin" / name
        script.write_text(f"#!{sys.executable}\nimport os, pathlib, subprocess, sys\n{body}")
        script.chmod(0o700)

    for name in ("bin", "temporary"):
        (tmp_path / name).mkdir()
    write("lean", LEAN.format(version=pinned_version()))
    write("lake", ENDLESS_LAKE)
    write("leanchecker", "")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HANOI_CACHE_DIR", str(tmp_path / "cache"))
    return write


@pytest.fixture
def start_verify(install, certificate, tmp_path):
    """Starts `verify`, and gives it and Lake's processes once those run."""
    started = tmp_path / "bin/started"
    started.touch()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary"), "TERM": "xterm", "COLUMNS": "300"}
    processes = []

    def start(*options, stderr=None):
        command = [*COMMAND, "verify", certificate, "--with", "lean", *options]
        run = psutil.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=stderr, text=True)
        processes.append(run)
        lake = [psutil.Process(int(pid)) for pid in eventually(started.read_text).split()]
        processes.extend(lake)
        return run, lake

    yield start
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_a_time_out_says_what_took_the_time_and_leaves_no_process(start_verify, tmp_path):
    run, lake = start_verify("--timeout", "12")
    output, _ = run.communicate(timeout=60)
    assert run.returncode == 1
    assert output.startswith("UNKNOWN")
    assert "the time-out of 12 s was reached; Lean's library was not ready" in output
    assert eventually(lambda: all(map(is_gone, lake)))
    assert list((tmp_path / "temporary").iterdir()) == []


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_signal_leaves_no_process(start_verify, tmp_path, name):
    run, lake = start_verify()
    run.send_signal(getattr(signal, name))
    output, _ = run.communicate(timeout=30)
    assert output == ""
    assert eventually(lambda: all(map(is_gone, lake)))
    assert eventually(lambda: not list((tmp_path / "temporary").iterdir()))


def test_a_terminal_shows_how_far_the_library_is(start_verify):
    screen, terminal = os.openpty()
    start_verify("--timeout", "60", stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as file:
        while b"step 7 of 60" not in shown and (more := file.read(4096)):
            shown += more
    assert b"lean: building the library, which is done once: step 7 of 60" in shown


def test_a_lean_that_is_killed_neither_accepts_nor_rejects(install, certificate):
    install("lake", "")
    done = invoke("verify", certificate, "--with", "lean")
    assert done.stdout.startswith("UNKNOWN")
    assert "Lean could not finish: it ended by signal 9" in done.stdout


@pytest.mark.parametrize(
    ("lean", "message"),
    [
        (LEAN.format(version="4.9.0"), f"Lean 4.9.0 is installed, and the proofs need Lean {pinned_version()}"),
        ("print('lean 1.0.2')", "is not the Lean prover"),
        ("sys.exit('no such toolchain')", "ended with exit code 1: no such toolchain"),
    ],
    ids=["another version", "another program", "a broken one"],
)
def test_another_lean_is_refused(install, certificate, lean, message):
    install("lean", lean)
    done = invoke("verify", certificate, "--with", "lean")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "conda-forge" in done.stderr


def test_a_lean_without_leanchecker_is_refused(install, certificate, tmp_path):
    (tmp_path / "bin/leanchecker").unlink()
    done = invoke("verify", certificate, "--with", "lean")
    assert done.returncode == 2
    assert "lacks the program leanchecker" in done.stderr
