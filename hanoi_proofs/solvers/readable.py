"""The solvers that are proved optimal for every n, from this very file. So it keeps to the subset that is read.

Each takes the number of disks and the three stacks, bottom first, and brings all disks to peg 2. A tower starts on
peg 0. It yields each move as its disk and its two pegs, or it yields a call, whose moves `unwind` puts in its place.
"""

from collections.abc import Iterator
from typing import TypeAlias

Calls: TypeAlias = Iterator["tuple[int, int, int] | Calls"]


def transfer(height: int, source: int, target: int) -> Calls:
    if height > 0:
        spare = 3 - source - target
        yield transfer(height - 1, source, spare)
        yield height, source, target
        yield transfer(height - 1, spare, target)


def recursive(n: int, stacks: list[list[int]]) -> Calls:
    """Parks n − 1 disks, moves the largest, and brings them back."""
    return transfer(n, 0, 2)


def alternating(n: int, stacks: list[list[int]]) -> Calls:
    """Disk 1 circles one way, and between its moves the only other legal move is made."""
    stride = 2 if n % 2 else 1
    for number in range(1, 2**n):
        smallest = number // 2 * stride % 3
        if number % 2:
            source, target = smallest, (smallest + stride) % 3
        else:
            source, target = (smallest + 1) % 3, (smallest + 2) % 3
            if not stacks[source] or (stacks[target] and stacks[target][-1] < stacks[source][-1]):
                source, target = target, source
        disk = stacks[source].pop()
        stacks[target].append(disk)
        yield disk, source, target


def binary(n: int, stacks: list[list[int]]) -> Calls:
    """Reads each move off its number. The lowest set bit names the disk, and the bits above it name the pegs."""
    pegs = (0, 1, 2) if n % 2 else (0, 2, 1)
    for number in range(1, 2**n):
        lowest = number & -number
        yield lowest.bit_length(), pegs[(number - lowest) % 3], pegs[(number + lowest) % 3]


def largest_first(n: int, stacks: list[list[int]]) -> Calls:
    """Clears the way for the largest misplaced disk, moves it, and goes on down."""
    peg_of = {disk: peg for peg, stack in enumerate(stacks) for disk in stack}

    def gather(disk: int, target: int) -> Calls:
        if disk == 0:
            return
        source = peg_of[disk]
        if source == target:
            yield gather(disk - 1, target)
        else:
            spare = 3 - source - target
            yield gather(disk - 1, spare)
            yield disk, source, target
            yield transfer(disk - 1, spare, target)

    return gather(n, 2)
