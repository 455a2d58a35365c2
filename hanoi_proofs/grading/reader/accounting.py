"""Accounts for the text in and around a list. Nothing that looks like a move is passed over in silence."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.counts import first_stated
from hanoi_proofs.grading.reader.document import Document, lines_of
from hanoi_proofs.grading.reader.runs import Run
from hanoi_proofs.grading.reader.setting import Ambiguous
from hanoi_proofs.grading.reader.shapes import Form, Shape
from hanoi_proofs.grading.reader.sorting import Part
from hanoi_proofs.grading.reader.tokens import Kind

_MOST_NAMED = 5
_SEVERAL = re.compile(r"move (?:all|the|dis[ck]s)\b")


class Account:
    """`cut` is where moves are left out, if more follow; `moves` then ends there. Raises `Unreadable` at a doubt."""

    def __init__(self, document: Document, moves: list[Run], notes: list[str]) -> None:
        self._document, self.moves, self.notes = document, moves, notes
        self.stated: int | None = None
        self.cut: Run | None = None
        self._unread: set[int] = set()
        if not moves:
            for run in document.runs:
                self._pass_over(run, must_be_read=not run.shape.is_lone_number)
            stated = first_stated(document.runs, document.setting.sizes)
            self.stated = stated and stated[1]
            return
        before, after = document.between(None, moves[0]), document.between(moves[-1], None)
        self._inside()
        for side in (before[::-1], after):
            self._around(moves[0], moves[-1], side)
        self._at_the_end(moves[-1], after)
        self._second_thoughts(moves[0], moves[-1])
        if lines := sorted(self._unread):
            more = f" and {len(lines) - _MOST_NAMED:,} more" if len(lines) > _MOST_NAMED else ""
            named = ", ".join(map(str, lines[:_MOST_NAMED])) + more
            notes.append(f"not read as a move: text on line{'s' * (len(lines) > 1)} {named}")
        if any(_sizes_in_words(run.shape) for run in self.moves):
            notes.append("disks that are named in words, such as 'the small disk', are not checked")
        self._check_numbering()
        for side in (after, before[::-1]):
            self._check_count(takewhile(lambda run: document.parts[run] is not Part.MOVE, side))

    @property
    def count(self) -> int:
        return sum(run.count for run in self.moves)

    def _inside(self) -> None:
        for place, (earlier, later) in enumerate(pairwise(self.moves), 1):
            between, goes_on = self._document.between(earlier, later), self._document.gain(earlier, later) == 1
            _require_alike(earlier, later)
            if not goes_on and (cut := next((run for run in between if run.is_elision), None)):
                left = sum(run.count for run in self.moves[place:])
                self.notes.append(f"line {cut.line} leaves moves out, so the {left:,} after it cannot be judged")
                self.moves, self.cut = self.moves[:place], cut
                return
            for run in between:  # Where the steps' numbers go on, a whole move between them is no step.
                self._pass_over(run, not goes_on or (run.shape.form is Form.BROKEN and run.shape.is_directed))

    def _around(self, first: Run, last: Run, nearest_first: list[Run]) -> None:
        is_inside = first.shape.is_item  # An item may take many lines, so those of one list are next to each other.
        for run in nearest_first:
            is_inside = is_inside and (run.shape.is_item or not run.shape.is_in_the_open)
            is_next = is_inside or first.line - 1 <= run.line <= last.last_line + 1
            is_remark = first.shape.is_numbered and run.shape.form is Form.MOVE
            if not run.shape.is_lone_number:
                self._pass_over(run, (is_next and not is_remark) or run.shape.is_likely_a_move)

    def _at_the_end(self, last: Run, after: list[Run]) -> None:
        if self.cut:
            return
        if elision := next((run for run in after[:3] if run.is_elision), None):
            self.notes.append(f"line {elision.line} may leave moves out; none are filled in")
        for run in takewhile(lambda run: run.line <= last.last_line + 1, after):
            if run.shape.form is Form.SUMMARY and _SEVERAL.match(" ".join(run.shape.wording)):
                raise run.error("this goes on with the list, but is not one move", "leave it out with --lines")
        if (step := self._document.step(last)) is not None:
            others = (run for run in after if self._document.parts[run] is not Part.MOVE)
            self._unread |= {run.line for run in others if run.number == last.last[step] + 1}

    def _second_thoughts(self, first: Run, last: Run) -> None:
        for run in [first, *self._document.between(first, None)]:
            if words.SECOND_THOUGHT.search(" ".join(run.shape.wording)):
                is_pointed = run.shape.wording[0] in ("undo", "oops", "correction")
                if run.line <= last.last_line + is_pointed:
                    message = "this may change a move, or take it back"
                    raise run.error(message, "write the list as it is meant, or choose with --lines", Ambiguous)
                self._unread.add(run.line)

    def _pass_over(self, run: Run, must_be_read: bool) -> None:
        part = self._document.parts[run]
        if must_be_read and part is Part.DOUBT and run.shape.form is Form.MOVE:
            keep = "count it with --list all" if run.shape.is_likely_a_move else "reword it"
            message = "this may be a move, but it is not worded like the others"
            raise run.error(message, f"{keep}, or leave it out with --lines", Ambiguous)
        if must_be_read and part is Part.DOUBT:
            hint = "mend the line, or leave it out with --lines; for pegs with other names, give --peg-names"
            raise run.error("this looks like a move, but cannot be read as one", hint)
        if part in (Part.DOUBT, Part.MENTION):
            self._unread.add(run.line)

    def _check_numbering(self) -> None:
        for earlier, run in zip([None, *self.moves], self.moves, strict=False):
            step = self._document.step(run)
            if step is None or set(run.columns[step].counts) == {1}:  # Markdown may number every item 1.
                continue
            gain = self._document.gain(earlier, run) if earlier else None
            if run.columns[step].rises < run.count - 1 or gain not in (None, 1):
                self.notes.append(f"the steps are not numbered one by one on {lines_of([run])}")
                return

    def _check_count(self, nearest_first: Iterable[Run]) -> None:
        if stated := first_stated(nearest_first, self._document.setting.sizes):
            run, count = stated
            if count != self.count:
                self.notes.append(f"line {run.line} states {count:,} moves, but the list has {self.count:,}")
            self.stated = count if self.stated in (None, self.count) else self.stated


def _sizes_in_words(shape: Shape) -> bool:
    return not shape.names_a_disk and not words.SIZE.isdisjoint(shape.wording)


def _require_alike(earlier: Run, later: Run) -> None:
    """Among bare numbers, one more or one fewer changes what the others mean."""
    shapes = earlier.shape, later.shape
    is_bare = all(x.peg_kind is Kind.NUMBER and not x.is_directed and not x.names_a_disk for x in shapes)
    if is_bare and len({len(x.slots) - x.is_numbered for x in shapes}) > 1:
        odd, usual = sorted((later, earlier), key=lambda run: run.count)
        message = f"this has {len(odd.shape.slots)} numbers, but the move beside it has {len(usual.shape.slots)}"
        raise odd.error(message, "mend the line, or leave it out with --lines")
