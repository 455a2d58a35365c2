"""Exports specs as a Lake project, for the command `export` and for Python."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from hanoi_proofs import machine
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.prover.api import Options, Progress
from hanoi_proofs.prover.discovery import find_specs_and_certificates
from hanoi_proofs.prover.exporting import Export, export_all, theorem_names
from hanoi_proofs.publish.lean_folder import LeanFolder


def export(
    *paths: str | os.PathLike[str],
    out: str | os.PathLike[str],
    disks: int | str | None = None,
    timeout: float | None = None,
) -> list[Export]:
    """Writes the theorems of specs, certificates and folders as a Lake project in `out`. It does not run Lean.

    Raises `OSError` if that would replace a file that is not the tool's own.
    """
    if not paths:
        raise TypeError("give at least one spec, certificate or folder")
    options = Options(None if disks is None else DiskRange.read(disks), timeout=timeout)
    outcomes, _ = export_into(Path(out), find_specs_and_certificates(map(Path, paths)), options)
    return outcomes


def export_into(
    out: Path,
    paths: Sequence[Path],
    options: Options,
    jobs: int | None = None,
    progress: Progress | None = None,
    each: Callable[[Export], None] = lambda outcome: None,
) -> tuple[list[Export], list[str]]:
    """The outcomes, and notes on the files of an earlier run. `each` is called on the outcomes as they come.

    With no theorem it starts no project, but it does empty an earlier one, whose theorems would look current.
    """
    folder = LeanFolder(out, theorem_names(paths))
    outcomes = []
    with closing(export_all(paths, options, jobs or machine.default_jobs(), progress)) as run:
        for outcome in run:
            outcomes.append(outcome)
            each(outcome)
    theorems = [outcome.exported for outcome in outcomes if outcome.exported]
    notes = folder.save(theorems) if theorems or folder.has_a_project else []
    return outcomes, notes
