"""Turns a spec file into text, from any encoding of Unicode."""

import hashlib
import json
import re
import stat
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.claims.source import Document, Problem, SpecError


def read_document(path: Path, most: int = limits.SPEC_BYTES) -> Document:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise SpecError(Problem(str(path), "this is not a file"))
        with path.open("rb") as file:
            return decode(str(path), file.read(most + 1), most)
    except OSError as error:
        raise SpecError(Problem(str(path), f"cannot read the file: {error.strerror}")) from None


def decode(name: str, data: bytes, most: int = limits.SPEC_BYTES) -> Document:
    """Other encodings could only be guessed, and a guess could change the claim."""
    if len(data) > most:
        raise SpecError(Problem(name, f"the file may have at most {most:,} bytes"))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        document = Document(name, _tidy(error.object.decode(error.encoding, "replace")))
        offset = len(_tidy(error.object[: error.start].decode(error.encoding, "replace")))
        message = (
            f"the file is not valid {error.encoding.upper()}: the byte 0x{error.object[error.start]:02x} does not fit"
        )
        raise document.error(offset, offset + 1, message, "save the file as UTF-8") from None
    return Document(name, _tidy(text), hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest())


def _tidy(text: str) -> str:
    return re.sub(r"\r+\n?", lambda m: "\n" if m[0].endswith("\n") else "\n" * len(m[0]), text.lstrip("\ufeff"))
