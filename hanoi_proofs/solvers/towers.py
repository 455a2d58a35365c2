"""Five ways to move a whole tower in the classic puzzle."""

from collections.abc import Iterator
from typing import TypeAlias

from hanoi_proofs.puzzle import CLASSIC, Move, Peg, after, successors

Calls: TypeAlias = Iterator["Move | Calls"]
_PEGS = CLASSIC.all_pegs


def third(p: Peg, q: Peg) -> Peg:
    return _PEGS[3 - p - q]


def unwind(calls: Calls) -> Iterator[Move]:
    """Runs a generator that yields moves and recursive calls, on a stack with no limit to its depth."""
    stack = [calls]
    while stack:
        step = next(stack[-1], None)
        if step is None:
            stack.pop()
        elif isinstance(step, Move):
            yield step
        else:
            stack.append(step)


def recursive(n: int, source: Peg, target: Peg) -> Iterator[Move]:
    """Park n − 1 disks, move the largest, and bring them back."""

    def hanoi(n: int, source: Peg, target: Peg) -> Calls:
        if n > 0:
            spare = third(source, target)
            yield hanoi(n - 1, source, spare)
            yield Move(n, source, target)
            yield hanoi(n - 1, spare, target)

    return unwind(hanoi(n, source, target))


def worklist(n: int, source: Peg, target: Peg) -> Iterator[Move]:
    """Keep a list of tasks, the next one last, and replace a compound one by its three parts."""
    tasks = [("tower", n, source, target)]
    while tasks:
        kind, k, p, q = tasks.pop()
        if kind == "disk":
            yield Move(k, p, q)
        elif k > 0:
            spare = third(p, q)
            tasks += [("tower", k - 1, spare, q), ("disk", k, p, q), ("tower", k - 1, p, spare)]


def alternating(n: int, source: Peg, target: Peg) -> Iterator[Move]:
    """Disk 1 circles one way, and between its moves the only other legal move is made."""
    state, goal = CLASSIC.tower(source, n), CLASSIC.tower(target, n)
    here, there = source, target if n % 2 else third(source, target)
    while state != goal:
        yield (move := Move(1, here, there))
        state = after(CLASSIC, state, move)
        here, there = there, third(here, there)
        if state != goal:
            move, state = next(step for step in successors(CLASSIC, state) if step[0].disk != 1)
            yield move


def binary(n: int, source: Peg, target: Peg) -> Iterator[Move]:
    """Read each move off its number."""
    return (numbered_move(n, source, target, k) for k in range(1, 2**n))


def numbered_move(n: int, source: Peg, target: Peg, k: int) -> Move:
    """Move k, from 1: its lowest set bit names the disk, and the bits above count that disk's moves."""
    disk = (k & -k).bit_length()
    earlier = k >> disk
    stride = target - source if (n - disk) % 2 == 0 else source - target
    here = (source + earlier * stride) % 3
    return Move(disk, _PEGS[here], _PEGS[(here + stride) % 3])


def greedy(n: int) -> Iterator[Move]:
    """From the tower on a, move the smallest movable disk other than the one just moved."""
    ties = ["ab", "ac", "cb", "bc", "ba", "ca"]
    state, last = CLASSIC.tower(Peg.a, n), None
    while state.stacks[Peg.a] or not state.is_tower:
        moves = [move for move, _ in successors(CLASSIC, state) if move.disk != last]
        yield (move := min(moves, key=lambda m: (m.disk, ties.index(f"{m.source}{m.target}"))))
        state, last = after(CLASSIC, state, move), move.disk
