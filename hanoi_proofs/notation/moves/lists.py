"""Finds the list of moves among drafts, prose and other lists."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from hanoi_proofs.notation.moves import words
from hanoi_proofs.notation.moves.runs import Run
from hanoi_proofs.notation.moves.setting import Ambiguous, Setting, Unreadable
from hanoi_proofs.notation.moves.shapes import Form, Frame, Layout
from hanoi_proofs.notation.moves.sorting import Part
from hanoi_proofs.notation.moves.tokens import Kind

_NUMBER = r"(\d{1,3}(?:[,_]\d{3})+|\d{1,18})(?![\d^]|\.\d)"
_COUNT_WORD, _TOTAL_WORD = "|".join(sorted(words.COUNT)), "|".join(sorted(words.COUNT | words.TOTAL))
_STATED = (
    re.compile(rf"^[\W_]*{_NUMBER}[\W_]*$"),
    re.compile(rf"(?<![-−+^\d.,第])(?<!\d\*)(?<![-−+] ){_NUMBER}[* ]*(?:{_COUNT_WORD})(?![a-z])"),
    re.compile(
        rf"(?:{_TOTAL_WORD})\b[^\d\[(]{{0,20}}?(?:[:=]|\bis\b|\bof\b)(?:[^=]{{1,20}}=)?[* ]*{_NUMBER}[\W_]*(?:$|\()"
    ),
)
_MOST_NAMED = 5
LEAVE_OUT = "mend the line, or leave it out with --lines; for pegs with other names, give --peg-names"


@dataclass
class Found:
    """`cut` is the line at which moves are left out, if more follow it."""

    moves: list[Run] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stated: int | None = None
    cut: Run | None = None


def without_drafts(runs: list[Run]) -> tuple[list[Run], list[str]]:
    """What follows the end of the reasoning, and the last mark of a final answer that has moves after it."""
    start, has_moves = 0, False
    for place in reversed(range(len(runs))):
        shape = runs[place].shape
        if shape.form is Form.END_OF_DRAFTS or (shape.form is Form.FINAL and has_moves):
            start = place + 1
            break
        has_moves |= shape.form is Form.MOVE and (shape.is_plain or runs[place].count > 1) and shape.is_in_the_open
    has_drafts = any(run.shape.form is Form.MOVE for run in runs[:start])
    return runs[start:], [f"the moves before the mark on line {runs[start - 1].line} are a draft"] if has_drafts else []


def lines_of(runs: Sequence[Run]) -> str:
    first, last = runs[0].line, runs[-1].last_line
    return f"line {first}" if first == last else f"lines {first}..{last}"


class Finder:
    def __init__(self, runs: list[Run], parts: Mapping[Run, Part], layouts: Mapping[Run, list[Layout]]) -> None:
        self._runs, self._parts, self._layouts = runs, parts, layouts
        self._place = {run: place for place, run in enumerate(runs)}

    def find(self, setting: Setting) -> Found:
        lists = self._lists()
        if not lists:
            if doubt := next(
                (run for run in self._runs if self._parts[run] is Part.DOUBT and not _is_count(run)), None
            ):
                raise doubt.error("this looks like a move, but cannot be read as one", LEAVE_OUT)
            return Found(stated=next(filter(None, map(_stated_in, self._runs)), None))
        found = Found(_chosen(lists, setting))
        if len(lists) > 1:
            found.notes.append(f"of {len(lists)} lists, --list {setting.hints.list} is read")
        self._account_for_the_rest(found)
        return found

    def _between(self, before: Run, after: Run) -> list[Run]:
        return self._runs[self._place[before] + 1 : self._place[after]]

    def _gain(self, before: Run, after: Run) -> int | None:
        """By how much the step's number goes up from one run to the next, if both have one."""
        earlier, later = (next((layout.step for layout in self._layouts[run][-1:]), None) for run in (before, after))
        return None if earlier is None or later is None else after.first[later] - before.last[earlier]

    def _lists(self) -> list[list[Run]]:
        moves = [run for run in self._runs if self._parts[run] is Part.MOVE]
        lists = [moves[:1]] if moves else []
        for before, run in pairwise(moves):
            if not self._continues(before, run):
                lists.append([])
            lists[-1].append(run)
        return lists

    def _continues(self, before: Run, run: Run) -> bool:
        between, gain = self._between(before, run), self._gain(before, run)
        if gain is not None and (gain == 1 or (gain < 0 and run.first[0] <= 1)):
            return gain == 1
        if any(other.shape.form is Form.ELISION for other in between):
            return True
        kinds = {before.shape.peg_kind, run.shape.peg_kind} - {None}
        is_prose = [self._parts[x] is Part.PROSE or x.shape.form is Form.SUMMARY for x in between]
        is_headed = [x.shape.frame is Frame.HEADING for x in between]
        return len(kinds) <= 1 and not any(is_prose) and not any(is_headed)

    def _account_for_the_rest(self, found: Found) -> None:
        """Nothing that looks like a move is passed over in silence."""
        first, last = found.moves[0], found.moves[-1]
        before, after = self._runs[: self._place[first]], self._runs[self._place[last] + 1 :]
        unread: list[Run] = []
        for place, (earlier, later) in enumerate(pairwise(found.moves), 1):
            between, gain = self._between(earlier, later), self._gain(earlier, later)
            _require_alike(earlier, later)
            if gain != 1 and (cut := next((run for run in between if run.shape.form is Form.ELISION), None)):
                left = sum(run.count for run in found.moves[place:])
                found.notes.append(f"line {cut.line} leaves moves out, so the {left:,} after it cannot be judged")
                found.moves, found.cut = found.moves[:place], cut
                break
            for run in between:  # Where the steps' numbers go on, what stands between them is no step.
                unread += self._unread(run, gain != 1 or (run.shape.form is Form.BROKEN and run.shape.is_directed))
        for run in (run for run in [*before, *after] if not _is_count(run)):
            is_next = first.line - 1 <= run.line <= last.last_line + 1
            is_remark = first.shape.is_numbered and run.shape.form is Form.MOVE
            unread += self._unread(run, (is_next and not is_remark) or run.shape.is_likely_a_move)
        if unread:
            lines = sorted({run.line for run in unread})
            named = ", ".join(map(str, lines[:_MOST_NAMED])) + f" and {len(lines) - _MOST_NAMED:,} more" * (
                len(lines) > _MOST_NAMED
            )
            found.notes.append(f"not read as a move: text on line{'s' * (len(lines) > 1)} {named}")
        if not found.cut and (elision := next((run for run in after[:3] if run.shape.form is Form.ELISION), None)):
            found.notes.append(f"line {elision.line} leaves moves out, and they are not filled in")
        self._note_numbering(found)
        self._note_count(found, after, before[::-1])

    def _unread(self, run: Run, must_be_read: bool) -> list[Run]:
        if must_be_read and self._parts[run] is Part.DOUBT:
            if run.shape.form is Form.MOVE:
                hint = "reword it, or leave it out with --lines"
                raise run.error("this may be a move, but it is not worded like the others", hint, Ambiguous)
            raise run.error("this looks like a move, but cannot be read as one", LEAVE_OUT)
        return [run] if self._parts[run] in (Part.DOUBT, Part.MENTION) else []

    def _note_numbering(self, found: Found) -> None:
        for earlier, run in zip([None, *found.moves], found.moves, strict=False):
            step = next((layout.step for layout in self._layouts[run][:1]), None)
            if step is None or set(run.columns[step].counts) == {1}:  # Markdown may number every item 1.
                continue
            gain = self._gain(earlier, run) if earlier else None
            if run.columns[step].rises < run.count - 1 or gain not in (None, 1):
                found.notes.append(f"the steps are not numbered one by one on {lines_of([run])}")
                return

    def _note_count(self, found: Found, *sides: Sequence[Run]) -> None:
        """The statement that is nearest to the list counts, on each side of it."""
        moves = sum(run.count for run in found.moves)
        for side in sides:
            for run in side:
                if self._parts[run] is Part.MOVE:
                    break
                if (stated := _stated_in(run)) is not None:
                    if stated != moves:
                        found.notes.append(f"line {run.line} states {stated:,} moves, but the list has {moves:,}")
                    found.stated = stated if found.stated in (None, moves) else found.stated
                    break


def _is_count(run: Run) -> bool:
    return (
        not run.shape.wording
        and [slot.kind for slot in run.shape.slots] == [Kind.NUMBER]
        and _stated_in(run) is not None
    )


def _stated_in(run: Run) -> int | None:
    text = unicodedata.normalize("NFKC", run.text).lower()
    return next((int(re.sub("[,_]", "", found[1])) for pattern in _STATED if (found := pattern.search(text))), None)


def _require_alike(earlier: Run, later: Run) -> None:
    """Among bare numbers, one more or one fewer changes what the others mean."""
    shapes = earlier.shape, later.shape
    is_bare = all(x.peg_kind is Kind.NUMBER and not x.is_directed and not x.names_a_disk for x in shapes)
    if is_bare and len({len(x.slots) - x.is_numbered for x in shapes}) > 1:
        odd, usual = sorted((later, earlier), key=lambda run: run.count)
        message = f"this has {len(odd.shape.slots)} numbers, but the move beside it has {len(usual.shape.slots)}"
        raise odd.error(message, "mend the line, or leave it out with --lines")


def _chosen(lists: list[list[Run]], setting: Setting) -> list[Run]:
    wanted = setting.hints.list
    if wanted == "all":
        return [run for runs in lists for run in runs]
    if wanted == "last" or (wanted is None and len(lists) == 1):
        return lists[-1]
    places = ", ".join(map(lines_of, lists[:_MOST_NAMED])) + ", ..." * (len(lists) > _MOST_NAMED)
    if wanted is None:
        hint = "choose one with --list NUMBER or --list last, or join them with --list all"
        raise lists[1][0].error(f"there are {len(lists)} lists of moves, on {places}", hint, Ambiguous)
    if int(wanted) > len(lists):
        raise Unreadable(f"there is no list {wanted}: there are only those on {places}")
    return lists[int(wanted) - 1]
