"""Limits the size of an automaton. A limit can only stop the work, so code that is not trusted may set it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from hanoi_proofs.logic.deadline import TooLarge, require_time

_PARTS = 8
_LEAST_COLUMNS = 60  # A state with fewer columns still takes about as much time and memory as this many transitions.


class Room(NamedTuple):
    """How many transitions one automaton may have, and the end of a sentence that says why."""

    transitions: int
    reason: str
    is_part: bool = False


class OutOfRoom(TooLarge):
    """An automaton would be too large. A way to the same result with smaller automata may still be tried."""


MODEST = Room(12_000_000, "which is the limit for this kind of work")
_room: ContextVar[Room] = ContextVar("room", default=MODEST)


@contextmanager
def within(room: Room) -> Iterator[None]:
    """Sets the limit for a block."""
    earlier = _room.set(room)
    try:
        yield
    finally:
        _room.reset(earlier)


def within_a_part() -> AbstractContextManager[None]:
    """Lowers the limit for a block, unless that has been done, so that a way which may well fail gives up soon."""
    room = _room.get()
    part = Room(room.transitions // _PARTS, room.reason, is_part=True)
    return within(room if room.is_part else part)


def require_room(states: int, columns: int) -> None:
    """Raises `OutOfRoom` if a table of this size is past the limit, and `TooLarge` if the deadline has passed."""
    require_entries(states * max(columns, _LEAST_COLUMNS))


def require_entries(entries: int) -> None:
    """As `require_room`, for an array with this many entries. Each counts as a transition."""
    room = _room.get()
    if entries > room.transitions:
        raise OutOfRoom(f"an automaton would have over {room.transitions:,} transitions, {room.reason}")
    require_time()
