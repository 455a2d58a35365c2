"""Finds the list of moves among drafts, prose and other lists."""

import re
from itertools import pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.document import Document, lines_of
from hanoi_proofs.grading.reader.runs import Run
from hanoi_proofs.grading.reader.setting import Ambiguous, Unreadable
from hanoi_proofs.grading.reader.shapes import FEW_WORDS, Form, Frame
from hanoi_proofs.grading.reader.sorting import Part

_MOST_NAMED = 5
_LATER_PHASE = re.compile(rf"^[\W_]*(?:{'|'.join(sorted(words.PHASE))}) [2-9]", re.IGNORECASE)


def without_drafts(runs: list[Run]) -> tuple[list[Run], list[str]]:
    """What follows the end of the reasoning, and the last mark of a final answer that has a list after it."""
    start, has_list, notes = 0, False, []
    for place in reversed(range(len(runs))):
        run, shape = runs[place], runs[place].shape
        if shape.form is Form.END_OF_DRAFTS or (shape.form is Form.FINAL and has_list):
            start = place + 1
            break
        if shape.form is Form.START_OF_DRAFTS:
            hint = "if it is the answer, leave this mark out, or its line with --lines"
            raise run.error("the draft that begins here never ends, and no answer is marked", hint)
        if shape.form is Form.FINAL:
            notes = [f"no moves follow the mark on line {run.line}, so those before it are read"]
        is_move = shape.form is Form.MOVE and shape.frame is not Frame.QUOTED
        if is_move and not (has_list or shape.is_plain or run.count > 1):
            is_move = _is_the_answer(runs, place)
        is_broken = shape.form is Form.BROKEN and shape.is_directed
        has_list |= (is_move or is_broken or shape.form is Form.EMPTY) and shape.is_in_the_open
    if any(run.shape.form is Form.MOVE for run in runs[:start]):
        notes.append(f"the moves before the mark on line {runs[start - 1].line} are a draft")
    return runs[start:], notes


def _is_the_answer(runs: list[Run], place: int) -> bool:
    """Whether one move in words of its own is a list. Right after the mark it may be, and is so if it has a disk."""
    run, shape = runs[place], runs[place].shape
    if not place or runs[place - 1].shape.form is not Form.FINAL or len(shape.unknown) > FEW_WORDS:
        return False
    if shape.is_directed and not shape.names_a_disk and any(other.shape.layout for other in runs[:place]):
        raise run.error("this may be the answer, or a remark on the moves before it", "choose with --lines", Ambiguous)
    return shape.names_a_disk


def chosen_list(document: Document) -> tuple[list[Run], list[str]]:
    """The runs of the one list, or of that which --list names; and a note if there are others."""
    moves, wanted = document.moves, document.setting.hints.list
    lists = [moves[:1]]
    for before, run in pairwise(moves):
        if not _continues(document, before, run):
            lists.append([])
        lists[-1].append(run)
    notes = [f"of {len(lists)} lists, --list {wanted} is read"] * (len(lists) > 1)
    if wanted == "all" or not moves:
        return moves, notes
    if wanted == "last" or (wanted is None and len(lists) == 1):
        return lists[-1], notes
    places = ", ".join(map(lines_of, lists[:_MOST_NAMED])) + ", ..." * (len(lists) > _MOST_NAMED)
    if wanted is None:
        hint = "choose one with --list NUMBER or --list last, or join them with --list all"
        raise lists[1][0].error(f"there are {len(lists)} lists of moves, on {places}", hint, Ambiguous)
    if int(wanted) > len(lists):
        raise Unreadable(f"there is no list {wanted}: there are only those on {places}")
    return lists[int(wanted) - 1], notes


def _continues(document: Document, before: Run, run: Run) -> bool:
    between, gain = document.between(before, run), document.gain(before, run)
    if any(_LATER_PHASE.search(other.text) or other in document.later_headings for other in between):
        return True
    if gain is not None and (gain == 1 or (gain < 0 and run.first[0] <= 1)):
        return gain == 1
    if any(other.is_elision for other in between):
        return True
    return len({before.shape.peg_kind, run.shape.peg_kind} - {None}) <= 1 and not any(
        document.parts[other] is Part.PROSE or other.shape.form is Form.SUMMARY or other.shape.frame is Frame.HEADING
        for other in between
        if other not in document.restated
    )
