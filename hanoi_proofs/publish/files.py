"""Writes files so that a reader sees the whole new text, or else what was there before."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """An error names the path that the user gave, and never a draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, f"cannot write: {error.strerror or error}", str(path)) from None


def _try_folder(folder: Path) -> None:
    """Tries to write in it, or where it would be made, and leaves nothing behind."""
    nearest = next(x for x in (folder, *folder.parents) if os.path.lexists(x))
    with tempfile.TemporaryDirectory(dir=nearest, prefix=".hanoi-") as trial:
        Path(trial, folder.relative_to(nearest)).mkdir(parents=True, exist_ok=True)


def require_folder(folder: Path) -> None:
    """Raises `OSError` now, rather than after long work, if no file can be written in this folder."""
    with _naming(folder):
        _try_folder(Path(os.path.realpath(folder)))


def require_writable(path: Path) -> None:
    """Raises `OSError` now, rather than after long work, if `write` would."""
    with _naming(path):
        target = Path(os.path.realpath(path))
        _require_replaceable(target)
        _try_folder(target.parent if target.exists() else target)  # So a name that is too long is found too.


def _require_replaceable(target: Path) -> None:
    """Renaming a draft would replace a read-only file, or a device."""
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "this is not a regular file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")


@contextmanager
def _draft(path: Path, content: str | bytes) -> Iterator[Path]:
    if not path.parent.is_dir():
        _try_folder(path.parent)  # If a file is in the way, `mkdir` would say only that it exists.
        path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".hanoi-") as folder:
        draft = Path(folder, "draft")
        if isinstance(content, bytes):
            draft.write_bytes(content)
        else:
            draft.write_text(content, encoding="utf-8")
        yield draft


def write(path: Path, content: str | bytes) -> None:
    """A link stays a link, and a file that is replaced keeps its mode."""
    target = Path(os.path.realpath(path))
    with _naming(path), _draft(target, content) as draft:
        _require_replaceable(target)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)


def create(path: Path, text: str) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    with _naming(path), _draft(path, text) as draft:
        try:
            os.link(draft, path)
        except OSError:
            # The name is taken, or the file system has no links: then claim the name before filling it.
            path.touch(exist_ok=False)
            draft.replace(path)


def distinct_names(sources: Iterable[str]) -> list[str]:
    """For each source, a name for a file made from it: its stem, and a number if that is taken."""
    names: dict[str, str] = {}
    for source in sources:
        stem = re.sub(r"[^\w.-]+", "_", Path(source).stem).strip("_.") or "spec"
        name = next(x for x in chain([stem], (f"{stem}-{k}" for k in count(2))) if x.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())
