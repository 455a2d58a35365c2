"""Makes users' text safe to show: it stays text, and cannot steer a terminal."""

import unicodedata


def printable(text: str) -> str:
    """Gives the text on one line, with control and direction characters spelt out."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character in "\t\n" or unicodedata.category(character) == "Zs":
        return " "
    return character if character.isprintable() else ascii(character)[1:-1]


def columns(text: str) -> int:
    """How wide printable text is on a terminal."""
    return sum(map(_columns_of_character, text))


def _columns_of_character(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    is_wide = unicodedata.east_asian_width(character) in ("W", "F")
    return 2 if is_wide else 1


def shorten(text: str, most: int) -> str:
    """The text, with its middle left out if it is longer than `most`."""
    if len(text) <= most:
        return text
    beginning = text[: most * 2 // 3]
    ending = text[-(most // 3) :]
    return f"{beginning} ... {ending}"
