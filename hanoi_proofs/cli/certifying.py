"""The folder in which `prove --certificates` saves proofs. No file in it is ever lost."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.cli.console import note
from hanoi_proofs.prover.certificates.files import certificate_text, digest, methods_of, read_certificate
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.publish import files


class CertificateFolder:
    """Each spec has a file here. Making this raises `OSError` if one of those files may not be written."""

    def __init__(self, folder: Path, sources: Iterable[str]) -> None:
        self._folder = folder
        self._sources = list(sources)
        self._saved: dict[str, str] = {}  # The checksum of the certificate that this run last wrote for each spec.
        files.require_folder(folder)
        # A spec is no certificate, so this also refuses a file that is one of the inputs.
        for name in files.distinct_names(self._sources):
            files.require_writable(folder / f"{name}.json", is_ours=_is_certificate)
        folder.mkdir(parents=True, exist_ok=True)

    def save(self, source: str, result: Result) -> None:
        """Writes the certificate of the spec `source`, or says on standard error why there is none."""
        path = self._path(source)
        text = certificate_text(result)
        if text is None:
            if result.verdict is Verdict.PROVED:
                note(f"{result.name}: no certificate, since its proof takes one n at a time, or runs a solver")
            if _is_certificate(path):
                note(f"{path} is stale: it is from an earlier run, and this one gave no certificate")
            return
        new = json.loads(text)
        if _is_certificate(path):
            old = read_certificate(path)
            is_earlier_save = old["sha256"] == self._saved.get(source)
            if not is_earlier_save and not _supersedes(new, old):
                copy = files.keep_copy(path)
                note(f"{path} is replaced: it held another proof, which is kept as {copy}")
        files.write(path, text, is_ours=_is_certificate)
        self._saved[source] = new["sha256"]

    def _path(self, source: str) -> Path:
        if source not in self._sources:
            self._sources.append(source)  # A watched folder has a new spec.
        name = files.distinct_names(self._sources)[self._sources.index(source)]
        return self._folder / f"{name}.json"


def _is_certificate(path: Path) -> bool:
    """Whether the file is a certificate as the tool wrote it. One that was edited is the user's."""
    with suppress(SpecError):
        content = read_certificate(path)
        return bool(content["sha256"] == digest(content))
    return False


def _supersedes(new: dict[str, Any], old: dict[str, Any]) -> bool:
    """Whether the new certificate proves the same spec over the same range, by all the methods of the old one."""
    is_same_statement = new["spec"] == old["spec"] and new["disks"] == old["disks"]
    return is_same_statement and set(methods_of(new)) >= set(methods_of(old))
