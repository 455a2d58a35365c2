"""The inside of a worker process: it takes one job after another on standard input, and streams events back."""

import contextvars
import faulthandler
import gc
import os
import pickle
import queue
import shutil
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import IO, NoReturn

import psutil

from hanoi_proofs import progress
from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.errors import OWN_FAULT, Disagreement
from hanoi_proofs.prover.events import Event, Failed, Finished, Stopped, Working

_GRACE = 5
_PAUSE = 0.25
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # With the default, collecting takes a good part of loading Numba.
_OFTEN_NEEDED = ("prover.run", "methods.bounded", "methods.automata.method", "methods.induction.method")


@dataclass(frozen=True)
class Job:
    """`work` takes the bytes of memory that it may use. It travels by pickle, between our own processes."""

    name: str
    work: Callable[[int], Iterator[Event]]
    timeout: float
    spent: float = 0.0  # The part of the time-out that earlier jobs have used.


def perform(job: Job, memory: int) -> Generator[Event, None, None]:
    """The job's events, the last of which says how it ended."""
    try:
        yield from job.work(memory)
    except SpecError as error:
        yield Failed(error.problem, own_fault=False)
    except OutOfReach as error:
        yield Stopped(str(error))
    except MemoryError:
        yield Stopped("memory ran out")
    except Disagreement as error:
        yield Failed(Problem(job.name, str(error), hint=OWN_FAULT), own_fault=True)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        hint = f"{OWN_FAULT}, at {Path(frame.filename).name}:{frame.lineno}"
        yield Failed(Problem(job.name, f"{type(error).__name__}: {error}", hint=hint), own_fault=True)
    else:
        yield Finished()


def main(folder: str) -> None:
    """Every temporary file of a job goes into `folder`, so that none stays behind when the job is cut short."""
    Path(folder).mkdir(0o700)
    tempfile.tempdir = folder
    try:
        _serve(folder)
    except BaseException:
        traceback.print_exc()  # The parent reports the last line.
    finally:
        _leave(folder)


def _serve(folder: str) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start a thread on each core, for matrices we do not have.
    # No library, and no program that a job runs, can then take an order or garble the events.
    pipe, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, orders, folder), daemon=True).start()
    while True:
        for module in _OFTEN_NEEDED:
            if orders.empty():
                with suppress(Exception):  # If a job needs it, the job will report the error.
                    import_module(f"hanoi_proofs.{module}")
        contextvars.Context().run(_carry_out, orders.get(), channel)
        _forget()


def _receive(pipe: IO[bytes], orders: "queue.SimpleQueue[bytes]", folder: str) -> None:
    """Ends the process when the parent's end of the pipe closes."""
    try:
        while True:
            orders.put(pickle.load(pipe))
    finally:
        _leave(folder)


def _leave(folder: str) -> NoReturn:
    """Ends the programs that the worker runs, removes its folder and exits. The parent may be gone, and unable to."""
    try:
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
        shutil.rmtree(folder, ignore_errors=True)
    finally:
        os._exit(1)


def _carry_out(order: bytes, channel: IO[bytes]) -> None:
    job, memory = pickle.loads(order)
    # `_receive` needs the interpreter's lock, which a long loop in C may hold. This timer does not.
    faulthandler.dump_traceback_later(min(job.timeout + _GRACE, threading.TIMEOUT_MAX / 2), exit=True)
    reporter = _Reporter(channel)
    progress.listener.set(reporter.hear)
    for event in perform(job, memory):
        reporter.send(event)
    faulthandler.cancel_dump_traceback_later()


def _forget() -> None:
    """Leaves the next job nothing but loaded code. Outside a job's own objects, data is kept by `functools` only."""
    for name, module in list(sys.modules.items()):
        if name.startswith("hanoi_proofs."):
            for value in vars(module).values():
                if callable(value) and hasattr(value, "cache_clear"):
                    value.cache_clear()
    gc.collect(1)  # The oldest generation is mostly the libraries, and takes longer than a small job.


class _Reporter:
    """Sends the events, and between them some of the progress, as news of the work at hand."""

    def __init__(self, channel: IO[bytes]) -> None:
        self._channel = channel
        self._working: Working | None = None
        self._sent = 0.0

    def send(self, event: Event | progress.Advice) -> None:
        if isinstance(event, Working):
            self._working, self._sent = event, time.monotonic()
        pickle.dump(event, self._channel)
        self._channel.flush()

    def hear(self, news: progress.Progress | progress.Advice) -> None:
        if isinstance(news, progress.Advice):
            self.send(news)
        elif self._working and time.monotonic() > self._sent + _PAUSE:
            self.send(replace(self._working, progress=news.text))
