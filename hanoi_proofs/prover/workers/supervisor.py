"""Runs a job in a process that can be killed, since Z3 may overrun a time-out and swallows Ctrl-C."""

import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from hanoi_proofs.claims.source import Problem
from hanoi_proofs.limits import gigabytes
from hanoi_proofs.notation.text import how_it_ended
from hanoi_proofs.progress import Advice
from hanoi_proofs.prover.events import Ending, Event, Failed, Stopped
from hanoi_proofs.prover.workers.worker import Job

# -P keeps the user's folder off the path; the argument finds this very package even if it is not installed.
_BOOT = "import sys; sys.path.append(sys.argv[1]); from hanoi_proofs.prover.workers.worker import main; main()"
_COMMAND = [sys.executable, "-P", "-c", _BOOT, str(Path(__file__).parents[3])]
_TICK = 0.05
_Messages = queue.SimpleQueue[Event | Advice | None]


def supervise(job: Job, memory: int, cancelled: threading.Event | None = None) -> Generator[Event, None, None]:
    """The job's events, the last of which is an `Ending`. The worker is gone once this is closed."""
    deadline = time.monotonic() + job.timeout
    with tempfile.TemporaryFile() as log:
        pipe = subprocess.PIPE
        worker = subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=log, start_new_session=True)
        events: _Messages = queue.SimpleQueue()
        relay = threading.Thread(target=_relay, args=(worker, (job, memory), events), daemon=True)
        ending: list[Ending] = []
        watch = threading.Thread(
            target=lambda: ending.extend(_watch(worker, job, deadline, memory, cancelled)), daemon=True
        )
        try:
            relay.start()
            watch.start()
            advice = ""
            while not isinstance(event := events.get(), Ending | None):
                if isinstance(event, Advice):
                    advice = event.text
                else:
                    yield event
            if event is None:
                watch.join()
                event = ending[0] if ending else _death(job, worker.wait(), log)
            if isinstance(event, Stopped) and advice not in event.reason:
                event = Stopped(f"{event.reason}; {advice}")
            yield event
        finally:
            _kill(worker)
            worker.wait()


def _relay(worker: "subprocess.Popen[bytes]", order: object, events: _Messages) -> None:
    assert worker.stdin is not None
    assert worker.stdout is not None
    try:
        with suppress(OSError, EOFError, pickle.UnpicklingError), worker.stdin, worker.stdout:
            pickle.dump(order, worker.stdin)
            worker.stdin.flush()
            while True:
                events.put(pickle.load(worker.stdout))
    finally:
        events.put(None)


def _watch(
    worker: "subprocess.Popen[bytes]", job: Job, deadline: float, memory: int, cancelled: threading.Event | None
) -> Iterator[Stopped]:
    """Kills the worker when it must stop, and says why."""
    while worker.poll() is None:
        if cancelled and cancelled.is_set():
            reason = "the run was interrupted"
        elif time.monotonic() > deadline:
            reason = f"the time-out of {job.timeout:g} s was reached"
        elif _resident(worker) > memory * 9 // 8:
            reason = f"memory ran out at {gigabytes(memory)}"
        else:
            time.sleep(_TICK)
            continue
        _kill(worker)
        yield Stopped(reason)
        return


def _family(worker: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    """The worker, if it is alive, and the programs that it runs."""
    with suppress(psutil.Error):
        if worker.poll() is None:
            process = psutil.Process(worker.pid)
            return [process, *process.children()]
    return []


def _kill(worker: "subprocess.Popen[bytes]") -> None:
    for process in _family(worker):
        with suppress(psutil.Error):
            process.kill()


def _resident(worker: "subprocess.Popen[bytes]") -> int:
    try:
        return sum(int(process.memory_info().rss) for process in _family(worker))
    except psutil.Error:
        return 0


def _death(job: Job, code: int, log: IO[bytes]) -> Failed:
    log.seek(0)
    how, last_words = how_it_ended(code, log.read())
    return Failed(Problem(job.name, f"the worker process ended {how}", hint=last_words), own_fault=True)
