"""The folder into which `export` writes a Lake project. It replaces or removes only files that it wrote itself.

A list of checksums in the folder tells those from the user's files, and from any that the user has edited.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from hanoi_proofs.lean.project import project_files, project_paths
from hanoi_proofs.lean.theorem import Exported
from hanoi_proofs.publish import files

CHECKSUMS = "hanoi-proofs.sha256"
_HEADING = "# hanoi-proofs wrote these files. It never replaces or removes one that has changed since.\n"
# No path that fits leads out of the folder.
_ENTRY = re.compile(r"^([0-9a-f]{64})  ((?:\w+/)*\w[\w.-]*)$", re.MULTILINE)


class LeanFolder:
    """Making this raises `OSError` if a project with theorems of these names may not be written in the folder."""

    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        self._folder = folder
        files.require_folder(folder)
        files.require_writable(folder / CHECKSUMS, is_ours=_is_list_of_checksums)
        self._earlier: set[tuple[str, str]] = set()  # Each has a checksum and a path.
        if (folder / CHECKSUMS).exists():
            self._earlier.update(_ENTRY.findall((folder / CHECKSUMS).read_text(encoding="utf-8", errors="replace")))
        for name in project_paths(names):
            files.require_writable(folder / name, is_ours=partial(self._is_ours, name))

    @property
    def has_a_project(self) -> bool:
        """Whether an earlier run wrote one here."""
        return bool(self._earlier)

    def save(self, theorems: Sequence[Exported]) -> list[str]:
        """Makes the project hold exactly these theorems. Gives a note on each statement of an earlier run."""
        contents = {name: text.encode() for name, text in project_files(theorems).items()}
        current = {(_checksum(content), name) for name, content in contents.items()}
        # If the run is interrupted, the next one knows both the old files and the new ones as ours.
        self._write_checksums(self._earlier | current)
        notes = self._remove(sorted({name for _, name in self._earlier} - contents.keys()))
        for name, content in contents.items():
            _write_if_changed(self._folder / name, content, partial(self._is_ours, name))
        self._write_checksums(current)
        self._earlier = current
        return notes

    def _remove(self, names: Iterable[str]) -> list[str]:
        notes = []
        for name in names:
            path = self._folder / name
            if self._is_ours(name, path):
                path.unlink()
                if name.startswith("Statements/"):
                    notes.append(f"{path} and its proof are removed: they are from an earlier run")
            elif path.exists():
                notes.append(f"{path} is no longer part of the project, and is left since it was edited")
            if name.endswith(".lean"):
                # Lean would still import the module that Lake compiled from it.
                (self._folder / ".lake/build/lib/lean" / name).with_suffix(".olean").unlink(missing_ok=True)
        return notes

    def _is_ours(self, name: str, path: Path) -> bool:
        """Whether the file is as an earlier run wrote it under this name."""
        return path.is_file() and (_checksum(path.read_bytes()), name) in self._earlier

    def _write_checksums(self, entries: Iterable[tuple[str, str]]) -> None:
        lines = [f"{checksum}  {name}\n" for checksum, name in sorted(entries, key=lambda entry: entry[::-1])]
        _write_if_changed(self._folder / CHECKSUMS, "".join([_HEADING, *lines]).encode(), _is_list_of_checksums)


def _write_if_changed(path: Path, content: bytes, is_ours: files.Recogniser) -> None:
    if not path.is_file() or path.read_bytes() != content:
        files.write(path, content, is_ours)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_list_of_checksums(path: Path) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.readline(len(_HEADING)) == _HEADING
