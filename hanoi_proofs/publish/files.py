"""Writes files so that a reader sees the whole text or no file."""

import os
import tempfile
from pathlib import Path


def create(path: Path, text: str) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".hanoi-") as folder:
        draft = Path(folder, "draft")
        draft.write_text(text, encoding="utf-8")
        try:
            os.link(draft, path)
        except OSError:
            # The name is taken, or the file system has no links: then claim the name before filling it.
            path.touch(exist_ok=False)
            draft.replace(path)
