"""`hanoi-proofs solve`."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import reading, refuse
from hanoi_proofs.computing.solutions import Solution, solution
from hanoi_proofs.notation.numbers import read_whole_number, write_number
from hanoi_proofs.notation.text import shorten
from hanoi_proofs.publish.records import move_record
from hanoi_proofs.puzzle import Move, after


def solve(
    disks: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    solver: options.Solver = None,
    count: Annotated[bool, typer.Option("--count", help="Print only the number of moves.")] = False,
    move: Annotated[str | None, typer.Option(metavar="K", help="Print only move K, from 1.")] = None,
    show: Annotated[bool, typer.Option("--show", help="Show the pegs after each move.")] = False,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
    as_json: options.Json = False,
) -> int:
    """Stream a shortest solution, one move a line."""
    if count + (move is not None) + show > 1:
        refuse("give only one of --count, --move and --show")
    with reading("--move"):
        k = None if move is None else read_whole_number(move)
    with reading():
        found = solution(disks, start, goal, options.read_puzzle(pegs, moves, copies, labelled), solver)
        if (count or k is not None) and found.is_counted_by_shortest:
            note = f"'{solver}' has too many moves to make, so this is from 'shortest', which is meant to give the same"
            print(f"hanoi-proofs: note: {note}", file=sys.stderr)
        lines = (
            _count(found, as_json) if count else _all(found, show, as_json) if k is None else _one(found, k, as_json)
        )
        # In batches, since a write for each move would take longer than finding it.
        while batch := list(islice(lines, 1 if show else 256)):
            sys.stdout.write("\n".join(batch) + "\n")
    return 0


def _count(found: Solution, as_json: bool) -> Iterator[str]:
    moves = write_number(found.count())
    yield json.dumps({"moves": moves}) if as_json else moves


def _one(found: Solution, k: int, as_json: bool) -> Iterator[str]:
    if not (move := found.move(k)):
        refuse(f"--move: there is no such move; the solution has {shorten(write_number(found.count()), 60)}, from 1")
    yield _line(move, as_json)


def _all(found: Solution, show: bool, as_json: bool) -> Iterator[str]:
    state = found.start
    for move in found.moves():
        if not show:
            yield _line(move, as_json)
            continue
        state = after(found.puzzle, state, move)
        yield json.dumps(move_record(move) | {"state": str(state)}) if as_json else f"{move}  {state}"


def _line(move: Move, as_json: bool) -> str:
    return json.dumps(move_record(move)) if as_json else str(move)
