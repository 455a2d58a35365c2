"""`hanoi-proofs draw`, with a command for each kind of figure."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import DEFAULT_TIMEOUT
from hanoi_proofs.cli import judging, options
from hanoi_proofs.cli.console import reading, refuse
from hanoi_proofs.computing.series import series
from hanoi_proofs.computing.solutions import solution
from hanoi_proofs.grading.ends import read_end
from hanoi_proofs.publish.figures import chart as charts
from hanoi_proofs.publish.figures import graph as graphs
from hanoi_proofs.publish.figures.formats import SUFFIXES, write_figure
from hanoi_proofs.publish.figures.pegs import MOST_MOVES, TOO_MANY_MOVES, path_figure, state_figure
from hanoi_proofs.puzzle import CLASSIC

if TYPE_CHECKING:
    from hanoi_proofs.grading.reader import Hints
    from hanoi_proofs.grading.task import Task

Out = Annotated[str, typer.Option(metavar="FILE", help="The figure to write, as .svg or .pdf.")]


def state(
    text: Annotated[str, typer.Argument(metavar="STATE")],
    out: Out,
    pegs: options.Pegs = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
) -> int:
    """A state, as disks on pegs."""
    with reading():
        shown = read_end("state", text, options.read_puzzle(pegs, None, copies, labelled), None)
        write_figure(options.read_output(out, *SUFFIXES, inputs=[]), state_figure(shown))
    return 0


def path(
    out: Out,
    disks: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    solver: options.Solver = None,
    listed: Annotated[
        str | None, typer.Option("--list", metavar="FILE", help="Draw these moves, read as `check` reads them.")
    ] = None,
    first_peg: judging.FirstPeg = None,
    first_disk: judging.FirstDisk = None,
    largest_first: judging.LargestFirst = False,
    peg_names: judging.PegNames = None,
    columns: judging.Columns = None,
    lines: judging.Lines = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
) -> int:
    """The path that `solve` gives, or a list of moves, as a strip of states."""
    inputs = [] if listed is None else judging.read_paths([listed])
    target = options.read_output(out, *SUFFIXES, inputs=inputs)
    puzzle = options.read_puzzle(pegs, moves, copies, labelled)
    hints = judging.read_hints(first_peg, first_disk, peg_names, columns, None, lines, largest_first)
    if listed is not None and solver is not None:
        refuse("give --list or --solver, not both")
    if listed is None and hints != type(hints)():
        refuse("the options that say how moves are read are for --list")
    with reading():
        if listed is not None:
            return _listed_path(target, listed, judging.read_task(disks, start, goal, puzzle, hints), hints)
        found = solution(disks, start, goal, puzzle, solver)
        if found.surely_exceeds(MOST_MOVES):
            refuse(TOO_MANY_MOVES)
        write_figure(target, path_figure(found.puzzle, found.start, found.moves()))
    return 0


def _listed_path(target: Path, name: str, task: "Task", hints: "Hints") -> int:
    """Prints the verdict too, which says how the list was read."""
    from hanoi_proofs.grading.board import legal_moves
    from hanoi_proofs.grading.lists import judge_file
    from hanoi_proofs.publish.checks import describe

    result, written = judge_file(judging.read_paths([name])[0], task, hints, keep=MOST_MOVES + 1)
    if result.problem:
        raise SpecError(
            replace(result.problem, hint="choose the moves with --lines")
            if "--list" in result.problem.hint
            else result.problem
        )
    legal = written[: result.at - 1] if result.at else written
    write_figure(target, path_figure(task.puzzle, task.start, legal_moves(task.puzzle, task.start, legal)))
    print(describe(result) + "\n  the figure ends before the illegal move" * bool(result.at))
    return int(bool(result.at))


def graph(
    out: Out,
    disks: Annotated[int, typer.Option(metavar="N", help="The number of disks.")],
    origin: Annotated[str, typer.Option("--to", metavar="STATE", help="Shade by distance to this state or peg.")] = "c",
    tower_paths: Annotated[bool, typer.Option("--tower-paths", help="Mark the paths between towers.")] = False,
    paths: Annotated[list[str] | None, typer.Option("--path", metavar="'S to T'", help="Mark a shortest path.")] = None,
    marks: Annotated[list[str] | None, typer.Option("--mark", metavar="STATE", help="Mark a state.")] = None,
) -> int:
    """The state graph of the classic puzzle, as its Sierpiński triangle."""
    target = options.read_output(out, *SUFFIXES, inputs=[])
    with reading():
        graphs.require_drawable(disks)
        ends = []
        for text in paths or ():
            start, joint, goal = text.partition(" to ")
            if not joint:
                refuse("--path: give two states or pegs, as in --path '<a:[1], b:[2]> to c'")
            ends.append((read_end("path", start, CLASSIC, disks), read_end("path", goal, CLASSIC, disks)))
        marked = [read_end("mark", text, CLASSIC, disks) for text in marks or ()]
        write_figure(target, graphs.graph_figure(read_end("to", origin, CLASSIC, disks), tower_paths, ends, marked))
    return 0


def chart(
    expressions: Annotated[list[str], typer.Argument(metavar="EXPR...")],
    out: Out,
    disks: options.Disks = None,
    labels: Annotated[
        list[str] | None, typer.Option("--label", metavar="TEXT", help="Name each expression in turn.")
    ] = None,
    logarithmic: Annotated[bool, typer.Option("--log", help="Use a logarithmic scale.")] = False,
    timeout: options.Timeout = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
) -> int:
    """Numeric expressions against n."""
    target = options.read_output(out, *SUFFIXES, inputs=[])
    sizes = options.read_options(disks, None, timeout).disks
    if sizes is None:
        refuse("a chart needs --disks", "add, for example, --disks 1..8")
    if labels and len(labels) != len(expressions):
        refuse("give one --label for each expression, or none")
    with reading():
        charts.require_drawable(len(expressions), sizes)
        sources = [Source.alone("<expression>", text) for text in expressions]
        puzzle = options.read_puzzle(pegs, moves, copies, labelled)
        found = series(sources, puzzle, sizes, timeout or DEFAULT_TIMEOUT)
        named = [(labels[i] if labels else text, values) for i, (text, values) in enumerate(found)]
        write_figure(target, charts.chart_figure(named, logarithmic, puzzle))
    return 0
