"""The move rule as propositional clauses: one step is one legal move, or no move at all.

A frame has a Boolean for each size and each placement of that size's copies; with one copy, a
placement is a peg. The clauses are SMT-LIB text, which Z3 loads far faster than terms built in Python.
They use nothing of `puzzle/rule.py`, so that the tests can hold the two against each other.
"""

from collections.abc import Iterator
from itertools import combinations, product

from hanoi_proofs.puzzle import Peg, Puzzle, State
from hanoi_proofs.puzzle.pieces import Stacks

Clause = list[str]
Time = int | str
NOW, NEXT = "{0}", "{1}"


def no(variable: str) -> str:
    return f"(not {variable})"


def at(time: Time, size: int, placement: int) -> str:
    return f"at_{time}_{size}_{placement}"


def gathered(time: Time, peg: Peg) -> str:
    return f"gathered_{time}_{peg}"


def _lifts(size: int, peg: Peg) -> str:
    return f"lifts_{NOW}_{size}_{peg}"


def _drops(size: int, peg: Peg) -> str:
    return f"drops_{NOW}_{size}_{peg}"


def _moves(size: int) -> str:
    return f"moves_{NOW}_{size}"


class Encoding:
    """The clauses of one frame and of one step, with `NOW` and `NEXT` where their times go."""

    def __init__(self, puzzle: Puzzle, n: int) -> None:
        self.puzzle = puzzle
        self.sizes = range(1, n + 1)
        self.placements = {placement: i for i, placement in enumerate(puzzle.placements())}

    def frame(self) -> list[Clause]:
        return [*self.each_size_has_one_placement(), *self.gatherings_are_named()]

    def step(self) -> list[Clause]:
        return [
            *self.a_size_stays_or_one_copy_follows_an_arc(),
            *self.at_most_one_size_moves(),
            *self.a_covered_disk_stays(),
            *self.no_disk_lands_on_a_smaller_one(),
        ]

    def each_size_has_one_placement(self) -> Iterator[Clause]:
        for size in self.sizes:
            options = [at(NOW, size, i) for i in self.placements.values()]
            yield options
            yield from ([no(x), no(y)] for x, y in combinations(options, 2))

    def a_size_stays_or_one_copy_follows_an_arc(self) -> Iterator[Clause]:
        for size, (placement, i) in product(self.sizes, self.placements.items()):
            here, stays = at(NOW, size, i), at(NEXT, size, i)
            shifts = {(p, q): at(NEXT, size, j) for p, q, j in self.shifts(placement)}
            yield [no(here), stays, *shifts.values()]
            for peg in sorted({p for p, _ in shifts}):
                yield [no(here), stays, _lifts(size, peg), *(x for (p, _), x in shifts.items() if p != peg)]
            for (_, q), there in shifts.items():
                yield [no(here), no(there), _drops(size, q)]

    def shifts(self, placement: Stacks) -> Iterator[tuple[Peg, Peg, int]]:
        """The arcs that a top copy can follow, each with the placement that results."""
        for p, q in self.puzzle.arcs:
            if placement[p]:
                changed = {p: placement[p][1:], q: (placement[p][0], *placement[q])}
                yield p, q, self.placements[tuple(changed.get(r, placement[r]) for r in self.puzzle.all_pegs)]

    def at_most_one_size_moves(self) -> Iterator[Clause]:
        for size, peg in product(self.sizes, self.puzzle.all_pegs):
            yield [no(_lifts(size, peg)), _moves(size)]
            yield [no(_drops(size, peg)), _moves(size)]
        yield from ([no(_moves(x)), no(_moves(y))] for x, y in combinations(self.sizes, 2))

    def a_covered_disk_stays(self) -> Iterator[Clause]:
        return ([no(_lifts(size, peg)), no(smaller)] for size, peg, smaller in self._smaller_disks())

    def no_disk_lands_on_a_smaller_one(self) -> Iterator[Clause]:
        return ([no(_drops(size, peg)), no(smaller)] for size, peg, smaller in self._smaller_disks())

    def _smaller_disks(self) -> Iterator[tuple[int, Peg, str]]:
        """Each way for a peg to hold a disk below some size. It does not move, so both frames show it."""
        for (small, large), (placement, i) in product(combinations(self.sizes, 2), self.placements.items()):
            for peg, time in product(self.puzzle.all_pegs, (NOW, NEXT)):
                if placement[peg]:
                    yield large, peg, at(time, small, i)

    def gatherings_are_named(self) -> Iterator[Clause]:
        """`gathered` is true, at least, when all sizes but the largest form the tower on a peg."""
        for peg in self.puzzle.all_pegs:
            tower = self.puzzle.tower(peg, len(self.sizes[:-1]))
            yield [*map(no, self.literals(NOW, tower)), gathered(NOW, peg)]

    def literals(self, time: Time, state: State) -> list[str]:
        """The variables that are true when the frame at `time` shows `state`."""
        return [at(time, size, self.placements[x]) for size, x in enumerate(self.puzzle.take_apart(state), 1)]
