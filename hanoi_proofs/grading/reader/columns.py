"""Decides what the numbers beside the pegs are: disks, or the numbers of steps."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.runs import Run
from hanoi_proofs.grading.reader.setting import Ambiguous, Setting
from hanoi_proofs.grading.reader.shapes import Form, Layout
from hanoi_proofs.grading.reader.tokens import Kind

ASK = "name the values of a move in order, as in --columns step,disk,from,to"


def heads_of(run: Run) -> tuple[str, ...]:
    """The columns that a table's first row names, if this is one."""
    cells = re.split(r"[,;|\t]", run.text.lower()) if len(run.text) < 200 else []
    heads = [re.findall(r"[^\W_]+|#", cell) for cell in (cells if len(cells) > 1 else "".join(cells).split())]
    names = tuple(words.HEADS.get(head[0], "") for head in heads if head and len(head) <= 2)
    names = tuple(name for name in names if name) if all(names[: names.index("to") if "to" in names else 0]) else ()
    has_value = re.search(r"\d|\b[a-h]\b|>", run.text.lower())
    is_table = {"from", "to"} <= set(names) and len(set(names)) == len(names) and not has_value
    return names if is_table and (run.shape.form is not Form.MOVE or not run.shape.is_directed) else ()


def named_layout(names: Sequence[str], run: Run) -> Layout | None:
    if len(names) != len(run.shape.slots):
        return None
    place = {name: i for i, name in enumerate(names)}
    if any(run.shape.slots[place[name]].kind is not Kind.NUMBER for name in ("disk", "step") if name in place):
        return None
    ends = [run.shape.slots[place[name]] for name in ("from", "to") if name in place]
    if len({slot.kind for slot in ends if not slot.is_disk}) > 1:
        return None
    return Layout(place.get("from"), place["to"], place.get("disk"), place.get("step"))


def layouts(moves: Sequence[Run], setting: Setting, counts_steps: bool | None) -> dict[Run, list[Layout]]:
    """For each run, its layout; or two, if its numbers fit both; or none, if they are too many to tell."""
    alike: dict[Layout, list[Run]] = defaultdict(list)
    for run in moves:
        assert run.shape.layout
        alike[run.shape.layout].append(run)
    options = {layout: _explained(layout, runs, setting, counts_steps) for layout, runs in alike.items()}
    return {run: options[layout] for layout, runs in alike.items() for run in runs}


def too_many(run: Run) -> Exception:
    return run.error("which of these numbers are the disk and the pegs is not clear", ASK, Ambiguous)


def _rises(runs: Sequence[Run], place: int) -> tuple[int, int]:
    """How often the column goes up by one, and how often it could."""
    across = sum(
        b.first[place] == a.last[place] + 1 or b.first[place] <= 1 < a.last[place] - 2 for a, b in pairwise(runs)
    )
    return across + sum(run.columns[place].rises for run in runs), sum(run.count for run in runs) - 1


def _counts(runs: Sequence[Run], place: int) -> bool:
    rises, chances = _rises(runs, place)
    return 4 * rises >= 3 * chances


def _explained(layout: Layout, runs: Sequence[Run], setting: Setting, counts_steps: bool | None) -> list[Layout]:
    free, layout = layout.free, layout._replace(free=())
    if not free:
        return [layout]
    if layout.disk is not None:
        return [layout._replace(step=free[0]) if layout.step is None and _counts(runs, free[0]) else layout]
    if len(free) > 1:
        orders = [free, free[::-1]] if len(free) == 2 and layout.step is None else []
        return [layout._replace(step=step, disk=disk) for step, disk in orders if _counts(runs, step)][:1]
    (place,) = free
    as_disk, as_step = layout._replace(disk=place), layout._replace(step=place)
    seen = {value for run in runs for value in run.columns[place].counts}
    if seen == {1} and not words.DISK.isdisjoint(runs[0].shape.wording):  # "Move 1 disk from A to C".
        return [as_disk, layout]
    may_begin = runs[0].first[place] <= 1 or (bool(setting.hints.lines) and max(seen) > setting.sizes)
    if layout.step is not None or not may_begin or not _counts(runs, place):
        return [as_disk]
    if max(seen) > setting.sizes or counts_steps:
        return [as_step]
    return [as_disk] if counts_steps is False or runs[0].shape.is_own else [as_disk, as_step]
