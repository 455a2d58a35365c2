"""Builds the automaton for a linear atom, and writes the certificate that `LinearCheck.lean` checks."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import gcd

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.blocks import block_ends
from hanoi_proofs.lean.automata.certificate import Certificate
from hanoi_proofs.lean.automata.minimal import Graph, minimise
from hanoi_proofs.lean.automata.tables import Limits, TooLarge, digit_sums, explore, numbered

# Lean checks all the letters of a linear atom in one theorem.
MOST_TERMS = 11
# What a transition costs the kernel, counted in transitions of a product.
TRANSITION_COST = 2


@dataclass(frozen=True)
class Interval:
    """The sums from `low` to `high`, with both ends. `None` is an infinite end."""

    low: int | None
    high: int | None

    @property
    def example(self) -> int:
        """One of the sums."""
        if self.low is not None:
            return self.low
        return 0 if self.high is None else self.high


def linear(factors: Sequence[int], is_equation: bool, bound: int, limits: Limits) -> Certificate:
    """The automaton that tests whether the factors times the values add up to the bound, or to at most that."""
    if len(factors) > MOST_TERMS:
        raise TooLarge(f"a sum has more than {MOST_TERMS} variables")
    bases = [2] * len(factors)
    columns, shares = numbered(digit_sums(bases, factors))
    # Every sum is a multiple of the unit, and those in between must not get intervals of their own.
    unit = gcd(*factors) or 1
    first_cuts = {bound // unit, (bound - 1) // unit} if is_equation else {bound // unit}
    cuts = _cuts(first_cuts, [share // unit for share in shares], limits)
    lows = [0 if min(shares) == 0 else None, *(unit * (cut + 1) for cut in cuts)]
    highs = [*(unit * cut for cut in cuts), 0 if max(shares) == 0 else None]
    intervals = [Interval(low, high) for low, high in zip(lows, highs, strict=True)]

    def successors(index: int) -> Iterable[int]:
        return (bisect_left(cuts, (2 * intervals[index].example + share) // unit) for share in shares)

    indices, rows = explore(bisect_left(cuts, 0), successors, limits)
    reached = [intervals[index] for index in indices]
    accepting = [interval.example == bound if is_equation else interval.example <= bound for interval in reached]
    result = minimise(Graph(bases, columns, rows, accepting), limits)

    finite_ends = [end for interval in reached for end in (interval.low, interval.high) if end is not None]
    offset = 1 - min(0, bound, *finite_ends)
    fields = [
        packing.numbers(result.positions),
        packing.number(len(shares)),
        packing.entries_text(columns),
        packing.function([share - min(shares) for share in shares]),
        packing.entries_text(result.columns),
        packing.number(len(reached)),
        packing.number(offset),
        packing.function([0 if interval.low is None else interval.low + offset for interval in reached]),
        packing.function([0 if interval.high is None else interval.high + offset for interval in reached]),
        packing.function(result.states),
        packing.rows_function(rows),
    ]
    return Certificate(result, fields, block_ends([TRANSITION_COST * (len(shares) + 2)] * len(reached)))


def _cuts(first_cuts: Iterable[int], shares: Sequence[int], limits: Limits) -> list[int]:
    """The sums after which a new interval must begin, so that no letter maps an interval across a cut.

    A letter maps `x` to `2 * x + share`. If no share is negative then no sum is, and a cut among the negative
    numbers is left out. The same goes for positive ones.
    """
    can_fall = min(shares) < 0
    can_rise = max(shares) > 0
    cuts: set[int] = set()
    waiting = list(first_cuts)
    while waiting:
        cut = waiting.pop()
        separates_sums = can_fall if cut < 0 else can_rise
        if separates_sums and cut not in cuts:
            cuts.add(cut)
            waiting.extend((cut - share) // 2 for share in shares)
            limits.check_transitions(len(cuts) * len(shares))
            limits.tick()
    return sorted(cuts)
