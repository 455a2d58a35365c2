"""`bounded` on the optimality theorem, against the textbook encoding. Usage: bounded.py [LARGEST_N]"""

import sys
from pathlib import Path

from timing import SPECS, Run, describe_machine, proved, timed


def bounded(disks: str) -> Run:
    return proved(f"bounded, n = {disks}", SPECS / "optimal_moves.toml", "--method", "bounded", "--disks", disks)


if __name__ == "__main__":
    describe_machine()
    textbook = timed("textbook integer encoding, n = 5", Path(__file__).with_name("textbook.py"), 5)
    ratio = textbook.seconds / bounded("1..7").seconds
    for n in range(8, int(sys.argv[1] if sys.argv[1:] else 10) + 1):
        bounded(str(n))
    print(f"textbook for n = 5 / bounded for n = 1..7: {ratio:.1f}")
