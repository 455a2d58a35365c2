"""Numbers the states in the order of `Puzzle.states`: each size is one digit, and the largest comes first."""

from functools import lru_cache

from hanoi_proofs.puzzle.pieces import State
from hanoi_proofs.puzzle.variant import Puzzle


class Numbering:
    """Converts between the states of one puzzle and their numbers."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.placements = tuple(puzzle.placements())
        self.digits = {placement: digit for digit, placement in enumerate(self.placements)}
        self.base = len(self.placements)
        self._weights = [0, *(self.base**exponent for exponent in range(64))]  # The weight of each size's digit.

    def number(self, state: State) -> int:
        """The position of a state among those with as many sizes."""
        number = 0
        if self._puzzle.copies == 1 and state.size < len(self._weights):  # Then a digit is a peg, which is quicker.
            for peg, stack in enumerate(state.stacks):
                for disk in stack:
                    number += peg * self._weights[disk]
            return number
        for placement in reversed(self._puzzle.take_apart(state)):
            number = number * self.base + self.digits[placement]
        return number

    def state(self, number: int, sizes: int) -> State:
        """The state with this number and so many sizes."""
        placements = []
        for _ in range(sizes):
            number, digit = divmod(number, self.base)
            placements.append(self.placements[digit])
        return self._puzzle.assemble(placements)


numbering_of = lru_cache(maxsize=16)(Numbering)
