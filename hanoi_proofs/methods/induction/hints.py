"""The form in which untrusted code tells the kernel how to compute `distance`.

A hint may be wrong. The lemmas of `lemmas.py` tie it to the move rule, and a theorem names each lemma with a hash of
the hints that it used. So a theorem counts only beside a lemma that was proved about the very same hints.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hanoi_proofs.methods.induction.terms import Term, Variable
from hanoi_proofs.puzzle import Puzzle

Counts = tuple[int, ...]  # A placement of the copies of one size: how many are on each peg.
X = Variable("x")
Y = Variable("y")


class Fold(NamedTuple):
    """Registers that read the peg `X` of one state and perhaps the peg `Y` of another, largest disk first.

    `start` and `step` have an entry for each register, and `value` is the result. `unbounded` is for the finders.
    """

    registers: tuple[Variable, ...]
    start: tuple[int, ...]
    step: tuple[Term, ...]
    value: Term
    unbounded: tuple[Variable, ...] = ()


class Route(NamedTuple):
    """A way for the largest size to change its placement, in so many `moves`.

    Meanwhile all the smaller disks wait as a tower on each peg of `stops` in turn.
    """

    moves: int
    stops: tuple[int, ...]


class DistanceHints(NamedTuple):
    """The classic puzzle takes a fold for the distance to each tower, and one for that between any two states.

    The other puzzles take the `routes` from one placement to another. The kernel asks for those once, and keeps a copy.
    """

    to_tower: tuple[Fold, ...]
    between: Fold
    routes: Callable[[Puzzle, Counts, Counts], Iterable[Route]]
