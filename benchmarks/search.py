"""`search` against Spin and a C++ search, and its growth with n. Usage: search.py [LARGEST_N]

It needs the extra `fast`, and the programs spin, gcc and g++.
"""

import compileall
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import Run, describe_machine, median, timed

import hanoi_proofs

HERE = Path(__file__).resolve().parent
FARTHEST = "max(distance(tower(a), s) for s in states)"
SPIN_DISKS, DISKS = 11, 14


def table(label: str, expression: str, pegs: int, disks: int, expected: int | None = None, runs: int = 5) -> Run:
    arguments = ["table", expression, "--pegs", pegs, "--disks", disks, "--timeout", 3600]
    run = timed(label, "-m", "hanoi_proofs", *arguments, runs=runs)
    if expected not in (None, int(run.output.split()[-1])):
        sys.exit(f"{label} gave {run.output}")
    return run


def spin_rate(folder: Path) -> float:
    subprocess.run(["spin", f"-DN={SPIN_DISKS}", "-a", HERE / "baselines/hanoi.pml"], cwd=folder, check=True)
    subprocess.run(
        ["gcc", "-O2", "-w", "-DBFS", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"], cwd=folder, check=True
    )
    run = median(3, f"Spin, 4 pegs, n = {SPIN_DISKS}", folder / "pan", "-w24")
    if not re.search(rf"\b{4**SPIN_DISKS} states, stored", run.output):
        sys.exit(f"Spin did not visit each state once:\n{run.output}")
    return 4**SPIN_DISKS / run.seconds


def map_seconds(folder: Path) -> float:
    subprocess.run(["g++", "-O2", "-std=c++17", "-o", folder / "map", HERE / "baselines/map.cpp"], check=True)
    states, deepest, seconds = median(3, f"std::map, 3 pegs, n = {DISKS}", folder / "map", DISKS).output.split()
    if (int(states), int(deepest)) != (3**DISKS, 2**DISKS - 1):
        sys.exit("the C++ search is wrong")
    return float(seconds)


if __name__ == "__main__":
    if missing := [name for name in ("spin", "gcc", "g++") if not shutil.which(name)]:
        sys.exit(f"install {' and '.join(missing)}")
    describe_machine()
    compileall.compile_dir(Path(hanoi_proofs.__file__).parent, quiet=1)  # As an install does.
    table("warming Numba's cache", FARTHEST, 4, 8, 33, runs=1)
    with tempfile.TemporaryDirectory() as scratch:
        spin, mapped = spin_rate(Path(scratch)), map_seconds(Path(scratch))
    four = table(f"search, 4 pegs, n = {DISKS}", FARTHEST, 4, DISKS, 113)
    table(f"search, 3 pegs, n = {DISKS}", FARTHEST, 3, DISKS, 2**DISKS - 1)
    warm = timed(f"search, 3 pegs, n = 10..{DISKS} in one process", HERE / "warm.py", DISKS, runs=5)
    print(f"\nstates a second, search / Spin, whole processes: {4**DISKS / four.seconds / spin:.0f}")
    print(f"states a second, search / std::map, start-up aside: {mapped / float(warm.output):.0f}\n")
    for n in range(12, int(sys.argv[1] if sys.argv[1:] else 17) + 1):
        run = table(f"farthest from a tower, 4 pegs, n = {n}", FARTHEST, 4, n, runs=1)
        print(
            f"    {4**n / run.seconds / 1e6:,.0f} million states a second, {4**n / run.seconds / spin:,.0f} times Spin"
        )
        table(f"tower to tower, 4 pegs, n = {n}", "distance(tower(a), tower(d))", 4, n, runs=1)
    table("the states 130 moves from a tower", "sum(distance(tower(a), s) == 130 for s in states)", 4, 15, 588, runs=1)
    both = "max(distance(tower(a), s) + distance(s, tower(d)) for s in states)"
    table(f"two distances over arrays, 4 pegs, n = {DISKS}", both, 4, DISKS, runs=1)
    spec = HERE / "farthest_is_a_tower.toml"
    timed("Korf's anomaly, n = 1..15, with its path", "-m", "hanoi_proofs", "prove", spec)
