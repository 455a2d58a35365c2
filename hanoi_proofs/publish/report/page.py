"""Fills the report's template. Everything is escaped but our own SVG, style and script."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.publish.citations.citation import Citation, citations, command_on
from hanoi_proofs.publish.citations.formats import FORMATS
from hanoi_proofs.publish.pages import render
from hanoi_proofs.publish.report.glossary import puzzle_explained, solvers_explained
from hanoi_proofs.publish.report.illustration import illustrate
from hanoi_proofs.publish.terminal import expected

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


def report_page(results: Sequence[Result], options: Sequence[str] = (), statements: Mapping[str, str] = {}) -> str:
    """None of the results is an error. `options` are those that the run was given.

    `statements` has the Lean statement of each result that can be exported, by the result's name.
    """
    folders: dict[str, list[dict[str, object]]] = {}
    counts: Counter[str] = Counter()
    for result, citation, folder in zip(results, citations(results, options), _folders(results), strict=True):
        spec = result.spec
        assert spec
        kinds = [_kind(result, spec), *([] if result.passed else ["unexpected"])]
        counts.update(kinds)
        entry = {
            "kinds": kinds,
            "citation": citation,
            "expected": expected(spec),
            "reasons": [printable(reason) for reason in result.reasons],
            "solvers": solvers_explained(check_claim(spec)),
            "puzzle": puzzle_explained(spec.puzzle),
            "notes": printable(spec.notes),
            "words": _words(citation, spec, folder),
            "statement": statements.get(result.name),
            "export": printable(command_on(result.name, "export", [*options, "--out", "lean"])),
            "illustration": illustrate(result, spec),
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


def _words(citation: Citation, spec: Spec, folder: str) -> str:
    """The text in which the filter looks for the reader's words."""
    claim = [field.text for field in citation.claim]
    parts = [citation.title, *claim, citation.status, str(spec.puzzle), spec.source, citation.key, folder]
    return printable(" ; ".join(parts))


def _folders(results: Sequence[Result]) -> list[str]:
    """Each spec's folder, from the innermost one that holds them all."""
    folders = [Path(result.name).parent.resolve() for result in results]
    above = Path(os.path.commonpath(folders)).parent
    return [printable(folder.relative_to(above).as_posix()) for folder in folders]
