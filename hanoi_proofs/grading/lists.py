"""Judges a move list in a file, in a string or in a Python iterable."""

import io
import os
import stat
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from hanoi_proofs import limits
from hanoi_proofs.claims.ends import read_end, size_of_ends
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.grading import runner
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.reader import Ambiguous, Habits, Hints, Setting, Text, Unreadable, read
from hanoi_proofs.grading.replaying import judge
from hanoi_proofs.grading.task import Optimum, Task
from hanoi_proofs.puzzle import CLASSIC, Puzzle, State

ANY = "any"


def check(
    moves: str | os.PathLike[str] | Iterable[object],
    disks: int | None = None,
    *,
    start: State | str | None = None,
    goal: State | str | None = None,
    puzzle: Puzzle = CLASSIC,
    first_peg: int | None = None,
    first_disk: int | None = None,
    peg_names: str | None = None,
    columns: str | None = None,
    list: int | str | None = None,
    lines: str | None = None,
) -> Judgement:
    """Judges a text, a `Path`, or an iterable of moves. By default they go from the first peg to the last.

    `start` and `goal` are as for `solve`, and `goal` may be "any". Bad arguments raise `ValueError`.
    """
    task, hints = (
        task_of(disks, start, goal, Optimum(puzzle)),
        Hints(first_peg, first_disk, peg_names, columns, list, lines),
    )
    if isinstance(moves, os.PathLike):
        return judge_file(Path(moves), task, hints)
    if isinstance(moves, str | bytes):
        data = moves if isinstance(moves, bytes) else moves.encode(errors="surrogatepass")
        return judge_text("<moves>", io.BytesIO(data), task, hints)[0]
    return judge_chunks(
        "<moves>", (line.encode(errors="surrogatepass") for line in runner.lines_of(moves)), task, hints
    )


def task_of(disks: int | None, start: State | str | None, goal: State | str | None, optimum: Optimum) -> Task:
    puzzle = optimum.puzzle
    first, last = "a" if start is None else str(start), str(puzzle.all_pegs[-1] if goal is None else goal)
    is_any = last.strip().lower() == ANY
    sizes = size_of_ends(disks, first, "" if is_any else last, puzzle, limits.DISKS)
    return Task(
        optimum, read_end("start", first, puzzle, sizes), None if is_any else read_end("goal", last, puzzle, sizes)
    )


def setting_of(task: Task, hints: Hints) -> Setting:
    return Setting(task.puzzle, task.start.size, task.roles, hints)


def judge_file(path: Path, task: Task, hints: Hints) -> Judgement:
    try:
        with path.open("rb") as file:
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                return judge_text(str(path), file, task, hints)[0]
            return judge_stream(str(path), file, task, hints)
    except OSError as error:
        return _refusal(str(path), task, Unreadable(f"cannot read the file: {error.strerror}"))


def judge_stream(name: str, stream: IO[bytes], task: Task, hints: Hints) -> Judgement:
    return judge_chunks(name, iter(lambda: stream.read(1 << 16), b""), task, hints)


def judge_chunks(name: str, chunks: Iterable[bytes], task: Task, hints: Hints) -> Judgement:
    """A list is read again, so one that comes only once is copied to disk."""
    with tempfile.TemporaryFile() as copy:
        for chunk in chunks:
            copy.write(chunk)
            if copy.tell() > limits.STREAM_BYTES:
                return _refusal(name, task, Unreadable(f"a stream may have at most {limits.STREAM_BYTES:,} bytes"))
        return judge_text(name, copy, task, hints)[0]


def judge_text(
    name: str, file: IO[bytes], task: Task, hints: Hints, habits: Habits | None = None, may_be_empty: bool = False
) -> tuple[Judgement, Habits]:
    """Also gives what the text has shown of its writer's habits."""
    habits = habits or Habits()
    try:
        readings = read(Text(file), setting_of(task, hints), habits, may_be_empty or task.start in task.goals)
        first, *others = (judge(name, reading, task) for reading in readings)
        if any((other.verdict, other.at) != (first.verdict, first.at) for other in others):
            hint = f"give --columns {' or '.join(reading.columns for reading in readings)}"
            raise Ambiguous("the number in each move may or may not be its disk", hint)
    except Unreadable as error:
        return _refusal(name, task, error), habits
    return first, readings[0].habits


def _refusal(name: str, task: Task, error: Unreadable) -> Judgement:
    problem = Problem(name, str(error), error.line, int(error.line > 0), len(error.text), error.text, error.hint)
    verdict = Outcome.AMBIGUOUS if isinstance(error, Ambiguous) else Outcome.ERROR
    return Judgement(name, verdict, task.start, task.goal, problem=problem)
