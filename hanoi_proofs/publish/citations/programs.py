"""What a citation says of a program that `check` has judged. Runs are tests, so it never calls them a proof."""

import hashlib
import shlex
from collections.abc import Sequence
from pathlib import Path

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.task import Tasks
from hanoi_proofs.grading.trials import summed
from hanoi_proofs.notation.text import printable, shorten
from hanoi_proofs.prover.result import Verdict
from hanoi_proofs.publish import checks
from hanoi_proofs.publish.citations.citation import Citation, Field, _keys
from hanoi_proofs.publish.terminal import extent, refutation
from hanoi_proofs.puzzle import CLASSIC, Puzzle
from hanoi_proofs.version import __version__

_REFUTING = (Outcome.LONGER, Outcome.ILLEGAL, Outcome.UNFINISHED, Outcome.WASTEFUL)


def program_citations(
    runs: Sequence[tuple[Program, Sequence[Judgement]]], tasks: Tasks, options: Sequence[str]
) -> list[Citation]:
    """One for each program, with its result for each n."""
    puzzle, every = tasks.optimum.puzzle, tasks.every
    paths = [(program.files or [Path(program.words[0])])[-1] for program, _ in runs]
    # Two calls into one file are told apart by their places.
    names = [x.with_stem(f"{x.stem}-{k}") if paths.count(x) > 1 else x for k, x in enumerate(paths, 1)]
    found = []
    for (program, results), key in zip(runs, _keys(names), strict=True):
        whole, flag = summed(results), "--solver" if program.is_python else "--command"
        fields = [
            Field("Task", checks.task_in_words(results[-1], every, with_count=False)),
            Field("Puzzle", "3 pegs, the classic rules" if puzzle == CLASSIC else str(puzzle)),
            *([] if whole.passed else _failure(whole)),
            Field("Runs", _runs(whole)),
            Field("Methods", _methods(whole)),
            Field("Output read as", whole.reading),
            Field("Notes", shorten("; ".join(whole.notes), 1000)),
            Field("Software", f"hanoi-proofs {__version__}"),
            *(Field("File", f"{file} swh:1:cnt:{_blob(file)}", is_code=True) for file in program.files),
            Field("Reproduce", shlex.join(["hanoi-proofs", "check", flag, program.name, *options]), is_code=True),
        ]
        shown = tuple(field._replace(text=printable(field.text)) for field in fields if field.text)
        verdict = Verdict.REFUTED if whole.verdict in _REFUTING else Verdict.UNKNOWN
        if whole.passed and whole.methods:
            verdict = Verdict.PROVED
        status = _status(tasks.disks.first, whole, puzzle) + f" ({puzzle})" * (puzzle != CLASSIC)
        title = printable(f"The program {program.name} gives a shortest solution")
        found.append(Citation(f"{key}-check", verdict, title, status, shown))
    return found


def _runs(whole: Judgement) -> str:
    if whole.passed or whole.methods or whole.is_about_a_range:
        return f"{whole.cases:,}"
    return f"{whole.cases:,}, of which {whole.failures or 1:,} did not pass"


def _methods(whole: Judgement) -> str:
    if whole.methods:
        return checks.how_proved(whole)
    return whole.optimum_from and f"each move replayed by the rule; the optimum by {whole.optimum_from}"


def _status(first: int, whole: Judgement, puzzle: Puzzle) -> str:
    n = whole.start.size
    if whole.is_about_a_range and whole.disks and whole.passed:
        return f"Proved for {extent(whole.disks)}" + " only" * (whole.disks.last is not None)
    if whole.is_about_a_range:
        shown = f"only for {extent(whole.disks)}" if whole.disks else "for no n"
        return f"Undecided: it was shown to be optimal {shown}"
    if whole.passed:
        return f"Checked for {extent(DiskRange(first, n))} only"
    before = f", and passed for {extent(DiskRange(first, n - 1))}" if n > first else ""
    return refutation(DiskRange(first, n), puzzle, n) if whole.verdict in _REFUTING else f"Undecided at n = {n}{before}"


def _failure(result: Judgement) -> list[Field]:
    counts = (
        f", with {result.moves:,} moves where {result.optimum:,} suffice" if result.verdict is Outcome.LONGER else ""
    )
    because = "; ".join(filter(None, [f"{result.verdict}{counts}", checks.detail(result)]))
    if result.is_about_a_range:
        return [Field("Not proved", shorten(result.reason, 1000))]
    return [Field("Case", checks.task_in_words(result, ()), is_code=True), Field("Found", shorten(because, 1000))]


def _blob(file: Path) -> str:
    data = file.read_bytes()
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()
