"""Judges a move list in a file, in a string or in a Python iterable."""

import io
import os
import re
import stat
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import IO

from hanoi_proofs import limits
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.grading import runner
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.reader import Ambiguous, Habits, Hints, Reading, Setting, Text, Unreadable, Written, read
from hanoi_proofs.grading.replaying import judge
from hanoi_proofs.grading.task import Optimum, Task, task_of
from hanoi_proofs.puzzle import CLASSIC, Puzzle, State

_SOURCE = re.compile(r"(?i)\.(?:c|cc|cpp|cs|go|hs|java|js|kt|lisp|php|pl|py|r|rb|rs|scala|scm|sh|swift|ts)")


def check(
    moves: str | os.PathLike[str] | Iterable[object],
    disks: int | None = None,
    *,
    start: State | str | int | None = None,
    goal: State | str | int | None = None,
    puzzle: Puzzle = CLASSIC,
    first_peg: int | None = None,
    first_disk: int | None = None,
    peg_names: str | None = None,
    columns: str | None = None,
    list: int | str | None = None,
    lines: str | None = None,
    largest_first: bool = False,
) -> Judgement:
    """Judges a text, a `Path`, or an iterable of moves. By default they go from the first peg to the last.

    `start` and `goal` are as for `solve`, or the numbers of pegs, and `goal` may be "any". Bad arguments raise
    `ValueError`.
    """
    hints = Hints(first_peg, first_disk, peg_names, columns, list, lines, largest_first)
    task = task_of(disks, start, goal, Optimum(puzzle), hints)
    if isinstance(moves, os.PathLike):
        return judge_file(Path(moves), task, hints)[0]
    if isinstance(moves, str | bytes):
        return judge_string("<moves>", moves, task, hints)
    chunks = (line.encode(errors="surrogatepass") for line in runner.lines_of(moves))
    with tempfile.TemporaryFile() as copy:
        return _judge_copy("<moves>", chunks, copy, task, hints)[0]


def setting_of(task: Task, hints: Hints) -> Setting:
    return Setting(task.puzzle, task.start.size, task.roles, hints, task.start)


def judge_string(name: str, moves: str | bytes, task: Task, hints: Hints) -> Judgement:
    data = moves if isinstance(moves, bytes) else moves.encode(errors="surrogatepass")
    return judge_text(name, Text(io.BytesIO(data)), task, hints)[0]


def judge_file(path: Path | None, task: Task, hints: Hints, keep: int = 0) -> tuple[Judgement, list[Written]]:
    """None is standard input. Also gives the first moves, as many as `keep`."""
    name = str(path or "<stdin>")
    try:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            if path and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                result, reading = judge_text(name, Text(file, bool(_SOURCE.fullmatch(path.suffix))), task, hints)
            else:
                copy = stack.enter_context(tempfile.TemporaryFile())
                result, reading = _judge_copy(name, iter(lambda: file.read(1 << 16), b""), copy, task, hints)
            return result, [*islice(reading.moves(), keep)] if reading else []
    except OSError as error:
        return refusal(name, task, Unreadable(f"cannot read the file: {error.strerror}")), []


def _judge_copy(
    name: str, chunks: Iterable[bytes], copy: IO[bytes], task: Task, hints: Hints
) -> tuple[Judgement, Reading | None]:
    """A list is read again, so one that comes only once is copied to disk."""
    for chunk in chunks:
        copy.write(chunk)
        if copy.tell() > limits.STREAM_BYTES:
            return refusal(name, task, Unreadable(f"a stream may have at most {limits.STREAM_BYTES:,} bytes")), None
    return judge_text(name, Text(copy), task, hints)


def judge_text(
    name: str, text: Text, task: Task, hints: Hints, habits: Habits | None = None, may_be_empty: bool = False
) -> tuple[Judgement, Reading | None]:
    """Also gives the reading that was judged, unless the text is refused."""
    habits = habits or Habits(task.first_peg)
    try:
        readings = read(text, setting_of(task, hints), habits, may_be_empty or task.start in task.goals)
        result = judge(name, first := next(readings), task)
        is_short = result.optimum is None or first.count < result.optimum
        if doubt := first.if_solved if result.solved else first.if_short if is_short else None:
            raise doubt
        _require_no_echo(first, result)
        for other in readings:
            if other.doubt and not (other.is_rival and result.passed) and _disagrees(other, result, task):
                raise other.doubt
    except Unreadable as error:
        return refusal(name, task, error), None
    return result, first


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


def refusal(name: str, task: Task, error: Unreadable) -> Judgement:
    problem = Problem(name, str(error), error.line, int(error.line > 0), len(error.text), error.text, error.hint)
    verdict = Outcome.AMBIGUOUS if isinstance(error, Ambiguous) else Outcome.ERROR
    return Judgement(name, verdict, task.start, task.goal, problem=problem)
