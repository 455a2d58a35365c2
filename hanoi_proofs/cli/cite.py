"""`hanoi-proofs cite`."""

from typing import Annotated

import typer

from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.cli import judging, options
from hanoi_proofs.cli.citing_specs import cite_files
from hanoi_proofs.cli.console import Activity, redirect_as_utf8, refuse
from hanoi_proofs.publish.citations.citation import Citation
from hanoi_proofs.publish.citations.formats import FORMATS

_WITH = "Have lean, z3, cvc5 or mona confirm each proof, and say so."


def cite(
    context: typer.Context,
    paths: options.SpecsOrCertificates = None,
    form: Annotated[str, typer.Option("--format", metavar="NAME", help="text, markdown, latex or bibtex.")] = "text",
    checker: Annotated[str | None, typer.Option("--with", metavar="CHECKER", help=_WITH)] = None,
    disks: options.Disks = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    solver: judging.Solvers = None,
    command: judging.Commands = None,
    start: judging.Start = None,
    goal: judging.Goal = None,
    keep_going: judging.KeepGoing = False,
    stdin: judging.Stdin = None,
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
) -> int:
    """Decide specs, or check certificates or programs, and print a statement and a reference for each."""
    if form.lower() not in FORMATS:
        refuse(f"--format: the formats are {', '.join(FORMATS)}")
    if bool(paths) == bool(solver or command):
        refuse("give specs, or else --solver or --command")
    given = _given(context)
    code: int
    if paths:
        if extra := next((words[0] for words in given if words[0] not in ("--disks", "--timeout")), None):
            refuse(f"{extra} is for --solver and --command")
        found, code = cite_files(paths, options.read_options(disks, None, timeout), jobs, checker)
    else:
        if checker is not None:
            refuse("--with is for specs and certificates: for a program, write its claim with check --spec")
        hints = judging.read_hints(first_peg, first_disk, peg_names, columns, which, lines, largest_first)
        tasks = judging.read_tasks(disks, start, goal, options.read_puzzle(pegs, moves, copies, labelled), hints)
        programs = judging.read_programs(solver, command, stdin, timeout, max_output, keep_going, tasks, False)
        found, code = _of_programs(programs, [word for words in given for word in words])
    redirect_as_utf8()
    if found:
        print("\n\n".join(map(FORMATS[form.lower()], found)))
    return code


def _given(context: typer.Context) -> list[list[str]]:
    """The options that were given and that `check` needs to find the same, each as its words."""
    values = {option.opts[0]: context.params[option.name or ""] for option in context.command.params}
    return [
        [flag] if value is True else [flag, str(value)]
        for flag, value in values.items()
        if flag not in ("paths", "--format", "--with", "--jobs", "--solver", "--command")
        and value is not None
        and value is not False
    ]


def _of_programs(programs: judging.Programs, arguments: list[str]) -> tuple[list[Citation], int]:
    from hanoi_proofs.publish.citations.programs import program_citations

    with Activity() as activity:
        runs = [(program, list(programs.results(program, activity))) for program in programs.runnable]
    results = [result for _, results in runs for result in results]
    if problem := next((result.problem for result in results if result.problem), None):
        raise SpecError(problem)
    found = program_citations(runs, programs.tasks, arguments)
    return found, max(result.exit_code for result in results)
