"""Judges a move list in a file, in a string or in a Python iterable."""

import io
import os
import re
import stat
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from hanoi_proofs import limits
from hanoi_proofs.grading.advice import Option, advised
from hanoi_proofs.grading.calling.results import lines_of
from hanoi_proofs.grading.failures import is_out_of_room, own_failure, refusal
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.naming import with_third_peg
from hanoi_proofs.grading.reader import Hints, Text, Unreadable, Written
from hanoi_proofs.grading.task import Optimum, Task, task_of
from hanoi_proofs.grading.texts import Judged, head_of, judge_text
from hanoi_proofs.puzzle import CLASSIC, Puzzle, State

_LONG_TEXT = 20_000  # In bytes.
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
    chunks = (line.encode(errors="surrogatepass") for line in lines_of(moves))
    with tempfile.TemporaryFile() as copy:
        return _judge_copy("<moves>", chunks, copy, task, hints)[0]


def judge_string(name: str, moves: str | bytes, task: Task, hints: Hints) -> Judgement:
    data = moves if isinstance(moves, bytes) else moves.encode(errors="surrogatepass")
    return _judge_list(name, Text(io.BytesIO(data)), task, hints).result


def judge_file(path: Path | None, task: Task, hints: Hints, keep: int = 0) -> tuple[Judgement, list[Written]]:
    """Judges a file, or standard input if `path` is None. Also gives the first moves, as many as `keep`."""
    name = str(path or "<stdin>")
    try:
        with ExitStack() as stack:
            file = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            if path and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                judged = _judge_list(name, Text(file, bool(_SOURCE.fullmatch(path.suffix))), task, hints)
            else:
                copy = stack.enter_context(tempfile.TemporaryFile())
                judged = _judge_copy(name, iter(lambda: file.read(1 << 16), b""), copy, task, hints)
            return judged.result, [*islice(judged.reading.moves(), keep)] if judged.reading else []
    except OSError as error:
        if is_out_of_room(error):
            return own_failure(name, task, error), []
        return refusal(name, task, Unreadable(f"cannot read the file: {error.strerror}")), []


def _judge_copy(name: str, chunks: Iterable[bytes], copy: IO[bytes], task: Task, hints: Hints) -> Judged:
    """Copies a stream to disk, so that it can be read more than once, and judges it."""
    for chunk in chunks:
        copy.write(chunk)
        if copy.tell() > limits.STREAM_BYTES:
            return Judged(refusal(name, task, Unreadable(f"a stream may have at most {limits.STREAM_BYTES:,} bytes")))
    return _judge_list(name, Text(copy), task, hints)


def _judge_list(name: str, text: Text, task: Task, hints: Hints) -> Judged:
    """A failure names the option that would make it optimal, if there is one."""
    judged = _judge_with_names(name, text, task, hints)
    if judged.result.passed:
        return judged
    return judged._replace(result=advised(judged.result, task, hints, head_of(text), partial(_retry, text, task)))


def _judge_with_names(name: str, text: Text, task: Task, hints: Hints) -> Judged:
    """Beside two known pegs, one more name is the third peg, if more moves can be read with it."""
    judged = judge_text(name, text, task, hints)
    if judged.result.solved or judged.result.begins_well or hints.peg_names:
        return judged
    for names in with_third_peg(head_of(text), task):
        renamed = judge_text(name, text, task, replace(hints, peg_names=names))
        if (renamed.result.moves or 0) > (judged.result.moves or 0):
            return renamed
    return judged


def _retry(text: Text, task: Task, option: Option) -> Judgement:
    """A long text is read again only if its first lines begin a shortest solution with the option."""
    task = option.change(task)
    if text.file.seek(0, os.SEEK_END) > _LONG_TEXT:
        head = Text(io.BytesIO(head_of(text).encode()))
        start = _judge_with_names("", head, task, option.hints).result
        if not (start.passed or start.verdict is Outcome.UNFINISHED) or start.wasted:
            return start
    return _judge_with_names("", text, task, option.hints).result
