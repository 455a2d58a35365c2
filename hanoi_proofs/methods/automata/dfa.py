"""Deterministic finite automata that read several tracks at once, and the operations of logic on them.

A track holds one value, most significant digit first. A letter has one digit of each track. The first letter of a word
stands for endlessly many copies of itself, as the sign of a number in two's complement does. So no automaton may tell
a word from the same word with its first letter repeated. Every operation keeps that so, and `minimal` checks it.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from hanoi_proofs.methods.automata.partitions import Table, distinct, equal_rows, equivalent_states
from hanoi_proofs.methods.automata.room import OutOfRoom, require_entries, require_room
from hanoi_proofs.methods.errors import Disagreement

_MOST_PAIRS = 2**29
_ENTRIES_FOR_A_LETTER = 4  # Sorting the letters of a product into columns takes this much room.
_MEMBERS_FOR_AN_ENTRY = 16  # A transition to a set of this many states takes about as long as one of a product.
_BATCH_ENTRIES = 2**20
START = "start"


@dataclass(frozen=True, eq=False)
class Automaton:
    """An automaton that starts in state 0, and can reach each of its states.

    A letter takes state q to `table[q, columns[letter]]`, so letters that act alike can share a column. `columns` has
    an axis for each of the `tracks`. A word is accepted if `accepts` is true of the state in which it ends.
    """

    tracks: tuple[Any, ...]
    columns: Table
    table: Table
    accepts: Table

    @property
    def is_empty(self) -> bool:
        """Whether it accepts no word."""
        return not self.accepts.any()

    @property
    def is_sink(self) -> Table:
        """For each state, whether every letter leads back to it."""
        stays = np.arange(len(self.table)) == self.table.T
        return np.asarray(stays.all(axis=0))

    def __invert__(self) -> "Automaton":
        """Accepts the words that this automaton rejects."""
        return Automaton(self.tracks, self.columns, self.table, ~self.accepts)

    def columns_over(self, tracks: Sequence[Any]) -> Table:
        """Gives `columns` an axis for each of these tracks. The axis of a track that is not read has length 1."""
        lengths = dict(zip(self.tracks, self.columns.shape, strict=True))
        axes = [self.tracks.index(x) for x in tracks if x in lengths]
        shape = [lengths.get(x, 1) for x in tracks]
        return self.columns.transpose(axes).reshape(shape)


def _read_only(value: object, dtype: type) -> Table:
    array: Table = np.array(value, dtype)
    array.setflags(write=False)
    return array


# It accepts every word. It must be read-only, because the kernel shares it with code that is not trusted.
EVERYTHING = Automaton(
    tracks=(),
    columns=_read_only(0, np.int32),
    table=_read_only([[0]], np.int32),
    accepts=_read_only([True], bool),
)


def build(
    bases: Sequence[int],
    step: Callable[..., Hashable],
    accepts: Callable[[Any], bool],
    start: Hashable = START,
) -> Automaton:
    """Makes the automaton whose track i has digits below `bases[i]`, from a description of its states.

    `step` takes a state and a digit of each track. It gives the next state, or None to reject the word.
    """
    letters = list(product(*map(range, bases)))
    states = [start]
    numbers = {start: 0}
    rows = []
    for state in states:  # The list grows as new states are reached.
        require_room(len(states), len(letters))
        row = []
        for letter in letters:
            target = None if state is None else step(state, *letter)
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
            row.append(numbers[target])
        rows.append(row)
    # The empty word spells nothing. Treating it as a letter of zeros often saves a state.
    states[0] = states[rows[0][0]]
    accepting = np.array([state is not None and accepts(state) for state in states])
    tracks = tuple(range(len(bases)))
    columns = np.arange(len(letters)).reshape(bases)
    return minimal(Automaton(tracks, columns, np.array(rows, np.int32), accepting))


def on_tracks(automaton: Automaton, tracks: Sequence[Any]) -> Automaton:
    """Renames each track i to `tracks[i]`. Two tracks that get one name must then hold the same value."""
    names = [tracks[i] for i in automaton.tracks]
    merged = tuple(dict.fromkeys(names))
    if len(merged) == len(names):
        return Automaton(merged, automaton.columns, automaton.table, automaton.accepts)
    axes = [merged.index(name) for name in names]
    diagonal = np.einsum(automaton.columns, axes, range(len(merged)))
    restricted = replace(automaton, tracks=merged, columns=diagonal)
    # The product drops the states that can no longer be reached.
    return _product(restricted, EVERYTHING, np.logical_and)


def conjunction(x: Automaton, y: Automaton) -> Automaton:
    """Accepts the words that both automata accept."""
    # An automaton with one state accepts everything or nothing.
    if len(x.table) == 1:
        return x if x.is_empty else y
    if len(y.table) == 1:
        return y if y.is_empty else x
    return _product(x, y, np.logical_and)


def equivalence(x: Automaton, y: Automaton) -> Automaton:
    """Accepts the words on which the two automata agree."""
    return _product(x, y, np.equal)


def _product(x: Automaton, y: Automaton, connective: np.ufunc) -> Automaton:
    """Runs both automata side by side. A pair of states p and q is coded as p * size + q, and so are two columns."""
    tracks = tuple(dict.fromkeys(x.tracks + y.tracks))
    size, width = y.table.shape
    x_letters = x.columns_over(tracks)
    y_letters = y.columns_over(tracks)
    shape = np.broadcast_shapes(x_letters.shape, y_letters.shape)
    pairs = len(x.table) * size
    if pairs > _MOST_PAIRS:
        raise OutOfRoom(f"a product of two automata would have over {_MOST_PAIRS:,} pairs of states")
    require_entries(math.prod(shape) * _ENTRIES_FOR_A_LETTER)
    letters = x_letters.astype(np.int64) * width + y_letters
    column_pairs = distinct(letters.ravel())
    columns = column_pairs.searchsorted(letters.ravel())
    x_columns, y_columns = np.divmod(column_pairs, width)

    # Pairs are numbered from 1 as they are reached. The other entries stay 0, and take no memory until they are set.
    numbers = np.zeros(pairs, np.int32)
    numbered = 0
    rows = []
    reached = []
    newest = np.zeros(1, np.int32)
    numbers[0] = 1
    while len(newest):
        numbered += len(newest)
        require_room(numbered, len(column_pairs))
        reached.append(newest)
        x_states, y_states = np.divmod(newest, size)
        targets = x.table.take(x_states, axis=0).take(x_columns, axis=1) * size
        targets += y.table.take(y_states, axis=0).take(y_columns, axis=1)
        rows.append(targets)
        newest = distinct(targets[numbers.take(targets) == 0])
        numbers[newest] = np.arange(numbered + 1, numbered + 1 + len(newest))
    x_states, y_states = np.divmod(np.concatenate(reached), size)
    accepts = connective(x.accepts[x_states], y.accepts[y_states])
    table = numbers.take(np.concatenate(rows)) - 1
    rows.clear()  # Minimising needs the memory.
    return minimal(Automaton(tracks, columns.reshape(shape), table, accepts))


def projection(x: Automaton, track: Any, is_signed: bool) -> Automaton:
    """Drops a track, and accepts where x accepts with some value on it. Unless `is_signed`, that value begins with 0.

    This is the subset construction. State 0 is the start, and every other state is a set of states of x.
    """
    if track not in x.tracks:
        return x
    letters = np.moveaxis(x.columns, x.tracks.index(track), -1)
    *shape, base = letters.shape
    letters = letters.reshape(-1, base)
    members, columns = equal_rows(letters)
    subsets = _Subsets(x, letters[members])
    first_sets = subsets.after_first_letter(is_signed)
    rows = [subsets.numbered(first_sets)]
    accepts = [subsets.accept(first_sets[:1])]  # As in `build`, the empty word counts as a letter of zeros.
    for sets in subsets.batches:  # The list grows as new sets are numbered.
        rows.append(subsets.numbered(subsets.successors(sets)))
        accepts.append(subsets.accept(sets))
    tracks = tuple(other for other in x.tracks if other != track)
    table = np.concatenate(rows)
    return minimal(Automaton(tracks, columns.reshape(shape), table, np.concatenate(accepts)))


class _Subsets:
    """The sets of states that x may be in, when the digits of one track are not known.

    `choices[c, digit]` is the column of x that the new column c becomes with that digit. A set is a sorted row of
    states, filled up with an extra state that accepts nothing. Each method takes a table of many such rows.
    """

    def __init__(self, x: Automaton, choices: Table) -> None:
        self._filler = len(x.table)
        self._columns = len(choices)
        self._accepts = np.append(x.accepts, False)
        is_sink = x.is_sink
        self._accepting_sinks = np.flatnonzero(is_sink & x.accepts)
        table = np.concatenate([x.table, np.full_like(x.table[:1], self._filler)])
        # A sink that rejects adds no word to a set, so it is left out.
        for state in np.flatnonzero(is_sink & ~x.accepts):
            table[table == state] = self._filler
        self._targets = table[:, choices]  # Its axes are the state, the new column and the unknown digit.
        self._members_read = 0
        self._numbers: dict[bytes, int] = {}
        self.batches: list[Table] = []  # All the sets that have a number, in the order of their numbers.

    def accept(self, sets: Table) -> Table:
        """For each set, whether one of its states accepts."""
        return np.asarray(self._accepts[sets].any(axis=1))

    def after_first_letter(self, is_signed: bool) -> Table:
        """For each column, the set that it leads to from the start.

        The unknown value may be longer than the others. So the letter is read again until the set grows no more.
        """
        first_digits = None if is_signed else 1
        sets = self._normalised(self._targets[0, :, :first_digits].copy())
        own_column = np.arange(self._columns)[:, None]
        while True:
            require_room(sets.shape[1], self._columns)
            targets = self._targets[sets, own_column]
            larger = self._normalised(targets.reshape(self._columns, -1))
            if np.array_equal(larger, sets):
                return sets
            sets = larger

    def successors(self, sets: Table) -> Table:
        """For each set in turn, the set that each column leads to."""
        by_column = self._targets[sets].swapaxes(1, 2)
        return self._normalised(by_column.reshape(len(sets) * self._columns, -1))

    def numbered(self, sets: Table) -> Table:
        """Gives the numbers of the sets, as rows of the new table. A set that is new gets the next number."""
        self._members_read += sets.size
        require_entries(self._members_read // _MEMBERS_FOR_AN_ENTRY)
        members, classes = equal_rows(sets)
        sets = sets[members]
        width = sets.shape[1]
        # The filler becomes 0, which NumPy drops from the end of a string. So a key does not depend on the width.
        keys = np.subtract(sets, self._filler, order="C").view(f"S{width * sets.itemsize}")
        known = len(self._numbers)
        found = []
        for key in keys.ravel().tolist():
            found.append(self._numbers.setdefault(key, len(self._numbers) + 1))
        require_room(len(self._numbers), max(self._columns, width))
        numbers = np.array(found, np.int32)
        new = sets[numbers > known]
        batch = max(1, _BATCH_ENTRIES // (width * self._targets[0].size))
        for first in range(0, len(new), batch):
            self.batches.append(new[first : first + batch])
        return numbers[classes].reshape(-1, self._columns)

    def _normalised(self, rows: Table) -> Table:
        """Turns each row of states into a set, in place."""
        # A set with a sink that accepts will accept every word, whatever else is in it.
        for state in self._accepting_sinks:
            rows[(rows == state).any(axis=1)] = state
        rows.sort(axis=1)
        is_repeat = rows[:, 1:] == rows[:, :-1]
        rows[:, 1:][is_repeat] = self._filler
        rows.sort(axis=1)
        width = np.count_nonzero(rows.min(axis=0) < self._filler)
        return rows[:, : width or 1]


def minimal(x: Automaton) -> Automaton:
    """Accepts the same words as x, with as few states, columns and tracks as it can."""
    if x.is_empty:
        return ~EVERYTHING
    if x.accepts.all():
        return EVERYTHING
    states, state_classes = equivalent_states(x.table, x.accepts, zeros=x.columns.flat[0])
    table = state_classes.take(x.table.take(states, axis=0))
    kept_columns, column_classes = equal_rows(table.T)
    table = table[:, kept_columns]
    after_once = table[0]
    after_twice = table[after_once, np.arange(len(kept_columns))]
    if (after_twice != after_once).any():
        raise Disagreement("an automaton depends on the length of its words")
    columns = np.asarray(column_classes[x.columns])
    tracks = list(x.tracks)
    for axis in reversed(range(columns.ndim)):
        with_zero = columns.take([0], axis)
        if (columns == with_zero).all():  # The digits of this track make no difference.
            columns = with_zero.squeeze(axis)
            del tracks[axis]
    return Automaton(tuple(tracks), columns, table, x.accepts[states])
