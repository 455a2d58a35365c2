"""Makes users' text safe to show: it stays text, and cannot steer a terminal."""

import unicodedata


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
