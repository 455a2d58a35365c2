"""The routes that the largest disks may take on three pegs, generated from the arcs of a puzzle.

A largest disk can go from one peg to another only while all smaller disks are a tower on the third. So a path is a
route of the largest disks, between whose moves that tower goes from peg to peg.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise, permutations, product
from typing import NamedTuple

from hanoi_proofs.puzzle import Puzzle

Counts = tuple[int, ...]  # A placement of the copies of one size: how many are on each peg.
_PAIRS = [(p, q) for p, q in permutations(range(3), 2)]


class LargestRoute(NamedTuple):
    """`arcs` has the moves of the largest disks, and `stops` the pegs on which the smaller ones wait, in turn."""

    arcs: tuple[tuple[int, int], ...]
    stops: tuple[int, ...]


def covers(puzzle: Puzzle) -> bool:
    return puzzle.pegs == 3 and not puzzle.labelled


def routes(puzzle: Puzzle, start: Counts, goal: Counts) -> list[LargestRoute]:
    """Between two different placements. Whatever the smaller disks are, one of these is part of a shortest path."""
    arcs = tuple((int(p), int(q)) for p, q in puzzle.arcs)
    if puzzle.copies in start or puzzle.copies not in goal:
        return _routes_from(arcs, start)[goal]
    # One search backwards from a tower serves every start.
    undone = _routes_from(tuple((q, p) for p, q in arcs), goal)[start]
    return [LargestRoute(tuple((q, p) for p, q in route.arcs[::-1]), route.stops[::-1]) for route in undone]


@lru_cache(maxsize=128)
def _routes_from(arcs: tuple[tuple[int, int], ...], start: Counts) -> dict[Counts, list[LargestRoute]]:
    """Breadth first, so a route is dropped only for one that has no more moves."""
    found: dict[Counts, list[LargestRoute]] = {}
    newest = {start: [LargestRoute((), ())]}
    while newest:
        earlier, newest = newest, {}
        for counts, route in _extended(arcs, earlier):
            rivals = [*found.get(counts, ()), *newest.get(counts, ())]
            if counts != start and not any(_is_no_longer(rival.stops, route.stops) for rival in rivals):
                kept = (rival for rival in newest.get(counts, ()) if not _is_no_longer(route.stops, rival.stops))
                newest[counts] = [*kept, route]
        for counts, fresh in newest.items():
            found.setdefault(counts, []).extend(fresh)
    return found


def _extended(
    arcs: tuple[tuple[int, int], ...], ends: dict[Counts, list[LargestRoute]]
) -> Iterator[tuple[Counts, LargestRoute]]:
    for (counts, known), (p, q) in product(ends.items(), arcs):
        following = tuple(count - (peg == p) + (peg == q) for peg, count in enumerate(counts))
        for route in known if counts[p] else ():
            stops = tuple(peg for peg, _ in groupby((*route.stops, 3 - p - q)))
            yield following, LargestRoute((*route.arcs, (p, q)), stops)


@cache
def _is_no_longer(stops: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """Whether the smaller disks can make these stops in place of the others, at no cost in moves."""
    detour = (other[0], *stops, other[-1])
    return all(
        sum(leg in far for leg in pairwise(detour)) <= sum(leg in far for leg in pairwise(other))
        for far in _quasi_metrics()
    )


@cache
def _quasi_metrics() -> list[set[tuple[int, int]]]:
    """Those on three pegs with the values 0 and 1, each as its pairs at 1. Every other is a sum of their multiples."""
    choices = product((False, True), repeat=len(_PAIRS))
    sets = ({pair for pair, is_far in zip(_PAIRS, choice, strict=True) if is_far} for choice in choices)
    return [far for far in sets if all({(p, 3 - p - q), (3 - p - q, q)} & far for p, q in far)]
