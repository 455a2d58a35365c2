"""`hanoi-proofs cite`."""

import io
import sys
from typing import Annotated

import typer

from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import refuse
from hanoi_proofs.cli.running import as_arguments, chosen_specs, decide_all
from hanoi_proofs.prover.result import gravest
from hanoi_proofs.publish.citations.citation import citations
from hanoi_proofs.publish.citations.formats import FORMATS


def cite(
    paths: Annotated[list[str], typer.Argument(metavar="SPEC or FOLDER...")],
    form: Annotated[str, typer.Option("--format", metavar="NAME", help="text, markdown, latex or bibtex.")] = "text",
    disks: options.Disks = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
) -> int:
    """Decide specs afresh, and print a statement and a reference for each."""
    if form.lower() not in FORMATS:
        refuse(f"--format: the formats are {', '.join(FORMATS)}")
    overrides = options.read_options(disks, None, timeout)
    results = decide_all(chosen_specs(paths), overrides, jobs)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # It is on its way into a document.
    # With an entry missing, the keys of its namesakes would change.
    if not any(result.problem for result in results):
        print("\n\n".join(map(FORMATS[form.lower()], citations(results, as_arguments(overrides)))))
    return gravest(result.exit_code for result in results)
