"""Pegs, moves and states as plain values."""

from enum import IntEnum
from typing import NamedTuple

Stacks = tuple[tuple[int, ...], ...]  # For each peg, a number for each of its disks, top first.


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
        """Whether all the disks are on one peg."""
        occupied = [stack for stack in self.stacks if stack]
        return len(occupied) <= 1

    def peg_of(self, disk: int) -> Peg:
        """The first peg that holds a disk of this size."""
        return next(Peg(p) for p, stack in enumerate(self.stacks) if disk in stack)

    def without_largest(self) -> "State":
        """The state of the smaller disks alone."""
        largest = self.size
        stacks = []
        for stack in self.stacks:
            smaller = [disk for disk in stack if disk < largest]
            stacks.append(tuple(smaller))
        labels = []
        for peg, row in enumerate(self.labels):
            labels.append(row[: len(stacks[peg])])
        return State(tuple(stacks), tuple(labels))

    def __str__(self) -> str:
        occupied = []
        for peg, stack in enumerate(self.stacks):
            names = [str(disk) for disk in stack]
            if self.labels:
                names = [f"{disk}.{label}" for disk, label in zip(stack, self.labels[peg], strict=True)]
            if names:
                occupied.append(f"{Peg(peg)}:[{','.join(names)}]")
        return f"<{', '.join(occupied)}>"
