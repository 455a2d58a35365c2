"""Deterministic automata that read several tracks at once, and the operations on them.

A track holds one value, most significant digit first: a number in two's complement, or a state with a peg for each
disk. The first letter stands for endlessly many, so an automaton never tells a word from one with that letter repeated.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanoi_proofs.logic.deadline import TooLarge, require_time
from hanoi_proofs.methods.errors import Disagreement

Table = NDArray[Any]
MOST_STATES, MOST_TRANSITIONS, MOST_LETTERS = 200_000, 12_000_000, 3_000_000
_MOST_PAIRS, _AT_ONCE = 2**29, 1 << 20


@dataclass(frozen=True, eq=False)
class Automaton:
    """It starts in state 0, and can reach every state. Letters that act alike share a column of `table`."""

    tracks: tuple[Any, ...]
    columns: Table  # It has an axis for each track, and gives each letter's column.
    table: Table
    accepts: Table

    @property
    def is_empty(self) -> bool:
        return not self.accepts.any()

    def __invert__(self) -> "Automaton":
        return replace(self, accepts=~self.accepts)

    def columns_over(self, tracks: Sequence[Any]) -> Table:
        """With an axis for each of these tracks, of length 1 where it is not read."""
        order = sorted(range(len(self.tracks)), key=lambda axis: tracks.index(self.tracks[axis]))
        shape = [self.columns.shape[self.tracks.index(x)] if x in self.tracks else 1 for x in tracks]
        return self.columns.transpose(order).reshape(shape)


EVERYTHING = Automaton((), np.zeros((), np.int32), np.zeros((1, 1), np.int32), np.ones(1, bool))
for _array in (EVERYTHING.columns, EVERYTHING.table, EVERYTHING.accepts):
    _array.setflags(write=False)  # The kernel shares this automaton with code that is not trusted.


def require_room(states: int, columns: int) -> None:
    if states > MOST_STATES or states * columns > MOST_TRANSITIONS:
        raise TooLarge(f"an automaton would have over {MOST_STATES:,} states or {MOST_TRANSITIONS:,} transitions")
    require_time()


def build(
    bases: Sequence[int], step: Callable[..., Hashable], accepts: Callable[[Any], bool], start: Hashable = "start"
) -> Automaton:
    """Its tracks are 0, 1, and so on. `step` takes a state and a digit of each track, and gives None to reject."""
    letters = list(product(*map(range, bases)))
    states, numbers, rows = [start], {start: 0}, []
    for state in states:
        require_room(len(states), len(letters))
        targets = [state if state is None else step(state, *letter) for letter in letters]
        for target in targets:
            if numbers.setdefault(target, len(states)) == len(states):
                states.append(target)
        rows.append([numbers[target] for target in targets])
    flags = [state is not None and accepts(state) for state in (states[rows[0][0]], *states[1:])]
    columns = np.arange(len(letters)).reshape(bases)
    return minimal(Automaton(tuple(range(len(bases))), columns, np.array(rows, np.int32), np.array(flags)))


def on_tracks(automaton: Automaton, tracks: Sequence[Any]) -> Automaton:
    """Its track i becomes `tracks[i]`. Two may become one."""
    names = [tracks[i] for i in automaton.tracks]
    distinct = tuple(dict.fromkeys(names))
    if len(distinct) == len(names):
        return replace(automaton, tracks=distinct)
    columns = np.einsum(automaton.columns, list(map(distinct.index, names)), range(len(distinct)))
    return _product(replace(automaton, tracks=distinct, columns=columns), EVERYTHING, np.logical_and)


def conjunction(x: Automaton, y: Automaton) -> Automaton:
    for one, other in ((x, y), (y, x)):
        if len(one.table) == 1:
            return other if one.accepts[0] else one
    return _product(x, y, np.logical_and)


def equivalence(x: Automaton, y: Automaton) -> Automaton:
    return _product(x, y, np.equal)


def _product(x: Automaton, y: Automaton, connective: Callable[[Table, Table], Table]) -> Automaton:
    tracks, size = tuple(dict.fromkeys(x.tracks + y.tracks)), len(y.table)
    left, right = x.columns_over(tracks), y.columns_over(tracks)
    if math.prod(np.broadcast_shapes(left.shape, right.shape)) > MOST_LETTERS or len(x.table) * size > _MOST_PAIRS:
        raise TooLarge("an automaton would read too many states and numbers at once")
    letters = left.astype(np.int64) * y.table.shape[1] + right
    pairs, columns = np.unique(letters, return_inverse=True)
    left, right = np.divmod(pairs, y.table.shape[1])
    numbers = np.zeros(len(x.table) * size, np.int32)  # Of each pair of states, from 1. Untouched pages cost nothing.
    numbers[0], total, found, rows = 1, 1, [np.zeros(1, np.int32)], []
    for newest in found:
        require_room(total, len(pairs))
        targets = x.table[newest // size][:, left] * size + y.table[newest % size][:, right]
        if len(fresh := _distinct(targets[numbers[targets] == 0])):
            numbers[fresh], total = np.arange(total + 1, total + 1 + len(fresh)), total + len(fresh)
            found.append(fresh)
        rows.append(numbers[targets] - 1)
    states = np.concatenate(found)
    accepts = connective(x.accepts[states // size], y.accepts[states % size])
    return minimal(Automaton(tracks, columns.reshape(letters.shape), np.concatenate(rows), accepts))


def projection(x: Automaton, track: Any, is_signed: bool) -> Automaton:
    """Accepts where some value on the track would be accepted. Unless `is_signed`, its first digit is 0."""
    if track not in x.tracks:
        return x
    letters = np.moveaxis(x.columns, x.tracks.index(track), -1)
    first, columns = _classes(letters.reshape(-1, letters.shape[-1]))
    choices = letters.reshape(-1, letters.shape[-1])[first]  # For each new column, the old one for each digit.
    # A set of states is a sorted row, filled up with one more state that accepts nothing.
    none, is_sink = len(x.table), (x.table == np.arange(len(x.table))[:, None]).all(1)
    kept = np.where(is_sink & ~x.accepts, none, np.arange(none)).astype(np.int32)
    table = np.vstack([kept[x.table], np.full_like(x.table[:1], none)])[:, choices]
    accepts, suffices = np.append(x.accepts, False), np.flatnonzero(is_sink & x.accepts)

    def as_sets(rows: Table) -> Table:
        for state in suffices:
            rows[(rows == state).any(1)] = state
        rows.sort(axis=1)
        rows[:, 1:][rows[:, 1:] == rows[:, :-1]] = none
        rows.sort(axis=1)
        return rows[:, : max(1, (rows.min(0) < none).sum())]

    # The dropped value may be longer than the others, so the first letter is read until that adds no more states.
    padded, longer = None, as_sets(table[0, :, : None if is_signed else 1].copy())
    while padded is None or not np.array_equal(padded, longer):
        require_room(longer.shape[1], len(choices))
        padded, longer = longer, as_sets(table[longer, np.arange(len(choices))[:, None]].reshape(len(choices), -1))

    numbers: dict[bytes, int] = {}
    pending: list[Table] = []

    def numbered(sets: Table) -> Table:
        first, classes = _classes(sets)
        known, distinct = len(numbers), sets[first]
        data, width = distinct.tobytes(), distinct.shape[1] * 4
        ends = (np.arange(len(distinct)) * width + (distinct < none).sum(1) * 4).tolist()
        found = np.array([numbers.setdefault(data[i * width : end], len(numbers) + 1) for i, end in enumerate(ends)])
        fresh, step = distinct[found > known], max(1, _AT_ONCE // (distinct.shape[1] * choices.size))
        pending.extend(fresh[i : i + step] for i in range(0, len(fresh), step))
        require_room(len(numbers), max(len(choices), distinct.shape[1]))
        return found.astype(np.int32)[classes].reshape(-1, len(choices))

    rows, flags = [numbered(padded)], [accepts[padded[columns[:1]]].any(1)]
    for sets in pending:
        rows.append(numbered(as_sets(table[sets].transpose(0, 2, 1, 3).reshape(len(sets) * len(choices), -1))))
        flags.append(accepts[sets].any(1))
    tracks = tuple(other for other in x.tracks if other != track)
    return minimal(Automaton(tracks, columns.reshape(letters.shape[:-1]), np.concatenate(rows), np.concatenate(flags)))


def minimal(x: Automaton) -> Automaton:
    """Moore's algorithm on hashes. Which states it merges is then checked, so a collision can only cost time."""
    for seed in count():
        weights, hashes, size = _weights(x.table.shape[1], seed), x.accepts.astype(np.uint64) + np.uint64(seed + 1), 0
        far = x.table[:, x.columns.flat[0]]  # After ever more zeros, so that a long chain takes few rounds.
        while size < (size := len(_distinct(hashes))):
            require_time()
            hashes, far = _mixed(hashes), far[far]
            hashes += hashes[x.table] @ weights + np.uint64(2) * hashes[far]
        first, classes = _numbered(hashes)
        table = classes[x.table]
        if (x.accepts[first][classes] == x.accepts).all() and (table[first][classes] == table).all():
            break
    used, alike = _classes(table[first].T)
    table, columns = table[first][:, used], alike[x.columns]
    if (table[table[0], np.arange(len(used))] != table[0]).any():
        raise Disagreement("an automaton depends on the length of its words")
    is_read = [bool((columns != columns.take([0], axis)).any()) for axis in range(columns.ndim)]
    tracks = tuple(track for track, kept in zip(x.tracks, is_read, strict=True) if kept)
    columns = np.asarray(columns[tuple(slice(None) if kept else 0 for kept in is_read)])
    return Automaton(tracks, columns, table, x.accepts[first])


def _classes(rows: Table) -> tuple[Table, Table]:
    """The first of each set of equal rows, and the set of each row."""
    for seed in count():
        first, classes = _numbered(rows.astype(np.uint64) @ _weights(rows.shape[1], seed))
        if (rows[first][classes] == rows).all():
            break
    return first, classes


def _numbered(keys: Table) -> tuple[Table, Table]:
    """One place for each distinct key, and each key's number among those. The first key has number 0."""
    order = keys.argsort()
    in_order = keys[order]
    is_new = np.concatenate([[True], in_order[1:] != in_order[:-1]])
    numbers, places = np.empty(len(keys), np.int32), order[is_new]
    numbers[order] = is_new.cumsum() - 1
    zero = numbers[0]
    return np.concatenate([places[zero:], places[:zero]]), (numbers - zero) % len(places)


def _distinct(values: Table) -> Table:
    values = np.sort(values)
    return values[np.concatenate([[True], values[1:] != values[:-1]])] if len(values) else values


def _mixed(values: Table) -> Table:
    for _ in range(2):
        values = (values ^ (values >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
    mixed: Table = values ^ (values >> np.uint64(32))
    return mixed


@cache
def _weights(size: int, seed: int) -> Table:
    return _mixed(np.arange(1, size + 1, dtype=np.uint64) + np.uint64(seed << 32))
