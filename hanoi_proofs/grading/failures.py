"""Rows for a text that is refused, and for a failure of our own, which says nothing of the submission."""

import errno
import os
import tempfile
from dataclasses import replace

from hanoi_proofs.claims.source import Problem
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.reader import Ambiguous, Unreadable
from hanoi_proofs.grading.task import Task
from hanoi_proofs.methods.errors import OWN_FAULT

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def refusal(name: str, task: Task, error: Unreadable) -> Judgement:
    problem = Problem(name, str(error), error.line, int(error.line > 0), len(error.text), error.text, error.hint)
    verdict = Outcome.AMBIGUOUS if isinstance(error, Ambiguous) else Outcome.ERROR
    return Judgement(name, verdict, task.start, task.goal, problem=problem)


def is_out_of_room(error: OSError) -> bool:
    """Whether a write failed for lack of space. Python gives ENOENT if no temporary folder takes a file at all."""
    return error.errno in _NO_ROOM or (error.errno == errno.ENOENT and error.filename is None)


def own_failure(name: str, task: Task, error: Exception) -> Judgement:
    """The row of a submission that could not be judged because of this error."""
    if isinstance(error, MemoryError):
        return refusal(name, task, Unreadable("it was not judged, since the checker ran out of memory"))
    if isinstance(error, OSError) and is_out_of_room(error):
        folder = tempfile.tempdir or os.environ.get("TMPDIR", "")
        message = f"it was not judged, since the temporary folder {folder} cannot be written: {error.strerror}"
        return refusal(name, task, Unreadable(message, "make room there, or set TMPDIR to another folder"))
    if isinstance(error, OSError):
        return refusal(name, task, Unreadable(f"it was not judged, since the system refused: {error}"))
    fault = Unreadable(f"it was not judged: {type(error).__name__}: {error}", OWN_FAULT)
    return replace(refusal(name, task, fault), is_own_fault=True)
