"""`hanoi-proofs check`."""

import csv
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hanoi_proofs import progress
from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import Activity, reading, refuse
from hanoi_proofs.prover.events import Working

if TYPE_CHECKING:
    from hanoi_proofs.grading.judgement import Judgement
    from hanoi_proofs.grading.reader import Hints
    from hanoi_proofs.grading.task import Task

_TIMEOUT = 10.0


def _text(metavar: str, help: str, *names: str) -> object:
    return typer.Option(*names, metavar=metavar, help=help)


def check(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE or -]...", show_default=False)] = None,
    disks: Annotated[str | None, _text("N", "The number of sizes; for a program, a range such as 1..8.")] = None,
    start: Annotated[
        str | None, _text("STATE", "A state or a peg, by default a; for a program, also all.", "--from")
    ] = None,
    goal: Annotated[str | None, _text("STATE", "A state, a peg or any; by default the last peg.", "--to")] = None,
    solver: Annotated[str | None, _text("FILE.py:CALL", "Judge a Python call, with blanks such as {n}.")] = None,
    command: Annotated[str | None, _text("'PROGRAM ARGS'", "Judge a program, with blanks such as {n}.")] = None,
    stdin: Annotated[str | None, _text("TEXT", "The program's input; by default {n}.")] = None,
    timeout: Annotated[float | None, _text("SECONDS", "The time for each run of the program; by default 10.")] = None,
    max_output: Annotated[int | None, typer.Option(min=1, metavar="BYTES", help="The output of each run.")] = None,
    first_peg: Annotated[int | None, _text("0|1", "The number of the first peg.")] = None,
    first_disk: Annotated[int | None, _text("0|1", "The number of the smallest disk.")] = None,
    peg_names: Annotated[str | None, _text("NAMES", "The names of the pegs from a on, as in X,Y,Z.")] = None,
    columns: Annotated[str | None, _text("NAMES", "A move's values in order: step, disk, from, to, skip.")] = None,
    which: Annotated[str | None, _text("K|last|all", "The list to read, where there are several.", "--list")] = None,
    lines: Annotated[str | None, _text("RANGES", "Read only these lines, as in 3..9,12.")] = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
    as_csv: options.Csv = False,
    as_json: options.Json = False,
) -> int:
    """Judge move lists, or a solver program, against the optimum. A program runs with your permissions."""
    # These load only here, so that the other commands start no slower.
    from hanoi_proofs.grading import lists, programs, trials
    from hanoi_proofs.grading.reader import Hints
    from hanoi_proofs.grading.task import Optimum

    if bool(files) + (solver is not None) + (command is not None) != 1:
        refuse("give move lists, --solver or --command", "for standard input, give -")
    options.require_one_format(as_csv, as_json)
    from_all = trials.is_every_state(start)
    if files and (from_all or (stdin, timeout, max_output) != (None, None, None)):
        refuse("--from all, --stdin, --timeout and --max-output are for --solver and --command")
    given = options.read_options(disks, None, timeout)
    optimum = Optimum(options.read_puzzle(pegs, moves, copies, labelled))
    first, last = (given.disks.first, given.disks.last) if given.disks else (None, None)
    if given.disks and (last is None or (files and first != last)):
        refuse(f"--disks: give {'one number for a move list' if files else 'a range with an end, as in 1..8'}")
    with reading():  # Whatever is wrong with the options is found before anything runs.
        hints = Hints(first_peg, first_disk, peg_names, columns, which, lines)
        task = lists.task_of(first, None if from_all else start, goal, optimum)
        lists.task_of(last, None if from_all else start, goal, optimum)
        lists.setting_of(task, hints)

    with Activity() as activity:
        progress.listener.set(lambda news: activity.update("check", Working("search", None, news.text)))
        if files:
            return _report(_judged(files, task, hints), activity, as_json, as_csv, False, len(files) > 1)
        with reading("--solver" if command is None else "--command"):
            text = "{n}" if stdin is None else stdin
            program = (
                programs.python_call(solver or "", text) if command is None else programs.command_line(command, text)
            )
            program.input(task)
        if from_all and not program.blanks & {"state", "stacks"}:
            refuse("with --from all, the program must be told its start", "pass it {state} or {stacks}")
        bounds = trials.Limits(timeout or _TIMEOUT, max_output)
        runs = trials.Trials(
            program, hints, bounds, lambda task: activity.update("check", Working("run", task.start.size))
        )
        tasks: Callable[[int], list[Task]] = partial(trials.tasks_of, start=start, goal=goal, optimum=optimum)
        with closing(runs.results(range(task.start.size, (last or task.start.size) + 1), tasks)) as results:
            return _report(results, activity, as_json, as_csv, True, False)


def _judged(files: Sequence[str], task: "Task", hints: "Hints") -> Iterator["Judgement"]:
    from hanoi_proofs.grading.lists import judge_file, judge_stream

    if files.count("-") > 1 or ("-" in files and sys.stdin is None):
        refuse("standard input can be read only once, and must be open")
    for name in files:
        yield (
            judge_stream("<stdin>", sys.stdin.buffer, task, hints)
            if name == "-"
            else judge_file(Path(name), task, hints)
        )


def _report(
    results: Iterator["Judgement"], activity: Activity, as_json: bool, as_csv: bool, is_program: bool, as_table: bool
) -> int:
    from hanoi_proofs.publish import checks

    done: list[Judgement] = []
    rows = csv.writer(sys.stdout, lineterminator="\n")
    for result in results:
        with activity.paused():
            if as_json:
                print(json.dumps(checks.record(result)))
            elif as_csv:
                rows.writerows([[*checks.HEADS, *["n", "from"] * is_program]] * (not done))
                task = [str(result.start.size), str(result.start)] * is_program
                rows.writerow(checks.csv_cells(checks.row(result) + task))
            elif not as_table:
                print(checks.describe(result, is_program))
            if result.problem:
                sys.stdout.flush()
                print(result.problem, file=sys.stderr)
        done.append(result)
    with activity.paused():
        if not (as_json or as_csv) and as_table:
            print(checks.table(done))
        elif not (as_json or as_csv) and is_program and done[-1].passed:
            print(checks.footer(done[-1]))
    return max(result.exit_code for result in done)
