"""How long one waits: for a small theorem, from a save to its verdict, and for the first release's specs.

The specs are decided by this checkout and by that release, which is taken from Git.
"""

import json
import os
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import describe_machine, timed

ROOT, RELEASE = Path(__file__).resolve().parents[1], "e425fa7"
SMALL = {
    "a true claim, n = 1..4": ("distance(tower(a), tower(c)) == 2^n - 1", "1..4", "proved"),
    "a true claim, every n": ("all(distance(s, tower(c)) < 2^n for s in states)", "1..", "proved"),
    "a false claim, every n": ("all(distance(s, tower(c)) < 3*n for s in states)", "1..", "refuted"),
}


def saves(folder: Path) -> None:
    spec = folder / "idea.toml"
    spec.write_text('claim = "True"\ndisks = 1\n')
    command = [sys.executable, "-m", "hanoi_proofs", "prove", "--watch", "--json", str(spec)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as watch:
        try:
            watch.stdout.readline()
            for label, (claim, disks, verdict) in SMALL.items():
                waits = []
                for _ in range(7):
                    time.sleep(0.5)
                    began = time.perf_counter()
                    spec.write_text(f'claim = "{claim}"\ndisks = "{disks}"\n')
                    if json.loads(line := watch.stdout.readline())["verdict"] != verdict:
                        sys.exit(f"wrong: {line}")
                    waits.append(time.perf_counter() - began)
                print(f"{'from a save to its verdict, ' + label:58} {statistics.median(waits):7.2f} s", flush=True)
        finally:
            watch.send_signal(signal.SIGINT)


def proofs(label: str, package: Path, release: Path) -> tuple[float, float]:
    """The seconds on the clock and of the processors, once Python's and Numba's caches are filled."""

    def run(*arguments: str) -> None:
        # With -P the package comes from PYTHONPATH, and only the specs and pytest's settings from the folder.
        environment = os.environ | {"PYTHONPATH": str(package)}
        done = subprocess.run([sys.executable, "-P", *arguments], cwd=release, env=environment, capture_output=True)
        if done.returncode:
            sys.exit(f"{label} failed:\n{done.stdout.decode()}{done.stderr.decode()}")

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    run("-m", "compileall", str(package / "hanoi_proofs"))
    run("-m", "pytest", "-m", "proofs", "-k", "five_pegs or farthest or on_tower_paths")
    began = clocks()
    run("-m", "pytest", "-m", "proofs")
    wall, processors = (after - before for before, after in zip(began, clocks(), strict=True))
    print(f"{'pytest -m proofs, ' + label:58} {wall:7.2f} s, {processors:.2f} s of CPU", flush=True)
    return wall, processors


if __name__ == "__main__":
    describe_machine()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        claim, disks, _ = SMALL["a true claim, every n"]
        timed("prove, a true claim, every n", "-m", "hanoi_proofs", "prove", "--claim", claim, "--disks", disks, runs=5)
        saves(folder)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        then, now = proofs(RELEASE, folder, folder), proofs("this checkout", ROOT, folder)
    print(f"this checkout / {RELEASE}: {now[0] / then[0]:.2f} on the clock, {now[1] / then[1]:.2f} of CPU")
