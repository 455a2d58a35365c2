"""Keeps finished surveys for as long as there is room, and accounts for their memory."""

import weakref
from collections import OrderedDict
from typing import TypeVar, cast

from hanoi_proofs import machine

Kept = TypeVar("Kept")
_MOST_KEPT = 4096


class Store:
    """A survey that was dropped from here still counts until its last user lets go of it."""

    def __init__(self, memory: int) -> None:
        self.memory = memory
        self._used = [0]
        self._kept: OrderedDict[tuple[type, object], object] = OrderedDict()

    def get(self, kind: type[Kept], key: object) -> Kept | None:
        if (found := self._kept.get((kind, key))) is not None:
            self._kept.move_to_end((kind, key))
        return cast(Kept | None, found)

    def put(self, key: object, survey: object, size: int) -> None:
        used = self._used

        def count(change: int) -> None:
            used[0] += change

        count(size)
        weakref.finalize(survey, count, -size)
        self._kept[type(survey), key] = survey
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)

    def make_room(self, wanted: int) -> int:
        """Drops the surveys that were used longest ago until `wanted` bytes are free, and gives what is free."""
        while self._kept and self._used[0] + wanted > self.memory:
            self._kept.popitem(last=False)
        return self.memory - self._used[0]

    def require(self, needed: int, what: str) -> None:
        machine.require_memory(needed, self.make_room(needed) if needed <= self.memory else self.memory, what)
