"""Solutions of the classic puzzle from any state, as routes of a few legs for each disk.

A route can be measured and indexed in time polynomial in n, although it has up to 2^n − 1 moves.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.puzzle import Move, Peg, State
from hanoi_proofs.solvers.towers import numbered_move, third, transfer


class Transfer(NamedTuple):
    """The disks 1 to `height` go from one peg to another as a tower."""

    height: int
    source: Peg
    target: Peg


Route = list[Move | Transfer]
_BLOCK = 1024


@dataclass(frozen=True)
class Legs:
    """A route as a `Measured` solution."""

    route: Route

    def moves(self) -> Iterator[Move]:
        return follow(self.route)

    def count(self) -> int:
        return length(self.route)

    def move(self, k: int) -> Move | None:
        return move_at(self.route, k)


def _gather(pegs: list[Peg], target: Peg) -> Route:
    backwards: Route = []
    for disk in range(len(pegs), 0, -1):
        if (here := pegs[disk - 1]) != target:
            spare = third(here, target)
            backwards += [Transfer(disk - 1, spare, target), Move(disk, here, target)]
            target = spare
    return backwards[::-1]


def merge(start: State) -> Route:
    """Move the run 1..m as a tower onto disk m + 1, and repeat."""
    steps = enumerate(pairwise(_pegs_by_size(start)), 1)
    return [Transfer(m, here, there) for m, (here, there) in steps if here != there]


def shortest(start: State, goal: State) -> Route:
    """The better of moving the largest differing disk once or twice."""
    now, then = _pegs_by_size(start), _pegs_by_size(goal)
    while now and now[-1] == then[-1]:
        del now[-1], then[-1]
    if not now:
        return []
    disk, p, q = len(now), now.pop(), then.pop()
    r = third(p, q)
    once: Route = [*_gather(now, r), Move(disk, p, q), *_undo(_gather(then, r))]
    detour: Route = [Move(disk, p, r), Transfer(disk - 1, q, p), Move(disk, r, q)]
    twice = _gather(now, q) + detour + _undo(_gather(then, p))
    return min(once, twice, key=length)


def _undo(route: Route) -> Route:
    return [type(leg)(leg[0], leg.target, leg.source) for leg in reversed(route)]


def _pegs_by_size(state: State) -> list[Peg]:
    where = {disk: peg for peg, stack in zip(Peg, state.stacks, strict=False) for disk in stack}
    return [where[disk] for disk in sorted(where)]


def follow(route: Route) -> Iterator[Move]:
    for leg in route:
        yield from transfer(*leg) if isinstance(leg, Transfer) else [leg]


def length(route: Route) -> int:
    # Powers of two are added in blocks of like size: adding each to one long total takes quadratic time.
    blocks: Counter[int] = Counter()
    for leg in route:
        block, bit = divmod(_height(leg), _BLOCK)
        blocks[block] += 1 << bit
    return sum(total << block * _BLOCK for block, total in blocks.items()) - len(route)


def move_at(route: Route, k: int) -> Move | None:
    """Move k, from 1, if the route is that long."""
    for leg in route:
        if k <= (moves := (1 << _height(leg)) - 1):
            return numbered_move(*leg, k) if isinstance(leg, Transfer) else leg
        k -= moves
    return None


def _height(leg: Move | Transfer) -> int:
    """A leg has 2^height − 1 moves."""
    return leg.height if isinstance(leg, Transfer) else 1
