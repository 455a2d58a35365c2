"""`hanoi-proofs compare`."""

import csv
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hanoi_proofs import limits
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.cli import judging, options
from hanoi_proofs.cli.console import Activity, reading, refuse
from hanoi_proofs.prover.events import Working
from hanoi_proofs.publish.figures.formats import SUFFIXES, write_figure
from hanoi_proofs.publish.figures.svg import MOST_STYLES
from hanoi_proofs.puzzle import Puzzle
from hanoi_proofs.solvers import NotCovered, solver_named

if TYPE_CHECKING:
    from hanoi_proofs.grading.judgement import Judgement
    from hanoi_proofs.grading.reader import Hints
    from hanoi_proofs.grading.task import Task

_SAMPLES, _TIMEOUT, _MOST_SIZES = 20, 30.0, 200


def compare(
    solvers: Annotated[list[str], typer.Argument(metavar="NAME or FILE.py:CALL...")],
    disks: options.Disks = None,
    samples: Annotated[int | None, typer.Option(min=1, metavar="N", help="Starts for each n; by default 20.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Chooses the starts; by default 0.")] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="STATE", help="One start, not random ones.")] = None,
    goal: Annotated[str | None, typer.Option("--to", metavar="STATE", help="A state, a peg or any.")] = None,
    out: Annotated[str | None, typer.Option(metavar="FILE", help="Write a chart, as .svg or .pdf.")] = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="The time allowed; by default 30.")] = None,
    first_peg: judging.FirstPeg = None,
    first_disk: judging.FirstDisk = None,
    largest_first: judging.LargestFirst = False,
    peg_names: judging.PegNames = None,
    columns: judging.Columns = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
    as_csv: options.Csv = False,
    as_json: options.Json = False,
) -> int:
    """Run solvers from the same random states, against the optimum. A program runs with your permissions."""
    # The grader loads only here, so that the other commands start no slower.
    from hanoi_proofs.publish import comparisons

    options.require_one_format(as_csv, as_json)
    options.read_options(None, None, timeout)
    names = list(dict.fromkeys(solvers))
    target = None if out is None else options.read_output(out, *SUFFIXES, inputs=_files_of(names))
    if target and len(names) > MOST_STYLES:
        refuse(f"a chart shows at most {MOST_STYLES} solvers")
    if start is not None and (samples, seed) != (None, None):
        refuse("--samples and --seed choose random starts, and --from gives the start")
    samples, seed, puzzle = samples or _SAMPLES, seed or 0, options.read_puzzle(pegs, moves, copies, labelled)
    hints = judging.read_hints(first_peg, first_disk, peg_names, columns, None, None, largest_first)
    with reading():
        tasks = _tasks(puzzle, disks, start, goal, samples, seed, hints)
        # Whatever is wrong with any solver is found before the first runs.
        pending = [_runs(name, tasks, start is None, goal is None, hints, timeout or _TIMEOUT) for name in names]
    series = []
    with Activity() as activity:
        for name, runs in zip(names, pending, strict=True):
            activity.update("compare", Working(name, None))
            done = list(map(_readable, runs))
            has_own_goal = any(run.goal != task.goal for run, task in zip(done, tasks, strict=True))
            series.append(comparisons.Series(name, done, has_own_goal))

    note = comparisons.task_in_words(tasks, None if start is not None else (samples, seed))
    if target:
        write_figure(target, comparisons.chart(series, note))
    every = [run for one in series for run in one.runs]
    if as_json:
        print("\n".join(json.dumps(comparisons.record(run)) for run in every))
    elif as_csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows([comparisons.KEYS, *map(comparisons.csv_row, every)])
    else:
        print(comparisons.summary(series, note))
    return int(len(comparisons.solved(every)) < len(every))


def _is_program(name: str) -> bool:
    return ":" in name or name.endswith(".py")


def _files_of(names: Sequence[str]) -> Iterator[Path]:
    """The files of those solvers that are the user's own programs."""
    from hanoi_proofs.grading.programs import python_call

    for name in filter(_is_program, names):
        with reading():
            program = python_call(name, "{n}", False)
        yield from program.files


def _tasks(
    puzzle: Puzzle, disks: str | None, start: str | None, goal: str | None, samples: int, seed: int, hints: "Hints"
) -> list["Task"]:
    from hanoi_proofs.computing.comparisons import random_states

    given = options.read_options(disks, None, None).disks
    if given and (given.last is None or given.last > _MOST_SIZES):
        refuse(f"--disks: give a number or a range that ends by {_MOST_SIZES}, as in 5 or 3..8")
    asked = judging.read_tasks(disks, start, goal, puzzle, hints)
    if asked.every or asked.sizes[-1] > _MOST_SIZES:
        refuse(f"--from and --to take one state of at most {_MOST_SIZES} sizes", "for every state, use check")
    tasks = [task for n in asked.sizes for task in asked.of(n)]
    if start is None:
        if len(tasks) * samples > limits.STARTS:
            refuse(f"a comparison has at most {limits.STARTS:,} starts", "give fewer --samples")
        tasks = [replace(x, start=state) for x in tasks for state in random_states(puzzle, x.start.size, samples, seed)]
    tasks[-1].remaining(tasks[-1].start)  # If the optimum is out of reach, no solver need run.
    return tasks


def _runs(
    name: str, tasks: Sequence["Task"], is_random: bool, may_choose_goal: bool, hints: "Hints", timeout: float
) -> Iterator["Judgement"]:
    """Raises `ValueError` at once, but runs nothing until a result is asked for."""
    from hanoi_proofs.computing.comparisons import built_in_runs, fitted, program_runs
    from hanoi_proofs.grading.programs import python_call
    from hanoi_proofs.grading.runs import Limits
    from hanoi_proofs.grading.trials import Trials

    if _is_program(name):
        program = python_call(name, "{n}", hints.largest_first)
        program.require_told(tasks[0], ())
        if is_random and not program.blanks & {"state", "stacks"}:
            refuse(f"{name} must be told its start", "pass it {state} or {stacks}, or start from a tower with --from a")
        return program_runs(Trials(program, hints, Limits(timeout), lambda *_: None), tasks)
    solver = solver_named(name)
    try:
        own = [fitted(solver, task, may_choose_goal) for task in tasks]
    except NotCovered as error:
        refuse(str(error), "to start from a tower, add --from a" * (is_random and "start" in str(error)))
    return built_in_runs(solver, own, own if may_choose_goal else tasks, timeout)


def _readable(run: "Judgement") -> "Judgement":
    if run.problem:
        raise SpecError(replace(run.problem, file=f"{run.name} {run.problem.file}"))
    return run
