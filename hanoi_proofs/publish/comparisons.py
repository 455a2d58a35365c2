"""The runs of a comparison: as records, as a summary, and as a chart."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.computing.comparisons import NOT_REPLAYED
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.task import Task
from hanoi_proofs.grading.trials import summed
from hanoi_proofs.notation.states import name_state
from hanoi_proofs.notation.tables import aligned
from hanoi_proofs.notation.text import printable, shorten
from hanoi_proofs.publish import checks
from hanoi_proofs.publish.figures.chart import comparison_figure
from hanoi_proofs.puzzle import CLASSIC, State

KEYS = ("solver", "n", "from", "to", "moves", "optimum", "verdict", "reason")
_HEADS = ("solver", "n", "runs", "solved", "optimal", "mean moves", "mean optimum", "most extra")


class Series(NamedTuple):
    solver: str
    runs: Sequence[Judgement]  # In order of n.
    has_own_goal: bool


def solved(runs: Sequence[Judgement]) -> list[tuple[int, int]]:
    """The optimum and the moves of each run that reached its goal."""
    reached = (run for run in runs if run.verdict in (Outcome.OPTIMAL, Outcome.LONGER))
    return [(run.optimum or 0, run.moves or 0) for run in reached]


def record(run: Judgement) -> dict[str, object]:
    """A run that missed its goal has no count of moves, which could pass for a good one."""
    whole = checks.record(run) | {"solver": run.name} | ({} if solved([run]) else {"moves": None})
    whole["reason"] = "; ".join(filter(None, [checks.detail(run), *run.notes])) or None
    return {key: whole[key] for key in KEYS}


def csv_row(run: Judgement) -> list[str]:
    return checks.csv_cells([printable("" if value is None else str(value)) for value in record(run).values()])


def task_in_words(tasks: Sequence[Task], sampling: tuple[int, int] | None) -> str:
    """`sampling` is the number of starts for each n and their seed, if they are random."""
    first, last = tasks[0], tasks[-1]

    def name(state: State | None) -> str:
        return "any other tower" if state is None else name_state(state, last.puzzle)

    starts = (
        f"{sampling[0]:,} random state{'s' * (sampling[0] > 1)} (seed {sampling[1]})" if sampling else name(last.start)
    )
    variant = "" if last.puzzle == CLASSIC else f" ({last.puzzle})"
    return f"From {starts} to {name(last.goal)}, for n = {DiskRange(first.start.size, last.start.size)}{variant}."


def summary(series: Sequence[Series], task: str) -> str:
    rows, notes = [list(_HEADS)], [task]
    for name, runs, has_own_goal in series:
        for n, group in groupby(runs, lambda run: run.start.size):
            pairs = solved(tried := list(group))
            counts = (n, len(tried), len(pairs), sum(run.passed for run in tried))
            rows.append([shorten(printable(name), 60), *map(str, counts), *_statistics(pairs)])
        if has_own_goal:
            notes.append(f"{name} chooses its own goal, and its optimum is to that goal.")
        if _not_replayed(runs):
            notes.append(f"{name}: in {_not_replayed(runs)} of {len(runs)} runs, {NOT_REPLAYED}.")
        if (failure := next((run for run in runs if not solved([run])), None)) is not None:
            notes.append(f"{name} first fails from {failure.start} ({failure.verdict}): {checks.detail(failure)}")
        notes += (f"{name}: {note}" for note in summed(runs).notes)
    return "\n".join([*aligned(rows), *(printable(shorten(note, 600)) for note in notes)])


def _not_replayed(runs: Sequence[Judgement]) -> int:
    return sum(1 for run in runs if run.reason == NOT_REPLAYED)


def _statistics(pairs: Sequence[tuple[int, int]]) -> list[str]:
    if not pairs:
        return ["", "", ""]
    tenths = (round(Fraction(10 * sum(pair[i] for pair in pairs), len(pairs))) for i in (1, 0))
    return [*(f"{mean // 10}.{mean % 10}" for mean in tenths), str(max(moves - optimum for optimum, moves in pairs))]


def chart(series: Sequence[Series], task: str) -> str:
    named = []
    for name, runs, has_own_goal in series:
        missed = len(runs) - len(solved(runs))
        label = name
        if has_own_goal:
            label += ", to a goal of its own"
        if missed:
            label += f"; {missed} of {len(runs)} runs failed and are not shown"
        if _not_replayed(runs):
            label += f"; {_not_replayed(runs)} of {len(runs)} runs were calculated, and not replayed"
        named.append((label, solved(runs)))
    return comparison_figure(named, task)
