"""`hanoi-proofs draw`, with a command for each kind of figure."""

from typing import Annotated

import typer

from hanoi_proofs.claims.ends import read_end
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import DEFAULT_TIMEOUT
from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import reading, refuse
from hanoi_proofs.computing.series import series
from hanoi_proofs.computing.solutions import solution
from hanoi_proofs.publish.figures import chart as charts
from hanoi_proofs.publish.figures import graph as graphs
from hanoi_proofs.publish.figures.formats import SUFFIXES, write_figure
from hanoi_proofs.publish.figures.pegs import path_figure, state_figure
from hanoi_proofs.puzzle import CLASSIC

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
        write_figure(options.read_output(out, *SUFFIXES), state_figure(shown))
    return 0


def path(
    out: Out,
    disks: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    solver: options.Solver = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
) -> int:
    """The path that `solve` gives, as a strip of states."""
    target = options.read_output(out, *SUFFIXES)
    with reading():
        found = solution(disks, start, goal, options.read_puzzle(pegs, moves, copies, labelled), solver)
        write_figure(target, path_figure(found.puzzle, found.start, found.moves()))
    return 0


def graph(
    out: Out,
    disks: Annotated[int, typer.Option(metavar="N", help="The number of disks.")],
    origin: Annotated[str, typer.Option("--to", metavar="STATE", help="Shade by distance to this state or peg.")] = "c",
    tower_paths: Annotated[bool, typer.Option("--tower-paths", help="Mark the paths between towers.")] = False,
    paths: Annotated[list[str] | None, typer.Option("--path", metavar="'S to T'", help="Mark a shortest path.")] = None,
    marks: Annotated[list[str] | None, typer.Option("--mark", metavar="STATE", help="Mark a state.")] = None,
) -> int:
    """The state graph of the classic puzzle, as its Sierpiński triangle."""
    target = options.read_output(out, *SUFFIXES)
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
    target, sizes = options.read_output(out, *SUFFIXES), options.read_options(disks, None, timeout).disks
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
