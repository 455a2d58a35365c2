"""Automata as tables, and the search that finds their states."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)

# Lean's tables keep each state and each column in 16 bits.
MOST_STATES = 2**16
MOST_LETTERS = 2**16
# Lean checks this many in one or two minutes.
MOST_TRANSITIONS = 1_000_000


class TooLarge(Exception):
    """An automaton is too large for Lean to check in reasonable time."""


@dataclass(frozen=True)
class Limits:
    """How large one operation may grow. `tick` is called now and then, and may raise to stop the work."""

    most_transitions: int = MOST_TRANSITIONS
    tick: Callable[[], None] = lambda: None

    def check_transitions(self, transitions: int) -> None:
        if transitions > self.most_transitions:
            raise TooLarge(f"an automaton needs more than {self.most_transitions:,} transitions")


@dataclass(frozen=True)
class Table:
    """A deterministic automaton, laid out as Lean's `Automaton` is. It starts in state 0.

    A letter has one digit for each track, and in the number of a letter the first track counts least.
    Letters that behave alike share a column. `name` is the Lean term for the automaton, once it has one.
    """

    bases: tuple[int, ...]
    columns: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...]
    accepting: tuple[bool, ...]
    name: str = field(default="", compare=False)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    def complement(self) -> "Table":
        """The automaton that accepts what this one rejects."""
        return replace(self, accepting=tuple(not accepts for accepts in self.accepting), name="")

    def accepts(self, values: Sequence[int]) -> bool:
        """Runs the automaton on one natural number for each track."""
        letters = []
        while any(values):
            digits = [value % base for value, base in zip(values, self.bases, strict=True)]
            letters.append(sum(digit * weight for digit, weight in zip(digits, weights(self.bases), strict=True)))
            values = [value // base for value, base in zip(values, self.bases, strict=True)]
        state = 0
        for letter in reversed(letters):
            state = self.rows[state][self.columns[letter]]
        return self.accepting[state]


def weights(bases: Sequence[int]) -> list[int]:
    """What a digit on each track counts in the number of a letter."""
    return [prod(bases[:track]) for track in range(len(bases))]


def digit_sums(bases: Sequence[int], factors: Sequence[int]) -> list[int]:
    """For each letter in order, the sum of its digits times the factors."""
    if prod(bases) > MOST_LETTERS:
        raise TooLarge(f"an automaton with {len(bases)} tracks has more than {MOST_LETTERS:,} letters")
    sums = [0]
    for base, factor in zip(bases, factors, strict=True):
        sums = [digit * factor + earlier for digit in range(base) for earlier in sums]
    return sums


def numbered(keys: Iterable[Key]) -> tuple[list[int], list[Key]]:
    """Numbers the distinct keys in order of appearance. Returns the number of each key, and the distinct keys."""
    numbers: dict[Key, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys], list(numbers)


def explore(
    start: Key, successors: Callable[[Key], Iterable[Key]], limits: Limits
) -> tuple[list[Key], list[list[int]]]:
    """Finds all that can be reached, breadth first. Returns the nodes, and for each the numbers of its successors."""
    nodes = [start]
    numbers = {start: 0}
    rows = []
    for node in nodes:
        row = []
        for successor in successors(node):
            number = numbers.get(successor)
            if number is None:
                number = numbers[successor] = len(nodes)
                nodes.append(successor)
            row.append(number)
        rows.append(row)
        limits.check_transitions(len(nodes) * len(row))
        if len(nodes) > MOST_STATES:
            raise TooLarge(f"an automaton needs more than {MOST_STATES:,} states")
        limits.tick()
    return nodes, rows
