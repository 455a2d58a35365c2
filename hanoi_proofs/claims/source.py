"""Places in what a user wrote, and errors that point at them."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hanoi_proofs.notation.text import columns, printable, shorten

Edit = tuple[int, int, str]  # Replace the characters from one offset to another.
_CONTEXT = 100


@dataclass(frozen=True)
class Problem:
    """Why there is no verdict. Lines and columns count characters from 1, and are 0 where there is no place."""

    file: str
    message: str
    line: int = 0
    column: int = 0
    width: int = 0
    excerpt: str = ""
    hint: str = ""
    mended: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        lines = [f"{place}: error: {shorten(self.message, 600)}"]
        if self.excerpt.strip():
            start = self.column - 1
            before = printable(("..." if start > _CONTEXT else "") + self.excerpt[:start][-_CONTEXT:])
            rest = self.excerpt[start:]
            marks = "^" * max(1, columns(printable(rest[: min(self.width, _CONTEXT)])))
            lines.append(f"  {before}{rest[:_CONTEXT]}{'...' * (len(rest) > _CONTEXT)}")
            lines.append(f"  {' ' * columns(before)}{marks} {shorten(self.hint, 600)}".rstrip())
        elif self.hint:
            lines.append(f"  {shorten(self.hint, 600)}")
        if self.mended:
            lines.append(f"  try: {shorten(self.mended.strip(), 600)}")
        return "\n".join(map(printable, lines))


class SpecError(ValueError):
    """A spec, or an option that stands for part of one, cannot be used."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    blob: str = ""  # Git's hash of the bytes that the text was read from.

    def line_around(self, offset: int) -> tuple[int, int]:
        end = self.text.find("\n", offset)
        return self.text.rfind("\n", 0, offset) + 1, len(self.text) if end < 0 else end

    def error(self, start: int, end: int, message: str, hint: str = "", edits: Iterable[Edit] = ()) -> SpecError:
        """An error at these characters. The edits that fall on the same line give the mended line."""
        first, last = self.line_around(start)
        excerpt = mended = self.text[first:last]
        for begin, stop, replacement in sorted(edits, reverse=True):
            if first <= begin and stop <= last:
                mended = mended[: begin - first] + replacement + mended[stop - first :]
        line, width = self.text.count("\n", 0, start) + 1, min(end, last) - start
        mended = "" if mended == excerpt else mended
        return SpecError(Problem(self.name, message, line, start - first + 1, width, excerpt, hint, mended))


@dataclass(frozen=True, slots=True)
class Source:
    """A piece of text, with the offset in its document of each character and of its end."""

    text: str
    document: Document
    offsets: Sequence[int]

    @staticmethod
    def alone(name: str, text: str) -> "Source":
        return Source(text, Document(name, text), range(len(text) + 1))

    def error(self, start: int, end: int, message: str, hint: str = "", edits: Iterable[Edit] = ()) -> SpecError:
        placed = [(self.offsets[begin], self.offsets[stop], new) for begin, stop, new in edits]
        return self.document.error(self.offsets[start], self.offsets[end], message, hint, placed)

    @property
    def line(self) -> str:
        return on_one_line(self.text)

    def as_written(self, start: int, end: int) -> str:
        return self.document.text[self.offsets[start] : self.offsets[end]]

    @property
    def free_quote(self) -> str:
        """A quotation mark that can go inside this text as it stands in its document."""
        return "'" if self.document.text[: self.offsets[0]].endswith('"') else '"'


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return on_one_line(self.source.text[self.start : self.end])

    @property
    def place(self) -> str:
        """The text, with where it stands."""
        problem = self.error("").problem
        return f"{shorten(self.text, 200)} (line {problem.line}, column {problem.column})"

    def error(self, message: str, hint: str = "", instead: str | None = None) -> SpecError:
        edits = [] if instead is None else [(self.start, self.end, instead)]
        return self.source.error(self.start, self.end, message, hint, edits)


def on_one_line(expression: str) -> str:
    """Without its comments, which on one line would swallow the rest."""
    spaced = " ".join(re.sub(r"#[^\n]*|\\\n", " ", expression).split())
    return re.sub(r"(?<=[(\[]) | (?=[)\]])", "", spaced)


def closest(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """What a misspelt word was probably meant to be."""
    by_lower_case = {name.lower(): name for name in known}
    matches = difflib.get_close_matches(word[:100].lower(), by_lower_case, n=1, cutoff=likeness)
    return by_lower_case[matches[0]] if matches else None
