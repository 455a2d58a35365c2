"""Makes errors that carry a mended line, and guesses what a misspelt word was meant to be."""

import difflib
from collections.abc import Iterable
from dataclasses import replace

from hanoi_proofs.claims.source import Document, Source, Span, SpecError

Edit = tuple[int, int, str]  # Replace the characters from one offset to another.


def document_error(
    document: Document, start: int, end: int, message: str, hint: str = "", edits: Iterable[Edit] = ()
) -> SpecError:
    """Makes an error at these characters of a document. The edits that fall on the same line give the mended line."""
    problem = document.error(start, end, message, hint).problem
    line_start, line_end = document.line_around(start)
    mended = problem.excerpt
    for begin, stop, replacement in sorted(edits, reverse=True):
        if line_start <= begin and stop <= line_end:
            mended = mended[: begin - line_start] + replacement + mended[stop - line_start :]
    if mended != problem.excerpt:
        problem = replace(problem, mended=mended)
    return SpecError(problem)


def source_error(source: Source, start: int, end: int, message: str, hint: str, edits: Iterable[Edit]) -> SpecError:
    """Makes an error with a mended line. All the offsets count from the start of the expression."""
    offsets = source.offsets
    placed = [(offsets[begin], offsets[stop], replacement) for begin, stop, replacement in edits]
    return document_error(source.document, offsets[start], offsets[end], message, hint, placed)


def span_error(span: Span, message: str, hint: str, instead: str) -> SpecError:
    """Makes an error at a span, whose mended line has `instead` in its place."""
    return source_error(span.source, span.start, span.end, message, hint, [(span.start, span.end, instead)])


def closest(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """What a misspelt word was probably meant to be."""
    by_lower_case = {name.lower(): name for name in known}
    matches = difflib.get_close_matches(word[:100].lower(), by_lower_case, n=1, cutoff=likeness)
    return by_lower_case[matches[0]] if matches else None
