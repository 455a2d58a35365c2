"""The baseline: an integer for each disk and step, and Z3's default solver. Usage: textbook.py N"""

import sys

import z3


def solvable(n: int, steps: int) -> z3.CheckSatResult:
    """Whether a tower can be moved in `steps` steps, of which any may be idle."""
    peg = [[z3.Int(f"peg_{t}_{d}") for d in range(n)] for t in range(steps + 1)]
    solver = z3.Solver()
    solver.add([x == 0 for x in peg[0]] + [x == 2 for x in peg[steps]])
    for t in range(steps):
        now, then = peg[t], peg[t + 1]
        for d in range(n):
            others_stay = [then[e] == now[e] for e in range(n) if e != d]
            way_is_clear = [z3.And(now[e] != now[d], now[e] != then[d]) for e in range(d)]
            solver.add(then[d] >= 0, then[d] <= 2, z3.Implies(then[d] != now[d], z3.And(others_stay + way_is_clear)))
    return solver.check()


if __name__ == "__main__":
    disks = int(sys.argv[1])
    # The small case shows that the encoding can be satisfied at all.
    sys.exit(solvable(2, 3) != z3.sat or solvable(disks, 2**disks - 2) != z3.unsat)
