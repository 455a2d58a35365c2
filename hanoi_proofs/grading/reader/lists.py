"""The rules for prose that say where a list of moves begins and ends, and which drafts are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.runs import Part, Run, gain
from hanoi_proofs.grading.reader.setting import Ambiguous
from hanoi_proofs.grading.reader.shapes import FEW_WORDS, Form

_LATER_PHASE = re.compile(rf"(?i)^[\W_]*(?:(?:{words.any_of(words.PHASE)}) [2-9]|(?:moves|steps) (\d{{1,18}}) ?[-–])")
_BULLET = re.compile(r"[\W_]*(?:[^\W\d]+ (?=\d))?")


@dataclass(eq=False)
class Listed:
    """The runs that are one list's moves, and all runs of the text."""

    moves: list[Run]
    text: list[Run]

    @property
    def count(self) -> int:
        return sum(run.count for run in self.moves)

    @property
    def label(self) -> str:
        """The last sentence before it, which neither a fence nor `moves =` is."""
        labels = (x.text for x in self.before if x.shape.wording and not re.match(r"\s*(?:```|\w+ ?= *$)", x.text))
        return re.split(r"(?<!e\.g)[.!?] (?=\w)", next(labels, ""))[-1]

    @property
    def is_block(self) -> bool:
        return any(run.shape.is_structured for run in self.moves)

    @property
    def is_quoted(self) -> bool:
        """It breaks off with dots, or its sentence goes on."""
        line, after = self.moves[-1].last_line, self.after[:3]
        return any(x.is_elision or (x.line == line and x.shape.wording and not x.shape.is_aside) for x in after)

    @property
    def before(self) -> list[Run]:
        """The nearest comes first."""
        return self.text[: self.moves[0].place][::-1]

    @property
    def after(self) -> list[Run]:
        return self.text[self.moves[-1].place + 1 :]


def after_drafts(runs: list[Run]) -> tuple[int, list[str]]:
    """The place after the end of the reasoning, or after the last mark of a final answer that has a list. And notes."""
    start, has_list, notes = 0, False, []
    for run in reversed(runs):
        if (shape := run.shape).form is Form.END_OF_DRAFTS or (shape.form is Form.FINAL and has_list):
            start = run.place + 1
            break
        if shape.form is Form.START_OF_DRAFTS:
            hint = "if it is the answer, leave this mark out, or its line with --lines"
            raise run.error("the draft that begins here never ends, and no answer is marked", hint)
        if shape.form is Form.FINAL:
            notes = [f"no moves follow the mark on line {run.line}, so those before it are read"]
        has_list = has_list or (not shape.is_aside and _is_an_answer(run, runs))
    if any(run.shape.form is Form.MOVE for run in runs[:start]):
        notes.append(f"the moves before the mark on line {runs[start - 1].line} are a draft")
    return start, notes


def _is_an_answer(run: Run, runs: list[Run]) -> bool:
    """One move in words of its own is an answer only right after the mark."""
    if (shape := run.shape).form is not Form.MOVE:
        return shape.form in (Form.EMPTY, Form.BROKEN, Form.TORN)
    is_marked = run.place > 0 and runs[run.place - 1].shape.form is Form.FINAL and len(shape.unknown) <= FEW_WORDS
    if shape.is_plain or run.count > 1 or (is_marked and shape.disks):
        return True
    if is_marked and shape.is_directed and any(earlier.shape.layout for earlier in runs[: run.place]):
        raise run.error("this may be the answer, or a remark on the moves before it", "choose with --lines", Ambiguous)
    return False


def lists_in(runs: list[Run]) -> list[Listed]:
    several = {x for x in runs if x.shape.form is Form.SUMMARY or (x.shape.slots and words.MANY & set(x.shape.wording))}
    for rule in (_restated, _headings, _plans):
        for run in list(rule([run for run in runs if run.part is Part.MOVE or run in several])):
            run.part = Part.MENTION
    said = pairwise(run for run in runs if run.part is Part.MOVE or run.shape.form is Form.SUMMARY)
    heads = (x for x, y in said if x.part is not Part.MOVE and y.part is Part.MOVE and y.number != 2)
    lists, has_outline = list[Listed](), any(run.number == 1 for run in heads)
    for run in (run for run in runs if run.part is Part.MOVE):
        if not (lists and _continues(lists[-1], run, has_outline)):
            lists.append(Listed([], runs))
        lists[-1].moves.append(run)
    return lists


def _continues(found: Listed, later: Run, has_outline: bool) -> bool:
    earlier, between = found.moves[-1], found.text[found.moves[-1].place + 1 : later.place]
    if earlier.shape.is_structured != later.shape.is_structured:
        return not between and later.line == earlier.last_line + 1 and earlier.shape.is_plain and later.shape.is_plain
    headings = (run for run in between if run.shape.form in (Form.SUMMARY, Form.MOVE) and (run.number or 0) > 1)
    is_headed = has_outline and any(words.MOVE & set(x.shape.wording) for x in headings if x.line > earlier.last_line)
    phases = filter(None, (_LATER_PHASE.search(run.text) for run in between))
    if is_headed or any(not phase[1] or int(phase[1]) == found.count + 1 for phase in phases):
        return True
    if (steps := gain(earlier, later)) is not None and (steps == 1 or (steps < 0 and later.first[0] <= 1)):
        return steps == 1
    if any(run.is_elision for run in between) and all(run.shape.form is not Form.END for run in between):
        return True
    breaks = (x for x in between if x.part is Part.PROSE or x.shape.form is Form.SUMMARY or x.shape.is_heading)
    return len({earlier.shape.peg_kind, later.shape.peg_kind} - {None}) <= 1 and all(x.shape.is_aside for x in breaks)


def _restated(said: list[Run]) -> list[Run]:
    """If each numbered move is said again beneath it, the two are one. That which says less is given."""
    found, moves = [], [run for run in said if run.layouts]
    for step, again in pairwise(moves):
        is_beneath = again.line - step.line <= 2 and step.shape.peg_kind == again.shape.peg_kind
        if is_beneath and step.count == 1 and step.shape.is_numbered and not again.shape.is_numbered:
            first, second = ([None if i is None else x.first[i] for i in x.layouts[0][:3]] for x in (step, again))
            if first in (second, [*second[:2], None]) or (second == [*first[:2], None] and again.count == 1):
                found.append(step if first[2] in (None, second[2]) else again)
    return found if len(found) == sum(run.count for run in moves if run.shape.is_numbered) else []


def _headings(said: list[Run]) -> Iterator[Run]:
    """A move with a number and a wording of its own, between steps whose numbers go on, heads some of them."""
    moves = [run for run in said if run.layouts]
    for before, run, after in zip(moves, moves[1:], moves[2:], strict=False):
        has_own_number = gain(before, run) not in (None, 1) and run.shape.wording != after.shape.wording
        if run.count == 1 and has_own_number and gain(before, after) == 1:
            yield run


def _plans(said: list[Run]) -> Iterator[Run]:
    """One move between two items that are about several disks is part of a plan, if they share a bullet or a line."""
    for first, run, third, fourth in zip(said, said[1:], said[2:], [*said[3:], None], strict=False):
        if Part.MOVE not in (first.part, third.part) and run.layouts and run.count == 1:
            bullets = {_BULLET.findall(item.text)[0].strip("*") for item in (first, run, third)}
            is_item = (first.number, third.number) == (1, 3) or (len(bullets) == 1 and third.line - first.line == 2)
            is_item = is_item and first.line < run.line < third.line and not (fourth and fourth.number == 4)
            if is_item or first.line == third.line:
                yield run
