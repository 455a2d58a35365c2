"""Guesses an automaton for the words on which a weighted automaton gives 0. The guess is checked afterwards.

The method is Angluin's: two words lead to one state unless some suffix tells them apart, and the suffixes come from
sample words that the guess so far gets wrong.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from hanoi_proofs.lean.automata.tables import Table
from hanoi_proofs.lean.weighted.operations import Weighted, letters
from hanoi_proofs.lean.weighted.reduction import Vector, combined

Word = tuple[int, ...]  # The numbers of its letters.
_MOST_STATES = 150
_SAMPLES_OF_EACH_LENGTH = 8


class Reader:
    """Runs a weighted automaton with `size` states on words."""

    def __init__(self, automaton: Weighted[int], size: int, bases: Sequence[int]) -> None:
        self._rows = [[dict(automaton.step(digits, state)) for state in range(size)] for digits in letters(bases)]
        self._outs = [automaton.out(state) for state in range(size)]
        start = dict(automaton.start)
        for _ in range(size):  # If leading zeros ever stop changing a value, they have done so by now.
            start = self._after(start, 0)
        self._vectors: dict[Word, Vector] = {(): start}

    def value(self, word: Word) -> Fraction:
        return Fraction(sum(weight * self._outs[state] for state, weight in self._vector(word).items()))

    def _vector(self, word: Word) -> Vector:
        if word not in self._vectors:
            self._vectors[word] = self._after(self._vector(word[:-1]), word[-1])
        return self._vectors[word]

    def _after(self, vector: Vector, letter: int) -> Vector:
        return combined((weight, self._rows[letter][state]) for state, weight in vector.items())


def guess_zeros(reader: Reader, guard: Table, longest: int, tick: Callable[[], None]) -> Table | None:
    """Accepts those words of the guard that give 0, as far as samples up to the length `longest` show.

    The guard has a column for each letter. The result is None if the guess keeps growing.
    """

    @cache
    def is_a_zero(word: Word) -> bool:
        tick()
        return _accepts(guard, word) and reader.value(word) == 0

    samples = list(_samples(guard, longest))
    suffixes: list[Word] = [()]
    while True:
        guess = _guess(is_a_zero, guard, suffixes)
        if guess is None:
            return None
        wrong = next((word for word in samples if _accepts(guess, word) != is_a_zero(word)), None)
        if wrong is None:
            return guess
        suffixes += [wrong[start:] for start in range(len(wrong)) if wrong[start:] not in suffixes]


def _guess(is_a_zero: Callable[[Word], bool], guard: Table, suffixes: Sequence[Word]) -> Table | None:
    """Words that lead the guard to different states are kept apart, so the guess accepts only what the guard does."""

    def signature(word: Word) -> tuple[int, ...]:
        return (_state(guard, word), *[is_a_zero(word + suffix) for suffix in suffixes])

    words: list[Word] = [()]
    states = {signature(()): 0}
    rows = []
    for word in words:
        row = []
        for letter in guard.columns:
            longer = (*word, letter)
            state = states.setdefault(signature(longer), len(words))
            if state == len(words):
                words.append(longer)
            row.append(state)
        rows.append(tuple(row))
        if len(words) > _MOST_STATES:
            return None
    return Table(guard.bases, guard.columns, tuple(rows), tuple(is_a_zero(word) for word in words))


def _samples(guard: Table, longest: int) -> Iterator[Word]:
    """Random words of the guard, the shortest first. None starts with a zero on every track."""
    choices = random.Random(0)
    # Item k has the states from which some word of k letters is accepted.
    can_accept = [{state for state, accepts in enumerate(guard.accepting) if accepts}]
    for _ in range(longest):
        can_accept.append({state for state, row in enumerate(guard.rows) if can_accept[-1].intersection(row)})
    for length in range(1, longest + 1):
        for _ in range(_SAMPLES_OF_EACH_LENGTH):
            word: list[int] = []
            state = 0
            for remaining in reversed(range(length)):
                row = guard.rows[state]
                allowed = [letter for letter in guard.columns if row[letter] in can_accept[remaining]]
                allowed = [letter for letter in allowed if word or letter]
                if not allowed:
                    break
                word.append(choices.choice(allowed))
                state = row[word[-1]]
            yield tuple(word)


def _state(table: Table, word: Word) -> int:
    state = 0
    for letter in word:
        state = table.rows[state][letter]
    return state


def _accepts(table: Table, word: Word) -> bool:
    return table.accepting[_state(table, word)]
