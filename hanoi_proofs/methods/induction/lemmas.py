"""The claims that earn the folds the name `distance`. They are translated and checked like any other.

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
_IS_DISTANCE = """all(
    distance(s, t) >= 0 and (distance(s, t) == 0) == (s == t)
    and all(distance(s, t) <= distance(u, t) + 1 for u in neighbours(s))
    and (s == t or any(distance(u, t) < distance(s, t) for u in neighbours(s)))
    for s in states for t in {goals})"""

LEMMAS = {
    "tower": _IS_DISTANCE.format(goals="[tower(p) for p in pegs]"),
    "pair": _IS_DISTANCE.format(goals="states"),
    # So the distance from a tower is the distance to it.
    "reversible": "all(s in neighbours(u) for s in states for u in neighbours(s))",
}


class Lemma(NamedTuple):
    """One of `LEMMAS`, about one puzzle. Its name says which."""

    kind: str
    puzzle: Puzzle

    def __str__(self) -> str:
        arcs = ",".join(f"{p}>{q}" for p, q in self.puzzle.arcs)
        return self.kind if self.puzzle == CLASSIC else f"{self.kind} (moves {arcs}; copies {self.puzzle.copies})"

    @staticmethod
    def named(name: str) -> "Lemma":
        found = re.fullmatch(r"(\w+) \(moves (.+); copies (\d+)\)", name)
        return Lemma(found[1], Puzzle(3, found[2], int(found[3]))) if found else Lemma(name, CLASSIC)


def lemma_program(name: str) -> Program:
    kind, puzzle = Lemma.named(name)
    return check_expression(Source.alone(f"<{name} lemma>", LEMMAS[kind]), puzzle)
