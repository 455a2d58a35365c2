"""Fills the report's template. Everything is escaped but our own SVG, style and script."""

from collections.abc import Sequence

from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.result import Result
from hanoi_proofs.publish import terminal
from hanoi_proofs.publish.citations.citation import citations
from hanoi_proofs.publish.citations.formats import FORMATS
from hanoi_proofs.publish.report.illustration import illustrate

_FORMAT_NAMES = {"text": "Text", "markdown": "Markdown", "latex": "LaTeX", "bibtex": "BibTeX"}


def report_page(results: Sequence[Result], options: Sequence[str] = ()) -> str:
    """None of the results is an error. `options` are those that the run was given."""
    import jinja2

    entries = [
        {
            "result": result,
            "citation": citation,
            "remarks": [printable(text) for text in (result.reason, result.spec.notes) if text],
            "illustration": illustrate(result, result.spec),
            "formats": {_FORMAT_NAMES[name]: write(citation) for name, write in FORMATS.items()},
        }
        for result, citation in zip(results, citations(results, options), strict=True)
        if result.spec
    ]
    loader = jinja2.PackageLoader("hanoi_proofs.publish.report", "templates")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html").render(entries=entries, summary=terminal.summary(results))
