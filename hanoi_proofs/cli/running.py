"""What the commands that decide specs share: finding them, and running them with progress."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.cli.console import Activity
from hanoi_proofs.prover.api import Options, SpecOrPath, prove_all
from hanoi_proofs.prover.discovery import bundled_specs, find_specs, specs_in
from hanoi_proofs.prover.result import Result


def chosen_specs(paths: Sequence[str] | None, bundled: bool = False) -> list[Path]:
    named = [*map(Path, paths or ()), *[bundled_specs()] * bundled]
    return find_specs(named) if named else specs_in(Path("specs"))


def decide_all(
    specs: Sequence[SpecOrPath],
    options: Options,
    jobs: int | None,
    each: Callable[[Result], None] = lambda result: None,
) -> list[Result]:
    """Calls `each` on the results in order, as they come, and prints their errors."""
    results = []
    with Activity() as activity, closing(prove_all(specs, options, jobs or limits.cores(), activity.update)) as run:
        for result in run:
            results.append(result)
            with activity.paused():
                each(result)
                if result.problem:
                    print(result.problem, file=sys.stderr)
    return results


def as_arguments(options: Options) -> list[str]:
    """The options that a command must repeat to get the same results."""
    given = {"--disks": options.disks, "--timeout": options.timeout and f"{options.timeout:g}"}
    return [word for flag, value in given.items() if value for word in (flag, str(value))]
