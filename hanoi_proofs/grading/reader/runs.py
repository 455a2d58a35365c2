"""Sums up a text as runs of phrases of one shape. A plain list, however long, is one run."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import sub

from hanoi_proofs.grading.reader.lines import Text
from hanoi_proofs.grading.reader.setting import Setting, Unreadable
from hanoi_proofs.grading.reader.shapes import Form, Shape
from hanoi_proofs.grading.reader.splitting import Splitter
from hanoi_proofs.grading.reader.spread import Joiner
from hanoi_proofs.grading.reader.tables import by_cells

Values = tuple[int, ...]
Placed = tuple[int, str, Shape, Values]  # A phrase, with the number and the text of its line.
_BATCH = 1024
_NUMBERED = re.compile(r"[\W_]*(?:[^\W\d]+ )?(\d{1,18})[*_]*[.):]")


@dataclass
class Column:
    """The values of one slot in a run."""

    counts: Counter[int] = field(default_factory=Counter)  # Those that are too large for a disk or a peg count as one.
    rises: int = 0  # How often a value is one more than the one before.


@dataclass(eq=False)
class Run:
    """`start` and `end` are the places of its first phrase and its last among all phrases."""

    shape: Shape
    line: int
    text: str
    start: int
    first: Values
    last: Values = ()
    end: int = 0
    last_line: int = 0
    count: int = 0
    columns: list[Column] = field(default_factory=list)
    recurs: bool = False  # It is prose that comes again after each move.

    @property
    def is_elision(self) -> bool:
        """Dots after every move are punctuation."""
        return self.shape.form is Form.ELISION and not self.recurs

    @property
    def number(self) -> int | None:
        """That with which its first line begins, as in `2.` or `Step 2:`."""
        return int(found[1]) if (found := _NUMBERED.match(self.text)) else None

    def take(self, rows: list[Values], largest: int) -> None:
        self.columns = self.columns or [Column() for _ in self.first]
        for place, (column, values) in enumerate(zip(self.columns, zip(*rows, strict=True), strict=False)):
            for value, count in Counter(values).items():
                column.counts[max(-1, min(int(value), largest))] += count
            column.rises += list(
                map(sub, values, self.last[place : place + 1] + values if self.last else values[:1] + values)
            ).count(1)
        self.count += len(rows)
        self.last = rows[-1] if rows else self.last
        rows.clear()

    def error(self, message: str, hint: str, kind: type[Unreadable] = Unreadable) -> Unreadable:
        return kind(message, hint, self.line, self.text)


def phrases_in(text: Text, splitter: Splitter, setting: Setting, joiner: Joiner | None = None) -> Iterator[Placed]:
    rows = by_cells(text.lines(), setting)
    if wanted := setting.hints.line_ranges:
        rows = (row for row in rows if any(row[0] in lines for lines in wanted))
    for number, line, to_read in joiner.rows(rows) if joiner else rows:
        for shape, values in splitter.phrases(to_read):
            yield number, line, shape, values


def runs_of(phrases: Iterable[Placed], setting: Setting) -> list[Run]:
    runs: list[Run] = []
    rows: list[Values] = []
    largest = max(setting.sizes, setting.puzzle.pegs) + 1
    prose: dict[Shape, tuple[Run, int]] = {}  # With the number of moves before it, when it was last seen.
    current, is_open, moves, lead = None, False, 0, 0
    for place, (number, line, shape, values) in enumerate(phrases):
        if not values and shape in prose and prose[shape][1] == moves - 1:
            prose[shape][0].recurs = True
            prose[shape] = prose[shape][0], moves
            continue
        # Where the steps may be numbered afresh, a new run begins.
        restarts = values and values[0] <= 1 < lead and (shape.slots[0].is_step or lead > setting.sizes)
        if not current or not values or shape is not current.shape or (restarts and _may_count(shape)):
            if current:
                current.take(rows, largest)
            runs.append(current := Run(shape, number, line, place, values))
            is_open = shape.is_in_the_open
            if shape.form in (Form.PROSE, Form.ELISION):
                prose[shape] = current, moves
        elif len(rows) == _BATCH:
            current.take(rows, largest)
        rows.append(values)
        current.end, current.last_line = place, number
        if values:
            moves, lead = moves + is_open, values[0]
    if current:
        current.take(rows, largest)
    return runs


def _may_count(shape: Shape) -> bool:
    return shape.layout is not None and (shape.layout.step == 0 or 0 in shape.layout.free)
