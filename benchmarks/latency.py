"""How long one waits for a small theorem, and from a save to its verdict."""

import json
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import describe_machine, timed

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


if __name__ == "__main__":
    describe_machine()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        claim, disks, _ = SMALL["a true claim, every n"]
        timed("prove, a true claim, every n", "-m", "hanoi_proofs", "prove", "--claim", claim, "--disks", disks, runs=5)
        saves(folder)
