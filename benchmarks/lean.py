"""Exports each shipped spec to Lean, and has Lean check those in the fragment. Give specs to measure only those.

The time to export is that of the whole command, with deciding the spec. Lean's CPU time and memory are for compiling
the proof's module, as `lake build` does, after the library and the statement.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from timing import SPECS, describe_machine, once

from hanoi_proofs import load_spec, machine
from hanoi_proofs.lean.caching import built_library, cache_folder
from hanoi_proofs.lean.toolchain import Unavailable, find_toolchain

TIMEOUT = 600


class Figures(NamedTuple):
    seconds_to_export: float
    seconds_in_lean: float
    megabytes_in_lean: float
    kilobytes_of_proof: float


def measure(spec: Path, lean: Path, library: Path) -> Figures | None:
    """None if the spec is declined."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        command = [sys.executable, "-m", "hanoi_proofs", "export", spec, "--out", ".", "--json", f"--timeout={TIMEOUT}"]
        began = time.perf_counter()
        row = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
        seconds_to_export = time.perf_counter() - began
        if row["error"]:
            sys.exit(f"{spec} failed: {row['reason']}")
        if row["theorem"] is None:
            return None
        name = row["theorem"].split(".")[1]
        os.environ["LEAN_PATH"] = os.pathsep.join([str(library), folder])
        once(name, lean, f"Statements/{name}.lean", "-o", f"Statements/{name}.olean", status=0)
        run = once(name, lean, f"Proofs/{name}.lean", "-o", f"Proofs/{name}.olean", status=0)
        return Figures(
            seconds_to_export, run.cpu_seconds, run.megabytes, Path(f"Proofs/{name}.lean").stat().st_size / 1e3
        )


def is_a_theorem_for_every_n(path: Path) -> bool:
    """Whether the spec is expected to be proved for an open range, with one disk of each size."""
    spec = load_spec(path)
    return spec.expect == "proved" and spec.disks.last is None and spec.puzzle.copies == 1


def show(label: str, figures: Figures) -> None:
    print("{:42} {:7.1f} s {:7.1f} s {:7.0f} MB {:7.0f} kB".format(label, *figures), flush=True)


if __name__ == "__main__":
    describe_machine()
    try:
        toolchain = find_toolchain(TIMEOUT)
    except Unavailable as error:
        sys.exit(f"{error}; {error.hint}")
    print(toolchain.build)
    library = built_library(toolchain, cache_folder(), machine.free_memory())
    specs = [Path(name).absolute() for name in sys.argv[1:]] or sorted(SPECS.rglob("*.toml"))
    print(f"{'':42} {'export':>9} {'Lean':>9} {'memory':>10} {'proof':>10}")
    measured = {}
    for spec in specs:
        figures = measure(spec, toolchain.root / "bin" / "lean", library)
        if figures:
            show(spec.stem, figures)
            measured[spec] = figures
    if measured:
        columns = list(zip(*measured.values(), strict=True))
        show(f"the median of {len(measured)}", Figures(*map(statistics.median, columns)))
        show("the most", Figures(*map(max, columns)))
    print(f"{len(specs) - len(measured)} of {len(specs)} specs were declined")
    theorems = [spec for spec in specs if is_a_theorem_for_every_n(spec)]
    missed = [spec.stem for spec in theorems if spec not in measured]
    print(f"{len(missed)} of {len(theorems)} theorems for every n with one disk of each size were declined: {missed}")
