"""Prints the seconds that `table` works on three pegs and N disks, once smaller ones have loaded the kernel."""

import sys
import time

from hanoi_proofs import machine
from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.prover.events import Row, Working
from hanoi_proofs.prover.tabulation import tabulate
from hanoi_proofs.puzzle import CLASSIC

if __name__ == "__main__":
    disks = int(sys.argv[1])
    expression = Source.alone("<expression>", "max(distance(tower(a), s) for s in states)")
    for event in tabulate(expression, CLASSIC, DiskRange(10, disks), "search", machine.free_memory()):
        if isinstance(event, Working):
            began = time.perf_counter()
    seconds = time.perf_counter() - began
    if event != Row(disks, str(2**disks - 1)):
        sys.exit(f"wrong: {event}")
    print(seconds)
