"""The parameters of a puzzle, and the states that it has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, combinations_with_replacement, pairwise, permutations, product
from math import comb, factorial, log
from operator import add

from hanoi_proofs.puzzle.pieces import Peg, Stacks, State

Arc = tuple[Peg, Peg]  # A disk may move from the first peg to the second.
MOVE_GRAPHS = ("any", "cyclic", "line", "star")
MOST_COPIES = 100
_MOST_TOPS = 100  # How many states of the smallest sizes `Puzzle.states` assembles ahead.


class BadPuzzle(ValueError):
    """A parameter, named by `key`, describes no puzzle."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Puzzle:
    """A puzzle for any number of sizes. `moves` is a name in `MOVE_GRAPHS`, or arcs such as `"a>b"`."""

    pegs: int = 3
    moves: str | Sequence[str] = field(default="any", compare=False)
    copies: int = 1
    labelled: bool = False
    arcs: tuple[Arc, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if type(self.pegs) is not int or not 3 <= self.pegs <= len(Peg):
            raise BadPuzzle("pegs", f"a puzzle has 3 to {len(Peg)} pegs")
        if type(self.copies) is not int or not 1 <= self.copies <= MOST_COPIES:
            raise BadPuzzle("copies", f"a puzzle has 1 to {MOST_COPIES} copies of each size")
        if not isinstance(self.moves, str):
            object.__setattr__(self, "moves", tuple(self.moves))
        # A single copy can always be told apart, so labels would make no other puzzle.
        object.__setattr__(self, "labelled", bool(self.labelled) and self.copies > 1)
        object.__setattr__(self, "arcs", tuple(sorted(_arcs(self.moves, self.all_pegs))))
        _require_connected(self.arcs, self.all_pegs)

    @cached_property
    def all_pegs(self) -> tuple[Peg, ...]:
        """The pegs, from `a` on."""
        return tuple(Peg)[: self.pegs]

    @property
    def moves_freely(self) -> bool:
        """A disk may go from any peg to any other."""
        return len(self.arcs) == self.pegs * (self.pegs - 1)

    @cached_property
    def is_two_way(self) -> bool:
        """Every move can be undone."""
        return all((q, p) in self.arcs for p, q in self.arcs)

    def reversed(self) -> "Puzzle":
        """The puzzle whose moves undo this one's."""
        return replace(self, moves=[f"{q}>{p}" for p, q in self.arcs])

    def tower(self, peg: int, sizes: int) -> State:
        """All disks on one peg; labelled copies have label 1 on top."""
        if peg not in self.all_pegs or sizes < 0:
            raise ValueError(f"there is no tower of {sizes} sizes on peg {peg!r}")
        placement = tuple(self._labels if other == peg else () for other in self.all_pegs)
        return self.assemble([placement] * sizes)

    def states(self, sizes: int) -> Iterator[State]:
        """Every legal state, once; the largest disk changes its peg least often."""
        placements = list(self.placements())
        # For speed, the few smallest sizes are assembled once, and then laid on each state of the others.
        few = min(sizes, int(log(_MOST_TOPS, len(placements))))
        tops = [self.assemble(largest_first[::-1]) for largest_first in product(placements, repeat=few)]
        nowhere: Stacks = ((),) * self.pegs
        for largest_first in product(placements, repeat=sizes - few):
            bottom_stacks, bottom_labels = self.assemble((nowhere,) * few + largest_first[::-1])
            for top in tops:
                stacks = tuple(map(add, top.stacks, bottom_stacks))
                labels = tuple(map(add, top.labels, bottom_labels)) if self.labelled else ()
                yield State(stacks, labels)

    def count_states(self, sizes: int) -> int:
        """The number of legal states."""
        placements = comb(self.copies + self.pegs - 1, self.copies)
        if self.labelled:
            placements *= factorial(self.copies)
        return int(placements**sizes)

    def placements(self) -> Iterator[Stacks]:
        """Each way to place the copies of one size: their labels on each peg, or zeros if they have none."""
        for pegs in combinations_with_replacement(self.all_pegs, self.copies):
            orders = permutations(self._labels) if self.labelled else [self._labels]
            for labels in orders:
                placement: list[tuple[int, ...]] = [()] * self.pegs
                for peg, label in zip(pegs, labels, strict=True):
                    placement[peg] += (label,)
                yield tuple(placement)

    def assemble(self, placements: Sequence[Stacks]) -> State:
        """The state with these placements of the sizes 1, 2, and so on."""
        stacks = []
        labels = []
        for peg in range(self.pegs):
            copies_by_size = [placement[peg] for placement in placements]
            sizes = [size for size, copies in enumerate(copies_by_size, 1) for _ in copies]
            stacks.append(tuple(sizes))
            if self.labelled:
                labels.append(tuple(chain(*copies_by_size)))
        return State(tuple(stacks), tuple(labels))

    def take_apart(self, state: State) -> list[Stacks]:
        """The placement of each size in a state. This is the inverse of `assemble`."""
        placements: list[list[tuple[int, ...]]]
        placements = [[()] * self.pegs for _ in range(state.size)]
        for peg, stack in enumerate(state.stacks):
            for depth, disk in enumerate(stack):
                label = state.labels[peg][depth] if self.labelled else 0
                placements[disk - 1][peg] += (label,)
        return [tuple(placement) for placement in placements]

    @property
    def _labels(self) -> tuple[int, ...]:
        """The labels of the copies of one size as they lie in a tower, or zeros if they have none."""
        if self.labelled:
            return tuple(range(1, self.copies + 1))
        return (0,) * self.copies

    def __str__(self) -> str:
        parts = [f"{self.pegs} pegs"]
        if not self.moves_freely:
            arcs = " ".join(f"{p}>{q}" for p, q in self.arcs)
            parts.append(f"{self.moves} moves" if self.moves in MOVE_GRAPHS else f"moves {arcs}")
        if self.copies > 1:
            copies = "labelled copies" if self.labelled else "copies"
            parts.append(f"{self.copies} {copies} of each size")
        return ", ".join(parts)


def _arcs(moves: str | Sequence[str], pegs: tuple[Peg, ...]) -> set[Arc]:
    """The arcs of a named move graph, or of a list of written arcs."""
    match moves:
        case "any":
            return {(p, q) for p in pegs for q in pegs if p != q}
        case "cyclic":
            return set(pairwise(pegs + pegs[:1]))
        case "line":
            return {*pairwise(pegs), *pairwise(reversed(pegs))}
        case "star":
            centre, *leaves = pegs
            return {*product([centre], leaves), *product(leaves, [centre])}
        case str() if ">" not in moves:
            raise BadPuzzle("moves", f"moves are {', '.join(MOVE_GRAPHS)}, or arcs such as a>b, b>c, c>a")
    written = moves.split(",") if isinstance(moves, str) else moves
    return {_arc(text, pegs) for text in written}


def _arc(text: str, pegs: tuple[Peg, ...]) -> Arc:
    ends = re.fullmatch(rf"([a-{pegs[-1]}]) *-?> *([a-{pegs[-1]}])", str(text).strip().lower())
    if not ends or ends[1] == ends[2]:
        raise BadPuzzle("moves", f"{text!r} is no arc: join two of the pegs a to {pegs[-1]}, as in 'a>b'")
    return Peg[ends[1]], Peg[ends[2]]


def _require_connected(arcs: Sequence[Arc], pegs: tuple[Peg, ...]) -> None:
    for start in pegs:
        reached = {start}
        for _ in pegs:
            reached |= {target for source, target in arcs if source in reached}
        missed = set(pegs) - reached
        if missed:
            message = f"every peg must reach every other, but no arcs lead from {start} to {min(missed)}"
            raise BadPuzzle("moves", message)


CLASSIC = Puzzle()
