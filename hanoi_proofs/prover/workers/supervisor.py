"""Runs a job in a process that can be killed, since Z3 may overrun a time-out and swallows Ctrl-C."""

import queue
import threading
import time
from collections.abc import Generator
from contextlib import suppress

from hanoi_proofs.claims.source import Problem
from hanoi_proofs.machine import gigabytes
from hanoi_proofs.progress import Advice
from hanoi_proofs.prover.events import Ending, Event, Failed, Finished, Stopped
from hanoi_proofs.prover.workers.pool import MARGIN, Pool, Worker, shared_pool
from hanoi_proofs.prover.workers.worker import Job

TICK = 0.05  # Seconds. Python promises only on POSIX systems that Ctrl-C ends a wait with no time-out.


def supervise(
    job: Job, memory: int, cancelled: threading.Event | None = None, pool: Pool | None = None
) -> Generator[Event, None, None]:
    """The job's events, the last of which is an `Ending`. Once this is closed, the worker is gone or in the pool."""
    pool = pool or shared_pool()
    worker = pool.take() if pool else Worker()
    guard, is_sound = _Guard(worker, job, memory, cancelled), False
    try:
        worker.give(job, memory)
        advice = ""
        while not isinstance(event := _next_message(worker), Ending | None):
            if isinstance(event, Advice):
                advice = event.text
            else:
                yield event
        if event is None:
            how, last_words = worker.how_it_ended()
            problem = Problem(job.name, f"the worker process ended {how}", hint=last_words)
            event = Stopped(guard.reason) if guard.reason else Failed(problem, own_fault=True)
        if isinstance(event, Stopped) and advice not in event.reason:
            event = Stopped(f"{event.reason}; {advice}")
        # After a limit or a fault of the tool's own, a library may be in any state.
        is_sound = isinstance(event, Finished) or (isinstance(event, Failed) and not event.own_fault)
        yield event
    finally:
        guard.stop()
        if pool and is_sound and not guard.reason:
            pool.give_back(worker, memory)
        else:
            worker.close()


def _next_message(worker: Worker) -> Event | Advice | None:
    while True:
        with suppress(queue.Empty):
            return worker.messages.get(timeout=TICK)


class _Guard:
    """Kills the worker when it must stop, even while nobody reads its events. `reason` then says why."""

    def __init__(self, worker: Worker, job: Job, memory: int, cancelled: threading.Event | None) -> None:
        self.reason = ""
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._watch, args=(worker, job, memory, cancelled), daemon=True)
        self._thread.start()

    def _watch(self, worker: Worker, job: Job, memory: int, cancelled: threading.Event | None) -> None:
        deadline = time.monotonic() + job.timeout - job.spent
        while not self.reason:
            if cancelled and cancelled.is_set():
                self.reason = "the run was interrupted"
            elif time.monotonic() > deadline:
                self.reason = f"the time-out of {job.timeout:g} s was reached"
            elif worker.resident() > memory + memory // MARGIN:
                self.reason = f"memory ran out at {gigabytes(memory)}"
            elif self._is_over.wait(TICK):
                return
        worker.kill()

    def stop(self) -> None:
        self._is_over.set()
        self._thread.join()
