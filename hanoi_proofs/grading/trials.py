"""Tries a program on one task after another, from the smallest on, until it fails."""

import tempfile
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.grading import processes
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.lists import judge_text, refusal
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.reader import Habits, Hints, Text, Unreadable
from hanoi_proofs.grading.task import Task
from hanoi_proofs.notation.text import how_it_ended

_OUTPUT_BYTES, _BYTES_A_MOVE = 1_000_000, 1_000
_LAST_WORDS = 4_000
_LOOK_AHEAD = 40


@dataclass(frozen=True)
class Limits:
    """For each run. By default the output may grow with the optimum."""

    seconds: float
    output: int | None = None


class Trials:
    """`begin` is told of each task before it is run, with its place among those of its n, and their number."""

    def __init__(self, program: Program, hints: Hints, bounds: Limits, begin: Callable[[Task, int, int], None]) -> None:
        self._program, self._hints, self._bounds, self._begin = program, hints, bounds, begin
        self._habits: dict[str, Habits] = {}  # In what it returns, and in what it prints.
        self._may_share, self._look_ahead = program.is_python, _LOOK_AHEAD

    def results(
        self, sizes: range, tasks: Callable[[int], list[Task]], keep_going: bool = False
    ) -> Generator[Judgement, None, None]:
        """For each n, its first failure or else its last task. A failure ends the trials, unless they keep going."""
        with processes.supervised() as supervisor:
            for n in sizes:
                group, failures = tasks(n), 0
                for cases, task in enumerate(group, 1):
                    self._begin(task, cases, len(group))
                    rest = (group[place] for place in range(cases, len(group)))
                    later = chain(rest, chain.from_iterable(map(tasks, range(n + 1, sizes.stop))))
                    is_shared = self._may_share and len(group) > 1
                    result = self._trial(task, later, supervisor, is_shared)
                    if is_shared and not (
                        result.passed or failures
                    ):  # The failure that is shown is that of a new process.
                        shared, result = result, self._trial(task, iter(()), supervisor, False)
                        self._may_share = shared.verdict is result.verdict
                    if not failures:
                        shown = result
                    failures += not result.passed
                    if failures and not keep_going:
                        break
                supervisor.stop()
                yield replace(shown, cases=cases, failures=failures if keep_going else None)
                if failures and not keep_going:
                    return

    def _trial(self, task: Task, later: Iterator[Task], supervisor: processes.Supervisor, is_shared: bool) -> Judgement:
        """An output that is ambiguous alone is read again once a later one has shown how the program counts."""
        new_folder = partial(tempfile.TemporaryDirectory, dir=supervisor.folder, ignore_cleanup_errors=True)
        with new_folder() as folder:
            result = self._run(task, Path(folder), supervisor, is_shared)
            for other in islice(later, self._look_ahead if result.verdict is Outcome.AMBIGUOUS else 0):
                with new_folder() as elsewhere:
                    verdict = self._run(other, Path(elsewhere), supervisor, is_shared).verdict
                result = self._judge(task, Path(folder))
                if verdict in (Outcome.CRASHED, Outcome.TIMEOUT) or result.verdict is not Outcome.AMBIGUOUS:
                    break
            self._look_ahead *= result.verdict is not Outcome.AMBIGUOUS
            return result

    def _run(self, task: Task, folder: Path, supervisor: processes.Supervisor, is_shared: bool) -> Judgement:
        program, seconds = self._program, self._bounds.seconds
        failure = Judgement(program.name, Outcome.CRASHED, task.start, task.goal)
        with suppress(limits.OutOfReach):
            failure = replace(failure, optimum=task.fewest, optimum_from=task.optimum.origin)
        most = self._bounds.output or min(_OUTPUT_BYTES + _BYTES_A_MOVE * (failure.optimum or 0), limits.STREAM_BYTES)
        (folder / "in").write_text(program.input(task), encoding="utf-8", errors="surrogateescape")
        try:
            if is_shared:
                ended = supervisor.ask(program.runner, [program.call(task), str(folder)], folder, seconds, most)
            else:
                ended = supervisor.run(program.command(task, folder), folder, seconds, most)
        except OSError as error:
            return refusal(program.name, task, Unreadable(f"cannot run the program: {error.strerror}"))
        if ended.limit:
            return replace(failure, verdict=Outcome.TIMEOUT, reason=ended.limit)
        if ended.code:
            return replace(failure, reason=_crash(ended.code, folder / "errors"))
        return self._judge(task, folder)

    def _judge(self, task: Task, folder: Path) -> Judgement:
        """A call's moves are those that it returns or yields, if there are any, and else those that it prints."""
        returned = self._read(task, folder / "returned", may_be_empty=True)
        if returned.passed and returned.moves and not (folder / "out").stat().st_size:
            return replace(returned, name=self._program.name)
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
        elif (
            not result.passed
            and not result.moves
            and result.verdict is not Outcome.AMBIGUOUS
            and self._program.is_python
        ):
            notes.append("for moves that it keeps in a variable, give a call such as '(solve({n}), moves)[1]'")
        return replace(result, name=self._program.name, notes=(*result.notes, *notes))

    def _read(self, task: Task, path: Path, may_be_empty: bool) -> Judgement:
        name = f"<output for n = {task.start.size}>"
        with path.open("a+b") as file:
            result, reading = judge_text(name, Text(file), task, self._hints, self._habits.get(path.name), may_be_empty)
        if reading:
            self._habits[path.name] = reading.habits
        return result


def summed(results: Sequence[Judgement]) -> Judgement:
    """A program's first failure or else its last run, with the counts of all its runs."""
    failures = None if results[0].failures is None else sum(result.failures or 0 for result in results)
    shown = next((result for result in results if not result.passed), results[-1])
    return replace(shown, cases=sum(result.cases for result in results), failures=failures)


def _crash(code: int, errors: Path) -> str:
    with errors.open("a+b") as file:
        file.seek(max(0, errors.stat().st_size - _LAST_WORDS))
        how, last_words = how_it_ended(code, file.read())
    hint = "; it asks for more input than it got, so give that with --stdin" * last_words.startswith("EOFError")
    return f"it ended {how}" + f": {last_words}{hint}" * bool(last_words)
