"""Asks the reader of move lists what one more line would mean, in the output of a real run of a program."""

import io
import json
from dataclasses import dataclass

from hanoi_proofs.grading import processes
from hanoi_proofs.grading.outputs import Convention, judge_output, read_channel
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.reader import Hints, NamedDisk, Text, Unreadable, Written, read
from hanoi_proofs.grading.reader.shapes import Shape
from hanoi_proofs.grading.runs import Limits, Runs
from hanoi_proofs.grading.settling import settle
from hanoi_proofs.grading.stacks import watched_in
from hanoi_proofs.grading.task import Task
from hanoi_proofs.grading.texts import judge_text, setting_of
from hanoi_proofs.notation.text import shorten
from hanoi_proofs.puzzle import Peg
from hanoi_proofs.python.moves import Position
from hanoi_proofs.python.trees import APPENDED, MOVED, PRINTED, RETURNED, Access, Step
from hanoi_proofs.python.values import Stop

_CHANNELS = {"out": PRINTED, "returned": RETURNED, "appended": APPENDED}


@dataclass(frozen=True)
class Sample:
    """An optimal run: where it shows its moves, its text there, and how that is read."""

    task: Task
    last_peg: Peg
    channel: Access
    text: str
    convention: Convention

    def read_line(self, line: str, is_text: bool, position: Position) -> list[Step]:
        """The moves that the line adds to the text. Raises `Stop` if it changes how the rest is read."""
        refusal = Stop(f"a line of output such as {shorten(line, 60)!r} is not read in the same way for every n")
        try:
            usual, usual_shapes = self._read(self.text)
            text, place = self._with_line(line, is_text, position, usual)
            moves, shapes = self._read(text)
        except Unreadable:
            raise refusal from None
        added = moves[place : place + len(moves) - len(usual)]
        others = moves[:place] + moves[place + len(added) :]
        if [move[:4] for move in others] != [move[:4] for move in usual]:
            raise refusal
        # How a shape is read depends on how often it occurs, so a new one may only stand alone, outside the moves.
        if not shapes <= usual_shapes and (added or position == "among"):
            raise refusal
        if not added:
            judged = judge_text("", _as_file(text), self.task, self.convention.hints, self.convention.habits)
            if not judged.result.passed:
                raise refusal
        steps = []
        for disk, _, source, target, _, _ in added:
            if isinstance(disk, NamedDisk) and disk.name == "smallest":
                disk = 1
            if isinstance(disk, NamedDisk) or not (isinstance(source, int) and isinstance(target, int)):
                raise refusal
            if not {source, target} <= {0, 1, 2}:
                raise refusal
            steps.append(Step(disk, source, target))
        return steps

    def _read(self, text: str) -> tuple[list[Written], set[Shape]]:
        setting = setting_of(self.task, self.convention.hints)
        reading = next(read(_as_file(text), setting, self.convention.habits))
        if reading.cut or reading.names_disks_beneath:
            raise Unreadable("these are not plain moves")
        return list(reading.moves()), {run.shape for run in reading.text}

    def _with_line(self, line: str, is_text: bool, position: Position, moves: list[Written]) -> tuple[str, int]:
        """Puts an item at the end of a list, or a line in its position. Also counts the moves before it."""
        lines = self.text.split("\n")
        if self.channel != PRINTED and len(lines) == 2 and self.text.endswith("]\n"):
            item = json.dumps(line, ensure_ascii=False) if is_text else line
            return f"{lines[0][:-1]}, {item}]\n", len(moves)
        number = {"before": moves[0].line, "among": moves[-1].line, "after": moves[-1].line + 1}[position]
        lines.insert(number - 1, line)
        return "\n".join(lines), sum(move.line < number for move in moves)


def _as_file(text: str) -> Text:
    return Text(io.BytesIO(text.encode(errors="surrogatepass")))


def sample_of(program: Program, task: Task, hints: Hints, bounds: Limits) -> Sample:
    """Runs the program. Raises `Stop` unless that gives an optimal solution."""
    needed = f"how it shows its moves is taken from a run with {task.start.size} disks"
    with processes.supervised() as supervisor:
        output = Runs(bounds, supervisor).kept(program, task)
        if output.failure is not None:
            raise Stop(f"{needed}, which fails: {output.failure.reason}")
        convention = settle([output], hints)
        result = judge_output(program, output, convention)
        if not (result.passed and result.end):
            raise Stop(f"{needed}, whose verdict is {result.verdict}")
        last_peg = result.end.peg_of(1)
        if watched_in(output.folder).saw_a_move:
            return Sample(task, last_peg, MOVED, "", convention)
        shown = read_channel(output, convention).result
        if not (shown.passed and shown.moves):
            raise Stop("its run shows no moves to take the reading from")
        text = (output.folder / convention.channel).read_text(encoding="utf-8", errors="replace")
        return Sample(task, last_peg, _CHANNELS[convention.channel], text, convention)
