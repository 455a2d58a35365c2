"""Tries a program on one task after another, from the smallest on, until it fails."""

import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.grading import processes
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.lists import judge_text, task_of
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.reader import Habits, Hints
from hanoi_proofs.grading.task import Optimum, Task
from hanoi_proofs.notation.text import how_it_ended

_OUTPUT_BYTES, _BYTES_A_MOVE = 1_000_000, 1_000
_LAST_WORDS = 4_000
_LOOK_AHEAD = 40


@dataclass(frozen=True)
class Limits:
    """For each run. By default the output may grow with the optimum."""

    seconds: float
    output: int | None = None


def is_every_state(start: str | None) -> bool:
    return (start or "").strip().lower() == "all"


def tasks_of(n: int, start: str | None, goal: str | None, optimum: Optimum) -> list[Task]:
    """With `all` for the start, each state of n sizes; those nearest to the goal come first."""
    if not is_every_state(start):
        return [task_of(n, start, goal, optimum)]
    if optimum.puzzle.count_states(n) > limits.STARTS:
        raise limits.OutOfReach(f"--from all takes at most {limits.STARTS:,} states, and n = {n} has more")
    task = task_of(n, None, goal, optimum)
    tasks = [replace(task, start=state) for state in optimum.puzzle.states(n)]
    return sorted(tasks, key=lambda task: task.remaining(task.start))


class Trials:
    """`begin` is told of each task before it is run."""

    def __init__(self, program: Program, hints: Hints, bounds: Limits, begin: Callable[[Task], None]) -> None:
        self._program, self._hints, self._bounds, self._begin = program, hints, bounds, begin
        self._habits: dict[str, Habits] = {}  # In what it returns, and in what it prints.

    def results(self, sizes: range, tasks: Callable[[int], list[Task]]) -> Generator[Judgement, None, None]:
        """For each n, its first failure, which ends the trials, or else its last task."""
        with processes.marked() as mark:
            for n in sizes:
                group = tasks(n)
                for cases, task in enumerate(group, 1):
                    later = chain(islice(group, cases, None), chain.from_iterable(map(tasks, range(n + 1, sizes.stop))))
                    result = replace(self._trial(task, later, mark), cases=cases)
                    if not result.passed:
                        yield result
                        return
                yield result

    def _trial(self, task: Task, later: Iterator[Task], mark: str) -> Judgement:
        """An output that is ambiguous alone is read again once a later one has shown how the program counts."""
        with tempfile.TemporaryDirectory() as folder:
            result = self._run(task, Path(folder), mark)
            for other in islice(later, _LOOK_AHEAD if result.verdict is Outcome.AMBIGUOUS else 0):
                with tempfile.TemporaryDirectory() as elsewhere:
                    has_failed = self._run(other, Path(elsewhere), mark).verdict in (Outcome.CRASHED, Outcome.TIMEOUT)
                result = self._judge(task, Path(folder))
                if has_failed or result.verdict is not Outcome.AMBIGUOUS:
                    break
            return result

    def _run(self, task: Task, folder: Path, mark: str) -> Judgement:
        self._begin(task)
        failure = Judgement(self._program.name, Outcome.CRASHED, task.start, task.goal)
        with suppress(limits.OutOfReach):
            failure = replace(failure, optimum=task.remaining(task.start), optimum_from=task.optimum.origin)
        most = self._bounds.output or min(_OUTPUT_BYTES + _BYTES_A_MOVE * (failure.optimum or 0), limits.STREAM_BYTES)
        (folder / "in").write_text(self._program.input(task), encoding="utf-8", errors="surrogateescape")
        ended = processes.run(
            self._program.command(task, folder / "returned"), folder, mark, self._bounds.seconds, most
        )
        if ended.limit:
            return replace(failure, verdict=Outcome.TIMEOUT, reason=ended.limit)
        if ended.code:
            return replace(failure, reason=_crash(ended.code, folder / "errors"))
        return self._judge(task, folder)

    def _judge(self, task: Task, folder: Path) -> Judgement:
        """A call's moves are those that it returns or yields, if there are any, and else those that it prints."""
        returned = self._read(task, folder / "returned", may_be_empty=True)
        printed = self._read(task, folder / "out", may_be_empty=False)
        notes = []
        if returned.moves or (returned.problem and not printed.moves):
            result = returned
            notes += ["the printed moves are not read, since it returns some"] * bool(printed.moves)
        else:
            result = printed
            if returned.problem:
                notes.append("what it returns cannot be read as moves, so the printed ones are judged")
            if printed.moves and returned.stated not in (None, printed.moves):
                notes.append(f"it returns {returned.stated:,}, but prints {printed.moves:,} moves")
        if not result.passed and not result.moves and (folder / "errors").stat().st_size:
            notes.append("it wrote to standard error, which is not read for moves")
        elif not result.passed and result.moves == 0 and self._program.is_python:
            notes.append("for moves that it keeps in a variable, give a call such as '(solve({n}), moves)[1]'")
        return replace(result, name=self._program.name, notes=(*result.notes, *notes))

    def _read(self, task: Task, path: Path, may_be_empty: bool) -> Judgement:
        path.touch()
        with path.open("rb") as file:
            name, habits = f"<output for n = {task.start.size}>", self._habits.get(path.name, Habits())
            result, self._habits[path.name] = judge_text(name, file, task, self._hints, habits, may_be_empty)
        return result


def _crash(code: int, errors: Path) -> str:
    with errors.open("rb") as file:
        file.seek(max(0, errors.stat().st_size - _LAST_WORDS))
        how, last_words = how_it_ended(code, file.read())
    hint = "; it asks for more input than it got, so give that with --stdin" * last_words.startswith("EOFError")
    return f"it ended {how}" + f": {last_words}{hint}" * bool(last_words)
