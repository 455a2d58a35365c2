"""The certificate format: a spec's text and the invariants that prove it, and never a query."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from hanoi_proofs import __version__, limits
from hanoi_proofs.claims.files.decoding import read_document
from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.prover.result import Result

FORMAT, VERSION = "hanoi-proofs certificate", 1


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
    claim: _Proof
    unreached: _Proof
    instances: list[_Instance]
    lemmas: dict[str, _Proof]
    sha256: str


def certificate_text(result: Result) -> str | None:
    """None unless the spec was proved by induction."""
    if not (result.spec and result.evidence):
        return None
    content = {
        "format": FORMAT,
        "version": VERSION,
        "made_by": f"hanoi-proofs {__version__}",
        "name": Path(result.name).name,
        "spec": result.spec.text,
        "disks": str(result.spec.disks),
        **result.evidence,
    }
    return json.dumps(content | {"sha256": digest(content)}, indent=1) + "\n"


def digest(content: dict[str, Any]) -> str:
    """Shows a change that the proof would not notice, such as to the title. It is no signature."""
    rest = {key: value for key, value in content.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def read_certificate(path: Path) -> dict[str, Any]:
    """Raises `SpecError` if the file does not have the form of a certificate."""
    document = read_document(path, limits.CERTIFICATE_BYTES)
    try:
        content = json.loads(document.text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise document.error(error.pos, error.pos + 1, f"the certificate is damaged: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise SpecError(Problem(str(path), f"the certificate is damaged: {error}")) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise SpecError(Problem(str(path), "this is not a certificate", hint="`prove --certificates DIR` writes them"))
    if content.get("version") != VERSION:
        message = f"the certificate has format version {content.get('version')!r}, and this release reads {VERSION}"
        raise SpecError(Problem(str(path), message))
    try:
        _Certificate.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        message = f"the certificate is damaged at {'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
        raise SpecError(Problem(str(path), message)) from None
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader could see one value of a repeated key while the other is verified."""
    if len(content := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return content
