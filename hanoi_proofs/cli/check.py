"""`hanoi-proofs check`."""

import csv
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hanoi_proofs import progress
from hanoi_proofs.cli import judging, options
from hanoi_proofs.cli.console import Activity, refuse
from hanoi_proofs.cli.judging import option
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.events import Working

if TYPE_CHECKING:
    from hanoi_proofs.grading.judgement import Judgement
    from hanoi_proofs.grading.record_files import Fields
    from hanoi_proofs.grading.task import Tasks


def check(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE, FOLDER or -]...", show_default=False, callback=options.expand_wildcards),
    ] = None,
    disks: Annotated[
        str | None, option("N", "The number of sizes; for a program, a range: 1..8, or 1.. for every n.")
    ] = None,
    start: judging.Start = None,
    goal: judging.Goal = None,
    summary: Annotated[bool, typer.Option("--summary", help="Print one row for each submission.")] = False,
    text_field: Annotated[str | None, option("NAME", "Judge this field of each record, in JSON Lines or CSV.")] = None,
    disks_field: Annotated[str | None, option("NAME", "The field that has each record's number of disks.")] = None,
    solver: judging.Solvers = None,
    command: judging.Commands = None,
    spec: Annotated[str | None, option("FILE", "Write the claim that is read from the solver, as a spec.")] = None,
    keep_going: judging.KeepGoing = False,
    stdin: judging.Stdin = None,
    timeout: Annotated[float | None, option("SECONDS", "The time for each run of the program; by default 10.")] = None,
    max_output: judging.MaxOutput = None,
    first_peg: judging.FirstPeg = None,
    first_disk: judging.FirstDisk = None,
    largest_first: judging.LargestFirst = False,
    peg_names: judging.PegNames = None,
    columns: judging.Columns = None,
    which: judging.Which = None,
    lines: judging.Lines = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
    as_csv: options.Csv = False,
    as_json: options.Json = False,
) -> int:
    """Judge move lists and solver programs against the optimum. A program runs with your permissions."""
    from hanoi_proofs.grading.folders import files_in
    from hanoi_proofs.grading.record_files import Fields
    from hanoi_proofs.grading.trials import summed

    has_programs = bool(solver or command)
    if not (files or has_programs):
        refuse("give move lists, --solver or --command", "for standard input, give -")
    options.require_one_format(as_csv, as_json)
    if not has_programs and (stdin, timeout, max_output) != (None, None, None):
        refuse("--stdin, --timeout and --max-output are for --solver and --command")
    if (text_field is not None and not files) or (disks_field is not None and text_field is None):
        refuse("--text-field needs a file of records, and --disks-field needs --text-field")
    if disks_field is not None and (disks is not None or has_programs):
        refuse("--disks-field goes with neither --disks nor a program")
    hints = judging.read_hints(first_peg, first_disk, peg_names, columns, which, lines, largest_first)
    if disks_field is not None and not any(sign in f"{start}{goal}" for sign in "<[{⟨"):
        disks = "1"  # The options are tried on one disk, and each record gives its own number.
    tasks = judging.read_tasks(disks, start, goal, options.read_puzzle(pegs, moves, copies, labelled), hints)
    if files:
        judging.require_one(tasks)
    named = judging.read_paths(files or [])
    paths: list[Path | None] = []
    for path in named:
        paths += files_in(path) if path else [path]
    paths = _without_own_output(paths, is_named_alone=len(paths) == 1 and paths == named)
    if not (paths or has_programs):
        refuse("there is no submission here, only the output of this command")
    is_many = len([*named, *(solver or ()), *(command or ())]) > 1
    programs = judging.read_programs(solver, command, stdin, timeout, max_output, keep_going, tasks, is_many or summary)
    if spec is not None:
        if command or len(programs.given) != 1:
            refuse("--spec needs one --solver")
        inputs = [file for program in programs.runnable for file in program.files]
        programs = replace(programs, spec=options.read_output(spec, ".toml", inputs=inputs, option="--spec"))
    fields = None if text_field is None else Fields(text_field, disks_field)
    keys = ["record", "n"] * bool(fields) or ["n", "from"] * has_programs
    keys += ["to"] * ("to" in tasks.every) + ["cases", "failures"] * (keep_going and has_programs)

    with Activity() as activity:
        progress.listener.set(lambda news: activity.update("optimum", Working("search", None, news.text)))
        output = _Output(activity, "json" if as_json else "csv" if as_csv else "summary" if summary else "text", keys)
        output.lists(_judged(paths, fields, tasks, activity), len(paths) > 1 or paths != named or bool(fields))
        for place, program in enumerate(programs.given, 1):
            activity.update("check", Working(f"program {place:,} of {len(programs.given):,}", None))
            results = programs.results(program, activity)
            heading = program.name if len(paths) + len(programs.given) > 1 else ""
            output.program([summed(list(results))] if summary else results, heading, tasks.every)
        return output.close()


def _without_own_output(paths: Sequence[Path | None], is_named_alone: bool) -> list[Path | None]:
    """Leaves out a file that this command writes to, and one that has the rows of an earlier run."""
    from hanoi_proofs.publish import checks

    submissions = []
    for path in paths:
        if path and _is_being_written(path):
            continue
        if path and not is_named_alone and checks.has_verdicts(path):
            print(printable(f"{path}: left out, since it is the output of an earlier check"), file=sys.stderr)
            continue
        submissions.append(path)
    return submissions


def _is_being_written(path: Path) -> bool:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(stream.fileno())):
                return True
    return False


def _judged(
    paths: Sequence[Path | None], fields: "Fields | None", tasks: "Tasks", activity: Activity
) -> Iterator["Judgement"]:
    from hanoi_proofs.grading.records import judge_records

    task_for = lru_cache(64)(lambda n: tasks.of(n)[0])
    for place, path in enumerate(paths, 1):
        work = f"file {place:,} of {len(paths):,}, {path or '<stdin>'}"
        activity.update("check", Working(work, None))
        if not fields:
            yield _judged_file(path, tasks)
            continue
        for result in judge_records(path, fields, tasks.first, task_for, tasks.hints):
            activity.update("check", Working(work, None, f"{result.record or 0:,} records done"))
            yield result


def _judged_file(path: Path | None, tasks: "Tasks") -> "Judgement":
    """A failure of our own costs this row only."""
    from hanoi_proofs.grading.failures import own_failure
    from hanoi_proofs.grading.lists import judge_file

    try:
        return judge_file(path, tasks.first, tasks.hints)[0]
    except Exception as error:
        return own_failure(str(path or "<stdin>"), tasks.first, error)


class _Output:
    """Rows of JSON and CSV are printed as they come, and a table when it is whole. `keys` are more columns of CSV."""

    def __init__(self, activity: Activity, form: str, keys: list[str]) -> None:
        self._activity, self._form, self._keys = activity, form, keys
        self._held: list[Judgement] = []
        self._codes: set[int] = set()

    def lists(self, results: Iterable["Judgement"], as_table: bool) -> None:
        from hanoi_proofs.publish import checks

        for result in results:
            self._add(result, "" if as_table else checks.describe(result))
        if self._form == "text" and as_table:
            self._print(checks.table(self._held))

    def program(self, results: Iterable["Judgement"], heading: str, every: Sequence[str]) -> None:
        from hanoi_proofs.grading.trials import summed
        from hanoi_proofs.publish import checks

        if self._form == "text":
            self._print(heading and "\n" * bool(self._codes) + printable(heading))
            self._held = []
        for result in results:
            self._add(result, checks.describe(result, True, every))
        if self._form == "text" and not self._held[-1].is_about_a_range:
            whole = summed(self._held)
            if whole.passed or whole.failures:
                self._print(checks.footer(whole))

    def close(self) -> int:
        from hanoi_proofs.publish import checks

        if self._form == "summary":
            self._print(checks.summary(self._held))
        return max(self._codes)

    def _add(self, result: "Judgement", text: str) -> None:
        from hanoi_proofs.publish import checks

        if self._form == "json":
            self._print(json.dumps(checks.record(result)))
        elif self._form == "csv":
            with self._activity.paused():
                rows = csv.writer(sys.stdout, lineterminator="\n")
                rows.writerows([[*checks.HEADS, *self._keys]] * (not self._codes))
                rows.writerow(checks.csv_cells(checks.row(result) + checks.more_cells(result, self._keys)))
        else:
            self._held.append(result)
            self._print(text * (self._form == "text"))
        if result.problem and self._form != "summary":
            with self._activity.paused():
                print(result.problem, file=sys.stderr)
        self._codes.add(result.exit_code)

    def _print(self, text: str) -> None:
        if text:
            with self._activity.paused():
                print(text)
