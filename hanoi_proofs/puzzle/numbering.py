"""Numbers the states in the order of `Puzzle.states`: each size is one digit, and the largest comes first."""

from functools import lru_cache

from hanoi_proofs.puzzle.pieces import State
from hanoi_proofs.puzzle.variant import Puzzle


class Numbering:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.placements = tuple(puzzle.placements())
        self.digits = {placement: digit for digit, placement in enumerate(self.placements)}
        self.base = len(self.placements)
        self._places = [0, *(self.base**size for size in range(64))]

    def number(self, state: State) -> int:
        if self._puzzle.copies == 1 and state.size < len(self._places):  # Then a digit is a peg.
            return sum([peg * sum(map(self._places.__getitem__, stack)) for peg, stack in enumerate(state.stacks)])
        number = 0
        for placement in reversed(self._puzzle.take_apart(state)):
            number = number * self.base + self.digits[placement]
        return number

    def state(self, number: int, sizes: int) -> State:
        placements = []
        for _ in range(sizes):
            number, digit = divmod(number, self.base)
            placements.append(self.placements[digit])
        return self._puzzle.assemble(placements)


numbering_of = lru_cache(maxsize=16)(Numbering)
