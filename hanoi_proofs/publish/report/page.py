"""Fills the report's template. Everything is escaped but our own SVG, style and script."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.publish.citations.citation import citations
from hanoi_proofs.publish.citations.formats import FORMATS
from hanoi_proofs.publish.pages import render
from hanoi_proofs.publish.report.illustration import illustrate

_FORMAT_NAMES = {"text": "Text", "markdown": "Markdown", "latex": "LaTeX", "bibtex": "BibTeX"}
_KINDS = {
    "every": "Proved for every n",
    "onwards": "Proved from some n on",
    "some": "Proved for some n only",
    "refuted": "False",
    "unknown": "Undecided",
    "vacuous": "Vacuous",
    "unexpected": "Not as expected",
}


def report_page(results: Sequence[Result], options: Sequence[str] = ()) -> str:
    """None of the results is an error. `options` are those that the run was given."""
    folders: dict[str, list[dict[str, object]]] = {}
    counts: Counter[str] = Counter()
    for result, citation, folder in zip(results, citations(results, options), _folders(results), strict=True):
        assert result.spec
        kinds = [_kind(result, result.spec), *([] if result.passed else ["unexpected"])]
        counts.update(kinds)
        entry = {
            "kinds": kinds,
            "citation": citation,
            "remarks": [printable(text) for text in (result.reason, result.spec.notes) if text],
            "illustration": illustrate(result, result.spec),
            "formats": {_FORMAT_NAMES[name]: write(citation) for name, write in FORMATS.items()},
        }
        folders.setdefault(folder, []).append(entry)
    return render(
        "hanoi_proofs.publish.report",
        folders=folders,
        total=len(results),
        kinds=[(kind, label, counts[kind]) for kind, label in _KINDS.items() if counts[kind]],
        has_copies=any(result.spec and result.spec.puzzle.copies > 1 for result in results),
    )


def _kind(result: Result, spec: Spec) -> str:
    if result.verdict is not Verdict.PROVED:
        return result.verdict
    if spec.disks.last is not None:
        return "some"
    return "every" if spec.disks.first <= 1 else "onwards"


def _folders(results: Sequence[Result]) -> list[str]:
    """Each spec's folder, from the innermost one that holds them all."""
    folders = [Path(result.name).parent.resolve() for result in results]
    above = Path(os.path.commonpath(folders)).parent
    return [printable(folder.relative_to(above).as_posix()) for folder in folders]
