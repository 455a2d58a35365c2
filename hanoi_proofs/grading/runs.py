"""Runs a user's program on one task, and says whether it ended well."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.grading import processes
from hanoi_proofs.grading.calling.runner import is_users_file
from hanoi_proofs.grading.failures import is_out_of_room, refusal
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.reader import Unreadable
from hanoi_proofs.grading.task import Task
from hanoi_proofs.notation.processes import how_it_ended

DEFAULT_SECONDS = 10.0
_OUTPUT_BYTES = 1_000_000
_BYTES_A_MOVE = 1_000
_WATCHED_MOVES_A_SECOND = 10_000  # Watching slows a program down, so it gets a second more for this many moves.
_MOST_TIME_FACTOR = 10  # A watched run gets at most this many times the usual time.
_STDERR_TAIL_BYTES = 8_000
_ROOM_TO_SPARE = 1 << 16
_PLACE = re.compile(r'(?m)^ *File "([^<\n].*)", line (\d+)')


@dataclass(frozen=True)
class Limits:
    """The time and the output that one run may use. By default the output may grow with the optimum."""

    seconds: float
    output: int | None = None


@dataclass(frozen=True)
class Output:
    """The files of a run, or else the failure that ended it."""

    task: Task
    folder: Path
    failure: Judgement | None


class Runs:
    """Runs programs, and keeps some outputs for reuse. Raises `OSError` if the temporary folder is full."""

    def __init__(self, bounds: Limits, supervisor: processes.Supervisor) -> None:
        self._bounds = bounds
        self._supervisor = supervisor
        self._kept: dict[object, Output] = {}

    def kept(self, program: Program, task: Task) -> Output:
        """A run whose files stay. The program is not run again on a task that it cannot tell from this one."""
        key = _as_told(program, task)
        if key not in self._kept:
            self._kept[key] = self._run(program, task, watch=True, is_shared=False)
        return replace(self._kept[key], task=task)

    def keep(self, program: Program, output: Output) -> None:
        """Keeps the files of a run, which `once` would remove."""
        self._kept.setdefault(_as_told(program, output.task), output)

    @contextmanager
    def once(self, program: Program, task: Task, watch: bool, is_shared: bool) -> Iterator[Output]:
        """A run whose files are removed afterwards. A shared run uses the process of the one before it."""
        key = _as_told(program, task)
        known = self._kept.get(key)
        if known and known.task == task:
            yield known
            return
        output = self._run(program, task, watch, is_shared)
        try:
            yield output
        finally:
            if self._kept.get(key) is not output:
                shutil.rmtree(output.folder, ignore_errors=True)

    def _run(self, program: Program, task: Task, watch: bool, is_shared: bool) -> Output:
        folder = Path(tempfile.mkdtemp(dir=self._supervisor.folder))
        failure = Judgement(program.name, Outcome.CRASHED, task.start, task.goal)
        with suppress(limits.OutOfReach):
            failure = replace(failure, optimum=task.fewest, optimum_from=task.optimum.origin)
        optimum = failure.optimum or 0
        most = self._bounds.output or min(_OUTPUT_BYTES + _BYTES_A_MOVE * optimum, limits.STREAM_BYTES)
        seconds = self._bounds.seconds
        if watch and program.is_given_stacks:
            seconds += min(optimum // _WATCHED_MOVES_A_SECOND, (_MOST_TIME_FACTOR - 1) * seconds)
        (folder / "in").write_text(program.input(task), encoding="utf-8", errors="surrogateescape")
        try:
            if is_shared:
                job = [program.call(task, watch), str(folder)]
                ended = self._supervisor.ask(program.runner, job, folder, seconds, most)
            else:
                ended = self._supervisor.run(program.command(task, folder, watch), folder, seconds, most)
        except OSError as error:
            if is_out_of_room(error):
                raise
            cause = Unreadable(f"cannot run the program: {error.strerror}")
            return Output(task, folder, refusal(program.name, task, cause))
        if ended.limit:
            return Output(task, folder, replace(failure, verdict=Outcome.TIMEOUT, reason=ended.limit))
        if ended.code:
            return Output(task, folder, replace(failure, reason=_crash(ended.code, folder / "errors")))
        return Output(task, folder, None)


def _as_told(program: Program, task: Task) -> tuple[str, ...]:
    """All that the program learns of a task."""
    return (*program.command(task, Path(), watch=True), program.input(task))


def require_disk_space(output: Output) -> None:
    """Raises `OSError` if the run's files cannot grow. Then the program may have failed, or lost moves, for that."""
    for path in list(output.folder.iterdir()):
        with path.open("ab") as file:
            size = file.tell()
            file.write(bytes(_ROOM_TO_SPARE))
            file.flush()
            file.truncate(size)


def _crash(code: int, errors: Path) -> str:
    with errors.open("a+b") as file:
        file.seek(max(0, errors.stat().st_size - _STDERR_TAIL_BYTES))
        said = file.read()
    how, last_words = how_it_ended(code, said)
    reason = f"it ended {how}{_place(said.decode(errors='replace'))}"
    if last_words:
        reason += f": {last_words}"
    if last_words.startswith("EOFError"):
        reason += "; it asks for more input than it got, so give that with --stdin"
    return reason


def _place(traceback: str) -> str:
    """The last place of a Python traceback that is in the user's own code."""
    for name, line in reversed(_PLACE.findall(traceback)):
        if is_users_file(name):
            path = Path(name)
            shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
            return f" in {shown}, line {line}"
    return ""
