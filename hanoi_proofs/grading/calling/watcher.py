"""Records the moves that a program makes between the lists of `{stacks}`.

The lists are plain ones, so a program may use any operation on them. They are looked at after each line of Python and
each call of a built-in function. While a disk is on no list or on two, a move is under way, and nothing is recorded.
"""

import sys
import threading
from collections import Counter
from collections.abc import Collection
from itertools import chain
from typing import IO, Any

Stacks = list[list[int]]


class Watcher:
    """Each `{stacks}` in a call is a copy of its own. A peg is seen in the copy that changed it last."""

    def __init__(self, moved: IO[str]) -> None:
        self._moved = moved
        self._copies: list[Stacks] = []
        self._last_seen: list[Stacks] = []
        self._start: Stacks = []
        self._disks: list[int] = []
        self._pegs: Stacks = []  # As they are now.
        self._settled: Stacks = []  # As they were when every disk was last on exactly one list.
        self._is_reordered = False
        self._moves = 0
        self._kept_moves: list[tuple[int, int]] = []  # Those that were not taken back by the next one.
        self._fault = ""

    def watch(self, stacks: Stacks) -> Stacks:
        """Starts to watch these lists, and gives them back."""
        if not self._copies:
            self._start = [list(stack) for stack in stacks]
            self._disks = sorted(disk for stack in stacks for disk in stack)
            self._pegs = list(self._start)
            self._settled = self._start
        # The two change in one statement, since an earlier copy is already being looked at between statements.
        seen = [list(stack) for stack in stacks]
        self._copies, self._last_seen = [*self._copies, stacks], [*self._last_seen, seen]
        threading.settrace(self._look)
        threading.setprofile(self._look)
        sys.settrace(self._look)
        sys.setprofile(self._look)
        return stacks

    def stop(self) -> dict[str, object]:
        """Stops watching. Says how the move after the recorded ones breaks the rule, and what the moves come to."""
        if self._copies:
            sys.settrace(None)
            sys.setprofile(None)
            self._look()
        if self._moves and not self._fault and self._pegs != self._settled:
            self._fault = self._miscount()
        self._copies, self._last_seen = [], []
        return {
            "moves": self._moves,
            "kept_moves": len(self._kept_moves),
            "ends_at_start": self._pegs == self._start,
            "fault": self._fault,
        }

    def _look(self, *event: object) -> Any:
        """Python calls this at each event of the program, and again for as long as it returns itself."""
        try:
            has_changed = self._copies != self._last_seen
        except ValueError:  # An array of NumPy has taken the place of a list.
            has_changed = True
        if has_changed:
            self._take_changes()
        return self._look

    def _take_changes(self) -> None:
        for copy, last_seen in zip(self._copies, self._last_seen, strict=True):
            current = [list(stack) if isinstance(stack, Collection) else stack for stack in copy]
            for peg, stack in enumerate(current[: len(self._pegs)]):
                if isinstance(stack, list) and [stack] != last_seen[peg : peg + 1]:
                    self._pegs[peg] = self._disks_in(stack)
            last_seen[:] = current
        if not self._fault and sorted(chain.from_iterable(self._pegs)) == self._disks:
            self._record(self._settled, self._pegs)
            self._settled = list(self._pegs)

    def _disks_in(self, stack: list[int]) -> list[int]:
        """A program may put something else on a list, such as a name or a base that is larger than any disk."""
        largest = max(self._disks, default=0)
        return [item for item in stack if type(item) is int and 1 <= item <= largest]

    def _record(self, before: Stacks, after: Stacks) -> None:
        changed = [peg for peg in range(len(before)) if before[peg] != after[peg]]
        if len(changed) == 2:
            for source, target in (changed, changed[::-1]):
                top = before[source][-1:]
                if after[source] + top == before[source] and after[target] == before[target] + top:
                    self._add_move(top[0], source, target)
                    return
        self._record_other_change(before, after)

    def _record_other_change(self, before: Stacks, after: Stacks) -> None:
        """This is any change but one disk's going from the end of a list to the end of another."""
        left = _surplus(before, after)
        arrived = _surplus(after, before)
        if not left:
            # The program may keep the top of a peg at the front of its list from now on.
            self._is_reordered = self._is_reordered or before != after
        elif len(left) > 1:
            self._fault = f"{len(left):,} disks are moved at once"
        else:
            disk, source = left[0]
            _, target = arrived[0]
            was_on_top = before[source][-1] == disk
            if was_on_top and not self._is_reordered:
                self._fault = "a disk is put beneath another one; the top of a peg is the end of its list"
            else:
                self._add_move(disk, source, target)

    def _add_move(self, disk: int, source: int, target: int) -> None:
        self._moved.write(f"{disk} {source} {target}\n")
        self._moves += 1
        if self._kept_moves[-1:] == [(target, source)]:
            self._kept_moves.pop()
        else:
            self._kept_moves.append((source, target))

    def _miscount(self) -> str:
        if sum(map(len, self._pegs)) < len(self._disks):
            return "a disk is taken from its list and is put on no other"
        return "a disk is put on a list and stays on another"


def _surplus(first: Stacks, second: Stacks) -> list[tuple[int, int]]:
    """Each disk, with its peg, that the first stacks have there and the second do not."""
    return [
        (disk, peg)
        for peg, (stack, other) in enumerate(zip(first, second, strict=True))
        for disk in (Counter(stack) - Counter(other)).elements()
    ]
