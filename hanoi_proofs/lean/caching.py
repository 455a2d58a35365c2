"""Builds the Lean library once, and keeps it in the user's cache folder.

A build counts only once `leanchecker` has accepted it. A seal then records a hash of the compiled modules, so a build
that was interrupted or damaged is never used.
"""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from hanoi_proofs import progress
from hanoi_proofs.lean.project import library_files
from hanoi_proofs.lean.toolchain import Run, Toolchain
from hanoi_proofs.limits import OutOfReach

_COMPILED = ".lake/build/lib/lean"
_SEAL = "accepted.sha256"
_SECONDS_BETWEEN_TRIES = 0.1
_ADVICE = "Lean's library was not ready: it is built once, in a few minutes, and the next run goes on from here"


def cache_folder() -> Path:
    """`HANOI_CACHE_DIR`, or else the tool's folder among the user's caches."""
    chosen = os.environ.get("HANOI_CACHE_DIR")
    if chosen:
        return Path(chosen).absolute()
    if sys.platform == "win32":
        caches = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    elif sys.platform == "darwin":
        caches = Path.home() / "Library" / "Caches"
    else:
        caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(caches, "hanoi-proofs").absolute()


def built_library(toolchain: Toolchain, cache: Path, memory: int) -> Path:
    """The folder of the library's compiled modules. Raises `OutOfReach` if they cannot be built."""
    files = library_files()
    key = hashlib.sha256(json.dumps([toolchain.build, files], sort_keys=True).encode()).hexdigest()[:24]
    project = cache / "lean" / key
    if not _is_sealed(project):
        progress.tell(progress.Advice(_ADVICE))
        try:
            with _locked(project):
                if not _is_sealed(project):  # Another run may have built it while this one waited.
                    _prepare(project, files)
                    _build(toolchain, project, files, memory)
        except OSError as error:
            reason = f"Lean's library cannot be built in {cache}: {error.strerror}"
            raise _failure(f"{reason}; set HANOI_CACHE_DIR to another folder") from None
    return project / _COMPILED


def _prepare(project: Path, files: dict[str, str]) -> None:
    """Writes the sources. Lake compiles only what differs from an earlier build, which may be of another release."""
    if (project / _SEAL).exists():  # The modules were damaged after they had been accepted.
        _discard_build(project)
    elif not (project / ".lake").exists():
        _start_from_latest_build(project)
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_bytes(text.encode())


def _start_from_latest_build(project: Path) -> None:
    seals = sorted(project.parent.glob(f"*/{_SEAL}"), key=lambda seal: seal.stat().st_mtime)
    if seals and _is_sealed(seals[-1].parent):
        with tempfile.TemporaryDirectory(dir=project) as scratch:
            draft = shutil.copytree(seals[-1].parent / ".lake", Path(scratch, ".lake"))
            draft.rename(project / ".lake")


def _build(toolchain: Toolchain, project: Path, files: dict[str, str], memory: int) -> None:
    modules = [name.removesuffix(".lean").replace("/", ".") for name in files if name.endswith(".lean")]
    built = toolchain.run(["lake", "build", *modules], project, memory, "building the library, which is done once")
    _require_success(built, project, "Lean could not build its library")
    activity = "checking the library with leanchecker, which is done once"
    checked = toolchain.run(["leanchecker", *modules], project, memory, activity, [project / _COMPILED])
    _require_success(checked, project, "leanchecker did not accept the library")
    draft = project / f"{_SEAL}.draft"
    draft.write_bytes(_digest(project))
    draft.replace(project / _SEAL)


def _require_success(run: Run, project: Path, what_failed: str) -> None:
    if run.code != 0:
        _discard_build(project)  # If a damaged file was the cause, the next run will succeed.
        raise _failure(f"{what_failed}: {run.complaint}")


def _failure(reason: str) -> OutOfReach:
    progress.tell(progress.Advice(""))  # More time would not help.
    return OutOfReach(reason)


def _discard_build(project: Path) -> None:
    shutil.rmtree(project / ".lake", ignore_errors=True)
    (project / _SEAL).unlink(missing_ok=True)


def _is_sealed(project: Path) -> bool:
    with suppress(OSError):
        return (project / _SEAL).read_bytes() == _digest(project)
    return False


def _digest(project: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted((project / _COMPILED).rglob("*.olean")):
        digest.update(path.relative_to(project).as_posix().encode())
        digest.update(path.read_bytes())
    return digest.hexdigest().encode()


@contextmanager
def _locked(project: Path) -> Iterator[None]:
    """Waits until no other run builds there. The system frees the lock of a process that is killed."""
    project.mkdir(parents=True, exist_ok=True)
    with (project / "lock").open("ab") as file:
        while not _try_lock(file):
            progress.tell(progress.Progress("waiting for another run, which is building the library"))
            time.sleep(_SECONDS_BETWEEN_TRIES)
        yield


def _try_lock(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
