"""What the operations on automata have in common: their operands, and the form of their results."""

from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.lean.automata.minimal import Minimal
from hanoi_proofs.lean.automata.tables import Table, digit_sums, weights


@dataclass(frozen=True)
class Operand:
    """An automaton, and for each of its tracks the position among the tracks of the operation."""

    table: Table
    positions: Sequence[int]

    def columns(self, bases: Sequence[int]) -> list[int]:
        """The automaton's column for each letter over the tracks of the operation, which have these bases."""
        strides = [0] * len(bases)
        for position, weight in zip(self.positions, weights(self.table.bases), strict=True):
            strides[position] += weight
        return [self.table.columns[letter] for letter in digit_sums(bases, strides)]


@dataclass(frozen=True)
class Certificate:
    """The result of an operation, and what Lean needs to check it."""

    result: Minimal
    fields: Sequence[str]  # Those of the Lean structure that come after its automata.
    block_ends: Sequence[int]


def last_track_least(bases: Sequence[int], by_letter: Sequence[int]) -> list[int]:
    """Reorders a table of letters so that the last track counts least, as Lean's `descending` has it."""
    return [by_letter[letter] for letter in digit_sums(bases[::-1], weights(bases)[::-1])]
