"""Tells the encodings of Unicode apart."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def encoding_of(data: bytes) -> str:
    """The encoding of a text that begins with these bytes."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Text has no NUL, and mostly begins with an ASCII character, which gives away UTF-16 that has no mark.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(data[:2].find(0), "utf-8")
