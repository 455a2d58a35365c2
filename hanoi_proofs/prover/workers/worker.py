"""The inside of a worker process: it takes one job on standard input, and streams events back."""

import faulthandler
import gc
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from hanoi_proofs import progress
from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.errors import OWN_FAULT, Disagreement
from hanoi_proofs.prover.events import Event, Failed, Finished, Stopped, Working

_GRACE = 5
_PAUSE = 0.25
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # With the default, collecting takes a good part of loading Numba.


@dataclass(frozen=True)
class Job:
    """`work` takes the bytes of memory that it may use. It travels by pickle, between our own processes."""

    name: str
    work: Callable[[int], Iterator[Event]]
    timeout: float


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


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start a thread on each core, for matrices we do not have.
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Nothing that a library prints can then garble the events.
    job, memory = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # That thread needs the interpreter's lock, which a long loop in C may hold. This timer does not.
    faulthandler.dump_traceback_later(min(job.timeout + _GRACE, threading.TIMEOUT_MAX / 2), exit=True)
    reporter = _Reporter(channel)
    progress.listener.set(reporter.hear)
    for event in perform(job, memory):
        reporter.send(event)
    os._exit(0)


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


def _end_with_parent() -> None:
    os.read(0, 1)  # The parent writes no more, so this returns when its end of the pipe closes.
    os._exit(1)
