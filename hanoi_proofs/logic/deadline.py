"""Ends long work on automata and sequences in time for the next method to have its turn."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.logic.formula import Unsupported

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class TooLarge(Exception):
    """The work would take too much memory, or the deadline has passed. No other route is tried after this."""


@contextmanager
def limited(deadline: float) -> Iterator[None]:
    """Sets the deadline for a block. Work in it that goes past the deadline or a limit raises `Unsupported`."""
    earlier = _deadline.set(deadline)
    try:
        with room_to_recurse():
            yield
    except TooLarge as error:
        raise Unsupported(str(error)) from None
    except RecursionError:
        raise Unsupported("the claim nests too deeply") from None
    finally:
        _deadline.reset(earlier)


def require_time() -> None:
    """Raises `TooLarge` if the deadline has passed."""
    if time.monotonic() > _deadline.get():
        raise TooLarge("its share of the time ran out")
