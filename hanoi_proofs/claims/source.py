"""Places in what a user wrote, and errors that point at them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.notation.text import columns, printable, shorten

_CONTEXT = 100  # How many characters of a line are shown on each side of an error's place.
_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class Problem:
    """Why there is no verdict. Lines and columns count characters from 1, and are 0 where there is no place.

    `excerpt` is the line with the mistake, and `mended` is that line as it was probably meant.
    """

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
        lines = [f"{place}: error: {shorten(self.message, _LONGEST_SENTENCE)}"]
        hint = shorten(self.hint, _LONGEST_SENTENCE)
        if self.excerpt.strip():
            excerpt, underline = self._underlined_excerpt()
            lines.append(f"  {excerpt}")
            lines.append(f"  {underline} {hint}".rstrip())
        elif hint:
            lines.append(f"  {hint}")
        if self.mended:
            lines.append(f"  try: {shorten(self.mended.strip(), _LONGEST_SENTENCE)}")
        return "\n".join(map(printable, lines))

    def _underlined_excerpt(self) -> tuple[str, str]:
        """The part of the line that is near the mistake, and a row of carets to print beneath it."""
        before = self.excerpt[: self.column - 1]
        rest = self.excerpt[self.column - 1 :]
        if len(before) > _CONTEXT:
            before = "..." + before[-_CONTEXT:]
        if len(rest) > _CONTEXT:
            rest = rest[:_CONTEXT] + "..."
        marked = rest[: min(self.width, _CONTEXT)]
        indent = " " * columns(printable(before))
        carets = "^" * max(1, columns(printable(marked)))
        return before + rest, indent + carets


@dataclass(eq=False, repr=False)
class SpecError(ValueError):
    """A spec, or an option that stands for part of one, cannot be used."""

    problem: Problem

    def __str__(self) -> str:
        return str(self.problem)


@dataclass(frozen=True)
class Document:
    """The whole text of a file or of an option, with the name that errors give it."""

    name: str
    text: str
    blob: str = ""  # Git's hash of the bytes that the text was read from.

    def line_around(self, offset: int) -> tuple[int, int]:
        """The offsets at which the line with this character starts and ends."""
        start = self.text.rfind("\n", 0, offset) + 1
        end = self.text.find("\n", offset)
        if end < 0:
            end = len(self.text)
        return start, end

    def error(self, start: int, end: int, message: str, hint: str = "") -> SpecError:
        """Makes an error that points at the characters from `start` to `end`."""
        line_start, line_end = self.line_around(start)
        line = self.text.count("\n", 0, start) + 1
        column = start - line_start + 1
        width = min(end, line_end) - start
        excerpt = self.text[line_start:line_end]
        return SpecError(Problem(self.name, message, line, column, width, excerpt, hint))


@dataclass(frozen=True, slots=True)
class Source:
    """The text of one expression, with the offset in its document of each character and of its end."""

    text: str
    document: Document
    offsets: Sequence[int]

    @staticmethod
    def alone(name: str, text: str) -> "Source":
        """Makes the source of an expression that stands in no file."""
        return Source(text, Document(name, text), range(len(text) + 1))

    def error(self, start: int, end: int, message: str, hint: str = "") -> SpecError:
        """Makes an error that points at the expression's characters from `start` to `end`."""
        return self.document.error(self.offsets[start], self.offsets[end], message, hint)

    @property
    def line(self) -> str:
        """The expression on one line."""
        return on_one_line(self.text)

    def as_written(self, start: int, end: int) -> str:
        """These characters of the expression as the document has them, with TOML's escapes."""
        return self.document.text[self.offsets[start] : self.offsets[end]]


@dataclass(frozen=True, slots=True)
class Span:
    """The characters of an expression from `start` to `end`."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        """The characters, on one line."""
        return on_one_line(self.source.text[self.start : self.end])

    @property
    def place(self) -> str:
        """The text, with the line and the column at which it stands."""
        problem = self.error("").problem
        return f"{shorten(self.text, 200)} (line {problem.line}, column {problem.column})"

    def error(self, message: str, hint: str = "") -> SpecError:
        """Makes an error that points at these characters."""
        return self.source.error(self.start, self.end, message, hint)


def on_one_line(expression: str) -> str:
    """Joins the lines of an expression. Its comments are left out, since on one line they would swallow the rest."""
    without_comments = re.sub(r"#[^\n]*|\\\n", " ", expression)
    spaced = " ".join(without_comments.split())
    return re.sub(r"(?<=[(\[]) | (?=[)\]])", "", spaced)
