"""Sorts the rows of a table, or the states of an automaton, into classes that are alike.

The classes are guessed from hashes, and each guess is checked exactly. So a collision of hashes costs only time.
"""

from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanoi_proofs.logic.deadline import require_time

Table = NDArray[Any]
# One member of each class, and the class of each item. The classes are numbered from 0, and item 0 is in class 0.
Partition = tuple[Table, Table]
_SHIFT = np.uint64(29)
_ODD_FACTOR = np.uint64(0x9E3779B97F4A7C15)


def equal_rows(rows: Table) -> Partition:
    """Puts two rows in one class exactly if they are equal."""
    for seed in count():
        hashes = rows.astype(np.uint64) @ _weights(rows.shape[1], seed)
        members, classes = _equal_hashes(hashes)
        if (rows.take(members[classes], axis=0) == rows).all():
            break
    return members, classes


def equivalent_states(table: Table, accepts: Table, zeros: int) -> Partition:
    """Puts states in one class only if they accept the same words. `zeros` is the column of the letter of zeros.

    The check is that the states of a class all accept or all reject, and that each letter takes them to one class.
    """
    for seed in count():
        hashes = _hashes_of_states(table, accepts, zeros, seed)
        members, classes = _equal_hashes(hashes)
        targets = classes.take(table)
        accept_alike = accepts[members[classes]] == accepts
        step_alike = targets.take(members[classes], axis=0) == targets
        if accept_alike.all() and step_alike.all():
            break
    return members, classes


def distinct(values: Table) -> Table:
    """Sorts the values and drops repeats. It is much quicker than `np.unique`."""
    values = values.copy()
    values.sort()
    is_new = np.empty(len(values), bool)
    is_new[:1] = True
    np.not_equal(values[1:], values[:-1], out=is_new[1:])
    return values.compress(is_new)


def _hashes_of_states(table: Table, accepts: Table, zeros: int, seed: int) -> Table:
    """Moore's algorithm: mixes the hashes of its targets into that of each state, until no more states come apart."""
    weights = _weights(table.shape[1], seed)
    hashes = accepts.astype(np.uint64) + np.uint64(seed + 1)
    # Each round looks twice as many zeros ahead, so that a long chain of states takes few rounds.
    far_ahead = table[:, zeros]
    previous = 0
    current = len(distinct(hashes))
    while current > previous:
        require_time()
        far_ahead = far_ahead[far_ahead]
        hashes = _mixed(hashes)
        hashes += hashes.take(table) @ weights + np.uint64(2) * hashes[far_ahead]
        previous = current
        current = len(distinct(hashes))
    return hashes


def _equal_hashes(hashes: Table) -> Partition:
    # Hashes have no sign, so this makes that of item 0 the least.
    hashes = hashes - hashes[0]
    values = distinct(hashes)
    classes = values.searchsorted(hashes).astype(np.int32)
    members = np.empty(len(values), int)
    members[classes] = np.arange(len(hashes))
    return members, classes


def _mixed(values: Table) -> Table:
    """Scrambles the bits of each value."""
    for _ in range(2):
        values = (values ^ (values >> _SHIFT)) * _ODD_FACTOR
    values ^= values >> _SHIFT
    return values


@cache
def _weights(size: int, seed: int) -> Table:
    """The factors by which a hash multiplies the entries of a row."""
    return _mixed(np.arange(1, size + 1, dtype=np.uint64) + np.uint64(seed << 32))
