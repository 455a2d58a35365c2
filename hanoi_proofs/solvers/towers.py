"""Ways to move a whole tower in the classic puzzle. `readable.py` has three more."""

from collections.abc import Iterator
from typing import TypeAlias

from hanoi_proofs.puzzle import CLASSIC, Move, Peg, after, successors

Calls: TypeAlias = Iterator["Move | Calls"]
_PEGS = CLASSIC.all_pegs


def third(p: Peg, q: Peg) -> Peg:
    return _PEGS[3 - p - q]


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


def transfer(n: int, source: Peg, target: Peg) -> Iterator[Move]:
    """Reads each move off its number."""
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
