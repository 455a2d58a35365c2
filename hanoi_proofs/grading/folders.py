"""Finds the submissions in a folder."""

import os
import re
from pathlib import Path


def natural(name: object) -> list[tuple[str, int]]:
    """A key by which `2.txt` comes before `10.txt`."""
    return [(text.casefold(), int(digits or -1)) for text, digits in re.findall(r"([^0-9]*)([0-9]{0,18})", str(name))]


def files_in(folder: Path) -> list[Path]:
    """At any depth, but for hidden ones and those that systems and tools leave behind.

    What cannot be listed, a file included, is given itself. So is an empty folder, so that it is reported.
    """
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = filter(_is_wanted, folders)
        paths = (Path(parent, name) for name in filter(_is_wanted, names))
        found.extend(path for path in paths if path.is_file() or not path.exists())  # A pipe would never end.
    return sorted(found, key=lambda path: (natural(path), path)) or [folder]


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name not in ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
