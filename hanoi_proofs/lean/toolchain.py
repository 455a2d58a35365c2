"""Finds the installed Lean, and runs its programs."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hanoi_proofs import machine, progress
from hanoi_proofs.lean.library_files import LIBRARY
from hanoi_proofs.notation.processes import how_it_ended
from hanoi_proofs.notation.text import shorten

_PROGRAMS = ("lean", "lake", "leanchecker")
_SECONDS_BETWEEN_NEWS = 0.3
_MEMORY_OF_A_THREAD = 1_500_000_000
_LONGEST_COMPLAINT = 400


class Unavailable(Exception):
    """Lean is missing, or has another version than the library needs. `hint` says how to install it."""

    @property
    def hint(self) -> str:
        version = pinned_version()
        return (
            f"install elan, Lean's version manager, and run: elan toolchain install leanprover/lean4:v{version}; "
            f"or run: conda install -c conda-forge lean4={version}"
        )


@dataclass(frozen=True)
class Run:
    """How a program ended, and all that it printed."""

    code: int
    output: str

    @property
    def complaint(self) -> str:
        """The first error that it printed, on one line."""
        start = re.search(r"^.*\berror\b", self.output, re.MULTILINE)
        text = self.output[start.start() :] if start else self.output
        text = " ".join(text.replace("uncaught exception: ", "").split())
        if len(text) > _LONGEST_COMPLAINT:
            return text[:_LONGEST_COMPLAINT] + " ..."
        return text or f"it ended {how_it_ended(self.code, b'')[0]}"


@dataclass(frozen=True)
class Toolchain:
    """An installation of Lean. `build` is the whole line of `lean --version`, which names the commit too."""

    root: Path
    version: str
    build: str

    def run(
        self, command: Sequence[str], folder: Path, memory: int, activity: str, imports: Sequence[Path] = ()
    ) -> Run:
        """Runs one of Lean's programs in the folder, and shows `activity` as its progress.

        There is no time-out here: the worker that calls this is ended from outside, with the programs that it runs.
        """
        name, *arguments = command
        with tempfile.TemporaryDirectory() as scratch:
            log = Path(scratch, "log")
            with log.open("wb") as output:
                process = subprocess.Popen(
                    [self.root / "bin" / name, *arguments],
                    cwd=folder,
                    env=self._environment(memory, imports),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.STDOUT,
                )
            try:
                while not _has_ended(process):
                    progress.tell(progress.Progress(_news(activity, _text_of(log))))
            finally:
                process.kill()
                process.wait()
            return Run(process.returncode, _text_of(log))

    def _environment(self, memory: int, imports: Sequence[Path]) -> dict[str, str]:
        """The user's own settings for Lean are left out, since they could put other modules in the place of ours."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("LEAN", "LAKE"))}
        environment["PATH"] = os.pathsep.join([str(self.root / "bin"), os.environ.get("PATH", os.defpath)])
        environment["LEAN_SYSROOT"] = str(self.root)
        environment["LEAN_NUM_THREADS"] = str(max(1, min(machine.cores(), memory // _MEMORY_OF_A_THREAD)))
        if imports:
            environment["LEAN_PATH"] = os.pathsep.join(map(str, imports))
        return environment


def _has_ended(process: "subprocess.Popen[bytes]") -> bool:
    try:
        process.wait(_SECONDS_BETWEEN_NEWS)
    except subprocess.TimeoutExpired:
        return False
    return True


def _news(activity: str, output: str) -> str:
    """Lake numbers its steps, as in [12/60]."""
    counts = re.findall(r"\[(\d+)/(\d+)\]", output)
    return f"{activity}: step {counts[-1][0]} of {counts[-1][1]}" if counts else activity


def _text_of(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace")


def pinned_version() -> str:
    """The version of Lean for which the library is written, such as 4.33.0."""
    return (LIBRARY / "lean-toolchain").read_text(encoding="utf-8").strip().rpartition(":v")[2]


def find_toolchain(seconds: float) -> Toolchain:
    """The Lean on PATH. Raises `Unavailable` unless it has the pinned version, and answers within `seconds`."""
    lean = shutil.which("lean")
    if lean is None:
        raise Unavailable("Lean is not installed: there is no program lean on PATH")
    build = _answer(lean, "--version", seconds)
    found = re.match(r"Lean \(version ([^,)]+)", build)
    if found is None:
        raise Unavailable(f"{lean} is not the Lean prover: it gives its version as '{shorten(build, 100)}'")
    if found[1] != pinned_version():
        raise Unavailable(f"Lean {found[1]} is installed, and the proofs need Lean {pinned_version()}")
    root = Path(_answer(lean, "--print-prefix", seconds))
    for name in _PROGRAMS:
        if not shutil.which(name, path=root / "bin"):
            raise Unavailable(f"the installation of Lean in {root} lacks the program {name}")
    return Toolchain(root, found[1], build)


def _answer(lean: str, option: str, seconds: float) -> str:
    """It runs beside the file `lean-toolchain`, so that elan chooses the pinned version."""
    command = [str(Path(lean).absolute()), option]
    try:
        done = subprocess.run(command, cwd=LIBRARY, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise Unavailable(f"lean {option} did not answer within the time-out; elan may be downloading Lean") from None
    except OSError as error:
        raise Unavailable(f"{lean} cannot be run: {error.strerror}") from None
    if done.returncode != 0:
        how, last_words = how_it_ended(done.returncode, done.stderr)
        raise Unavailable(f"lean {option} ended {how}: {last_words}".removesuffix(": "))
    return done.stdout.decode(errors="replace").strip()
