"""Runs a user's program within limits, and ends every process that it starts.

Each carries a mark in its environment, so that one is found even after it has left its group and its parent.
"""

import os
import signal
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_MARK = "HANOI_PROOFS_RUN"
_LONGEST_PAUSE = 0.02


@dataclass(frozen=True)
class Ended:
    """With a `limit`, the program was stopped, and its exit code says nothing."""

    code: int
    limit: str = ""


@contextmanager
def marked() -> Iterator[str]:
    """A mark for some runs. Should this process be killed, a watchman ends those that carry it."""
    mark = uuid.uuid4().hex
    with subprocess.Popen([sys.executable, "-P", __file__, mark], stdin=subprocess.PIPE, start_new_session=True):
        yield mark


def run(command: Sequence[str], folder: Path, mark: str, seconds: float, most_bytes: int) -> Ended:
    """The program reads `folder/in`, and writes `out` and `errors` there. All files of the folder count as output."""
    environment = os.environ | {_MARK: mark, "PYTHONIOENCODING": "utf-8"}
    given = (folder / "in").stat().st_size
    with (
        (folder / "in").open("rb") as stdin,
        (folder / "out").open("wb") as out,
        (folder / "errors").open("wb") as errors,
    ):
        process = subprocess.Popen(
            command, stdin=stdin, stdout=out, stderr=errors, env=environment, start_new_session=True
        )
    deadline, pause, limit = time.monotonic() + seconds, 0.0005, ""
    try:
        while not limit:
            # The process is left unreaped, so that its number cannot go to another before its group is ended.
            has_ended = os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            if sum(file.stat().st_size for file in folder.iterdir()) - given > most_bytes:
                limit = f"it was stopped after {most_bytes:,} bytes of output"
            elif has_ended:
                break
            elif time.monotonic() > deadline:
                limit = f"it was stopped after {seconds:g} s"
            else:
                time.sleep(pause := min(1.3 * pause, _LONGEST_PAUSE))
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        end_all(mark)
        process.wait()
    return Ended(process.returncode, limit)


def end_all(mark: str) -> None:
    """Goes round again while it finds any, since one may have started another."""
    found = True
    while found:
        found = False
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(_MARK) == mark:
                    process.kill()
                    found = True


if __name__ == "__main__":
    sys.stdin.read()
    end_all(sys.argv[1])
