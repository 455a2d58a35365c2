"""`hanoi-proofs prove`."""

import json
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import refuse
from hanoi_proofs.cli.running import DEFAULT_FOLDER, chosen_specs, decide_all, decide_at_each_save, named_paths
from hanoi_proofs.prover.api import SpecOrPath, spec_of_claim
from hanoi_proofs.prover.result import Result, gravest
from hanoi_proofs.publish import terminal
from hanoi_proofs.publish.records import result_record


def prove(
    paths: options.Specs = None,
    bundled: options.Bundled = False,
    claim: Annotated[str | None, typer.Option(metavar="TEXT", help="Decide this claim over --disks.")] = None,
    disks: options.Disks = None,
    method: options.Method = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    certificates: Annotated[str | None, typer.Option(metavar="DIR", help="Save each proof for every n here.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Decide again each spec that is saved.")] = False,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
    as_json: options.Json = False,
) -> int:
    """Decide specs, by default those in specs/."""
    overrides = replace(options.read_options(disks, method, timeout), certify=certificates is not None)
    specs: Sequence[SpecOrPath]
    if claim is not None:
        if paths or bundled:
            refuse("give specs or --claim, not both")
        if watch:
            refuse("--watch is for spec files, not --claim", "`hanoi-proofs new NAME` writes a spec to start from")
        if overrides.disks is None:
            refuse("--claim needs --disks", "add, for example, --disks 1..5")
        specs = [spec_of_claim(claim, overrides.disks, options.read_puzzle(pegs, moves, copies, labelled))]
    elif labelled or (pegs, moves, copies) != (None, None, None):
        refuse("the puzzle options go with --claim", "a spec gives its own puzzle, under [puzzle]")
    else:
        specs = chosen_specs(paths, bundled)

    sources = [spec.name if isinstance(spec, Spec) else str(spec) for spec in specs]
    folder = None
    if certificates is not None:
        from hanoi_proofs.cli.certifying import CertificateFolder  # It loads the schemas, which is slow.

        folder = CertificateFolder(Path(certificates), sources)

    def deliver(source: str | Path, result: Result) -> None:
        _show(result, as_json)
        if folder:
            folder.save(str(source), result)

    if watch:
        decide_at_each_save(named_paths(paths, bundled) or [DEFAULT_FOLDER], overrides, jobs, deliver)
    in_order = iter(sources)
    results = decide_all(specs, overrides, jobs, lambda result: deliver(next(in_order), result))
    if len(results) > 1 and not as_json:
        print(terminal.summary(results))
    return gravest(result.exit_code for result in results)


def _show(result: Result, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result_record(result)), flush=True)
    else:
        label, _, rest = terminal.headline(result).partition(" ")
        if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
            label = typer.style(label, fg="green" if result.passed else "red", bold=True)
        print(f"{label} {rest}", *terminal.details(result), sep="\n", flush=True)
