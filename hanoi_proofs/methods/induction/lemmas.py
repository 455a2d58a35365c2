"""The lemmas which show that the hinted registers compute `distance`. They are proved like any other claim.

In them, `distance(s, t)` is whatever those registers compute, and `neighbours` follows the move rule. Call t the goal.
A function that is zero at the goal, and that no move lowers by more than one, is at most the distance. If
it is never negative, and away from the goal some move lowers it, then it is at least the distance.
"""

import re
from typing import NamedTuple

from hanoi_proofs.claims.language.program import Program, check_expression
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.puzzle import CLASSIC, Puzzle

EVERY_N = DiskRange(0, None)
BEFORE_HASH = " #"  # A sealed lemma's name is its plain name, then this, then the hash of its hints.
_IS_DISTANCE = """all(
    distance(s, t) >= 0 and (distance(s, t) == 0) == (s == t)
    and all(distance(s, t) <= distance(u, t) + 1 for u in neighbours(s))
    and (s == t or any(distance(u, t) < distance(s, t) for u in neighbours(s)))
    for s in states for t in {goals})"""

LEMMAS = {
    "tower": _IS_DISTANCE.format(goals="[tower(p) for p in pegs]"),
    "pair": _IS_DISTANCE.format(goals="states"),
    # Every move can be undone, so the distance from a tower is the distance to it.
    "reversible": "all(s in neighbours(u) for s in states for u in neighbours(s))",
}


class Lemma(NamedTuple):
    """One of `LEMMAS`, about one puzzle. Its name, which certificates hold, says which."""

    kind: str
    puzzle: Puzzle

    def __str__(self) -> str:
        if self.puzzle == CLASSIC:
            return self.kind
        arcs = ",".join(f"{p}>{q}" for p, q in self.puzzle.arcs)
        return f"{self.kind} (moves {arcs}; copies {self.puzzle.copies})"

    @staticmethod
    def named(name: str) -> "Lemma":
        """Reads the name of a lemma."""
        found = re.fullmatch(r"(\w+) \(moves (.+); copies (\d+)\)", name)
        if not found:
            return Lemma(name, CLASSIC)
        kind, arcs, copies = found.groups()
        return Lemma(kind, Puzzle(3, arcs, int(copies)))

    def program(self) -> Program:
        """Parses and checks the lemma's claim."""
        source = Source.alone(f"<{self} lemma>", LEMMAS[self.kind])
        return check_expression(source, self.puzzle)
