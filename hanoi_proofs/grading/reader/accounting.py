"""Accounts for the text in and around a list. Nothing that looks like a move is passed over in silence."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, takewhile

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.lists import Listed
from hanoi_proofs.grading.reader.runs import Part, Run, gain, lines_of
from hanoi_proofs.grading.reader.setting import Ambiguous
from hanoi_proofs.grading.reader.shapes import Form
from hanoi_proofs.grading.reader.tokens import Kind

MOST_NAMED = 5
_NUMBER = r"(\d{1,3}(?:[,_]\d{3})+|\d{1,18})(?![\d^]|\.\d)"
_COUNT_WORD, _TOTAL_WORD = words.any_of(words.COUNT), words.any_of(words.COUNT | words.TOTAL)
_STATED = (
    re.compile(rf"^(?!.*\|)[\W_]*{_NUMBER}[\W_]*$"),
    re.compile(rf"(?<![-−+^\d.,第])(?<!\d\*)(?<![-−+] ){_NUMBER}[* ]*(?:{_COUNT_WORD})(?![a-z])"),
    re.compile(
        rf"(?:{_TOTAL_WORD})\b[^\d\[(]{{0,20}}?(?:[:=]|\bis\b|\bof\b)(?:[^=]{{1,20}}=)?[* ]*{_NUMBER}[\W_]*(?:$|\()"
    ),
)
_OF_A_PART = re.compile(
    rf"\b(?:{words.any_of(words.DISK | words.PHASE)}|first|last|next|more)[* ]*\d+[* ]*(?:moves|steps|\()"
)


class Account:
    """`cut` is where moves are left out, if more follow; `moves` then ends there. Raises `Unreadable` at a doubt."""

    def __init__(self, found: Listed, sizes: int) -> None:
        self._found, self._sizes, self.moves = found, sizes, found.moves
        self.notes: list[str] = []
        self.stated: int | None = None
        self.cut: int | None = None
        if lines := sorted({run.line for run in (*self._inside(), *self._around(), *self._second_thoughts())}):
            more = f" and {len(lines) - MOST_NAMED:,} more" if len(lines) > MOST_NAMED else ""
            named = ", ".join(map(str, lines[:MOST_NAMED])) + more
            self.notes.append(f"not read as a move: text on line{'s' * (len(lines) > 1)} {named}")
        if run := next((y for x, y in pairwise([None, *self.moves]) if y and _is_misnumbered(x, y)), None):
            self.notes.append(f"the steps are not numbered one by one on {lines_of([run])}")
        actual, height = sum(run.count for run in self.moves), self.moves[-1].last_line - self.moves[0].line + 1
        row = re.findall(r"\d+", self.moves[0].text)  # Beside step 1 stands the step after that of the last line.
        if actual > height >= max(sizes, 3) and row[:1] == ["1"] and str(height + 1) in row and str(height) not in row:
            raise self.moves[0].error("the steps seem to stand in columns", "write them one below the other")
        for side in (found.after, found.before):
            for run, count in islice(counts_stated(takewhile(lambda run: run.part is not Part.MOVE, side), sizes), 1):
                if count != actual:
                    self.notes.append(f"line {run.line} states {count:,} moves, but the list has {actual:,}")
                self.stated = count if self.stated in (None, actual) else self.stated

    def _inside(self) -> Iterator[Run]:
        for place, (earlier, later) in enumerate(pairwise(self.moves), 1):
            between, goes_on = self._found.text[earlier.place + 1 : later.place], gain(earlier, later, 0) == 1
            _require_alike(earlier, later)
            if not goes_on and (cut := next((run.line for run in between if run.is_elision), None)):
                left = sum(run.count for run in self.moves[place:])
                self.notes.append(f"line {cut} leaves moves out, so the {left:,} after it cannot be judged")
                self.moves, self.cut = self.moves[:place], cut
                return
            for run in between:  # Where the steps' numbers go on, a whole move between them is no step.
                yield from passed_over(run, not goes_on or run.shape.form in (Form.BROKEN, Form.TORN))

    def _around(self) -> Iterator[Run]:
        found, first, last = self._found, self._found.moves[0], self._found.moves[-1]
        end = next(run for run in reversed(found.text) if run.shape.form is not Form.END)
        if end.shape.form is Form.TORN and end.line <= last.last_line + 1 and not self.cut:
            self.cut = end.line
            self.notes.append(f"the text breaks off on line {self.cut}, and what stands open there is not judged")
        is_stray = first is last and first.count == 1 < self._sizes and not first.shape.is_plain
        for side in (found.before, found.after):
            is_inside = first.shape.is_item or found.is_block  # Its items are together, however many lines they take.
            for run in side:
                shape, is_next = run.shape, first.line - 1 <= run.line <= last.last_line + 1
                is_inside = is_inside and (shape.is_item or shape.is_structured or shape.is_aside)
                if found.is_block:  # It wins over the prose around it, unless that may go on with it or amend it.
                    may_amend = shape.layout and words.HESITATION.search(run.text)
                    matters = run.place > last.place and (may_amend or (is_next and len(shape.unknown) <= 1))
                else:
                    is_remark = first.shape.is_numbered and shape.form is Form.MOVE
                    matters = shape.is_likely_a_move or (is_next and not is_remark) or is_stray
                if (shape.is_structured or shape.form is not Form.NUMBER) and not (self.cut and run is end):
                    yield from passed_over(run, is_inside or bool(matters))
        if elision := next((run for run in found.after[:3] if run.is_elision and not self.cut), None):
            self.notes.append(f"line {elision.line} may leave moves out; none are filled in")
        for run in (run for run in found.after if run.part is not Part.MOVE and not self.cut):
            if last.layouts and (step := last.layouts[0].step) is not None and run.number == last.last[step] + 1:
                yield run

    def _second_thoughts(self) -> Iterator[Run]:
        for run in self._found.text[self.moves[0].place :]:
            if words.SECOND_THOUGHT.search(" ".join(run.shape.wording)):
                is_pointed = run.shape.wording[0] in ("undo", "oops", "correction")
                if run.line <= self._found.moves[-1].last_line + is_pointed:
                    raise run.error("this may change or undo a move", "mend the list, or give --lines", Ambiguous)
                yield run


def passed_over(run: Run, must_be_read: bool) -> list[Run]:
    """The run, if a note should name it."""
    if must_be_read and run.part is Part.DOUBT and run.shape.form is Form.MOVE:
        keep = "count it with --list all" if run.shape.is_likely_a_move else "reword it"
        message = "this may be a move, but it is not worded like the others"
        raise run.error(message, f"{keep}, or leave it out with --lines", Ambiguous)
    if must_be_read and run.part is Part.DOUBT:
        hint = "mend the line, or leave it out with --lines"
        raise run.error("this looks like a move, but cannot be read as one", hint)
    return [run] if run.part in (Part.DOUBT, Part.MENTION) else []


def _is_misnumbered(earlier: Run | None, run: Run) -> bool:
    step = run.layouts[0].step if run.layouts else None
    is_counted = step is not None and set(run.seen[step]) != {1}  # Markdown may number every item 1.
    return is_counted and (run.rises[step or 0] < run.count - 1 or (earlier and gain(earlier, run)) not in (None, 1))


def _require_alike(earlier: Run, later: Run) -> None:
    """Among bare numbers, one more or one fewer changes what the others mean."""
    shapes = earlier.shape, later.shape
    is_bare = all(x.peg_kind is Kind.NUMBER and not x.is_directed and not x.disks for x in shapes)
    if is_bare and len({len(x.slots) - x.is_numbered for x in shapes}) > 1:
        odd, usual = sorted((later, earlier), key=lambda run: run.count)
        message = f"this has {len(odd.shape.slots)} numbers, but the move beside it has {len(usual.shape.slots)}"
        raise odd.error(message, "mend the line, or leave it out with --lines")


def counts_stated(runs: Iterable[Run], sizes: int) -> Iterator[tuple[Run, int]]:
    """How many moves each line says there are. One about a part, or about other disks, says nothing."""
    for run in (run for run in runs if run.shape.form is not Form.TORN):
        text = unicodedata.normalize("NFKC", run.text).lower()
        is_whole = not _OF_A_PART.search(text) and all(int(x) == sizes for x in re.findall(r"(\d{1,9}) dis[ck]s", text))
        if is_whole and (found := next(filter(None, (pattern.search(text) for pattern in _STATED)), None)):
            yield run, int(re.sub("[,_]", "", found[1]))
