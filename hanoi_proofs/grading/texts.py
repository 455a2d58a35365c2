"""Judges one text: its moves are read, replayed, and held against the rest of the text."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from hanoi_proofs.grading.crosscheck.states import wrong_state
from hanoi_proofs.grading.crosscheck.unread import require_all_read
from hanoi_proofs.grading.failures import refusal
from hanoi_proofs.grading.judgement import Judgement
from hanoi_proofs.grading.reader import Ambiguous, Habits, Hints, Reading, Setting, Text, Unreadable, read
from hanoi_proofs.grading.reader.blocks import rows_of
from hanoi_proofs.grading.reader.lines import Lines
from hanoi_proofs.grading.reader.runs import runs_of
from hanoi_proofs.grading.reader.setting import Wording
from hanoi_proofs.grading.reader.shapes import Form
from hanoi_proofs.grading.reader.splitting import splitter_for
from hanoi_proofs.grading.replaying import judge
from hanoi_proofs.grading.task import Task

_HEAD_LINES = 300
_HEAD_CHARACTERS = 3_000


class Judged(NamedTuple):
    result: Judgement
    reading: Reading | None = None  # None if the text is refused.
    has_optimal_moves: bool = False  # The moves that were read are optimal, even if other lines put them in doubt.


def setting_of(task: Task, hints: Hints) -> Setting:
    return Setting(task.puzzle, task.start.size, task.roles, hints, task.start)


def head_of(text: Text) -> str:
    """The first lines of a text, which are enough to show how it is written."""
    head = ""
    with suppress(Unreadable):
        for _, line in islice(Lines(text, ()), _HEAD_LINES):
            head += f"{line}\n"
            if len(head) > _HEAD_CHARACTERS:
                break
    return head


def wordings_in(text: Text, task: Task, hints: Hints) -> list[Wording]:
    """The wordings that may be moves in the first lines of a text, with the most frequent first."""
    setting = setting_of(task, hints)
    counts: Counter[Wording] = Counter()
    with suppress(Unreadable):
        for run in runs_of(islice(rows_of(text, splitter_for(setting, False)), _HEAD_LINES), setting):
            if run.shape.form in (Form.MOVE, Form.BROKEN, Form.VALUES, Form.NUMBER):
                counts[run.shape.key] += run.count
    return [wording for wording, _ in counts.most_common()]


def judge_text(
    name: str, text: Text, task: Task, hints: Hints, habits: Habits | None = None, may_be_empty: bool = False
) -> Judged:
    habits = habits or Habits(task.first_peg)
    has_optimal_moves = False
    try:
        setting = setting_of(task, hints)
        readings = read(text, setting, habits, may_be_empty or task.start in task.goals)
        first = next(readings)
        result = judge(name, first, task)
        has_optimal_moves = result.passed
        _require_no_doubt(first, result)
        _require_no_echo(first, result)
        for other in readings:
            if other.doubt and not (other.is_rival and result.passed) and _disagrees(other, result, task):
                raise other.doubt
        require_all_read(first, result, setting)
        if note := wrong_state(text, first, result, setting):
            result = replace(result, notes=(note, *result.notes))
    except Unreadable as error:
        return Judged(refusal(name, task, error), None, has_optimal_moves)
    return Judged(result, first, has_optimal_moves)


def _require_no_doubt(reading: Reading, result: Judgement) -> None:
    """Raises the refusal that the reader has prepared for this kind of result, if there is one."""
    is_short = result.optimum is None or reading.count < result.optimum
    if result.solved and reading.if_solved:
        raise reading.if_solved
    if not result.solved and is_short and reading.if_short:
        raise reading.if_short


def _require_no_echo(reading: Reading, result: Judgement) -> None:
    """An illegal move that is the one before it in other words may be that move, told twice."""
    if result.at and result.at > 1:
        before, move = islice(reading.moves(), result.at - 2, result.at)
        is_reworded = re.sub(r"[\W\d_]", "", before.text) != re.sub(r"[\W\d_]", "", move.text)
        if move.disk is not None and before[:4] == move[:4] and is_reworded:
            hint = "give each move once, or choose with --lines"
            raise Ambiguous("this may be a new move, or the one before it told again", hint, move.line, move.text)


def _disagrees(other: Reading, result: Judgement, task: Task) -> bool:
    try:
        second = judge(result.name, other, task)
    except Unreadable:
        return not other.is_rival
    if other.is_rival:
        return second.passed or (second.solved and not result.solved)
    return second.verdict is not result.verdict
