"""Solvers that move a tower when there are more pegs, or two disks of each size."""

from collections.abc import Iterator

from hanoi_proofs.puzzle import Move, Peg, Puzzle
from hanoi_proofs.solvers import towers
from hanoi_proofs.solvers.calling import unwind
from hanoi_proofs.solvers.towers import Calls, third


def doubled(puzzle: Puzzle, n: int, source: Peg, target: Peg) -> Iterator[Move]:
    """Move pairs as if they were single disks. That turns over the bottom pair and no other.

    So labelled copies of the largest size go separately, around an even number of such transfers.
    """

    def pairs(k: int, p: Peg, q: Peg) -> Iterator[Move]:
        return (move for move in towers.transfer(k, p, q) for _ in range(2))

    if not puzzle.labelled:
        yield from pairs(n, source, target)
    elif n > 0:
        spare = third(source, target)
        yield from pairs(n - 1, source, target)
        yield Move(n, source, spare)
        yield from pairs(n - 1, target, spare)
        yield Move(n, source, target)
        yield from pairs(n - 1, spare, source)
        yield Move(n, spare, target)
        yield from pairs(n - 1, source, target)


def frame_stewart(puzzle: Puzzle, n: int, source: Peg, target: Peg) -> Iterator[Move]:
    """Park the best number of disks using every peg, move the rest without that peg, and bring them back."""
    parked = _best_splits(n, puzzle.pegs)

    def transfer(count: int, above: int, p: Peg, q: Peg, spares: list[Peg]) -> Calls:
        if count == 1:
            yield Move(above + 1, p, q)
        elif count > 1:
            k, (park, *others) = parked[len(spares) + 2][count], spares
            yield transfer(k, above, p, park, [q, *others])
            yield transfer(count - k, above + k, p, q, others)
            yield transfer(k, above, park, q, [p, *others])

    return unwind(transfer(n, 0, source, target, [p for p in puzzle.all_pegs if p not in (source, target)]))


def _best_splits(n: int, pegs: int) -> dict[int, list[int]]:
    """For each number of pegs and of disks, how many disks to park."""
    parked = {3: [count - 1 for count in range(n + 1)]}
    fewer = [2**count - 1 for count in range(n + 1)]
    for p in range(4, pegs + 1):
        moves, splits = [0, 1], [0, 0]
        for count in range(2, n + 1):
            # Both costs are convex, so one more disk changes the best split by at most one.
            cost, split = min((2 * moves[k] + fewer[count - k], k) for k in (splits[-1], splits[-1] + 1))
            moves.append(cost)
            splits.append(split)
        fewer, parked[p] = moves, splits
    return parked
