"""Tries a program on one task after another, from the smallest on, until it fails."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from hanoi_proofs import limits
from hanoi_proofs.grading import processes
from hanoi_proofs.grading.advice import Option, advised
from hanoi_proofs.grading.failures import own_failure
from hanoi_proofs.grading.judgement import MOVES_THAT_TELL, Judgement
from hanoi_proofs.grading.outputs import Convention, judge_output
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.reader import Habits, Hints, Text
from hanoi_proofs.grading.runs import Limits, Output, Runs, require_disk_space
from hanoi_proofs.grading.settling import settle
from hanoi_proofs.grading.stacks import watched_in
from hanoi_proofs.grading.task import Task
from hanoi_proofs.grading.texts import head_of

_SAMPLES_OF_ONE_SIZE = 3
_MOST_SAMPLES = 12
_MOST_NOTES = 6
_WORDS_OF_A_KIND = 5

Begin = Callable[[Task, int, int], None]


class Trials:
    """Runs a program on each task and judges it.

    `begin` is told of each task before it is run, with its place among those of its n, and their number.
    """

    def __init__(self, program: Program, hints: Hints, bounds: Limits, begin: Begin) -> None:
        self._program = program
        self._hints = hints
        self._bounds = bounds
        self._begin = begin

    def results(
        self, sizes: range, tasks: Callable[[int], list[Task]], keep_going: bool = False
    ) -> Generator[Judgement, None, None]:
        """For each n, its first failure or else its last task. A failure ends the trials, unless they keep going."""
        tasks = lru_cache(_MOST_SAMPLES)(tasks)
        group = tasks(sizes[0])
        try:
            with processes.supervised() as supervisor:
                self._begin(group[0], 1, len(group))
                grader = _Grader(self._program, self._hints, Runs(self._bounds, supervisor), _samples(sizes, tasks))
                for n in sizes:
                    group = tasks(n)
                    result = self._try_each(group, grader, keep_going)
                    supervisor.stop()
                    yield result
                    if not (result.passed or keep_going):
                        return
        except limits.OutOfReach:
            raise
        except Exception as error:
            yield own_failure(self._program.name, group[0], error)

    def _try_each(self, group: Sequence[Task], grader: "_Grader", keep_going: bool) -> Judgement:
        failure = None
        failures = 0
        notes: dict[str, str] = {}
        for cases, task in enumerate(group, 1):
            self._begin(task, cases, len(group))
            result = grader.judge(task, may_share=len(group) > 1, is_reported=failure is None)
            _collect(notes, result.notes)
            if not result.passed:
                failure = result if failure is None else failure
                failures += 1
                if not keep_going:
                    break
        reported = result if failure is None else failure
        return replace(reported, notes=_merged(reported, notes), cases=cases, failures=failures if keep_going else None)


def _samples(sizes: range, tasks: Callable[[int], list[Task]]) -> Iterator[Task]:
    """The longest tasks of each size, up to the first that is long enough to tell how the program writes."""
    for n in sizes:
        group = tasks(n)
        try:
            is_enough = group[-1].fewest >= MOVES_THAT_TELL
        except limits.OutOfReach:
            is_enough = True
        if is_enough:
            yield group[-1]
            return
        yield from group[-_SAMPLES_OF_ONE_SIZE:]


class _Grader:
    """Judges each run of a program by the convention that its samples show."""

    def __init__(self, program: Program, hints: Hints, runs: Runs, samples: Iterator[Task]) -> None:
        self._program = program
        self._hints = hints
        self._runs = runs
        self._may_share = program.is_python
        self._samples: list[Output] = []
        for task in islice(samples, _MOST_SAMPLES):
            output = runs.kept(program, task)
            if output.failure is not None:
                break
            self._samples.append(output)
        self._samples.sort(key=_length)
        self._convention = settle(self._samples, hints) if self._samples else Convention("out", hints, Habits())
        # Watching is slow, so it ends for a program that only reads its stacks.
        moves_disks = any(watched_in(sample.folder).saw_a_move for sample in self._samples)
        are_short = all(_length(sample) < MOVES_THAT_TELL for sample in self._samples)
        self._watch = moves_disks or are_short

    def judge(self, task: Task, may_share: bool, is_reported: bool) -> Judgement:
        """A failure that is reported comes from a process of its own, and names the option that would mend it."""
        is_shared = may_share and self._may_share
        with self._runs.once(self._program, task, self._watch, is_shared) as output:
            result = judge_output(self._program, output, self._convention)
            if result.passed:
                return result
            require_disk_space(output)
            if is_reported and not is_shared and output.failure is None:
                return self._advised(result, output)
        if is_reported and is_shared:
            alone = self.judge(task, may_share=False, is_reported=True)
            self._may_share = alone.verdict is result.verdict
            return alone
        return result

    def _advised(self, failure: Judgement, output: Output) -> Judgement:
        self._runs.keep(self._program, output)
        tasks = [*(sample.task for sample in self._samples), output.task]
        longest = max([*self._samples, output], key=_length)
        with (longest.folder / self._convention.channel).open("a+b") as file:
            text = head_of(Text(file))
        return advised(failure, output.task, self._hints, text, lambda option: self._retry(option, tasks))

    def _retry(self, option: Option, tasks: Sequence[Task]) -> Judgement:
        """The first failure on these tasks with the option, or else the last result."""
        program = replace(self._program, largest_first=option.hints.largest_first)
        outputs = []
        for task in tasks:
            outputs.append(self._runs.kept(program, option.change(task)))
            if outputs[-1].failure is not None:
                return outputs[-1].failure
        convention = settle(outputs[:-1] or outputs, option.hints)
        for output in outputs:
            result = judge_output(program, output, convention)
            if not result.passed:
                break
        return result


def _length(sample: Output) -> int:
    try:
        return sample.task.fewest
    except limits.OutOfReach:
        return MOVES_THAT_TELL


def _kind(note: str) -> str:
    """Notes of one kind begin with the same words, whatever their numbers are."""
    return " ".join(re.findall(r"[a-z]+", note)[:_WORDS_OF_A_KIND])


def _collect(notes: dict[str, str], new: Sequence[str], prefix: str = "") -> None:
    """Keeps the first note of each kind."""
    for note in new:
        notes.setdefault(_kind(note), prefix + note)


def _merged(reported: Judgement, others: dict[str, str]) -> tuple[str, ...]:
    own = set(map(_kind, reported.notes))
    return (*reported.notes, *islice((note for kind, note in others.items() if kind not in own), _MOST_NOTES))


def summed(results: Sequence[Judgement]) -> Judgement:
    """A program's first failure or else its last run, with the counts and the notes of all its runs."""
    failures = None if results[0].failures is None else sum(result.failures or 0 for result in results)
    reported = next((result for result in results if not result.passed), results[-1])
    notes: dict[str, str] = {}
    for result in results:
        _collect(notes, result.notes, f"for n = {result.start.size}, ")
    cases = sum(result.cases for result in results)
    if reported.is_about_a_range and len(results) > 1:
        reported = replace(reported, reading=results[-2].reading)
    return replace(reported, notes=_merged(reported, notes), cases=cases, failures=failures)
