"""Runs a user's program within limits, and ends every process that it starts.

A process is found by a mark in its environment, by its descent, or by the output file that it holds open. So one is
found even after it has left its parent, and without the process groups that only some systems have.
"""

import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

_MARK = "HANOI_PROOFS_RUN"
_LONGEST_PAUSE = 0.02
_OUTPUTS = ("out", "errors", "returned")


@dataclass(frozen=True)
class Ended:
    """With a `limit`, the program was stopped, and its exit code says nothing."""

    code: int
    limit: str = ""


def _start(
    command: Sequence[str], stdin: IO[bytes] | int, out: IO[bytes] | int, errors: IO[bytes] | int, mark: str = ""
) -> subprocess.Popen[bytes]:
    """The process is set apart, so that neither it nor this one gets a signal that is sent to the other's group."""
    return subprocess.Popen(
        command,
        stdin=stdin,
        stdout=out,
        stderr=errors,
        env=os.environ | {_MARK: mark, "PYTHONIOENCODING": "utf-8"},
        start_new_session=os.name == "posix",
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


@contextmanager
def supervised() -> Iterator["Supervisor"]:
    """Should this process be killed, a watchman ends what it has started."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        supervisor = Supervisor(Path(name).resolve())
        command = [sys.executable, "-P", __file__, str(supervisor.folder)]
        with _start(command, subprocess.PIPE, subprocess.DEVNULL, subprocess.DEVNULL) as watchman:
            try:
                yield supervisor
            finally:
                supervisor.stop()
                watchman.kill()


class Supervisor:
    """A run has a folder below `folder`. It reads the file `in` there, and writes its output there."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._others = folder, set(psutil.pids())
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def run(self, command: Sequence[str], folder: Path, seconds: float, most_bytes: int) -> Ended:
        self.stop()
        with (
            (folder / "in").open("rb") as stdin,
            (folder / "out").open("wb") as out,
            (folder / "errors").open("wb") as errors,
        ):
            self._process = process = _start(command, stdin, out, errors, str(self.folder))

        def has_ended(pause: float) -> bool:
            time.sleep(pause)
            return process.poll() is not None

        limit = _watch(has_ended, folder, seconds, most_bytes)
        self.stop()
        return Ended(process.returncode, limit)

    def ask(self, command: Sequence[str], job: object, folder: Path, seconds: float, most_bytes: int) -> Ended:
        """Sends a line of JSON to a process that stays for later jobs, and answers each with a line."""
        if not self._process:
            self._process = _start(command, subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL, str(self.folder))
            self._replies = queue.SimpleQueue()
            threading.Thread(target=_forward, args=(self._process.stdout, self._replies), daemon=True).start()
        process = self._process
        assert process.stdin
        with suppress(OSError):
            process.stdin.write(json.dumps(job).encode() + b"\n")
            process.stdin.flush()

        def has_ended(pause: float) -> bool:
            with suppress(queue.Empty):  # A reply ends the wait at once, so short pauses gain nothing.
                return bool(self._replies.get(timeout=_LONGEST_PAUSE))
            return process.poll() is not None

        if (limit := _watch(has_ended, folder, seconds, most_bytes)) or process.poll() is not None:
            self.stop()
        return Ended(process.returncode or 0, limit)

    def stop(self) -> None:
        if process := self._process:
            if process.poll() is None:
                with suppress(psutil.Error):
                    _kill_tree(psutil.Process(process.pid))
            self._others = _end_all(str(self.folder), self._others)
            process.wait()
            if process.stdin:
                with suppress(OSError):
                    process.stdin.close()
        self._process = None


def _forward(stream: IO[bytes], replies: "queue.SimpleQueue[bytes]") -> None:
    with stream:
        for line in stream:
            replies.put(line)


def _watch(has_ended: Callable[[float], bool], folder: Path, seconds: float, most_bytes: int) -> str:
    """The limit that a run meets, if any."""
    deadline, pause = time.monotonic() + seconds, 0.0005
    while True:
        is_over = has_ended(pause := min(1.1 * pause, _LONGEST_PAUSE))
        if sum(file.stat().st_size for file in folder.iterdir() if file.name in _OUTPUTS) > most_bytes:
            return f"it was stopped after {most_bytes:,} bytes of output"
        if is_over or time.monotonic() > deadline:
            return "" if is_over else f"it was stopped after {seconds:g} s"


def _kill_tree(root: psutil.Process) -> None:
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.Error):
            process.kill()


def _end_all(mark: str, others: set[int]) -> set[int]:
    """Goes round again while it finds any, since one may have started another. Gives those that are no run's."""
    found = True
    while found:
        found, pids = False, set(psutil.pids())
        others = others & pids
        for pid in pids - others:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.environ().get(_MARK) == mark or any(x.path.startswith(mark) for x in process.open_files()):
                    _kill_tree(process)
                    found = True
    return others


if __name__ == "__main__":
    sys.stdin.read()
    _end_all(sys.argv[1], set())
    shutil.rmtree(sys.argv[1], ignore_errors=True)
