"""The second pass over a text: its moves, as they were written."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from hanoi_proofs.grading.reader.runs import Placed, Run, Values
from hanoi_proofs.grading.reader.shapes import Layout, Slot
from hanoi_proofs.grading.reader.tokens import Kind

_KEPT = 10_000


class OnDisk(NamedTuple):
    """A place that is named by the disk beneath it."""

    size: int


class Written(NamedTuple):
    """A move as it was written. Disks count from 1 and pegs from 0, and either may be one that does not exist."""

    disk: int | None
    label: int | None
    source: int | OnDisk | None
    target: int | OnDisk
    line: int
    text: str


class Meaning(NamedTuple):
    first_peg: int
    shift: int  # What makes the disks count from 1.
    roles: Sequence[int]

    def of(self, slots: Sequence[Slot], layout: Layout, values: Values) -> tuple[int | OnDisk | None, ...]:
        """The first four fields of `Written`."""

        def place(i: int) -> int | OnDisk:
            if slots[i].is_disk:
                return OnDisk(values[i] + self.shift)
            if slots[i].kind is Kind.ROLE:
                return self.roles[values[i]]
            return values[i] - self.first_peg * (slots[i].kind is Kind.NUMBER)

        disk = None if layout.disk is None else values[layout.disk]
        size, source = (
            None if disk is None else disk + self.shift,
            None if layout.source is None else place(layout.source),
        )
        return size, getattr(disk, "label", None), source, place(layout.target)


def moves_in(
    phrases: Callable[[], Iterator[Placed]], layouts: Mapping[Run, Layout], meaning: Meaning
) -> Iterator[Written]:
    rest, taken = phrases(), 0
    for run, layout in layouts.items():
        known: dict[object, tuple[object, ...]] = {}
        key = itemgetter(*(place for place in layout[:3] if place is not None))
        for number, line, _, values in islice(rest, run.start - taken, run.end + 1 - taken):
            if values:  # Or else it is prose that recurs between the moves.
                fields = known.get(key(values))
                if fields is None:
                    fields = meaning.of(run.shape.slots, layout, values)
                    if len(known) < _KEPT:
                        known[key(values)] = fields
                yield tuple.__new__(Written, (*fields, number, line))
        taken = run.end + 1
