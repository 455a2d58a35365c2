"""States of which only the largest disks are shown, and moves on them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from hanoi_proofs.puzzle import IllegalMove, Move, Peg, Puzzle, after
from hanoi_proofs.puzzle.pieces import Stacks

Placements = tuple[Stacks, ...]
Given = Callable[[int], Peg | None]  # The peg of a disk in the given state, if that is known.


class Stop(Enum):
    """Why some moves lead to no shape."""

    ILLEGAL = auto()  # One of them is illegal, wherever any larger disks are.
    UNKNOWN = auto()


@dataclass(frozen=True)
class EmptyPeg:
    """The moves are legal until one starts from this peg, which has no disk of the shape."""

    peg: Peg


class Shape(NamedTuple):
    """The disks up to some size. The `hidden` smallest sizes come first, and `shown` places each size after those.

    The hidden disks all lie on `tower`, unless that is None. If `is_given`, they lie as they do in the given state.
    """

    hidden: int
    tower: Peg | None
    is_given: bool
    shown: Placements = ()

    @property
    def size(self) -> int:
        """The number of sizes."""
        return self.hidden + len(self.shown)

    def shifted(self, change: int) -> "Shape":
        """The shape with so many more hidden sizes."""
        return Shape(self.hidden + change, self.tower, self.is_given, self.shown)


End = Shape | Stop | EmptyPeg  # Where some moves lead.


class Board:
    """Works with the shapes of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._all_on = {peg: puzzle.take_apart(puzzle.tower(peg, 1))[0] for peg in puzzle.all_pegs}
        self._peg_of = {placement: peg for peg, placement in self._all_on.items()}
        self._by_rule = cache(self._apply_rule)

    def opened(self, shape: Shape, hidden: int, given: Given) -> Shape | None:
        """The same state with at most so many sizes hidden, or None if it is not known where the others are."""
        if shape.hidden <= hidden:
            return shape
        placements = []
        for disk in range(hidden + 1, shape.hidden + 1):
            peg = given(disk) if shape.tower is None and shape.is_given else shape.tower
            if peg is None:
                return None
            placements.append(self._all_on[peg])
        return Shape(hidden, shape.tower, shape.is_given, (*placements, *shape.shown))

    def closed(self, shape: Shape, given: Given) -> Shape:
        """The same state with as many sizes hidden as can be."""
        for placement in shape.shown:
            peg = self._peg_of.get(placement)
            is_first = shape.hidden == 0
            is_tower = peg is not None and (is_first or peg == shape.tower)
            is_given = peg is not None and (is_first or shape.is_given) and peg == given(shape.hidden + 1)
            if not is_tower and not is_given:
                break
            shape = Shape(shape.hidden + 1, peg if is_tower else None, is_given, shape.shown[1:])
        return shape

    def moved(self, shape: Shape, disk: object, source: Peg, target: Peg) -> End:
        """Makes a move that names this disk, or else None. The outcome is unknown if a hidden disk may be the one."""
        if (source, target) not in self._puzzle.arcs:
            return Stop.ILLEGAL
        placements = shape.shown
        if shape.hidden:
            if shape.tower is None or shape.tower == source:
                return Stop.UNKNOWN
            # A tower that stays where it is blocks the same moves as one size does.
            placements = (self._all_on[shape.tower], *placements)
        stand_ins = len(placements) - len(shape.shown)
        outcome = self._by_rule(placements, source, target)
        if isinstance(outcome, Stop | EmptyPeg):
            return outcome
        top, placements = outcome
        if disk is not None and disk != top - stand_ins + shape.hidden:
            return Stop.ILLEGAL
        return shape._replace(shown=placements[stand_ins:])

    def _apply_rule(self, placements: Placements, source: Peg, target: Peg) -> tuple[int, Placements] | Stop | EmptyPeg:
        """The size that moves, and the placements after the move."""
        state = self._puzzle.assemble(placements)
        if not state.stacks[source]:
            return EmptyPeg(source)
        top = state.stacks[source][0]
        try:
            state = after(self._puzzle, state, Move(top, source, target))
        except IllegalMove:
            return Stop.ILLEGAL
        return top, tuple(self._puzzle.take_apart(state))

    def are_equal(self, x: Shape, y: Shape, given: Given) -> bool | None:
        """Whether two shapes of one size are the same state, or None if that is not known."""
        first = self.opened(x, y.hidden, given)
        second = self.opened(y, x.hidden, given)
        if first is None or second is None:
            return None
        if first.shown != second.shown:
            return False
        if first.hidden == 0 or (first.is_given and second.is_given):
            return True
        if first.tower is None or second.tower is None:
            return None
        return first.tower == second.tower
