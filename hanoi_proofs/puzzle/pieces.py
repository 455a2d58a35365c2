"""Pegs, moves and states as plain values."""

from enum import IntEnum
from typing import NamedTuple

Stacks = tuple[tuple[int, ...], ...]


class Peg(IntEnum):
    """A peg: its place from 0, printed as its letter."""

    a, b, c, d, e, f, g, h = range(8)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)


class Move(NamedTuple):
    """The top disk of `source`, whose size is `disk`, goes on top of `target`."""

    disk: int
    source: Peg
    target: Peg

    def __str__(self) -> str:
        return f"{self.disk} {'abcdefgh'[self.source]}->{'abcdefgh'[self.target]}"


class State(NamedTuple):
    """The sizes on each peg, top first. Where copies are labelled, `labels` has the same shape."""

    stacks: Stacks
    labels: Stacks = ()

    @property
    def size(self) -> int:
        """The number of sizes, n."""
        return max([stack[-1] if stack else 0 for stack in self.stacks])

    @property
    def is_tower(self) -> bool:
        return sum(map(bool, self.stacks)) <= 1

    def peg_of(self, disk: int) -> Peg:
        """The first peg that holds a disk of this size."""
        return next(Peg(p) for p, stack in enumerate(self.stacks) if disk in stack)

    def without_largest(self) -> "State":
        """The state of the smaller disks alone."""
        largest = self.size
        stacks = tuple(tuple(disk for disk in stack if disk < largest) for stack in self.stacks)
        labels = tuple(row[: len(stack)] for row, stack in zip(self.labels, stacks, strict=False))
        return State(stacks, labels)

    def __str__(self) -> str:
        def name(p: int, height: int) -> str:
            return str(self.stacks[p][height]) + (f".{self.labels[p][height]}" if self.labels else "")

        pegs = (
            f"{Peg(p)}:[{','.join(name(p, height) for height in range(len(stack)))}]"
            for p, stack in enumerate(self.stacks)
            if stack
        )
        return f"<{', '.join(pegs)}>"
