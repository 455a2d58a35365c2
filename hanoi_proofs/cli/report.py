"""`hanoi-proofs report`."""

import sys
from collections.abc import Sequence
from contextlib import closing

from hanoi_proofs import machine
from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import Activity, note
from hanoi_proofs.cli.running import as_arguments, chosen_specs, decide_all
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.result import Result, gravest
from hanoi_proofs.publish import files, terminal
from hanoi_proofs.publish.report.page import report_page


def report(
    out: options.Page,
    paths: options.Specs = None,
    bundled: options.Bundled = False,
    disks: options.Disks = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
) -> int:
    """Decide specs, and write one self-contained page of the results."""
    specs = chosen_specs(paths, bundled)
    target = options.read_output(out, ".html", inputs=specs)
    overrides = options.read_options(disks, None, timeout)
    results = decide_all(specs, overrides, jobs)
    if any(result.problem for result in results):
        print(printable(f"{target} was not written"), file=sys.stderr)
    else:
        files.write(target, report_page(results, as_arguments(overrides), _lean_statements(results, jobs)))
        print(printable(f"Wrote {target}. {terminal.summary(results)}"))
    return gravest(result.exit_code for result in results)


def _lean_statements(results: Sequence[Result], jobs: int | None) -> dict[str, str]:
    """The statement of each result that `export` would write, by its name. Only finding the proof shows that."""
    from hanoi_proofs.prover.exporting import export_results  # Other commands do without it, since it loads slowly.

    statements = {}
    jobs = jobs or machine.default_jobs()
    with Activity() as activity, closing(export_results(results, jobs, activity.update)) as outcomes:
        for outcome in outcomes:
            if outcome.statement:
                statements[outcome.name] = outcome.statement
            elif outcome.problem:
                with activity.paused():
                    note(f"{outcome.name} is shown without a statement in Lean: {outcome.reason}")
    return statements
