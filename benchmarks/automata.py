"""`automata` on the triangle inequality beside MONA; then each shipped spec that it proves, as a whole process.

Give the path of a MONA script of the triangle inequality to time that one. By default it is the script that
`verify --with mona` would run.
"""

import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from timing import SPECS, describe_machine, timed

from hanoi_proofs import load_spec
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.automata import method, mona
from hanoi_proofs.methods.findings import Evidence
from hanoi_proofs.puzzle import CLASSIC

TRIANGLE = load_spec(SPECS / "graph/triangle_inequality.toml")
RUNS = 15


def by_automata() -> None:
    """From the claim's text, lemmas included. Nothing is kept between runs."""
    findings = list(method.decide(lower(check_claim(TRIANGLE)), TRIANGLE.disks, math.inf))
    assert isinstance(findings[-1], Evidence)


def by_mona(script: Path) -> None:
    assert subprocess.run(["mona", "-q", script], capture_output=True, check=True).stdout.startswith(
        b"Formula is valid"
    )


def seconds(work: Callable[[], None]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


if __name__ == "__main__":
    describe_machine()
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder, "triangle.mona")).write_text(mona.script(lower(check_claim(TRIANGLE)).value).text)
        script = Path(sys.argv[1]) if sys.argv[1:] else script
        pairs = [(seconds(by_automata), seconds(lambda: by_mona(script))) for _ in range(RUNS)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"triangle inequality: automata {ours:.3f} s, MONA {theirs:.3f} s, ratio {ours / theirs:.2f}")
    for path in sorted(SPECS.rglob("*.toml")):
        spec = load_spec(path)
        if spec.puzzle == CLASSIC and spec.disks.last is None and not spec.confirm:
            timed(str(path.relative_to(SPECS)), "-m", "hanoi_proofs", "prove", path)
    mean = "mean(distance(s, t) for s in states for t in states)"
    timed("formula, the mean distance", "-m", "hanoi_proofs", "formula", mean)
