"""Turns a spec file into text, from any encoding of Unicode."""

import hashlib
import json
import re
import stat
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.claims.source import Document, Problem, SpecError


def read_document(path: Path, most_bytes: int = limits.SPEC_BYTES) -> Document:
    """Reads the text of a file, or raises `SpecError`."""
    name = str(path)
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SpecError(Problem(name, "this is not a file"))
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise SpecError(Problem(name, f"cannot read the file: {error.strerror}")) from None
    return decode(name, data, most_bytes)


def decode(name: str, data: bytes, most_bytes: int = limits.SPEC_BYTES) -> Document:
    """Decodes UTF-8, UTF-16 or UTF-32. Other encodings could only be guessed, and a guess could change the claim."""
    if len(data) > most_bytes:
        raise SpecError(Problem(name, f"the file may have at most {most_bytes:,} bytes"))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise _located(name, error) from None
    git_object = b"blob %d\0" % len(data) + data
    blob = hashlib.sha1(git_object, usedforsecurity=False).hexdigest()
    return Document(name, _tidy(text), blob)


def _located(name: str, error: UnicodeDecodeError) -> SpecError:
    """Makes an error that points at the first byte that cannot be decoded."""
    data, encoding = error.object, error.encoding
    document = Document(name, _tidy(data.decode(encoding, "replace")))
    before = _tidy(data[: error.start].decode(encoding, "replace"))
    message = f"the file is not valid {encoding.upper()}: the byte 0x{data[error.start]:02x} does not fit"
    return document.error(len(before), len(before) + 1, message, "save the file as UTF-8")


def _tidy(text: str) -> str:
    """Removes byte order marks from the start, and ends each line with a line feed alone."""
    text = text.lstrip("\ufeff")
    text = re.sub(r"(?<!\r)\r++\n", "\n", text)
    return text.replace("\r", "\n")
