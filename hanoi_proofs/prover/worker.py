"""The inside of a worker process: it takes one job on standard input, and streams events back."""

import faulthandler
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.errors import OWN_FAULT, Disagreement
from hanoi_proofs.prover.events import Event, Failed, Finished, Stopped

_GRACE = 5


@dataclass(frozen=True)
class Job:
    """`work` takes the bytes of memory that it may use. It travels by pickle, between our own processes."""

    name: str
    work: Callable[[int], Iterator[Event]]
    timeout: float


def perform(job: Job, memory: int) -> Iterator[Event]:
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
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Nothing that a library prints can then garble the events.
    job, memory = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # That thread needs the interpreter's lock, which a long loop in C may hold. This timer does not.
    faulthandler.dump_traceback_later(min(job.timeout + _GRACE, threading.TIMEOUT_MAX / 2), exit=True)
    for event in perform(job, memory):
        pickle.dump(event, channel)
        channel.flush()
    os._exit(0)


def _end_with_parent() -> None:
    os.read(0, 1)  # The parent writes no more, so this returns when its end of the pipe closes.
    os._exit(1)
