"""A dict or a list in which a program keeps the peg of each disk.

It is filled from the stacks at the start. A recursion on size k may change the entries of disks 1 to k, if it leaves
them all alike. That is guessed, and then checked by induction: each path may assume it of its calls.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi_proofs.python import stacks
from hanoi_proofs.python.run import Run
from hanoi_proofs.python.terms import SIZE, N, Number, Term, symbol
from hanoi_proofs.python.trees import Segment
from hanoi_proofs.python.values import Stop, Value

EACH_DISK = symbol("each_disk")  # The variable of a loop over a stack.


@dataclass(frozen=True)
class Filler(Segment):
    """The items of a list such as `[0] * n`."""

    length: Term


class Write(NamedTuple):
    disk: Number
    value: int | str
    has_smaller_disks: bool  # All smaller disks get the value too.


@dataclass(eq=False)
class Table(Segment):
    """It is the only item of its list, or the only key of its dict."""

    length: Number
    offset: int  # The key of a disk is its size plus this.
    labels: dict[int, int | str] = field(default_factory=dict)  # What is stored for a disk that starts on each peg.
    writes: list[Write] = field(default_factory=list)  # The newest is last.
    limit: Number | None = None  # Nothing is known of larger disks.


def table_in(collection: Value) -> Table | None:
    first = next(iter(collection), None) if type(collection) in (list, dict) else None
    return first if isinstance(first, Table) else None


def fill(run: Run, collection: Value, key: Value, label: Value, peg: int) -> None:
    """Does `collection[key] = label` for each disk of a peg."""
    offset = key - EACH_DISK if isinstance(key, Term) else None
    if not isinstance(offset, int) or type(label) not in (int, str) or run.moved or run.in_hand or run.cut:
        raise Stop("a loop over a stack is read only if it notes the peg of each disk, before any move")
    run.require_new(collection)
    if type(collection) is dict and not collection:
        collection[Table(N, offset)] = None
    elif type(collection) is list and collection and isinstance(collection[0], Filler):
        length = collection[0].length
        if offset >= -1 and run.at_least(length, N + offset + 1):
            collection[0] = Table(length, offset)
    table = table_in(collection)
    if table is None or table.offset != offset or table.writes:
        raise Stop("the pegs of the disks are read only in a new dict, or in a list such as [0] * (n + 1)")
    if peg in table.labels:
        raise Stop("the peg of each disk may be noted only once")
    table.labels[peg] = label


def length(table: Table) -> Number:
    if len(table.labels) < 3:
        raise Stop("this table does not have the disks of every peg")
    return table.length


def look_up(run: Run, table: Table, key: Value) -> int | str:
    length(table)
    if type(key) not in (int, Term):
        raise Stop("a table of pegs is read only at a disk")
    disk = key - table.offset
    if table.limit is not None and not run.at_least(table.limit, disk):
        raise Stop("a recursion that changes a table may not look at its larger disks")
    for write in reversed(table.writes):
        if run.equal(write.disk, disk):
            if not write.has_smaller_disks or run.at_least(disk, 1):
                return write.value
        elif write.has_smaller_disks and run.at_least(write.disk, disk) and run.at_least(disk, 1):
            return write.value
    return table.labels[stacks.start_peg(run, disk)]


def store(run: Run, table: Table, key: Value, value: Value) -> None:
    look_up(run, table, key)  # This shows that the disk exists.
    write(run, table, Write(key - table.offset, value, False))


def write(run: Run, table: Table, new: Write) -> None:
    if type(new.value) not in (int, str) or (run.cut and (run.cut.is_loop or not run.at_least(SIZE, new.disk))):
        raise Stop("a table of pegs may be changed only by a recursion, at disks up to its size")
    table.writes.append(new)


def _newest_write(run: Run, table: Table, size: Number) -> Write | None:
    """The newest one that may touch a disk up to this size."""
    return next((x for x in reversed(table.writes) if x.has_smaller_disks or run.at_least(size, x.disk)), None)


def has_only(run: Run, table: Table, size: Number, value: int | str) -> bool:
    """Whether all disks up to this size have the value."""
    for _ in range(len(table.writes) + 2):
        newest = _newest_write(run, table, size)
        if newest and newest.has_smaller_disks and newest.value == value and run.at_least(newest.disk, size):
            return True
        if not run.at_least(size, 1):
            return True
        if look_up(run, table, size + table.offset) != value:
            return False
        size -= 1
    return False


def as_seen_by_call(run: Run, table: Table, size: Number) -> tuple[Number | None, tuple[Write, ...]]:
    """The limit and the writes with which a call of this size finds the table, in terms of its own size."""
    if table.limit is None and not table.writes:
        return None, ()
    newest = _newest_write(run, table, size)
    is_within = table.limit is None or run.at_least(table.limit, size)
    if not is_within or (newest and not has_only(run, table, size, newest.value)):
        raise Stop("at a recursive call, the smaller disks must be where they started or else on one peg")
    return SIZE, (Write(SIZE, newest.value, True),) if newest else ()
