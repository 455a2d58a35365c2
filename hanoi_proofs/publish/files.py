"""Writes every file that a command gives. A reader sees the whole new text, or else what was there before.

An output never replaces one of the command's inputs. If the user did not name it, it replaces only a file that the
tool wrote, which its `is_ours` recognises.
"""

import errno
import hashlib
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

Input = Path | None  # None is standard input.
Recogniser = Callable[[Path], bool]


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


def require_writable(path: Path, inputs: Iterable[Input] = (), is_ours: Recogniser | None = None) -> None:
    """Raises `OSError` now, rather than after long work, if `write` would, or if the file is one of the inputs."""
    with _naming(path):
        target = Path(os.path.realpath(path))
        for source in inputs:
            if _is_same_file(target, source):
                name = "standard input" if source is None else f"the input {source}"
                raise OSError(errno.EEXIST, f"this would replace {name}; choose another name")
        _require_replaceable(target, is_ours)
        _try_folder(target.parent if target.exists() else target)  # So a name that is too long is found too.


def _is_same_file(target: Path, source: Input) -> bool:
    """Compares the files themselves, so links and other spellings of a path make no difference."""
    try:
        status = os.fstat(0) if source is None else source.stat()
        return os.path.samestat(target.stat(), status)
    except OSError:
        return False  # A new output replaces nothing, and a missing input is reported when it is read.


def _require_replaceable(target: Path, is_ours: Recogniser | None) -> None:
    """Renaming a draft would replace anything, even a read-only file or a device."""
    if not target.exists():
        return
    if not target.is_file():
        raise OSError(errno.EINVAL, "this is not a regular file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    if is_ours and not is_ours(target):
        reason = "this would replace a file that is not the tool's own output; move it, or choose another folder"
        raise OSError(errno.EEXIST, reason)


@contextmanager
def _draft(path: Path, content: str | bytes) -> Iterator[Path]:
    """A hidden file beside `path`, with the permissions of the file there, or else those of any new file.

    What `tempfile` makes is private to its owner. On Windows, so is a file that is moved out of its folders.
    """
    if not path.parent.is_dir():
        _try_folder(path.parent)  # If a file is in the way, `mkdir` would say only that it exists.
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".hanoi-{secrets.token_hex(8)}")
    draft.touch(exist_ok=False)
    try:
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        if isinstance(content, bytes):
            draft.write_bytes(content)
        else:
            draft.write_text(content, encoding="utf-8")
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, content: str | bytes, is_ours: Recogniser | None = None) -> None:
    """A link stays a link, and a file that is replaced keeps its mode."""
    target = Path(os.path.realpath(path))
    with _naming(path):
        _require_replaceable(target, is_ours)
        with _draft(target, content) as draft:
            draft.replace(target)


def keep_copy(path: Path) -> Path:
    """Copies a file that is about to be replaced into the folder `replaced` beside it, and gives the copy."""
    content = path.read_bytes()
    checksum = hashlib.sha256(content).hexdigest()[:12]
    copy = path.parent / "replaced" / f"{path.stem}-{checksum}{path.suffix}"
    write(copy, content, is_ours=lambda existing: existing.read_bytes() == content)
    return copy


def create(path: Path, text: str) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    with _naming(path):
        if os.path.lexists(path):
            raise OSError(errno.EEXIST, "the file exists already")
        with _draft(path, text) as draft:
            try:
                os.link(draft, path)
            except OSError:
                # The name was just taken, or the file system has no links: then claim the name before filling it.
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
