"""The runs of a text, each with the part that it plays and the layout of its values."""

from collections.abc import Sequence

from hanoi_proofs.grading.reader import columns, outlines
from hanoi_proofs.grading.reader.runs import Run
from hanoi_proofs.grading.reader.setting import Setting
from hanoi_proofs.grading.reader.sorting import Part, parts_of


class Document:
    """`misfits` has the moves whose values are not those that --columns names."""

    def __init__(self, runs: list[Run], setting: Setting, counts_steps: bool | None) -> None:
        heads = {run: names for run in runs if run.count == 1 and (names := columns.heads_of(run))}
        self.runs, self.setting = runs, setting
        self.parts = parts_of([run for run in runs if run not in heads], setting) | dict.fromkeys(heads, Part.PROSE)
        self.layouts = columns.layouts(self.moves, setting, counts_steps)
        self.misfits: set[Run] = set()
        self._place = {run: place for place, run in enumerate(runs)}
        names = given = setting.hints.column_names
        for run in runs:
            names = given or heads.get(run, names)
            if run in self.layouts and (layout := columns.named_layout(names, run)):
                self.layouts[run] = [layout]
            elif given:
                self.misfits.add(run)
        self.restated = outlines.restated(self.moves, self.layouts)
        self.parts |= dict.fromkeys(self.restated, Part.MENTION)
        self.later_headings, planned = outlines.outline(runs, self.parts)
        self.parts |= dict.fromkeys(planned, Part.MENTION)
        moves = self.moves
        for before, run, after in zip(moves, moves[1:], moves[2:], strict=False):
            has_own_numbers = self.gain(before, run) not in (None, 1) and run.shape.wording != after.shape.wording
            if run.count == 1 and has_own_numbers and self.gain(before, after) == 1:
                self.parts[run] = Part.MENTION  # It heads some of the steps.

    @property
    def moves(self) -> list[Run]:
        return [run for run in self.runs if self.parts[run] is Part.MOVE]

    def between(self, before: Run | None, after: Run | None) -> list[Run]:
        """None is the start of the text, or its end."""
        return self.runs[self._place[before] + 1 if before else 0 : self._place[after] if after else None]

    def step(self, run: Run) -> int | None:
        """The place of its step's number, if it is sure to have one."""
        return self.layouts[run][0].step if self.layouts[run] else None

    def gain(self, before: Run, after: Run) -> int | None:
        """By how much the step's number goes up from one run to the next, if both may have one."""
        earlier, later = (self.layouts[run][-1].step if self.layouts[run] else None for run in (before, after))
        return None if earlier is None or later is None else after.first[later] - before.last[earlier]


def lines_of(runs: Sequence[Run]) -> str:
    first, last = runs[0].line, runs[-1].last_line
    return f"line {first}" if first == last else f"lines {first}..{last}"
