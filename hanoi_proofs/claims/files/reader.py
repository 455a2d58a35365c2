"""Makes a `Spec` from the text of a spec file. `tomllib` alone decides what the claim and the definitions say."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hanoi_proofs.claims.files.schema import SpecFile
from hanoi_proofs.claims.source import Document, Source
from hanoi_proofs.claims.spec import Body, Definition, Spec
from hanoi_proofs.puzzle import Puzzle

Key = tuple[str | int, ...]  # The way to a value through TOML's tables and arrays, such as ("define", "xs", 0).


@dataclass(frozen=True)
class Offsets:
    """Where each character of the expressions stands in the file. A wrong offset cannot change what they say."""

    heads: Mapping[str, Sequence[int]]
    values: Mapping[Key, Sequence[int]]


class _WrittenFloat(float):
    """A number that keeps its digits, so that a claim can read 0.1 as exactly a tenth."""

    def __init__(self, digits: str) -> None:
        self.digits = digits


def spec_in(document: Document, offsets: Offsets, file_name: str) -> Spec:
    """Reads a spec, but does not check its expressions. For a bad file it raises a `ValueError` with no place."""
    data = tomllib.loads(document.text, parse_float=_WrittenFloat)
    file = SpecFile.model_validate(data)
    definitions = []
    for head, value in file.define.items():
        body = _body(value, ("define", head), document, offsets)
        definitions.append(Definition(Source(head, document, offsets.heads[head]), body))
    title = (file.title or "").strip()
    return Spec(
        name=document.name,
        title=title or Path(file_name).stem,
        statement=Source(file.claim, document, offsets.values["claim",]),
        disks=file.disks,
        puzzle=Puzzle(**dict(file.puzzle)),
        definitions=tuple(definitions),
        confirm={method: disks for method, disks in file.confirm if disks},
        expect=file.expect,
        fails_at=file.fails_at,
        source=file.source,
        notes=file.notes,
        timeout=float(file.timeout),
        text=document.text,
    )


def _body(value: object, key: Key, document: Document, offsets: Offsets) -> Body:
    """Turns the TOML value of a definition into the text of an expression, or into an array of such texts."""
    own = offsets.values[key]
    match value:
        case list():
            items = []
            for position, item in enumerate(value):
                items.append(_body(item, (*key, position), document, offsets))
            return Source("[", document, own), items
        case str() | bool():
            return Source(str(value), document, own)
        case _WrittenFloat():
            return Source(value.digits, document, own)
    # `tomllib` does not keep the spelling of an integer, such as 1_000, and results show it as it was written.
    written = document.text[own[0] : own[-1]]
    if int(written, 0) != value:
        raise ValueError(f"{written!r} is not the value of {key}")
    return Source(written, document, own)
