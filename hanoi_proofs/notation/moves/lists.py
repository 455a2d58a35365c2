"""Finds the list of moves among drafts, prose and other lists."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from hanoi_proofs.notation.moves import words
from hanoi_proofs.notation.moves.counts import first_stated
from hanoi_proofs.notation.moves.runs import Run
from hanoi_proofs.notation.moves.setting import Ambiguous, Setting, Unreadable
from hanoi_proofs.notation.moves.shapes import Form, Frame, Layout
from hanoi_proofs.notation.moves.sorting import Part
from hanoi_proofs.notation.moves.tokens import Kind

_MOST_NAMED = 5
_LATER_PHASE = re.compile(rf"^[\W_]*(?:{'|'.join(sorted(words.PHASE))}) [2-9]", re.IGNORECASE)
_NUMBERED = re.compile(r"[\W_]*(?:[^\W\d]+ )?(\d{1,18})[*_]*[.):]")
LEAVE_OUT = "mend the line, or leave it out with --lines; for pegs with other names, give --peg-names"


@dataclass
class Found:
    """`cut` is the line at which moves are left out, if more follow it."""

    moves: list[Run] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stated: int | None = None
    cut: Run | None = None


def without_drafts(runs: list[Run]) -> tuple[list[Run], list[str]]:
    """What follows the end of the reasoning, and the last mark of a final answer that has a list after it."""
    start, has_list, notes = 0, False, []
    for place in reversed(range(len(runs))):
        run, shape = runs[place], runs[place].shape
        if shape.form is Form.END_OF_DRAFTS or (shape.form is Form.FINAL and has_list):
            start = place + 1
            break
        if shape.form is Form.FINAL:
            notes = [f"no moves follow the mark on line {run.line}, so those before it are read"]
        is_move = shape.form is Form.MOVE and (shape.is_plain or run.count > 1) and shape.frame is not Frame.QUOTED
        is_broken = shape.form is Form.BROKEN and shape.is_directed
        has_list |= (is_move or is_broken or shape.form is Form.EMPTY) and shape.is_in_the_open
    if any(run.shape.form is Form.MOVE for run in runs[:start]):
        notes.append(f"the moves before the mark on line {runs[start - 1].line} are a draft")
    return runs[start:], notes


def lines_of(runs: Sequence[Run]) -> str:
    first, last = runs[0].line, runs[-1].last_line
    return f"line {first}" if first == last else f"lines {first}..{last}"


class Finder:
    def __init__(
        self, runs: list[Run], parts: Mapping[Run, Part], layouts: Mapping[Run, list[Layout]], setting: Setting
    ) -> None:
        self._runs, self._parts, self._layouts, self._setting = runs, dict(parts), layouts, setting
        self._place = {run: place for place, run in enumerate(runs)}

    def find(self) -> Found:
        setting, lists = self._setting, self._lists()
        if not lists:
            for run in self._runs:
                self._unread(run, must_be_read=not run.shape.is_lone_number)
            stated = first_stated(self._runs, setting.sizes)
            return Found(stated=stated and stated[1])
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
        for before, run, after in zip(moves, moves[1:], moves[2:], strict=False):
            has_own_numbers = self._gain(before, run) not in (None, 1) and run.shape.wording != after.shape.wording
            if run.count == 1 and has_own_numbers and self._gain(before, after) == 1:
                self._parts[run] = Part.MENTION  # It heads some steps.
        moves = [run for run in moves if self._parts[run] is Part.MOVE]
        lists = [moves[:1]] if moves else []
        for before, run in pairwise(moves):
            if not self._continues(before, run):
                lists.append([])
            lists[-1].append(run)
        return lists

    def _continues(self, before: Run, run: Run) -> bool:
        between, gain = self._between(before, run), self._gain(before, run)
        if any(_LATER_PHASE.search(other.text) for other in between):
            return True
        if gain is not None and (gain == 1 or (gain < 0 and run.first[0] <= 1)):
            return gain == 1
        if any(map(_is_elision, between)):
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
            if gain != 1 and (cut := next(filter(_is_elision, between), None)):
                left = sum(run.count for run in found.moves[place:])
                found.notes.append(f"line {cut.line} leaves moves out, so the {left:,} after it cannot be judged")
                found.moves, found.cut = found.moves[:place], cut
                break
            for run in between:  # Where the steps' numbers go on, what stands between them is no step.
                unread += self._unread(run, gain != 1 or (run.shape.form is Form.BROKEN and run.shape.is_directed))
        for run in (run for run in [*before, *after] if not run.shape.is_lone_number):
            is_next = first.line - 1 <= run.line <= last.last_line + 1
            is_remark = first.shape.is_numbered and run.shape.form is Form.MOVE
            unread += self._unread(run, (is_next and not is_remark) or run.shape.is_likely_a_move)
        step = next((layout.step for layout in self._layouts[last][:1]), None)
        for run in after if step is not None and not found.cut else ():
            number = _NUMBERED.match(run.text)
            if (
                number
                and step is not None
                and int(number[1]) == last.last[step] + 1
                and self._parts[run] is not Part.MOVE
            ):
                unread.append(run)  # It is numbered as the next step.
        if unread:
            lines = sorted({run.line for run in unread})
            named = ", ".join(map(str, lines[:_MOST_NAMED])) + f" and {len(lines) - _MOST_NAMED:,} more" * (
                len(lines) > _MOST_NAMED
            )
            found.notes.append(f"not read as a move: text on line{'s' * (len(lines) > 1)} {named}")
        if not found.cut and (elision := next(filter(_is_elision, after[:3]), None)):
            found.notes.append(f"line {elision.line} may leave moves out; none are filled in")
        self._note_numbering(found)
        for side in (after, before[::-1]):
            self._note_count(found, takewhile(lambda run: self._parts[run] is not Part.MOVE, side))

    def _unread(self, run: Run, must_be_read: bool) -> list[Run]:
        if must_be_read and self._parts[run] is Part.DOUBT:
            if run.shape.form is Form.MOVE:
                hint = f"{'count it with --list all' if run.shape.is_likely_a_move else 'reword it'}, or leave it out with --lines"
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

    def _note_count(self, found: Found, nearest_first: Iterable[Run]) -> None:
        moves = sum(run.count for run in found.moves)
        if stated := first_stated(nearest_first, self._setting.sizes):
            run, count = stated
            if count != moves:
                found.notes.append(f"line {run.line} states {count:,} moves, but the list has {moves:,}")
            found.stated = count if found.stated in (None, moves) else found.stated


def _is_elision(run: Run) -> bool:
    """Dots after every move are punctuation."""
    return run.shape.form is Form.ELISION and not run.recurs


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
