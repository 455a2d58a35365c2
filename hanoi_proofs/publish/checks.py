"""Judgements of move lists and programs: as text, as rows of a table, and as JSON."""

from collections.abc import Sequence

from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.notation.numbers import write_number
from hanoi_proofs.notation.text import columns, printable, shorten
from hanoi_proofs.publish.records import problem_record
from hanoi_proofs.puzzle import State

HEADS = ("file", "verdict", "moves", "optimum", "at", "wasted", "line", "detail", "reading", "notes")


def describe(result: Judgement, is_program: bool = False) -> str:
    title = f"n = {result.start.size}" if is_program else result.name
    task = f"from {_end(result.start)} to {_end(result.goal)}"
    if result.cases > 1 and result.passed:
        summary = f"from each of {result.cases:,} states to {_end(result.goal)}"
    else:
        summary = task if result.moves is None else f"{_moves(result.moves)} {task}"
    lines = [f"{result.verdict.upper():10} {title}: {summary}"]
    details = [detail(result), result.state and f"the pegs before it: {result.state}", *result.notes]
    if not (is_program and result.passed):
        details += (
            [] if result.optimum is None else [f"the optimum is {_moves(result.optimum)}, by {result.optimum_from}"]
        )
        details.append(_read_as(result))
    return "\n".join(printable(shorten(line, 600)) for line in lines + [f"  {line}" for line in details if line])


def footer(last: Judgement) -> str:
    """Closes the runs of a program that has passed them all."""
    return printable(f"the optimum is by {last.optimum_from}; the last output was {_read_as(last)}")


def _read_as(result: Judgement) -> str:
    return result.reading and f"read as: {result.reading}"


def detail(result: Judgement) -> str:
    """Why it is not optimal."""
    if result.problem:
        return ""
    text = result.text.strip()
    place = f"on line {result.line}" + f" ({text})" * (len(text) <= 60)
    parts = []
    if result.verdict is Outcome.ILLEGAL:
        return f"move {result.at:,} {place} is illegal: {result.reason}"
    if result.verdict is Outcome.UNFINISHED:
        short = "" if result.remaining is None else f", {_moves(result.remaining)} from the goal"
        parts.append(f"it ends at {shorten(str(result.end), 200)}{short}")
    parts += filter(None, [result.reason])
    if result.wasted:
        parts.append(f"the first wasted move is move {result.wasted:,} {place}")
    return "; ".join(parts)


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
    said = "; ".join(filter(None, [result.problem.message, result.problem.hint])) if result.problem else detail(result)
    return list(map(printable, [result.name, result.verdict, *numbers, said, result.reading, "; ".join(result.notes)]))


def _line(result: Judgement) -> int | None:
    return (result.problem.line or None) if result.problem else result.line


def csv_cells(cells: Sequence[str]) -> list[str]:
    """A spreadsheet would run a cell that begins like a formula."""
    return [f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell for cell in cells]


def table(results: Sequence[Judgement]) -> str:
    """A row for each list. What is too long for a row follows."""
    rows = [list(HEADS[:6]), *([shorten(cell, 60) for cell in row(result)[:6]] for result in results)]
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(x + " " * (w - columns(x)) for x, w in zip(cells, widths, strict=True)).rstrip() for cells in rows
    ]
    lines += ["", *{f"the optimum is by {result.optimum_from}" for result in results if result.optimum_from}]
    for result in results:
        said = filter(None, [detail(result), *result.notes, _read_as(result)])
        lines += (printable(f"{result.name}: {shorten(line, 600)}") for line in said)
    return "\n".join(lines).rstrip()


def record(result: Judgement) -> dict[str, object]:
    return {
        "file": result.name,
        "verdict": str(result.verdict),
        "n": result.start.size,
        "from": str(result.start),
        "to": str(result.goal or "any"),
        "moves": _number(result.moves),
        "optimum": _number(result.optimum),
        "optimum_from": result.optimum_from or None,
        "at": result.at,
        "wasted": result.wasted,
        "line": _line(result),
        "state": result.state and str(result.state),
        "end": result.end and str(result.end),
        "remaining": _number(result.remaining),
        "reason": detail(result) or None,
        "reading": result.reading or None,
        "stated": _number(result.stated),
        "notes": result.notes,
        "cases": result.cases,
        "error": result.problem and problem_record(result.problem),
    }
