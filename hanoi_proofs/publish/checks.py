"""Judgements of move lists and programs: as text, as rows of a table, and as JSON."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.notation.numbers import write_number
from hanoi_proofs.notation.tables import aligned
from hanoi_proofs.notation.text import printable, shorten
from hanoi_proofs.publish.records import problem_record
from hanoi_proofs.publish.terminal import extent
from hanoi_proofs.puzzle import State

HEADS = ("file", "verdict", "moves", "optimum", "at", "wasted", "line", "detail", "reading", "notes")
_FIRST_LINE = re.compile(rb'\W*file\W+verdict\W+(?:n\W+)?moves\W+optimum\W|\{"file": ".*", "record": \w+, "verdict": "')


def has_verdicts(path: Path) -> bool:
    """Whether a file begins as the rows of `check` do: as a table, as CSV or as JSON."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(4096)
            return bool(_FIRST_LINE.match(start.replace(b"\0", b"")))  # PowerShell redirects to UTF-16.
    return False


def describe(result: Judgement, is_program: bool = False, every: Collection[str] = ()) -> str:
    """`every` has the ends, "from" or "to", at which a program was given each state."""
    if result.is_about_a_range:
        return _describe_range(result, every)
    title = f"n = {result.start.size}" if is_program else result.name
    summary = task_in_words(result, every if result.passed and result.cases > 1 else ())
    if result.moves is not None and not (result.passed and result.cases > 1):
        summary = f"{_moves(result.moves)} {summary}"
    lines = [f"{result.verdict.upper():10} {title}: {summary}"]
    details = [detail(result), result.state and f"the pegs before it: {result.state}", *result.notes]
    details.append(_failures(result) if result.cases > 1 else "")
    if not (is_program and result.passed):
        details += (
            [] if result.optimum is None else [f"the optimum is {_moves(result.optimum)}, by {result.optimum_from}"]
        )
        details.append(_read_as(result))
    if result.methods:
        details.append(
            f"found without a run, by {_methods(result)}; it is proved optimal for each smaller n of the range"
        )
    return "\n".join(printable(shorten(line, 600)) for line in lines + [f"  {line}" for line in details if line])


def _describe_range(result: Judgement, every: Collection[str]) -> str:
    task = task_in_words(result, every, with_count=False)
    shown = extent(result.disks) if result.disks else "no n"
    if result.passed:
        lines = [f"OPTIMAL    {shown}: {task}", f"  {how_proved(result)}"]
    else:
        how = f"proved by {_methods(result)}" if result.methods else "shown by runs"
        lines = [f"UNKNOWN    {task}: optimal for {shown}, as {how}, and no more is known", f"  {result.reason}"]
    return "\n".join(printable(shorten(line, 600)) for line in lines)


def how_proved(result: Judgement) -> str:
    return f"proved from its source by {_methods(result)}, for Python with unlimited depth and memory"


def _methods(result: Judgement) -> str:
    return " and ".join(result.methods)


def task_in_words(result: Judgement, every: Collection[str], with_count: bool = True) -> str:
    if len(every) > 1:
        return f"for each of {result.cases:,} pairs of states" if with_count else "from each state to each state"
    each = f"each of {result.cases:,} states" if with_count else "each state"
    return f"from {each if 'from' in every else _end(result.start)} to {each if 'to' in every else _end(result.goal)}"


def _failures(result: Judgement) -> str:
    return f"{result.failures:,} of {result.cases:,} runs failed" if result.failures else ""


def footer(last: Judgement) -> str:
    """Closes the runs of a program that has passed them all, or was run on after a failure."""
    if last.failures:
        return f"in all, {_failures(last)}"
    return printable(f"the optimum is by {last.optimum_from}; the last output was {_read_as(last)}")


def _read_as(result: Judgement) -> str:
    return result.reading and f"read as: {result.reading}"


def detail(result: Judgement) -> str:
    """Why it is not optimal."""
    if result.problem:
        return ""
    if result.is_about_a_range and result.passed:
        return how_proved(result)
    parts = []
    if result.verdict is Outcome.ILLEGAL:
        parts.append(f"move {result.at:,}{_place(result)} is illegal: {result.reason}")
    else:
        if result.verdict is Outcome.UNFINISHED:
            short = "" if result.remaining is None else f", {_moves(result.remaining)} from the goal"
            parts.append(f"it ends at {shorten(str(result.end), 200)}{short}")
        parts.append(result.reason)
    if result.wasted:
        parts.append(f"the first wasted move is move {result.wasted:,}{_place(result)}")
    return "; ".join(filter(None, parts))


def _place(result: Judgement) -> str:
    """Where the illegal or wasted move is written, and how. A move on a program's stacks has no line."""
    text = result.text.strip()
    line = f" on line {result.line}" if result.line else ""
    return f"{line} ({text})" if 0 < len(text) <= 60 else line


def _moves(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}" if count < 10**30 else f"{shorten(write_number(count), 60)} moves"


def _end(state: State | None) -> str:
    if state is None:
        return "any other tower"
    is_tower = state.size and state.is_tower and not state.labels
    return str(state.peg_of(1)) if is_tower else shorten(str(state), 200)


def _number(number: int | None) -> str | None:
    return None if number is None else write_number(number)


def row(result: Judgement) -> list[str]:
    """A cell for each of `HEADS`."""
    numbers = (_number(x) or "" for x in (result.moves, result.optimum, result.at, result.wasted, _line(result)))
    cells = [result.name, result.verdict, *numbers, _said(result), result.reading, "; ".join(result.notes)]
    return list(map(printable, cells))


def more_cells(result: Judgement, keys: Sequence[str]) -> list[str]:
    """For these keys of `record`."""
    values = record(result) if keys else {}
    if result.is_about_a_range:
        values["n"] = result.disks
    return ["" if values[key] is None else str(values[key]) for key in keys]


def _said(result: Judgement) -> str:
    return "; ".join(filter(None, [result.problem.message, result.problem.hint])) if result.problem else detail(result)


def _label(result: Judgement) -> str:
    return printable(result.name + f", record {result.record}" * (result.record is not None))


def _line(result: Judgement) -> int | None:
    return (result.problem.line or None) if result.problem else result.line


def csv_cells(cells: Sequence[str]) -> list[str]:
    """A spreadsheet would run a cell that begins like a formula."""
    return [f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell for cell in cells]


def table(results: Sequence[Judgement]) -> str:
    """A row for each list. What is too long for a row follows."""
    lines = aligned([HEADS[:6], *([shorten(x, 60) for x in (_label(y), *row(y)[1:6])] for y in results)])
    lines += ["", *{f"the optimum is by {result.optimum_from}" for result in results if result.optimum_from}]
    for result in results:
        said = filter(None, [detail(result), *result.notes, _read_as(result)])
        lines += (printable(f"{_label(result)}: {shorten(line, 600)}") for line in said)
    return "\n".join(lines).rstrip()


def summary(results: Sequence[Judgement]) -> str:
    """A row for each submission, and how many have each verdict."""
    rows = [["file", "verdict", "n", "moves", "optimum", "detail"]]
    for result in results:
        place = f"line {result.problem.line}: " if result.problem and result.problem.line else ""
        parts = [_failures(result), place + _said(result), *result.notes]
        said = "; ".join(shorten(part, 400) for part in parts if part)
        numbers = [shorten(cell, 20) for cell in more_cells(result, ["n", "moves", "optimum"])]
        rows.append([_label(result), result.verdict, *numbers, printable(said)])
    counts = Counter(result.verdict for result in results)
    tally = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Outcome if counts[verdict])
    return "\n".join([*aligned(rows), "", f"{len(results):,} submission{'s' * (len(results) != 1)}: {tally}"])


def record(result: Judgement) -> dict[str, object]:
    task = {"n": result.start.size, "from": str(result.start), "to": str(result.goal or "any")}
    has_task = result.has_task and not result.is_about_a_range
    disks = DiskRange(result.start.size, result.start.size) if has_task and not result.disks else result.disks
    return {
        "file": result.name,
        "record": result.record,
        "verdict": str(result.verdict),
        **(task if has_task else dict.fromkeys(task)),
        "disks": disks and {"from": disks.first, "to": disks.last},
        "methods": result.methods,
        "moves": _number(result.moves),
        "optimum": _number(result.optimum),
        "optimum_from": result.optimum_from or None,
        "at": result.at,
        "wasted": result.wasted,
        "line": _line(result),
        "state": result.state and str(result.state),
        "end": result.end and str(result.end),
        "remaining": _number(result.remaining),
        "reason": None if result.passed else detail(result) or None,
        "reading": result.reading or None,
        "stated": _number(result.stated),
        "notes": result.notes,
        "cases": result.cases,
        "failures": result.failures,
        "error": result.problem and problem_record(result.problem),
    }
