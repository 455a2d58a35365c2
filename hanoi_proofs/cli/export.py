"""`hanoi-proofs export`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import Activity, note, refuse
from hanoi_proofs.cli.running import chosen_specs, named_paths
from hanoi_proofs.prover.discovery import find_specs_and_certificates
from hanoi_proofs.prover.result import gravest
from hanoi_proofs.publish import terminal
from hanoi_proofs.publish.records import export_record

if TYPE_CHECKING:
    from hanoi_proofs.prover.exporting import Export


def export(
    out: Annotated[str, typer.Option(metavar="DIR", help="The folder of the Lake project.")],
    paths: options.SpecsOrCertificates = None,
    bundled: options.Bundled = False,
    disks: options.Disks = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> int:
    """Decide specs, and write their theorems as a Lean project that `lake build` checks."""
    from hanoi_proofs.publish.exporting import export_into  # Other commands do without the export, which loads slowly.

    if not out:
        refuse("--out: give the name of a folder")
    overrides = options.read_options(disks, None, timeout)
    named = named_paths(paths, bundled)
    sources = find_specs_and_certificates(named) if named else chosen_specs(None)
    with Activity() as activity:

        def show(outcome: "Export") -> None:
            with activity.paused():
                print(json.dumps(export_record(outcome)) if as_json else terminal.export(outcome))
                if outcome.problem:
                    print(outcome.problem, file=sys.stderr)

        outcomes, notes = export_into(Path(out), sources, overrides, jobs, activity.update, show)
    for text in notes:
        note(text)
    if not as_json:
        print(terminal.export_summary(outcomes, out))
    return gravest(outcome.exit_code for outcome in outcomes)
