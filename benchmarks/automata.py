"""`automata` beside MONA on three and four free states; then each shipped spec that it proves, as a whole process.

MONA's scripts are `baselines/distance.mona` with a claim added. The CPU time of a process includes its workers'.
"""

import json
import math
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from timing import SPECS, describe_machine, timed

from hanoi_proofs import load_spec
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.automata import method
from hanoi_proofs.methods.findings import Evidence
from hanoi_proofs.puzzle import CLASSIC

DEFINITIONS = (Path(__file__).parent / "baselines/distance.mona").read_text()
MEMORY = 4 * 10**9
MONA_SECONDS = 60
TRIANGLE_RUNS = 15
FOUR_STATES_RUNS = 3

TRIANGLE = load_spec(SPECS / "graph/triangle_inequality.toml")
TRIANGLE_FOR_MONA = """~ex2 A,B,C,D,E,F: ex2 J: dist(A,B,C,D,J) & ex2 K: dist(C,D,E,F,K)
    & ex2 L: add(J,K,L,false,false) & ex2 I: dist(A,B,E,F,I) & lt(L,I);"""
# For MONA the states s, t, u and v are the pairs of sets (A,B), (C,D), (E,F) and (G,H). L is the detour from s to v.
DETOUR = """(ex2 M: (ex2 J: dist(A,B,C,D,J) & ex2 K: dist(C,D,E,F,K) & add(J,K,M,false,false))
    & ex2 K: dist(E,F,G,H,K) & add(M,K,L,false,false))"""


class Claim(NamedTuple):
    """A claim about all states s, t, u and v. `failure` says to MONA that they are a counterexample."""

    text: str
    failure: str
    is_true: bool = True


CLAIMS = [
    Claim("d(s,v) <= d(s,t) + d(t,u) + d(u,v)", f"ex2 L: {DETOUR} & ex2 I: dist(A,B,G,H,I) & lt(L,I)"),
    Claim(
        "abs(d(s,t) - d(u,v)) <= d(s,u) + d(t,v)",
        """ex2 M: (ex2 J: dist(A,B,E,F,J) & ex2 K: dist(C,D,G,H,K) & add(J,K,M,false,false))
        & ex2 I: dist(A,B,C,D,I) & ex2 J: dist(E,F,G,H,J)
        & ((ex2 L: add(M,J,L,false,false) & lt(L,I)) | (ex2 L: add(M,I,L,false,false) & lt(L,J)))""",
    ),
    Claim(
        "d(s,u) + d(t,v) <= d(s,t) + d(t,u) + d(u,v) + d(v,s)",
        f"""ex2 P: (ex2 L: {DETOUR} & ex2 I: dist(G,H,A,B,I) & add(L,I,P,false,false))
        & ex2 Q: (ex2 J: dist(A,B,E,F,J) & ex2 K: dist(C,D,G,H,K) & add(J,K,Q,false,false)) & lt(P,Q)""",
    ),
    Claim(
        "d(s,t) + d(t,u) + d(u,v) <= d(s,v) + 1024",
        f"""ex2 L: {DETOUR} & ex2 I: dist(A,B,G,H,I)
        & ex2 P: (ex1 i: i + 10 = max $ & add(I,{{i}},P,false,false)) & lt(P,L)""",
        is_true=False,
    ),
]


class Usage(NamedTuple):
    """What a process took and printed. The memory is the peak of the largest process that it starts."""

    cpu_seconds: float
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.cpu_seconds:6.2f} s CPU {self.seconds:6.2f} s {self.megabytes:5.0f} MB"


def usage_of(*command: object, is_limited: bool = False) -> Usage:
    began = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=_limit_mona if is_limited else None,
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Usage(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, megabytes, output)


def _limit_mona() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (MONA_SECONDS, MONA_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def by_mona(formula: str, is_true: bool) -> tuple[Usage, bool]:
    """Also says whether MONA answered. A wrong answer ends the benchmark."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "claim.mona")
        script.write_text(DEFINITIONS + formula)
        usage = usage_of("mona", "-q", script, is_limited=True)
    is_valid = usage.output.startswith("Formula is valid")
    has_answered = is_valid or "counter-example" in usage.output
    if "Error in file" in usage.output or (has_answered and is_valid != is_true):
        sys.exit(f"MONA failed:\n{usage.output}")
    return usage, has_answered


def by_prove(claim: Claim) -> Usage:
    """The whole command, with its default methods and time-out."""
    loops = "for s in states for t in states for u in states for v in states"
    text = f"all({claim.text.replace('d(', 'distance(')} {loops})"
    usage = usage_of(sys.executable, "-m", "hanoi_proofs", "prove", "--json", "--claim", text, "--disks", "1..")
    verdict = json.loads(usage.output.splitlines()[-1])["verdict"]
    if verdict != ("proved" if claim.is_true else "refuted"):
        sys.exit(f"{claim.text} failed:\n{usage.output}")
    return usage


def triangle_seconds() -> float:
    """The CPU time in this process, from the claim's text and with the lemmas. Nothing is kept between runs."""
    began = time.process_time()
    findings = list(method.decide(lower(check_claim(TRIANGLE)), TRIANGLE.disks, math.inf, MEMORY))
    assert isinstance(findings[-1], Evidence)
    return time.process_time() - began


def compare_on_triangle() -> None:
    ours = []
    theirs = []
    for _ in range(TRIANGLE_RUNS):
        ours.append(triangle_seconds())
        usage, has_answered = by_mona(TRIANGLE_FOR_MONA, is_true=True)
        assert has_answered
        theirs.append(usage.cpu_seconds)
    our_median = statistics.median(ours)
    their_median = statistics.median(theirs)
    ratio = our_median / their_median
    print(f"triangle inequality: automata {our_median:.3f} s CPU, MONA {their_median:.3f} s CPU, ratio {ratio:.2f}")


def compare_on_four_states(claim: Claim) -> None:
    """Prints the run with the median CPU time of each. MONA is not run again once it has given no answer."""
    ours = []
    theirs = []
    has_answered = True
    for _ in range(FOUR_STATES_RUNS):
        ours.append(by_prove(claim))
        if has_answered:
            usage, has_answered = by_mona(f"~ex2 A,B,C,D,E,F,G,H: {claim.failure};", claim.is_true)
            theirs.append(usage)
    our_run = statistics.median_low(ours)
    their_run = statistics.median_low(theirs)
    outcome = f"no answer, given {MONA_SECONDS} s of CPU time and {MEMORY // 10**9} GB: {their_run.output.strip()!r}"
    if has_answered:
        cpu_ratio = our_run.cpu_seconds / their_run.cpu_seconds
        outcome = f"ratio {cpu_ratio:.2f} of CPU time, {our_run.seconds / their_run.seconds:.2f} of elapsed time"
    print(f"{claim.text}, {'proved' if claim.is_true else 'refuted'}")
    print(f"  prove {our_run}\n  MONA  {their_run}, {outcome}", flush=True)


if __name__ == "__main__":
    describe_machine()
    compare_on_triangle()
    for claim in CLAIMS:
        compare_on_four_states(claim)
    for path in sorted(SPECS.rglob("*.toml")):
        spec = load_spec(path)
        if spec.puzzle == CLASSIC and spec.disks.last is None and not spec.confirm:
            timed(str(path.relative_to(SPECS)), "-m", "hanoi_proofs", "prove", path)
    mean = "mean(distance(s, t) for s in states for t in states)"
    timed("formula, the mean distance", "-m", "hanoi_proofs", "formula", mean)
