"""Decides specs, and decides each again whenever it is saved."""

import threading
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hanoi_proofs import machine
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.prover.api import Options, Progress, prove_one
from hanoi_proofs.prover.discovery import find_specs
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.result import Result
from hanoi_proofs.prover.workers.pool import Pool
from hanoi_proofs.prover.workers.supervisor import supervise

_PAUSE = 0.03  # Seconds between two looks at the files.
_Version = tuple[int, ...]


class _Run(NamedTuple):
    result: Future[Result]
    cancelled: threading.Event


def watch(
    paths: Iterable[Path], options: Options, jobs: int, progress: Progress | None = None
) -> Generator[tuple[Path, Result], None, None]:
    """Results as they come, without end. None is about a text that has been replaced. Closing this ends the workers."""
    files, lemmas = _Files(list(paths)), Lemmas()
    waiting = list(files.versions)
    running: dict[Path, _Run] = {}

    def start(path: Path, submit: Callable[[Callable[[], Result]], Future[Result]]) -> None:
        cancelled = threading.Event()
        work, memory = partial(supervise, cancelled=cancelled, pool=pool), machine.memory_share(jobs)
        running[path] = _Run(submit(partial(prove_one, path, options, lemmas, memory, work, progress)), cancelled)

    def cancel(path: Path) -> None:
        running.pop(path).cancelled.set()

    with closing(Pool()) as pool, ThreadPoolExecutor(jobs) as threads:
        try:
            while True:
                saved = files.look()
                for path in [x for x in running if x in saved or not files.is_unchanged(x)]:
                    cancel(path)
                waiting = [*saved, *(x for x in waiting if x not in saved and files.is_unchanged(x))]
                for path in [x for x, run in running.items() if run.result.done()]:
                    yield path, running.pop(path).result.result()
                if saved and len(running) == jobs:  # Someone is waiting for this one, so another starts again later.
                    waiting.append(newest := next(reversed(running)))
                    cancel(newest)
                while waiting and len(running) < jobs:
                    start(waiting.pop(0), threads.submit)
                if running:
                    wait([run.result for run in running.values()], _PAUSE, FIRST_COMPLETED)
                else:
                    time.sleep(_PAUSE)
                # A save in the middle of a run kills its worker, and the next should be ready by then.
                pool.fill(1 + (not running))
        finally:
            for path in list(running):
                cancel(path)


class _Files:
    """Polls, which also works on network drives and on a container's mounts."""

    def __init__(self, paths: list[Path]) -> None:
        self._paths = paths
        self.versions = self._latest = self._read()

    def look(self) -> list[Path]:
        """The specs that have been saved. A file must look the same twice, since an editor may write it in steps."""
        before, self._latest = self._latest, self._read()
        steady = {path: version for path, version in self._latest.items() if before.get(path) == version}
        saved = [path for path, version in steady.items() if self.versions.get(path) != version]
        self.versions = steady
        return saved

    def is_unchanged(self, path: Path) -> bool:
        return path in self.versions

    def _read(self) -> dict[Path, _Version]:
        versions: dict[Path, _Version] = {}
        for given in self._paths:
            with suppress(SpecError, OSError):  # While a file is replaced, it may be gone and its folder empty.
                for path in find_specs([given]):
                    with suppress(OSError):
                        status = path.stat()
                        versions[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        return versions
