"""`hanoi-proofs formula`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import Activity, refuse
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.events import Working
from hanoi_proofs.prover.result import ExitCode
from hanoi_proofs.publish import files


def formula(
    expression: Annotated[str, typer.Argument(metavar="EXPR")],
    disks: options.Disks = None,
    spec: Annotated[str | None, typer.Option(metavar="FILE", help="Write a spec that states the result.")] = None,
    timeout: options.Timeout = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
    as_json: options.Json = False,
) -> int:
    """Find an expression's recurrence and closed form in n, and prove them."""
    from hanoi_proofs.computing.formulas import find_formula
    from hanoi_proofs.publish import formulas

    chosen, puzzle = options.read_options(disks, None, timeout), options.read_puzzle(pegs, moves, copies, labelled)
    if spec is not None and (Path(spec).suffix.lower() != ".toml" or Path(spec).is_dir()):
        refuse("--spec: give the name of a file that ends in .toml")
    if spec is not None and not Path(spec).exists():
        files.require_writable(Path(spec))
    with Activity() as activity:
        activity.update("formula", Working("formula", None))
        found = find_formula(expression, chosen, puzzle)
    print(json.dumps(formulas.record(found)) if as_json else formulas.describe(found))
    if spec is not None and found.spec:
        _save(Path(spec), found.spec.text)
    elif spec is not None:
        print(printable(f"{spec} was not written, since there is no formula to state"), file=sys.stderr)
    return ExitCode.AS_EXPECTED if found.status == "proved" else ExitCode.UNDECIDED


def _save(path: Path, text: str) -> None:
    try:
        files.create(path, text)
    except FileExistsError:
        if path.read_bytes().splitlines() != text.encode().splitlines():
            refuse(f"--spec: {path} exists already, and was left as it is", "choose another name")
