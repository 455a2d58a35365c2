"""Starts a worker process. This loads quickly, so that a command can start one before it loads anything else."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, NamedTuple

# -P keeps the user's folder off the path; the first argument finds this very package even if it is not installed.
_BOOT = (
    "import sys; sys.path.append(sys.argv[1]); from hanoi_proofs.prover.workers.worker import main; main(sys.argv[2])"
)
_COMMAND = [sys.executable, "-P", "-c", _BOOT, str(Path(__file__).parents[3])]


class Process(NamedTuple):
    popen: "subprocess.Popen[bytes]"
    log: IO[bytes]  # Whatever it prints.
    folder: Path  # It makes this folder for its temporary files. Whichever outlives the other removes it.


_started_early: list[Process] = []


def start_early() -> None:
    """The next `start` gives this process. If there is none, the process ends when this one does."""
    _started_early.append(_launch())


def start() -> Process:
    try:
        return _started_early.pop()
    except IndexError:
        return _launch()


def _launch() -> Process:
    log = tempfile.TemporaryFile()  # noqa: SIM115
    folder = Path(tempfile.gettempdir(), f"hanoi-proofs-{os.urandom(8).hex()}")
    popen = subprocess.Popen(
        [*_COMMAND, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        # Z3 would turn Ctrl-C into `unknown`. The first keeps it away on POSIX systems, and the second on Windows.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    return Process(popen, log, folder)
