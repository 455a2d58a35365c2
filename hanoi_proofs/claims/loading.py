"""Loads a spec, and checks all that can be checked before solving. Each error gets a place and advice."""

import os
from pathlib import Path

from hanoi_proofs.claims.advice.expressions import advising
from hanoi_proofs.claims.advice.keys import require_no_slipped_key, require_valid_keys
from hanoi_proofs.claims.advice.places import Places
from hanoi_proofs.claims.advice.toml import parse_toml
from hanoi_proofs.claims.files.decoding import read_document
from hanoi_proofs.claims.files.reader import spec_in
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.source import Document
from hanoi_proofs.claims.spec import Spec


def load_spec(path: str | os.PathLike[str]) -> Spec:
    """The spec in a file. Raises `SpecError`, with a place, if it cannot be used."""
    return read_spec(read_document(Path(path)))


def read_spec(document: Document, file_name: str | None = None) -> Spec:
    """The spec in a text. If it has no title, it is named after `file_name`, or else after the document."""
    data = parse_toml(document)
    places = Places(document)
    require_valid_keys(data, places)
    # The reader parses the text for itself, so that the code above can only refuse a file.
    spec = spec_in(document, places.offsets(data), file_name or document.name)
    with advising():
        program = check_claim(spec)
    require_no_slipped_key(program, places)
    return spec
