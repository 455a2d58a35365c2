"""`induction` on the other puzzles on three pegs, lemmas included, and the check of its certificates."""

import tempfile
from pathlib import Path

from timing import SPECS, describe_machine, proved, timed

CLAIMS = {
    "cyclic, the closed form": [SPECS / "variants/cyclic_closed_form.toml"],
    "cyclic, the diameter": [SPECS / "variants/cyclic_diameter.toml"],
    "three copies, a tower": [SPECS / "variants/three_copies.toml"],
    "five copies, a tower": [SPECS / "variants/five_copies.toml"],
}
for name, copies in (("three", 3), ("five", 5)):  # These need the lemma about any two states.
    claim = "all(distance(s, t) > 0 for s in states for t in states if s != t)"
    CLAIMS[f"{name} copies, two free states"] = ["--claim", claim, "--copies", copies, "--disks", "1.."]

if __name__ == "__main__":
    describe_machine()
    for label, arguments in CLAIMS.items():
        with tempfile.TemporaryDirectory() as folder:
            proved(label, *arguments, "--method", "induction", "--certificates", folder)
            for solver in ("z3", "cvc5") if "--claim" not in arguments else ():
                (certificate,) = Path(folder).iterdir()
                timed(f"  verify --with {solver}", "-m", "hanoi_proofs", "verify", certificate, "--with", solver)
