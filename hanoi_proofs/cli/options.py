"""Options that several commands share."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.cli.console import reading, refuse
from hanoi_proofs.prover.api import Options
from hanoi_proofs.publish import files
from hanoi_proofs.puzzle import BadPuzzle, Puzzle


def expand_wildcards(names: list[str] | None) -> list[str]:
    """Replaces a pattern such as `*.toml` by the files that fit, since the shells of Windows leave that to us."""
    expanded = []
    for name in names or []:
        if os.path.lexists(name):
            expanded.append(name)
        else:
            matches = glob.glob(name, recursive=True)  # noqa: PTH207 (Path.glob takes no absolute pattern)
            expanded += sorted(matches) or [name]
    return expanded


Pegs = Annotated[int | None, typer.Option(metavar="N", help="The number of pegs, 3 to 8.")]
Moves = Annotated[
    str | None, typer.Option(metavar="GRAPH", help="any, cyclic, line, star, or arcs such as 'a>b,b>c,c>a'.")
]
Copies = Annotated[int | None, typer.Option(metavar="N", help="The number of disks of each size.")]
Labelled = Annotated[bool, typer.Option("--labelled", help="Copies can be told apart.")]
Disks = Annotated[str | None, typer.Option(metavar="RANGE", help="The values of n: 4, 1..8, or 1.. for no end.")]
Method = Annotated[
    str | None, typer.Option(metavar="NAME", help="Use this method alone: automata, induction, search or bounded.")
]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="The time allowed, for each spec.")]
Specs = Annotated[
    list[str] | None, typer.Argument(metavar="[SPEC or FOLDER]...", show_default=False, callback=expand_wildcards)
]
SpecsOrCertificates = Annotated[
    list[str] | None,
    typer.Argument(metavar="[SPEC, CERTIFICATE or FOLDER]...", show_default=False, callback=expand_wildcards),
]
Bundled = Annotated[bool, typer.Option("--bundled", help="Decide the specs that ship with the tool.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Specs at a time; by default one a core, if memory allows.")
]
Size = Annotated[int | None, typer.Option(metavar="N", help="The number of sizes.")]
Start = Annotated[str | None, typer.Option("--from", metavar="STATE", help="A state or a peg; by default a.")]
Goal = Annotated[str | None, typer.Option("--to", metavar="STATE", help="A state or a peg; by default the last.")]
Solver = Annotated[str | None, typer.Option(metavar="NAME", help="Use this solver, optimal or not.")]
Page = Annotated[str, typer.Option(metavar="FILE.html", help="The page to write.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def read_puzzle(pegs: int | None, moves: str | None, copies: int | None, labelled: bool) -> Puzzle:
    try:
        return Puzzle(
            3 if pegs is None else pegs, "any" if moves is None else moves, 1 if copies is None else copies, labelled
        )
    except BadPuzzle as error:
        refuse(f"--{error.key}: {error}")


def read_options(disks: str | None, method: str | None, timeout: float | None) -> Options:
    with reading("--disks"):
        values = None if disks is None else DiskRange.read(disks)
    with reading():
        return Options(values, method, timeout)


def require_one_format(as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        refuse("give --csv or --json, not both")


def read_output(name: str, *suffixes: str, inputs: Iterable[files.Input], option: str = "--out") -> Path:
    """Reads `--out`, which must be none of the command's inputs. The ending keeps a slip from overwriting a spec."""
    path = Path(name)
    if path.suffix.lower() not in suffixes or path.is_dir():
        refuse(f"{option}: give the name of a file that ends in {' or '.join(suffixes)}")
    files.require_writable(path, inputs)
    return path
