"""Turns a spec file into text, however an editor saved it."""

import hashlib
import re
import stat
from contextlib import suppress
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.claims.source import Document, Problem, SpecError
from hanoi_proofs.notation.encoding import encoding_of

_LEGACY = ("cp1252", "gb18030", "shift_jis", "mac_roman")
_SIGNS = re.compile("[−×·≤≥≠≦≧²³]")


def read_document(path: Path, most: int = limits.SPEC_BYTES) -> Document:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SpecError(Problem(str(path), "this is not a file"))
        with path.open("rb") as file:
            return decode(str(path), file.read(most + 1), most)
    except OSError as error:
        raise SpecError(Problem(str(path), f"cannot read the file: {error.strerror}")) from None


def decode(name: str, data: bytes, most: int = limits.SPEC_BYTES) -> Document:
    """Unicode in any of its encodings is read. Others can only be guessed, and a guess could change the claim."""
    if len(data) > most:
        raise SpecError(Problem(name, f"the file may have at most {most:,} bytes"))
    encoding = encoding_of(data)
    try:
        blob = hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()
        return Document(name, _tidy(data.decode(encoding)), blob)
    except UnicodeDecodeError as error:
        document = Document(name, _tidy(data.decode(encoding, "replace")))
        offset = len(_tidy(data[: error.start].decode(encoding, "replace")))
        message = f"the file is not valid {encoding.upper()}: the byte 0x{data[error.start]:02x} does not fit"
        hint, edits = "save the file as UTF-8", []
        if encoding == "utf-8" and (guess := _guess_line(data.splitlines()[document.text.count("\n", 0, offset)])):
            hint, edits = f"it may be {guess[0]}; {hint}", [(*document.line_around(offset), guess[1])]
        raise document.error(offset, offset + 1, message, hint, edits) from None


def _tidy(text: str) -> str:
    return re.sub(r"\r+\n?", lambda m: "\n" if m[0].endswith("\n") else "\n" * len(m[0]), text.lstrip("\ufeff"))


def _guess_line(line: bytes) -> tuple[str, str] | None:
    readings = []
    for encoding in _LEGACY:
        with suppress(UnicodeDecodeError):
            readings.append((encoding, line.decode(encoding)))
    return max(readings, key=lambda reading: len(_SIGNS.findall(reading[1])), default=None)
