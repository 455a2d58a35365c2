"""Checks the lemmas of induction that a run needs, each at most once."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from hanoi_proofs.methods.induction.lemmas import LEMMAS
from hanoi_proofs.methods.induction.method import prove_lemma
from hanoi_proofs.prover.events import Event, Failed, LemmaHolds, LemmaTrouble
from hanoi_proofs.prover.workers.worker import Job


def check_lemma(name: str, timeout: float, memory: int) -> Iterator[Event]:
    """The work of a worker."""
    yield LemmaHolds(name, prove_lemma(name, time.monotonic() + timeout))


class Lemmas:
    """The lemmas that have been checked in one run. Its specs may share it between threads."""

    def __init__(self) -> None:
        self._checked: dict[str, LemmaHolds] = {}
        self._locks = {name: threading.Lock() for name in LEMMAS}

    def require(
        self, names: Sequence[str], spec: str, deadline: float, run: Callable[[Job], Iterable[Event]]
    ) -> Iterator[Event]:
        """What is known of these lemmas, once each that is missing has had until the deadline."""
        for name in names:
            if self._locks[name].acquire(timeout=min(max(0, deadline - time.monotonic()), threading.TIMEOUT_MAX)):
                try:
                    left = max(0, deadline - time.monotonic())
                    job = Job(spec, partial(check_lemma, name, left), left)
                    events = [self._checked[name]] if name in self._checked else list(run(job))
                    self._checked |= {event.name: event for event in events if isinstance(event, LemmaHolds)}
                finally:
                    self._locks[name].release()
                yield from (event for event in events if isinstance(event, LemmaHolds))
                yield from (LemmaTrouble(event) for event in events if isinstance(event, Failed))
