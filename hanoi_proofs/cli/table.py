"""`hanoi-proofs table`."""

import csv
import json
import sys
from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from hanoi_proofs import limits, machine
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import DEFAULT_TIMEOUT
from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import Activity, refuse
from hanoi_proofs.prover.events import Failed, Row, Stopped, Working
from hanoi_proofs.prover.result import ExitCode
from hanoi_proofs.prover.tabulation import tabulate
from hanoi_proofs.prover.workers.supervisor import supervise
from hanoi_proofs.prover.workers.worker import Job


def table(
    expression: Annotated[str, typer.Argument(metavar="EXPR")],
    disks: options.Disks = None,
    method: options.Method = None,
    timeout: options.Timeout = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
    as_csv: options.Csv = False,
    as_json: options.Json = False,
) -> int:
    """Print an expression's value for each n, to find a conjecture."""
    values = options.read_options(disks, method, timeout).disks
    if values is None:
        refuse("table needs --disks", "add, for example, --disks 1..8")
    if method == "induction":
        refuse("induction decides claims, and gives no values", "use automata, search or bounded")
    options.require_one_format(as_csv, as_json)
    puzzle = options.read_puzzle(pegs, moves, copies, labelled)
    work = partial(tabulate, Source.alone("<expression>", expression), puzzle, values, method)
    job = Job("<expression>", work, timeout or DEFAULT_TIMEOUT)

    def show(n: int | str, value: str) -> None:
        if as_json:
            print(json.dumps({"n": n, "value": value}))
        elif as_csv:
            csv.writer(sys.stdout, lineterminator="\n").writerow([n, value])
        else:
            print(f"{n:>{len(str(values.last or 99))}}  {value}")

    following = values.first
    with Activity() as activity, closing(supervise(job, machine.free_memory())) as events:
        for event in events:
            if isinstance(event, Working):
                activity.update("table", event)
            elif isinstance(event, Row):
                with activity.paused():
                    if event.n == values.first and not as_json:
                        show("n", "value")
                    show(event.n, event.value)
                following = event.n + 1
    if isinstance(event, Failed):
        print(event.problem, file=sys.stderr)
        return ExitCode.OWN_FAULT if event.own_fault else ExitCode.BAD_INPUT
    if following in values:
        reason = event.reason if isinstance(event, Stopped) else f"n stops at {limits.DISKS:,}"
        print(f"stopped at n = {following}: {reason}", file=sys.stderr)
        return ExitCode.UNDECIDED
    return ExitCode.AS_EXPECTED
