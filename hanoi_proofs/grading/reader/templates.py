"""Finds the template of a list: which phrases are worded like most moves, and what each of their values is."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.runs import Part, Run
from hanoi_proofs.grading.reader.setting import Habits, Setting, Wording
from hanoi_proofs.grading.reader.shapes import FEW_WORDS, Form, Layout, Shape
from hanoi_proofs.grading.reader.tokens import PEGS, Kind

_OFTEN, _YEAR = 3, 1900
_OWN = re.compile(r"(?i)^\W*\d+ +[a-z]+ ?(?:-*>|→) ?[a-z]+(?:$|[,; ])")  # As `solve` prints a move.
_WEIGHTY = (Form.BROKEN, Form.ELISION, Form.SUMMARY)  # These are never mere commentary.


def sort(runs: Sequence[Run], setting: Setting, habits: Habits) -> None:
    """Gives each run its part, and each move its layouts. Blocks have one template, and the other lines another."""
    main = None
    for is_structured in (True, False):
        alike = [run for run in runs if run.shape.is_structured is is_structured]
        main = _sort(alike, setting, main, habits.wordings)
        moves, names = [run for run in alike if run.part is Part.MOVE], setting.hints.column_names
        for layout in filter(None, {run.shape.layout for run in moves}):
            same = [run for run in moves if run.shape.layout == layout]
            layouts = _explained(layout, same, setting, habits.counts_steps)
            for run in same:
                run.layouts = _as_named(names, run) if names else layouts


def _sort(
    runs: Sequence[Run], setting: Setting, of_blocks: Shape | None, wordings: Mapping[Wording, bool] | None
) -> Shape | None:
    known = wordings or {}
    candidates = [run for run in runs if _is_credible(run, setting.puzzle.pegs) and known.get(run.shape.key, True)]
    candidates = [run for run in candidates if run.shape.key in known] or candidates
    counts: Counter[Hashable] = Counter()
    for run in candidates:
        counts[_style(run.shape)] += run.count

    def merit(shape: Shape) -> tuple[int, ...]:
        count, is_open = counts[_style(shape)], not (shape.is_aside or shape.is_heading)
        clarity = shape.is_plain, not shape.ends_on_a_disk, shape.peg_kind in PEGS, shape.is_directed
        return shape.is_directed and is_open and count >= _OFTEN, count, is_open, *clarity

    main = max((run.shape for run in reversed(candidates)), key=merit, default=of_blocks)
    if of_blocks and main and (main.is_aside or not (main.is_plain or counts[_style(main)] >= _OFTEN)):
        main = of_blocks
    commentary = _commentary(runs, main) if main and main.is_directed else set()
    for run in runs:
        shape, run.part = run.shape, _part(run, main, counts[_style(run.shape)])
        if setting.hints.list == "all" and run.part is Part.DOUBT and shape.is_likely_a_move:
            run.part = Part.MOVE
        is_harmless = not (shape.is_directed or (shape.is_plain and shape.peg_kind in PEGS) or shape.form in _WEIGHTY)
        if run in commentary and is_harmless and run.part is not Part.MENTION:
            run.part = Part.MENTION if shape.is_plain and shape.is_item else Part.REMARK
    if wordings:
        _sort_output(runs, main, wordings)
    return main


def _sort_output(runs: Sequence[Run], main: Shape | None, wordings: Mapping[Wording, bool]) -> None:
    """A program's moves may have several wordings, and its chatter is no move, whatever values it has."""
    for before, run in pairwise(runs):
        if run.shape.form is Form.ELISION and run.line == before.last_line:
            run.recurs = True  # These dots are punctuation.
    for run in runs:
        shape = run.shape
        if not wordings.get(shape.key, True):
            run.part = Part.REMARK
        elif main and run.part is Part.DOUBT and shape.layout and shape.is_directed and shape.peg_kind == main.peg_kind:
            run.part = Part.MOVE


def _commentary(runs: Sequence[Run], main: Shape) -> set[Run]:
    """If something else follows every move, it is a picture of the pegs or a comment, whatever values it has."""
    places = [i for i, run in enumerate(runs) if run.shape.layout and _style(run.shape) == _style(main)]
    gaps = [later - earlier for earlier, later in pairwise(places)]
    if len(places) < _OFTEN or 1 in gaps or any(runs[place].count > 1 for place in places):
        return set()
    return set(runs[max(0, places[0] - max(gaps)) : places[-1] + max(gaps)]) - {runs[place] for place in places}


def _style(shape: Shape) -> Hashable:
    """Numbered lines are one list, however each is worded."""
    return shape.is_numbered or shape.key, shape.is_aside, shape.is_heading, shape.peg_kind, shape.is_directed


def _is_credible(run: Run, pegs: int) -> bool:
    """Any sentence with two numbers has the form of a move."""
    is_clear = run.shape.peg_kind is not Kind.NUMBER or run.shape.is_plain
    return run.shape.form is Form.MOVE and (is_clear or all(0 <= run.first[i] <= pegs for i in run.shape.ends))


def _part(run: Run, main: Shape | None, frequency: int) -> Part:
    shape, is_aside = run.shape, run.shape.is_aside and not (main and main.is_aside)
    may_name_the_disk = shape.is_lone_disk or (is_aside and shape.disks and main and not main.disks)
    if shape.form is Form.SUMMARY or (may_name_the_disk and (shape.form is Form.PROSE or is_aside)):
        return Part.MENTION
    if is_aside or run.recurs:
        return Part.MENTION if shape.layout and (shape.is_directed or shape.is_plain) else Part.REMARK
    if shape.layout and main:
        is_a_date = main.is_directed and not (shape.wording or shape.is_directed) and max(run.first) > _YEAR
        return Part.MENTION if is_a_date and run.count == 1 else _part_of_move(shape, main, frequency)
    is_mangled = main and shape.slots and ((shape.is_item and main.is_item) or _is_mangled(shape, main))
    return Part.DOUBT if is_mangled or shape.form in (Form.BROKEN, Form.TORN, Form.VALUES, Form.NUMBER) else Part.PROSE


def _is_mangled(shape: Shape, main: Shape) -> bool:
    """It has most of the moves' words, or it breaks off after the first few."""
    if not (shape.wording and main.wording) or not words.MANY.isdisjoint(shape.wording):
        return False
    usual, own = set(main.wording), set(shape.wording)
    is_alike = 3 * len(usual & own) >= 2 * len(usual) and len(own - usual) <= 2
    begins_alike = " ".join(main.wording).startswith(" ".join(shape.wording)) and not own <= words.STEP
    return is_alike or begins_alike


def _part_of_move(shape: Shape, main: Shape, frequency: int) -> Part:
    has_same_pegs = shape.peg_kind == main.peg_kind or None in (shape.peg_kind, main.peg_kind)
    if shape.is_heading and not main.is_heading and not (shape.is_numbered and main.is_numbered):
        return Part.MENTION
    if shape.ends_on_a_disk and shape.is_directed and main.is_directed and not main.ends_on_a_disk:
        is_remark = main.is_numbered and not shape.is_numbered  # "Disk 1 goes on top of disk 2."
        return Part.MENTION if is_remark else Part.DOUBT
    is_a_list = frequency >= _OFTEN and (has_same_pegs or shape.is_directed) and not main.is_numbered
    is_bare = shape.peg_kind is Kind.NUMBER and not (shape.wording or shape.is_directed)
    if is_bare and main.is_directed and not main.is_numbered and frequency < _OFTEN:
        return Part.DOUBT
    if _style(shape) == _style(main) or shape.is_plain or is_a_list:
        return Part.MOVE
    is_like = shape.peg_kind in PEGS or shape.is_item
    if not has_same_pegs:
        return Part.DOUBT if shape.is_likely_a_move else Part.MENTION if is_like else Part.PROSE
    extra = shape.unknown - set(main.wording)
    has_the_wording = set(main.wording) <= set(shape.wording) and bool(main.wording or not extra)
    if has_the_wording and len(extra) <= FEW_WORDS * (shape.is_numbered or not main.is_numbered):
        return Part.MOVE
    return Part.DOUBT if is_like or shape.is_directed or has_the_wording else Part.PROSE


def _as_named(names: Sequence[str], run: Run) -> list[Layout]:
    slots = list(zip(names, run.shape.slots, strict=False))
    ends = {kind for i, (name, kind) in enumerate(slots) if name in ("from", "to") and i not in run.shape.disks}
    counts = {kind for name, kind in slots if name in ("disk", "step")}
    place = {name: i for i, name in enumerate(names)}
    fits = len(names) == len(run.shape.slots) and len(ends) <= 1 and counts <= {Kind.NUMBER}
    return [Layout(place.get("from"), place["to"], place.get("disk"), place.get("step"))] * fits


def _counts(runs: Sequence[Run], place: int) -> bool:
    """Whether the column mostly goes up by one, or starts again."""
    steps = ((earlier.last[place], later.first[place]) for earlier, later in pairwise(runs))
    rises = sum(after == before + 1 or after <= 1 < before - 2 for before, after in steps)
    return 4 * (rises + sum(run.rises[place] for run in runs)) >= 3 * (sum(run.count for run in runs) - 1)


def _explained(layout: Layout, runs: Sequence[Run], setting: Setting, counts_steps: bool | None) -> list[Layout]:
    """Decides what the numbers beside the pegs are: disks, or the numbers of steps."""
    free, layout = layout.free, layout._replace(free=())
    if not free or layout.disk is not None:
        return [layout._replace(step=free[0]) if free and layout.step is None and _counts(runs, free[0]) else layout]
    if len(free) > 1:
        orders = [free, free[::-1]] if len(free) == 2 and layout.step is None else []
        return [layout._replace(step=step, disk=disk) for step, disk in orders if _counts(runs, step)][:1]
    place, as_disk, as_step = free[0], layout._replace(disk=free[0]), layout._replace(step=free[0])
    seen = {value for run in runs for value in run.seen[place]}
    if seen == {1} and not words.DISK.isdisjoint(runs[0].shape.wording):  # "Move 1 disk from A to C".
        return [as_disk, layout]
    may_begin = runs[0].first[place] <= 1 or (bool(setting.hints.lines) and max(seen) > setting.sizes)
    if layout.step is not None or not may_begin or not _counts(runs, place):
        return [as_disk]
    if max(seen) > setting.sizes or counts_steps:
        return [as_step]
    return [as_disk] if counts_steps is False or _OWN.search(runs[0].text) else [as_disk, as_step]
