"""`induction` for every n, lemmas included, against `bounded` for n = 1..7."""

from timing import SPECS, describe_machine, proved

THEOREMS = [SPECS / "optimal_moves.toml", SPECS / "any_state_within_bound.toml"]

if __name__ == "__main__":
    describe_machine()
    induction = proved("induction, both theorems, every n", *THEOREMS, "--method", "induction")
    bounded = proved("bounded, both theorems, n = 1..7", *THEOREMS, "--method", "bounded", "--disks", "1..7")
    first = proved("induction, the first theorem, every n", THEOREMS[0], "--method", "induction")
    first_bounded = proved(
        "bounded, the first theorem, n = 1..7", THEOREMS[0], "--method", "bounded", "--disks", "1..7"
    )
    proved(
        "induction, towers: the sum of three distances",
        SPECS / "graph/three_tower_distances.toml",
        "--method",
        "induction",
    )
    proved("induction, pairs of states: the diameter", SPECS / "graph/diameter.toml", "--method", "induction")
    print(f"bounded / induction: {bounded.seconds / induction.seconds:.1f} for both theorems,", end=" ")
    print(f"{first_bounded.seconds / first.seconds:.1f} for the first alone")
