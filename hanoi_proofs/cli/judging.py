"""The options with which `check`, `cite` and `draw path` judge moves and programs.

The grader is imported only when it is needed, so that the other commands start no slower.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import Activity, reading, refuse
from hanoi_proofs.prover.events import Working
from hanoi_proofs.publish import files
from hanoi_proofs.puzzle import Puzzle

if TYPE_CHECKING:
    from hanoi_proofs.grading.judgement import Judgement
    from hanoi_proofs.grading.programs import Program
    from hanoi_proofs.grading.reader import Hints
    from hanoi_proofs.grading.runs import Limits
    from hanoi_proofs.grading.task import Task, Tasks


def option(metavar: str, help: str, *names: str) -> object:
    return typer.Option(*names, metavar=metavar, help=help)


Start = Annotated[str | None, option("STATE", "A state or a peg, by default a; for a program, also all.", "--from")]
Goal = Annotated[
    str | None, option("STATE", "A state, a peg or any; for a program, also all. By default the last peg.", "--to")
]
Solvers = Annotated[
    list[str] | None, option("FILE.py:CALL", "Judge a Python call, with blanks such as {n}; also MODULE:CALL.")
]
Commands = Annotated[list[str] | None, option("'PROGRAM ARGS'", "Judge a program, with blanks such as {n}.")]
KeepGoing = Annotated[bool, typer.Option("--keep-going", help="Run a program on after a failure, and count them.")]
Stdin = Annotated[str | None, option("TEXT", "The program's input; by default {n}.")]
MaxOutput = Annotated[int | None, typer.Option(min=1, metavar="BYTES", help="The output of each run.")]
FirstPeg = Annotated[int | None, option("0|1", "The number of the first peg.")]
FirstDisk = Annotated[int | None, option("0|1", "The number from which disks count.")]
LargestFirst = Annotated[bool, typer.Option("--largest-first", help="Disk 1 is the largest.")]
PegNames = Annotated[str | None, option("NAMES", "The names of the pegs from a on, as in X,Y,Z.")]
Columns = Annotated[str | None, option("NAMES", "A move's values in order: step, disk, from, to, skip.")]
Which = Annotated[str | None, option("K|last|all", "The list to read, where there are several.", "--list")]
Lines = Annotated[str | None, option("RANGES", "Read only these lines, as in 3..9,12.")]


def read_hints(
    first_peg: int | None,
    first_disk: int | None,
    peg_names: str | None,
    columns: str | None,
    which: str | None,
    lines: str | None,
    largest_first: bool,
) -> "Hints":
    from hanoi_proofs.grading.reader import Hints

    with reading():
        return Hints(first_peg, first_disk, peg_names, columns, which, lines, largest_first)


def read_paths(names: Sequence[str]) -> list[Path | None]:
    """None is standard input."""
    if names.count("-") > 1 or ("-" in names and sys.stdin is None):
        refuse("standard input can be read only once, and must be open")
    return [None if name == "-" else Path(name) for name in names]


def read_task(disks: int | None, start: str | None, goal: str | None, puzzle: Puzzle, hints: "Hints") -> "Task":
    tasks = read_tasks(None if disks is None else str(disks), start, goal, puzzle, hints)
    require_one(tasks)
    return tasks.first


def require_one(tasks: "Tasks") -> None:
    if tasks.every:
        refuse(f"--{tasks.every[0]} all is for --solver and --command")
    if tasks.disks.first != tasks.disks.last:
        refuse("--disks: give one number for a move list")


def read_tasks(disks: str | None, start: str | None, goal: str | None, puzzle: Puzzle, hints: "Hints") -> "Tasks":
    """Whatever is wrong with them is found before anything runs."""
    from hanoi_proofs.grading.task import Tasks
    from hanoi_proofs.grading.texts import setting_of

    given = options.read_options(disks, None, None).disks
    with reading():
        tasks = Tasks.read(given, start, goal, puzzle, hints)
        setting_of(tasks.first, hints)
    return tasks


@dataclass(frozen=True)
class Programs:
    """`given` has each program, or the refusal of one that cannot be run."""

    given: list["Program | Judgement"]
    tasks: "Tasks"
    bounds: "Limits"
    keep_going: bool
    spec: Path | None = None

    @property
    def runnable(self) -> list["Program"]:
        from hanoi_proofs.grading.programs import Program

        return [program for program in self.given if isinstance(program, Program)]

    def results(self, program: "Program | Judgement", activity: Activity) -> Iterator["Judgement"]:
        """After the last row, the claim that is read from the program is written to `spec`, if that is given."""
        from hanoi_proofs.computing.examinations import Examination
        from hanoi_proofs.grading.programs import Program

        def begin(task: "Task", case: int, cases: int) -> None:
            activity.update("run", Working(program.name, task.start.size, f"{case:,} of {cases:,}" * (cases > 1)))

        if not isinstance(program, Program):
            yield program
            return
        examination = Examination(program, self.tasks, self.bounds, begin)
        with closing(examination.results(self.keep_going)) as results:
            yield from results
        activity.update("run", None)
        if self.spec:
            with reading("--spec: no claim was read"):
                files.write(self.spec, examination.spec().text)


def read_programs(
    solvers: list[str] | None,
    commands: list[str] | None,
    stdin: str | None,
    timeout: float | None,
    max_output: int | None,
    keep_going: bool,
    tasks: "Tasks",
    has_rows: bool,
) -> Programs:
    """With `has_rows`, a program that cannot be run does not stop the others."""
    from hanoi_proofs.grading import failures, programs, runs
    from hanoi_proofs.grading.reader import Unreadable

    options.read_options(None, None, timeout)
    if commands and tasks.disks.last is None:
        refuse("--disks: a command can only be run, so give a range with an end, as in 1..8")
    named = [("--solver", programs.python_call, x) for text in solvers or () for x in programs.each_solver(text)]
    named += [("--command", programs.command_line, text) for text in commands or ()]
    given: list[Program | Judgement] = []
    for flag, parse, text in named:
        with reading(flag):
            try:
                program = parse(text, "{n}" if stdin is None else stdin, tasks.hints.largest_first)
                program.require_told(tasks.first, tasks.every)
                given.append(program)
            except ValueError as error:
                if not has_rows:
                    raise
                given.append(failures.refusal(text, tasks.first, Unreadable(str(error))))
    return Programs(given, tasks, runs.Limits(timeout or runs.DEFAULT_SECONDS, max_output), keep_going)
