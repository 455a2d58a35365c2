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
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.prover.events import Row
from hanoi_proofs.prover.workers.worker import Job
from hanoi_proofs.puzzle import IllegalMove, Puzzle, State, after
from hanoi_proofs.puzzle.numbering import numbering_of
from hanoi_proofs.solvers import SOLVERS, Solver

NOT_REPLAYED = "the moves were not replayed, since they are too many; their number is calculated"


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

    Its moves are replayed in a worker, since some solvers search for long before their first. A run that is too long
    for that has `NOT_REPLAYED` as its reason.
    """
    solutions = [Solution(task.puzzle, task.start, task.goals[0], solver) for task in own]
    calculated = _counts_beyond_replaying(solutions)
    ends = [(solution.start, solution.goal) for place, solution in enumerate(solutions) if place not in calculated]
    try:
        rows = iter(computed(Job(solver.name, partial(_replay_each, solver.name, own[0].puzzle, ends), timeout)))
    except limits.OutOfReach as error:
        raise limits.OutOfReach(f"the solver '{solver.name}' did not finish: {error}") from None
    for place, task in enumerate(judged):
        if place in calculated:
            moves, reason = calculated[place], NOT_REPLAYED
        else:
            moves, reason = int(next(rows).value), ""
        optimum = task.remaining(task.start)
        verdict = Outcome.OPTIMAL if moves == optimum else Outcome.LONGER
        yield Judgement(solver.name, verdict, task.start, task.goal, moves, optimum, reason=reason)


def _counts_beyond_replaying(solutions: Sequence[Solution]) -> dict[int, int]:
    """The calculated number of moves of each run that no longer fits in `REPLAYED_MOVES`, by its place."""
    counts = {}
    room = limits.REPLAYED_MOVES
    for place, solution in enumerate(solutions):
        if solution.solver.measured:
            count = solution.calculated_count()
            if count <= room:
                room -= count
            else:
                counts[place] = count
    return counts


def _replay_each(name: str, puzzle: Puzzle, ends: Sequence[tuple[State, State]], memory: int) -> Iterator[Row]:
    """The number of moves of each run. A built-in solver that breaks the rule or misses its goal is our own fault."""
    for start, goal in ends:
        state, count = start, 0
        for move in Solution(puzzle, start, goal, SOLVERS[name]).counted_moves():
            count += 1
            try:
                state = after(puzzle, state, move)
            except IllegalMove as error:
                raise Disagreement(f"move {count} of the solver '{name}' from {start} is illegal: {error}") from None
        if state != goal:
            raise Disagreement(f"the solver '{name}' goes from {start} to {state}, and not to {goal}")
        yield Row(start.size, str(count))


def program_runs(trials: Trials, tasks: Sequence[Task]) -> Iterator[Judgement]:
    """Trials give one result for each group of tasks, so each task is a group."""
    return trials.results(range(len(tasks)), lambda place: [tasks[place]], keep_going=True)
