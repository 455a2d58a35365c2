"""The certificate format: a spec's text, the methods that prove it, and the invariants of induction. Never a query.

Format 2 is written, and names its `methods`; a proof by automata needs nothing but the spec. Format 1 is only read.
It has no `methods`, and holds a proof by induction.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hanoi_proofs import limits
from hanoi_proofs.claims.files.decoding import read_document
from hanoi_proofs.claims.loading import read_spec
from hanoi_proofs.claims.source import Document, Problem, SpecError
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.prover.result import Result
from hanoi_proofs.version import __version__

FORMAT, VERSIONS = "hanoi-proofs certificate", (1, 2)
CHANGED = "the file has changed since it was written: its checksum does not match"


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Proof(_Part):
    invariants: list[list[str]]
    unrolled: bool


class _Instance(_Part):
    n: int
    states: list[str]


class _Certificate(_Part):
    format: str
    version: int
    made_by: str
    name: str
    spec: str
    disks: str
    sha256: str


class _ByInduction(_Part):
    claim: _Proof
    unreached: _Proof
    instances: list[_Instance]
    lemmas: dict[str, _Proof]


class _Format1(_Certificate, _ByInduction):
    pass


class _Format2(_Certificate):
    methods: Annotated[list[Literal["automata", "induction"]], Field(min_length=1)]


class _Format2WithInduction(_Format2, _ByInduction):
    pass


def methods_of(certificate: dict[str, Any]) -> list[str]:
    """Those whose proofs it holds."""
    return list(certificate.get("methods", ["induction"]))


def invariants_of(certificate: dict[str, Any]) -> list[list[str]]:
    """The invariants with which induction proves the claim, each as its lines. There may be none."""
    return list(certificate.get("claim", {}).get("invariants", []))


def certificate_text(result: Result) -> str | None:
    """None unless a method for every n proved the spec."""
    if not (result.spec and result.evidence):
        return None
    content = {
        "format": FORMAT,
        "version": 2,
        "methods": list(result.evidence),
        "made_by": f"hanoi-proofs {__version__}",
        "name": Path(result.name).name,
        "spec": result.spec.text,
        "disks": str(result.spec.disks),
        **result.evidence.get("induction", {}),
    }
    return json.dumps(content | {"sha256": digest(content)}, indent=1) + "\n"


def digest(content: dict[str, Any]) -> str:
    """Shows a change that the proof would not notice, such as to the title. It is no signature."""
    rest = {key: value for key, value in content.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def read_certificate(path: Path) -> dict[str, Any]:
    """Raises `SpecError` if the file does not have the form of a certificate."""
    return _content_of(read_document(path, limits.CERTIFICATE_BYTES))


def load_certificate(path: Path) -> tuple[dict[str, Any], Spec]:
    """The certificate, and its spec with the range that was proved. The spec's `blob` is that of this file."""
    document = read_document(path, limits.CERTIFICATE_BYTES)
    content = _content_of(document)
    try:
        spec = read_spec(Document(f"{path} (the spec in it)", content["spec"], document.blob), content["name"])
        return content, replace(spec, disks=DiskRange.read(content["disks"]))
    except SpecError:
        raise
    except ValueError as error:
        raise SpecError(Problem(str(path), f"the certificate is damaged: {error}")) from None


def _content_of(document: Document) -> dict[str, Any]:
    try:
        content = json.loads(document.text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise document.error(error.pos, error.pos + 1, f"the certificate is damaged: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise SpecError(Problem(document.name, f"the certificate is damaged: {error}")) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise SpecError(
            Problem(document.name, "this is not a certificate", hint="`prove --certificates DIR` writes them")
        )
    if (version := content.get("version")) not in VERSIONS:
        message = f"the certificate has format version {version!r}, and this release reads 1 and 2"
        raise SpecError(Problem(document.name, message))
    has_induction = isinstance(content.get("methods"), list) and "induction" in content["methods"]
    try:
        (_Format1 if version == 1 else _Format2WithInduction if has_induction else _Format2).model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        message = f"the certificate is damaged at {'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
        raise SpecError(Problem(document.name, message)) from None
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader could see one value of a repeated key while the other is verified."""
    if len(content := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return content
