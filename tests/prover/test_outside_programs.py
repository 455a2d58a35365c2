"""However a run ends, the programs that its worker started end too, and the worker's temporary files go."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from support import COMMAND, eventually, invoke, is_gone

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in for MONA is a script with #!")

ENDLESS_MONA = """#!{python}
import os, time
with open({started!r}, "w") as file:
    print(os.getpid(), file=file)
time.sleep(120)
"""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    done = invoke("prove", "--claim", "n > 0", "--disks", "1..", "--method", "automata", "--certificates", folder)
    assert done.returncode == 0
    return folder / "claim.json"


@pytest.fixture
def temporary(tmp_path):
    folder = tmp_path / "temporary"
    folder.mkdir()
    return folder


@pytest.fixture
def start_verify(certificate, temporary, tmp_path):
    """Starts `verify` with a MONA that never answers, and gives both processes once MONA runs."""
    script, started = tmp_path / "mona", tmp_path / "started"
    started.touch()
    script.write_text(ENDLESS_MONA.format(python=sys.executable, started=str(started)))
    script.chmod(0o700)
    environment = os.environ | {"PATH": str(tmp_path), "TMPDIR": str(temporary)}
    processes = []

    def start(*options):
        command = [*COMMAND, "verify", certificate, "--with", "mona", *options]
        run = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        processes.append(run)
        mona = psutil.Process(int(eventually(started.read_text)))
        processes.append(mona)
        assert list(temporary.rglob("*.mona"))
        return run, mona

    yield start
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP", "SIGKILL"])
def test_a_signal_ends_mona_and_removes_its_folder(start_verify, temporary, name):
    run, mona = start_verify()
    run.send_signal(getattr(signal, name))
    run.wait(30)
    assert eventually(lambda: is_gone(mona))
    assert eventually(lambda: not list(temporary.iterdir()))


def test_a_time_out_ends_mona_and_removes_its_folder(start_verify, temporary):
    run, mona = start_verify("--timeout", "5")
    assert run.wait(60) == 1
    assert eventually(lambda: is_gone(mona))
    assert list(temporary.iterdir()) == []
