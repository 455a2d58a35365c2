"""`check` on long lists, and on a solver from every start. Usage: check.py"""

import json
import shlex
import sys
import tempfile
from itertools import islice
from pathlib import Path

from timing import Run, describe_machine, timed

from hanoi_proofs import solve

STYLES = {
    "plain": "{disk} {source}->{target}\n",
    "numbered sentences": "{k}. Move disk {disk} from {source} to {target}\n",
    "triples on one line": "[{disk}, {source:d}, {target:d}], ",
}


def checked(style: str, disks: int, count: int, folder: str) -> Run:
    """The first moves of the optimal solution."""
    with (path := Path(folder, "moves.txt")).open("w") as file:
        for k, (disk, *pegs) in enumerate(islice(solve(disks), count), 1):
            source, target = map(int if ":d" in STYLES[style] else str, pegs)
            file.write(STYLES[style].format(k=k, disk=disk, source=source, target=target))
    run = timed(
        f"{style}, {count:,} moves",
        "-m",
        "hanoi_proofs",
        "check",
        path,
        "--disks",
        disks,
        "--json",
        status=int(count < 2**disks - 1),
    )
    found = json.loads(run.output)
    if (found["moves"], found["remaining"]) != (str(count), str(2**disks - 1 - count)):
        sys.exit(f"wrong: {run.output}")
    return run


SOLVER = """
def gather(pegs, n, goal):
    if n:
        source = next(peg for peg, stack in enumerate(pegs) if n in stack)
        if source != goal:
            yield from gather(pegs, n - 1, 3 - source - goal)
            pegs[goal].append(pegs[source].pop())
            yield "ABC"[source] + "->" + "ABC"[goal]
        yield from gather(pegs, n - 1, goal)

if __name__ == "__main__":
    import json, sys
    print(*gather(json.loads(sys.argv[1]), int(sys.argv[2]), 2))
"""


def from_every_start(folder: str) -> float:
    """How many times quicker calls in one process are than a process for each start."""
    (path := Path(folder, "gather.py")).write_text(SOLVER)
    ways = {
        "--command": shlex.join([sys.executable, str(path), "{stacks}", "{n}"]),
        "--solver": f"{path}:gather({{stacks}}, {{n}}, 2)",
    }
    apart, shared = (
        timed(f"729 starts, {flag}", "-m", "hanoi_proofs", "check", flag, program, "--disks", 6, "--from", "all")
        for flag, program in ways.items()
    )
    return apart.seconds / shared.seconds


if __name__ == "__main__":
    describe_machine()
    with tempfile.TemporaryDirectory() as scratch:
        print(f"calls in one process are {from_every_start(scratch):.1f} times as quick")
        for name in STYLES:
            checked(name, 20, 2**20 - 1, scratch)
        start, short, long = (checked("plain", 24, count, scratch) for count in (1, 2**20, 10 * 2**20))
    ratio = (long.seconds - start.seconds) / (short.seconds - start.seconds)
    print(f"ten times the moves take {long.seconds / short.seconds:.1f} times as long, {ratio:.1f} start-up aside")
