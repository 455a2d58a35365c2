"""What the commands that decide specs share: finding them, and running them with progress."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from hanoi_proofs import machine
from hanoi_proofs.cli.console import Activity
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.api import Options, SpecOrPath, prove_all
from hanoi_proofs.prover.discovery import bundled_specs, find_specs, specs_in
from hanoi_proofs.prover.result import Result
from hanoi_proofs.prover.watching import watch

DEFAULT_FOLDER = Path("specs")


def named_paths(paths: Sequence[str] | None, bundled: bool) -> list[Path]:
    return [*map(Path, paths or ()), *[bundled_specs()] * bundled]


def chosen_specs(paths: Sequence[str] | None, bundled: bool = False) -> list[Path]:
    return find_specs(named) if (named := named_paths(paths, bundled)) else specs_in(DEFAULT_FOLDER)


def decide_all(
    specs: Sequence[SpecOrPath],
    options: Options,
    jobs: int | None,
    each: Callable[[Result], None] = lambda result: None,
) -> list[Result]:
    """Calls `each` on the results in order, as they come, and prints their errors."""
    results = []
    jobs = jobs or machine.default_jobs()
    with Activity() as activity, closing(prove_all(specs, options, jobs, activity.update)) as run:
        for result in run:
            results.append(result)
            _hand_over(result, each, activity)
    return results


def decide_at_each_save(
    paths: Sequence[Path], options: Options, jobs: int | None, each: Callable[[Path, Result], None]
) -> None:
    """As `decide_all`, but only Ctrl-C ends it."""
    for path in paths:
        path.stat()  # A misspelt name would otherwise be watched in silence.
    print(printable(f"Watching {', '.join(map(str, paths))}. Press Ctrl-C to stop."), file=sys.stderr, flush=True)
    jobs = jobs or machine.default_jobs()
    with Activity() as activity, closing(watch(paths, options, jobs, activity.update)) as run:
        for path, result in run:
            _hand_over(result, partial(each, path), activity)


def _hand_over(result: Result, each: Callable[[Result], None], activity: Activity) -> None:
    with activity.paused():
        each(result)
        if result.problem:
            print(result.problem, file=sys.stderr)


def as_arguments(options: Options) -> list[str]:
    """The options that a command must repeat to get the same results."""
    given = {"--disks": options.disks, "--timeout": options.timeout and f"{options.timeout:g}"}
    return [word for flag, value in given.items() if value for word in (flag, str(value))]
