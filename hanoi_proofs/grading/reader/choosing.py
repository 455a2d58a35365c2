"""Chooses what a text means: one of its lists, with the other readings that could put its verdict in doubt."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.accounting import MOST_NAMED, counts_stated, passed_over
from hanoi_proofs.grading.reader.blocks import joined, rows_of
from hanoi_proofs.grading.reader.lines import END, Text
from hanoi_proofs.grading.reader.lists import Listed, after_drafts, lists_in
from hanoi_proofs.grading.reader.reading import Interpreter, Reading
from hanoi_proofs.grading.reader.runs import Part, Run, lines_of, runs_of
from hanoi_proofs.grading.reader.setting import Ambiguous, Habits, Setting, Unreadable
from hanoi_proofs.grading.reader.shapes import FEW_WORDS, Form
from hanoi_proofs.grading.reader.splitting import splitter_for
from hanoi_proofs.grading.reader.templates import sort

_MOST_LISTS = 200


def read(text: Text, setting: Setting, habits: Habits, may_be_empty: bool = False) -> Iterator[Reading]:
    """The reading that is meant, then the others that bear on its verdict. Raises `Unreadable`."""
    rows = partial(rows_of, text, splitter := splitter_for(setting, False))
    runs = runs_of(rows(), setting)
    is_blank = all(x.shape.form is Form.END for x in runs) and all(row[2].strip() in ("", END) for row in rows())
    if is_blank and setting.hints.lines:
        raise Unreadable("there is nothing on the lines that --lines names")
    if any(run.shape.is_lone_disk for run in runs):
        runs = _better(runs, runs_of(joined(rows(), splitter), setting))
    start, notes = after_drafts(runs)
    runs, first_line = runs[start:], runs[start - 1].line if start else 0
    for run in runs:
        run.place -= start
    sort(runs, setting, habits)
    wanted = setting.hints.list
    if habits.wordings and any(run.part is Part.MOVE for run in runs):
        lists = [Listed([run for run in runs if run.part is Part.MOVE], runs)]
    else:
        lists = lists_in(runs)
    if code := next((run for run in runs if run.shape.form is Form.CODE), None):
        has_prose = any(len(x.shape.unknown) > FEW_WORDS or "```" in x.text for x in runs if not x.shape.is_aside)
        if text.is_source or not lists or (lists[0].moves[0].shape.is_item and not has_prose):
            raise code.error("this is source code, not a list of moves", "to run it, give --solver or --command")
    if lists:
        told = [f"of {len(lists)} lists, --list {wanted} is read"] if wanted and lists[1:] else []
        interpreter = Interpreter(setting, habits, notes + told)
        return iter(interpreter.readings(_as_told(lists, str(wanted)))) if wanted else _readings(lists, interpreter)
    moves = partial(splitter.states.moves, rows, first_line, setting, habits.shows_states)
    if count := sum(1 for _ in moves()):
        description = "states, with one move from each to the next"
        return iter([Reading(moves, count, description, habits._replace(shows_states=True), tuple(notes), text=runs)])
    for run in runs:
        passed_over(run, must_be_read=run.shape.form is not Form.NUMBER)
    stated = next((count for _, count in counts_stated(runs, setting.sizes)), None)
    if not (may_be_empty or is_blank or stated == 0 or any(run.shape.form is Form.EMPTY for run in runs)):
        where = " after the drafts" * bool(start)
        raise Unreadable(f"no moves were found{where}")
    return iter([Reading(moves, 0, "no moves", habits, tuple(notes), stated, text=runs)])


def _better(apart: list[Run], together: list[Run]) -> list[Run]:
    """Lines that have only a disk are joined to the next, if then every move has its disk and no part is left."""
    before, after = (sum(x.count for x in runs if x.shape.layout and x.shape.disks) for runs in (apart, together))
    rest = (run.shape for run in together if not (run.shape.layout and run.shape.disks))
    is_whole = not any(shape.is_plain or shape.is_lone_disk or shape.form is Form.BROKEN for shape in rest)
    return together if is_whole and after > max(before, 1) else apart


def _as_told(lists: list[Listed], wanted: str) -> Listed:
    if wanted == "all":
        return Listed([run for found in lists for run in found.moves], lists[0].text)
    if wanted == "last":  # A few moves in prose after a block are a remark on it.
        least = [0, *(found.count for found in lists if found.is_block)][-1]
        return [found for found in lists if found.count >= least][-1]
    if int(wanted) > len(lists):
        raise Unreadable(f"there is no list {wanted}: there are only those on {_places(lists)}")
    return lists[int(wanted) - 1]


def _readings(lists: list[Listed], interpreter: Interpreter) -> Iterator[Reading]:
    """The reading that is meant, then those that must agree with it, then its rivals."""
    hint = "choose one with --list NUMBER or --list last, or join them with --list all"
    doubt = lists[:2][-1].moves[0].error(f"there are {len(lists)} lists of moves, on {_places(lists)}", hint, Ambiguous)
    if len(lists) > _MOST_LISTS:
        raise doubt
    withdrawal = _withdrawal(lists)
    withdrawn = [x for x in lists if withdrawal and x.moves[0].place < withdrawal.place]
    examples = [x for x in lists if 2 * x.count < lists[-1].count and words.EXAMPLE.search(x.label + lists[-1].label)]
    live = [x for x in lists if x not in withdrawn + examples and not words.DRAFT.search(x.label)] or lists
    *equals, chosen = _meant(live, interpreter)
    first, *variants = interpreter.readings(chosen)
    if others := [x for x in lists if x is not chosen]:
        unlike = [x for x in others if not interpreter.has(chosen, x)]
        notes = [f"of {len(lists)} lists, that on {lines_of(chosen.moves)} is read"]
        notes += [f"the moves on {lines_of(x.moves)} differ from it" for x in unlike][:MOST_NAMED]
        may_be_a_part = any(x in equals or x not in live for x in unlike)
        first = replace(first, notes=(*first.notes, *notes), if_short=doubt if may_be_a_part else None)
    if withdrawal and chosen in withdrawn:
        hint = "to judge it all the same, give --list last"
        first = replace(first, if_solved=withdrawal.error("this takes the list back", hint, Ambiguous))
    yield from (first, *variants)
    for other in equals:
        try:
            yield from (replace(reading, doubt=doubt) for reading in interpreter.readings(other))
        except Unreadable:
            raise doubt from None
    outranked = [x for x in live if chosen.is_block and not x.is_block and x.count <= chosen.count]
    for rival in [*(x for x in others if x not in equals + outranked), _as_told(lists, "all")] if others else ():
        with suppress(Unreadable):
            yield replace(interpreter.readings(rival)[0], doubt=doubt, is_rival=True)


def _places(lists: list[Listed]) -> str:
    return ", ".join(lines_of(found.moves) for found in lists[:MOST_NAMED]) + ", ..." * (len(lists) > MOST_NAMED)


def _withdrawal(lists: list[Listed]) -> Run | None:
    """The last sentence that takes back the lists before it."""
    spans = [range(found.moves[0].line, found.moves[-1].last_line) for found in lists]
    end = spans[-1].start if lists[-1].is_block or not any(x.is_block for x in lists) else 0  # Prose redoes no block.
    prose = [x for x in lists[0].after if x.part is not Part.MOVE and not any(x.line in span for span in spans)]
    redone = {x for x in prose if x.line < end and words.HESITATION.search(x.text) and not words.OPEN.search(x.text)}
    return next((run for run in reversed(prose) if run in redone or words.TAKEN_BACK.search(run.text)), None)


def _meant(live: list[Listed], interpreter: Interpreter) -> list[Listed]:
    """A whole list wins over its excerpts, and blocks win over prose. The last is the one to report."""

    def is_excerpt(found: Listed, among: list[Listed]) -> bool:
        is_apart = all(run.part is not Part.MOVE for run in found.after[:1] + found.before[:1])
        return is_apart and any(found.count < whole.count and interpreter.has(whole, found) for whole in among)

    steps = range(2, max(x.count for x in live) + 1)
    live = [x for x in live if not ((x.is_quoted or (x.moves[0].number or 0) in steps) and is_excerpt(x, live))]
    best = [x for x in live if x.is_block] or live
    amendments = [x for x in live[live.index(best[-1]) + 1 :] if _may_amend(best[-1], x, interpreter)]
    return amendments + [x for place, x in enumerate(best) if not is_excerpt(x, best[place:])]


def _may_amend(block: Listed, later: Listed, interpreter: Interpreter) -> bool:
    """Moves in prose go on from a block, or follow second thoughts about it."""
    first = later.moves[0]
    between = list(takewhile(lambda run: run is not first, block.after))
    is_next = first.shape.is_plain and all(run.shape.form is Form.END or run.shape.is_aside for run in between)
    if first.number == block.count + 1 or (is_next and first.number != 1):
        return later.count == 1 or not interpreter.has(block, later, at_the_start=True)
    return any(words.HESITATION.search(run.text) for run in [*between, first]) and not interpreter.has(block, later)
