"""A worker as its parent sees it, and the pool that keeps workers between jobs."""

import os
import pickle
import queue
import shutil
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar

import psutil

from hanoi_proofs.notation.processes import how_it_ended
from hanoi_proofs.progress import Advice
from hanoi_proofs.prover.events import Event
from hanoi_proofs.prover.workers import process
from hanoi_proofs.prover.workers.worker import Job

MARGIN = 8  # A worker may hold an eighth more memory than its job is allowed.
_MOST_HELD = 400_000_000  # By a worker that has no job. Its libraries take half of that.
_CHILDREN_EVERY = 0.5  # Seconds. To find them, psutil reads about every process of the machine.


class Worker:
    """`messages` has what it sends, and then None once it has ended."""

    def __init__(self) -> None:
        self._popen, self._log, self._folder = process.start()
        self._process = psutil.Process(self._popen.pid)
        self._children: set[psutil.Process] = set()
        self._children_due = 0.0
        self._orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.messages: queue.SimpleQueue[Event | Advice | None] = queue.SimpleQueue()
        for relay in (self._write, self._read):
            threading.Thread(target=relay, daemon=True).start()

    def give(self, job: Job, memory: int) -> None:
        self._orders.put(pickle.dumps((job, memory)))

    def _write(self) -> None:
        assert self._popen.stdin is not None
        with suppress(OSError), self._popen.stdin as pipe:
            while order := self._orders.get():
                pickle.dump(order, pipe)
                pipe.flush()

    def _read(self) -> None:
        assert self._popen.stdout is not None
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError), self._popen.stdout as pipe:
                while True:
                    self.messages.put(pickle.load(pipe))
        finally:
            self.messages.put(None)

    @property
    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def resident(self) -> int:
        """The bytes that it holds, with the programs that it runs."""
        if time.monotonic() > self._children_due:
            self._find_children()
        total = 0
        for member in (self._process, *self._children):
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def _find_children(self) -> None:
        self._children_due = time.monotonic() + _CHILDREN_EVERY
        # Those found earlier are kept, since a worker that has died has no children any more.
        children = {child for child in self._children if child.is_running()}
        with suppress(psutil.Error):
            # On Windows, the Python of a virtual environment runs the real one as its child.
            children.update(self._process.children(recursive=True))
        self._children = children

    def kill(self) -> None:
        """Ends it, with the programs that it runs."""
        self._find_children()
        if sys.platform != "win32" and self._popen.returncode is None:
            # The worker leads a process group. That also has a program which Lake started after the list was made.
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        for member in (self._process, *self._children):
            with suppress(psutil.Error):
                member.kill()

    def how_it_ended(self) -> tuple[str, str]:
        """Waits for the end. The second text is the last that it printed."""
        code = self._popen.wait()
        self._log.seek(0)
        return how_it_ended(code, self._log.read())

    def close(self) -> None:
        self.kill()
        self._popen.wait()
        self._orders.put(b"")
        self._log.close()
        shutil.rmtree(self._folder, ignore_errors=True)


class Pool:
    """Loading Python and the libraries takes longer than most specs do, so a worker goes on to another job.

    Threads may share a pool.
    """

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._lock = threading.Lock()

    def fill(self, count: int) -> None:
        """Has so many workers wait for a job. They load their libraries meanwhile."""
        with self._lock:
            self._idle[:0] = [Worker() for _ in range(count - len(self._idle))]

    def take(self) -> Worker:
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).is_alive:
                    return worker
                worker.close()
        return Worker()

    def give_back(self, worker: Worker, memory: int) -> None:
        """What a worker still holds must fit in the margin, or it would count against the next job's memory."""
        if worker.resident() > min(memory // MARGIN, _MOST_HELD):
            worker.close()
        else:
            with self._lock:
                self._idle.append(worker)

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()


_SHARED: ContextVar[Pool | None] = ContextVar("pool", default=None)


@contextmanager
def sharing_workers() -> Iterator[None]:
    """The jobs that this thread runs in the block take their workers from one pool. The outermost block closes it."""
    with shared_or_new_pool() as pool:
        token = _SHARED.set(pool)
        try:
            yield
        finally:
            _SHARED.reset(token)


def shared_pool() -> Pool | None:
    return _SHARED.get()


def shared_or_new_pool() -> AbstractContextManager[Pool]:
    return nullcontext(pool) if (pool := shared_pool()) else closing(Pool())
