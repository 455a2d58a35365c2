"""Runs solvers from the same starts, and holds their moves against the optimum."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from hanoi_proofs import limits
from hanoi_proofs.computing.solutions import Solution
from hanoi_proofs.computing.values import computed
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.task import Task
from hanoi_proofs.grading.trials import Trials
from hanoi_proofs.notation.numbers import read_whole_number, write_number
from hanoi_proofs.prover.events import Row
from hanoi_proofs.prover.workers.worker import Job
from hanoi_proofs.puzzle import Puzzle, State
from hanoi_proofs.puzzle.numbering import numbering_of
from hanoi_proofs.solvers import SOLVERS, Solver


def random_states(puzzle: Puzzle, n: int, samples: int, seed: int) -> list[State]:
    """Each state is equally likely at each draw. More samples, or other values of n, leave the first ones the same."""
    if puzzle.count_states(1) > limits.STARTS:
        raise ValueError(f"random states are drawn only where one size has at most {limits.STARTS:,} placements")
    generator, count = random.Random(f"{seed} {n}"), puzzle.count_states(n)
    return [numbering_of(puzzle).state(generator.randrange(count), n) for _ in range(samples)]


def fitted(solver: Solver, task: Task, may_choose_goal: bool) -> Task:
    """The task with the one goal to which the solver goes. Raises `NotCovered` if it has none."""
    puzzle, start = task.puzzle, task.start
    goals = [solver.default_goal(puzzle, start)] if may_choose_goal else task.goals
    covered = [goal for goal in goals if all(part.holds(puzzle, start, goal) for part in solver.domain)]
    if not covered:
        solver.require_covered(puzzle, start, goals[0])
    return replace(task, goal=min(covered, key=partial(task.optimum.between, start)) if covered[1:] else covered[0])


def built_in_runs(solver: Solver, own: Sequence[Task], judged: Sequence[Task], timeout: float) -> Iterator[Judgement]:
    """The solver does its `own` fitted tasks, and is held against the optimum of those that are `judged`.

    Its moves are counted in a worker, since some solvers search for long before their first.
    """
    work = partial(_count_moves, solver.name, own[0].puzzle, [(task.start, task.goals[0]) for task in own])
    try:
        counts = [read_whole_number(row.value) for row in computed(Job(solver.name, work, timeout))]
    except limits.OutOfReach as error:
        raise limits.OutOfReach(f"the solver '{solver.name}' did not finish: {error}") from None
    for task, moves in zip(judged, counts, strict=True):
        optimum = task.remaining(task.start)
        verdict = Outcome.OPTIMAL if moves == optimum else Outcome.LONGER
        yield Judgement(solver.name, verdict, task.start, task.goal, moves, optimum)


def _count_moves(name: str, puzzle: Puzzle, ends: Sequence[tuple[State, State]], memory: int) -> Iterator[Row]:
    for start, goal in ends:
        yield Row(start.size, write_number(Solution(puzzle, start, goal, SOLVERS[name]).count()))


def program_runs(trials: Trials, tasks: Sequence[Task]) -> Iterator[Judgement]:
    """Trials give one result for each group of tasks, so each task is a group."""
    return trials.results(range(len(tasks)), lambda place: [tasks[place]], keep_going=True)
