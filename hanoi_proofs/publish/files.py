"""Writes files so that a reader sees the whole new text, or else what was there before."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path


@contextmanager
def _draft(path: Path, content: str | bytes) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".hanoi-") as folder:
        draft = Path(folder, "draft")
        if isinstance(content, bytes):
            draft.write_bytes(content)
        else:
            draft.write_text(content, encoding="utf-8")
        yield draft


def write(path: Path, content: str | bytes) -> None:
    target = Path(os.path.realpath(path))  # A link stays a link.
    with _draft(target, content) as draft:
        draft.replace(target)


def create(path: Path, text: str) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    with _draft(path, text) as draft:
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
