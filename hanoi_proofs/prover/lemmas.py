"""Checks the lemmas of induction that a run needs, each at most once."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from hanoi_proofs.methods.findings import Evidence
from hanoi_proofs.methods.theorem import ProvedLemma
from hanoi_proofs.prover.events import Event, Failed, LemmaTrouble
from hanoi_proofs.prover.workers.worker import Job


def check_lemma(name: str, timeout: float, memory: int) -> Iterator[Event]:
    """The work of a worker."""
    from hanoi_proofs.methods.induction.method import prove_lemma

    yield from prove_lemma(name, time.monotonic() + timeout)


class Lemmas:
    """The lemmas that have been checked in one run. Its specs may share it between threads."""

    def __init__(self) -> None:
        self._checked: dict[str, list[Event]] = {}
        self._locks: dict[str, threading.Lock] = {}

    def require(
        self, names: Sequence[str], spec: str, deadline: float, run: Callable[[Job], Iterable[Event]]
    ) -> Iterator[Event]:
        """What is known of these lemmas, once each that is missing has had until the deadline."""
        for name in names:
            lock = self._locks.setdefault(name, threading.Lock())
            if lock.acquire(timeout=min(max(0, deadline - time.monotonic()), threading.TIMEOUT_MAX)):
                try:
                    left = max(0, deadline - time.monotonic())
                    job = Job(spec, partial(check_lemma, name, left), left)
                    events = self._checked.get(name) or list(run(job))
                    if any(isinstance(event, ProvedLemma) for event in events):
                        self._checked[name] = events
                finally:
                    lock.release()
                yield from (event for event in events if isinstance(event, ProvedLemma | Evidence))
                yield from (LemmaTrouble(event) for event in events if isinstance(event, Failed))
