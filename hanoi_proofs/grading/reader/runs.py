"""Sums up a text as runs of phrases of one shape. A plain list, however long, is one run, with its values on disk."""

import pickle
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import itemgetter, sub

from hanoi_proofs.grading.reader.lines import Row
from hanoi_proofs.grading.reader.setting import Setting, Unreadable
from hanoi_proofs.grading.reader.shapes import Form, Layout, Shape
from hanoi_proofs.grading.reader.splitting import splitter_for

Values = tuple[int, ...]
Placed = tuple[int, str, Values]  # A phrase's values, with the number and the text of its line.
_BATCH, _IN_MEMORY = 512, 100_000
_NUMBERED = re.compile(r"[\W_]*(?:[^\W\d]+ )?(\d{1,18})[*_]*[.):]")


class Part(Enum):
    MOVE = auto()
    DOUBT = auto()  # It looks like a move, and is not read as one.
    MENTION = auto()  # It names two pegs, and is clearly no move of the list.
    PROSE = auto()
    REMARK = auto()  # Prose that does not end a list.


class _Spool(tempfile.SpooledTemporaryFile[bytes]):
    __del__ = tempfile.SpooledTemporaryFile.close  # It lasts as long as any of its runs.


@dataclass(eq=False)
class Run:
    shape: Shape
    place: int  # Among the runs.
    line: int
    text: str
    first: Values
    spool: _Spool
    batches: list[int] = field(default_factory=list)  # Where its phrases are in the spool.
    last: Values = ()
    last_line: int = 0
    count: int = 0
    seen: list[Counter[int]] = field(default_factory=list)  # Each slot's values; those beyond any disk count as one.
    rises: Counter[int] = field(default_factory=Counter)  # For each slot, how often it goes up by one.
    recurs: bool = False  # It is prose that comes again after each move.
    part: Part = Part.PROSE
    layouts: list[Layout] = field(default_factory=list)  # One; two, if its numbers fit both; or none, if too many.

    @property
    def is_elision(self) -> bool:
        """Dots after every move are punctuation."""
        return self.shape.form is Form.ELISION and not self.recurs

    @property
    def number(self) -> int | None:
        """That with which its first line begins, as in `2.` or `Step 2:`."""
        return int(found[1]) if (found := _NUMBERED.match(self.text)) else None

    def take(self, batch: list[Placed], largest: int) -> None:
        self.seen = self.seen or [Counter() for _ in self.first]
        for place, values in enumerate(zip(*map(itemgetter(2), batch), strict=True)):
            for value, count in Counter(values).items():
                self.seen[place][max(-1, min(int(value), largest))] += count
            self.rises[place] += list(map(sub, values, ((self.last or self.first)[place], *values))).count(1)
        self.count, (self.last_line, _, self.last) = self.count + len(batch), batch[-1]
        self.batches.append(self.spool.tell())
        pickle.dump(batch if self.first else [], self.spool)
        batch.clear()

    def phrases(self) -> Iterator[Placed]:
        for start in self.batches:
            self.spool.seek(start)
            yield from pickle.load(self.spool)

    def error(self, message: str, hint: str, kind: type[Unreadable] = Unreadable) -> Unreadable:
        return kind(message, hint, self.line, self.text)


def gain(earlier: Run, later: Run, layout: int = -1) -> int | None:
    """By how much the step's number goes up from one run to the next, if both may have one; with layout 0, do."""
    i, j = (run.layouts[layout].step if run.layouts else None for run in (earlier, later))
    return None if i is None or j is None else later.first[j] - earlier.last[i]


def lines_of(runs: Sequence[Run]) -> str:
    first, last = runs[0].line, runs[-1].last_line
    return f"line {first}" if first == last else f"lines {first}..{last}"


def runs_of(rows: Iterable[Row], setting: Setting) -> list[Run]:
    runs, batch, spool = list[Run](), list[Placed](), _Spool(_IN_MEMORY)
    largest = max(setting.sizes, setting.puzzle.pegs) + 1
    split = splitter_for(setting, False).phrases, splitter_for(setting, True).phrases
    prose: dict[Shape, tuple[Run, int]] = {}  # With the number of moves before it, when it was last seen.
    current, is_free, moves, lead = Shape(Form.END), False, 0, 0
    for number, line, text, is_structured in rows:
        for shape, values in split[is_structured](text):
            if not values and (known := prose.get(shape)) and known[1] == moves - 1:
                is_punctuation = number == batch[-1][0] and not current.is_item
                if shape.form is not Form.ELISION or is_punctuation:
                    known[0].recurs, prose[shape] = True, (known[0], moves)
                    continue
            # Where the steps may be numbered afresh, a new run begins.
            restarts = values and values[0] <= 1 < lead and (shape.is_numbered or (lead > setting.sizes and is_free))
            is_new = not values or shape is not current or restarts
            if batch and (is_new or len(batch) == _BATCH):
                runs[-1].take(batch, largest)
            if is_new:
                runs.append(Run(shape, len(runs), number, line, values, spool))
                current, is_free = shape, shape.layout is not None and 0 in shape.layout.free
                if shape.form in (Form.PROSE, Form.ELISION):
                    prose[shape] = runs[-1], moves
            batch.append((number, line, values))
            if values:
                moves, lead = moves + (not shape.is_aside), values[0]
    if batch:
        runs[-1].take(batch, largest)
    return runs
