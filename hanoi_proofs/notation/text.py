"""Makes users' text safe to show: it stays text, and cannot steer a terminal."""

import signal
import unicodedata
from collections.abc import Sequence


def printable(text: str) -> str:
    """One line, with control and direction characters spelt out."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character in "\t\n" or unicodedata.category(character) == "Zs":
        return " "
    return character if character.isprintable() else ascii(character)[1:-1]


def columns(text: str) -> int:
    """How wide printable text is on a terminal."""
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def shorten(text: str, most: int) -> str:
    """The text, with its middle left out if it is longer than `most`."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]} ... {text[-(most // 3) :]}"


def how_it_ended(code: int, errors: bytes) -> tuple[str, str]:
    """A process's exit code in words, and the last line of what it wrote to standard error."""
    how = f"by signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"with exit code {code}"
    return how, errors.decode(errors="replace").strip().rpartition("\n")[2]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table of printable cells."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(x + " " * (w - columns(x)) for x, w in zip(cells, widths, strict=True)).rstrip() for cells in rows
    ]
