"""The `hanoi-proofs` command: arguments in, results out."""

from typing import Annotated

import typer

from hanoi_proofs.cli import check, cite, compare, draw, export, formula, new, play, prove, report, solve, table, verify
from hanoi_proofs.cli.console import guarded, tolerate_any_console
from hanoi_proofs.version import __version__

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for command in (
    prove.prove,
    table.table,
    formula.formula,
    new.new,
    solve.solve,
    check.check,
    verify.verify,
    export.export,
    cite.cite,
    report.report,
    play.play,
    compare.compare,
):
    app.command()(guarded(command))
figures = typer.Typer(help="Draw a figure as SVG or PDF.", no_args_is_help=True)
for figure in (draw.state, draw.path, draw.graph, draw.chart):
    figures.command()(guarded(figure))
app.add_typer(figures, name="draw")


def _show_version(wanted: bool) -> None:
    if wanted:
        import z3

        print(f"hanoi-proofs {__version__} (Z3 {z3.get_version_string()})")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Prove or refute conjectures about the Tower of Hanoi."""


def main() -> None:
    tolerate_any_console()
    # On Windows, Typer would take an expression such as n*n for a wildcard. Only the names of files are expanded.
    app(prog_name="hanoi-proofs", windows_expand_args=False)
