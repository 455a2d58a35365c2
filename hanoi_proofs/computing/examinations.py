"""Judges a program over a range of n: by runs where they can cover it, and otherwise by a proof."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.computing import late_failures
from hanoi_proofs.computing.program_proofs import ReadProgram, read_program
from hanoi_proofs.grading.failures import own_failure
from hanoi_proofs.grading.invocations import code_of
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.programs import Program, python_call
from hanoi_proofs.grading.reader import Hints
from hanoi_proofs.grading.runs import DEFAULT_SECONDS, Limits
from hanoi_proofs.grading.task import End, Task, Tasks
from hanoi_proofs.grading.trials import Begin, Trials, summed
from hanoi_proofs.notation.states import read_state
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.puzzle import CLASSIC, Puzzle
from hanoi_proofs.python.trees import Failure, Loop
from hanoi_proofs.python.values import Stop

# The most moves in all the runs for one n: before a proof, where there is no proof, and to confirm a failure.
_MOVES_BEFORE_A_PROOF = 200
_MOVES_WITHOUT_A_PROOF = 8_000
_MOVES_TO_CONFIRM = 40_000
_MOVES_A_SECOND = 400_000  # No run is judged faster than this.
_MOST_STATES_TO_SEARCH = 100_000


def check_solver(
    solver: str,
    disks: int | str = "1..",
    *,
    start: End = None,
    goal: End = None,
    puzzle: Puzzle = CLASSIC,
    peg_names: str | None = None,
    timeout: float = DEFAULT_SECONDS,
) -> Judgement:
    """Judges a Python call, given as for `check --solver`, over a range of n. By default that is every n from 1 on.

    It gives the first failure, or else the verdict on the whole range. The program runs with your permissions. Bad
    arguments raise `ValueError`.
    """
    tasks = Tasks.read(DiskRange.read(disks), start, goal, puzzle, Hints(peg_names=peg_names))
    program = python_call(solver, "{n}", largest_first=False)
    program.require_told(tasks.first, tasks.every)
    result = summed(list(Examination(program, tasks, Limits(timeout), lambda *_: None).results()))
    return replace(result, disks=tasks.disks) if result.passed else result


class Examination:
    """`begin` is told of each run before it starts."""

    def __init__(self, program: Program, tasks: Tasks, bounds: Limits, begin: Begin) -> None:
        self._program = program
        self._tasks = tasks
        self._bounds = bounds
        self._trials = Trials(program, tasks.hints, bounds, begin)
        self._passed: set[int] = set()  # The n for which every run was optimal.
        self._code: bytes | Stop
        try:
            self._code = code_of(program)
        except Stop as stop:
            self._code = stop
        except OSError as error:
            self._code = Stop(f"the file cannot be read: {error.strerror}")

    @cached_property
    def _read(self) -> ReadProgram | Stop:
        if isinstance(self._code, Stop):
            return self._code
        try:
            return read_program(self._program, self._code, self._tasks, self._bounds)
        except Stop as stop:
            return stop

    def spec(self) -> Spec:
        """The claim that is read from the program. Raises `ValueError` if there is none."""
        if isinstance(self._read, Stop):
            raise ValueError(str(self._read))
        if isinstance(self._read.moves.top, Failure):
            raise ValueError(_in_words(self._read.moves.top))
        return self._read.spec(self._tasks.disks)

    def results(self, keep_going: bool = False) -> Generator[Judgement, None, None]:
        """A row for each n that is run. If runs cannot cover the range, a last row says what else was shown."""
        tasks = self._tasks
        if not self._needs_a_proof():
            yield from self._trials.results(tasks.sizes, tasks.of, keep_going)
            return
        first = tasks.disks.first
        last_run = self._last_within(_MOVES_BEFORE_A_PROOF)
        if not (yield from self._run(range(first, last_run + 1), keep_going)):
            return
        try:
            outcome = self._decide()
        except Exception as error:  # A failure of our own costs this program only.
            outcome = own_failure(self._program.name, tasks.first, error)
        if outcome.verdict is Outcome.UNKNOWN:
            further = self._last_within(_MOVES_WITHOUT_A_PROOF)
            proved_to = outcome.disks.last if outcome.disks and outcome.disks.last else first - 1
            if proved_to < further:
                if not (yield from self._run(range(last_run + 1, further + 1), keep_going)):
                    return
                shown = DiskRange(first, further) if further >= first else None
                outcome = replace(outcome, disks=shown, methods=())
        yield outcome

    def _needs_a_proof(self) -> bool:
        last = self._tasks.disks.last
        puzzle = self._tasks.optimum.puzzle
        if last is None:
            return True
        may_be_read = self._program.is_python and (puzzle.pegs, puzzle.copies) == (3, 1) and self._tasks.has_any_size
        return may_be_read and self._moves_at(last) > _MOVES_A_SECOND * max(self._bounds.seconds, DEFAULT_SECONDS)

    def _moves_at(self, n: int) -> int:
        tasks = self._tasks
        return int(tasks.optimum.puzzle.count_states(n) ** len(tasks.every) * tasks.usual(n).fewest)

    def _last_within(self, moves: int) -> int:
        puzzle = self._tasks.optimum.puzzle

        def is_within(n: int) -> bool:
            has_optimum = (puzzle.pegs == 3 and not puzzle.labelled) or puzzle.count_states(n) <= _MOST_STATES_TO_SEARCH
            return has_optimum and n < moves.bit_length() and self._moves_at(n) <= moves

        return max(takewhile(is_within, self._tasks.sizes), default=self._tasks.disks.first - 1)

    def _run(self, sizes: range, keep_going: bool) -> Generator[Judgement, None, bool]:
        """Gives the rows, and then says whether all have passed."""
        if sizes:
            with closing(self._trials.results(sizes, self._tasks.of, keep_going)) as results:
                for result in results:
                    if result.passed:
                        self._passed.add(result.start.size)
                    yield result
        return self._passed.issuperset(sizes)

    def _decide(self) -> Judgement:
        read = self._read
        if isinstance(read, Stop):
            return self._unknown(Failure(0, str(read)))
        if isinstance(read.moves.top, Failure):
            return self._unknown(read.moves.top)
        result = read.prove(self._tasks.disks)
        if result.verdict is Verdict.PROVED:
            return replace(
                self._about_the_range(Outcome.OPTIMAL), disks=self._tasks.disks, methods=tuple(result.methods)
            )
        if result.counterexample:
            return self._refuted(read, result, result.counterexample)
        why = result.problem.message if result.problem else result.reasons[0]
        return self._unknown(Failure(0, f"the claim that was read from it was not decided: {why}"), result)

    def _about_the_range(self, verdict: Outcome) -> Judgement:
        task = self._tasks.first
        return Judgement(self._program.name, verdict, task.start, task.goal, cases=0, is_about_a_range=True)

    def _unknown(self, failure: Failure, result: Result | None = None) -> Judgement:
        unknown = replace(self._about_the_range(Outcome.UNKNOWN), reason=_in_words(failure), line=failure.place or None)
        if result is None or result.holds_to is None:
            return unknown
        return replace(
            unknown, disks=DiskRange(self._tasks.disks.first, result.holds_to), methods=tuple(result.methods)
        )

    def _refuted(self, read: ReadProgram, result: Result, found: Counterexample) -> Judgement:
        """The claim holds below `found.n`. A failure there is shown by a run if that is quick."""
        usual = task = self._tasks.usual(found.n)
        if "s" in found.bindings:
            task = replace(task, start=read_state(found.bindings["s"], task.puzzle, found.n))
        was_run = usual.fewest <= _MOVES_TO_CONFIRM
        if was_run and found.n not in self._passed:
            # The usual task is long enough to show how the program writes.
            (run,) = self._trials.results(range(found.n, found.n + 1), lambda _: list(dict.fromkeys([task, usual])))
            if not run.passed:
                return run
        failure = self._explained(read, task, found)
        is_certain = read.is_exact and not was_run
        if is_certain and isinstance(failure, Judgement):
            return replace(failure, methods=tuple(result.methods))
        if is_certain and isinstance(failure, Failure) and failure.is_crash:
            return replace(self._blank(task), reason=_in_words(failure), methods=tuple(result.methods))
        if isinstance(failure, Judgement) or failure.is_crash:
            place = failure.place if isinstance(failure, Failure) else 0
            failure = Failure(place, f"it may fail at n = {found.n}, but that is not certain from what was read")
        return self._unknown(failure, result)

    def _blank(self, task: Task) -> Judgement:
        failure = Judgement(self._program.name, Outcome.CRASHED, task.start, task.goal, cases=0)
        return replace(failure, optimum=task.fewest, optimum_from=task.optimum.origin)

    def _explained(self, read: ReadProgram, task: Task, found: Counterexample) -> Judgement | Failure:
        top = late_failures.top_of(read.moves, task.start)
        if not isinstance(top, Loop):
            return late_failures.of_recursion(self._blank(task), read.moves, found.wrong_moves)
        # Only the first lap that fails starts from the state that the claim assumes.
        lap = int(found.bindings.get("t", 0))
        while lap:
            earlier = read.prove(DiskRange(found.n, found.n), laps=str(lap - 1))
            if earlier.verdict is Verdict.PROVED:
                break
            if not earlier.counterexample:
                return late_failures.UNEXPLAINED
            lap = int(earlier.counterexample.bindings.get("t", 0))
        if task.puzzle != CLASSIC:
            return late_failures.UNEXPLAINED
        return late_failures.of_lap(self._blank(task), top, lap)


def _in_words(failure: Failure) -> str:
    return f"line {failure.place}: {failure.reason}" if failure.place else failure.reason
