"""Finds the lines that speak of moves which other lines make: restatements, and the items of an outline."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.runs import Run
from hanoi_proofs.grading.reader.shapes import Form, Layout
from hanoi_proofs.grading.reader.sorting import Part


def restated(moves: Sequence[Run], layouts: Mapping[Run, list[Layout]]) -> set[Run]:
    """If each numbered move is said again beneath it, the two are one. That which says less is given."""
    found = set()
    for step, beneath in pairwise(moves):
        is_near = beneath.line - step.line <= 2 and step.shape.peg_kind == beneath.shape.peg_kind
        if is_near and step.count == 1 and step.shape.is_numbered and not beneath.shape.is_numbered:
            (disk, *ends), (disk_again, *ends_again) = (_first_move(run, layouts[run]) for run in (step, beneath))
            if ends and ends == ends_again and disk in (None, disk_again):
                found.add(step)
            elif ends and ends == ends_again and disk_again is None and beneath.count == 1:
                found.add(beneath)
    return found if len(found) == sum(run.count for run in moves if run.shape.is_numbered) else set()


def _first_move(run: Run, layouts: list[Layout]) -> list[int | None]:
    places = (layouts[0].disk, layouts[0].source, layouts[0].target) if layouts else (None,)
    return [None if place is None else run.first[place] for place in places]


def outline(runs: Sequence[Run], parts: Mapping[Run, Part]) -> tuple[set[Run], list[Run]]:
    """The headings after the first that divide one list; and the moves that are only items of a plan.

    An outline begins with item 1, about several disks. It heads the list if moves stand beneath that item.
    """
    moves = [run for run in runs if parts[run] is Part.MOVE]
    taken = {line for run in moves for line in (run.line, run.last_line)}
    said = [
        run
        for run in runs
        if parts[run] is Part.MOVE or (run.line not in taken and run.shape.form in (Form.SUMMARY, Form.MOVE))
    ]
    planned: list[Run] = []
    for place, (first, second) in enumerate(pairwise(said)):
        if not _is_item(first, 1) or parts[second] is not Part.MOVE:
            continue
        if second.number != 2:
            later = (run for run in said[place + 1 :] if parts[run] is not Part.MOVE and (run.number or 0) > 1)
            return {run for run in later if not words.MOVE.isdisjoint(run.shape.wording)}, planned
        if second.count == 1 and second is not moves[-1] and _is_item(said[place + 2], 3):
            planned += [second] * (said[place + 3].number != 4)
    return set(), planned


def _is_item(run: Run, number: int) -> bool:
    return run.shape.form is Form.SUMMARY and run.number == number
