"""Reproduces each published table as far as the time allows. Usage: published.py [SECONDS_FOR_EACH]"""

import sys
import tomllib

from timing import SPECS, describe_machine

from hanoi_proofs import prove

if __name__ == "__main__":
    seconds = float(sys.argv[1] if sys.argv[1:] else 60)
    describe_machine()
    print(f"{'table':26} {'reached':>7} {'published':>9} {'time':>8}  source")
    is_contradicted = False
    for path in sorted((SPECS / "published").glob("*.toml")):
        spec = tomllib.loads(path.read_text(encoding="utf-8"))
        if not (extent := len(spec.get("define", {}).get("published", ()))):
            continue  # A formula, and no table.
        result = prove(path, disks=f"1..{extent}", method="search", timeout=seconds)
        print(f"{path.stem:26} {result.holds_to or 0:7} {extent:9} {result.seconds:6.1f} s  {spec['source']}")
        if result.verdict != "proved":
            print(f"    {result.verdict}: {result.reason or result.problem or result.counterexample.facts}", flush=True)
        is_contradicted |= result.verdict not in ("proved", "unknown")
    sys.exit(is_contradicted)
