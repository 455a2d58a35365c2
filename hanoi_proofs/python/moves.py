"""Turns the lines on a program's channel into moves.

A line has holes, so it stands for endlessly many. The reader of move lists sees a number only as the value in its
place. So it is asked about the line with different numbers in the holes, which shows what each hole is to it.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from hanoi_proofs.python.reading import Reading
from hanoi_proofs.python.terms import names_in
from hanoi_proofs.python.trees import (
    MOVED,
    RETURNED,
    Access,
    Entry,
    Failure,
    Fork,
    Hole,
    Indent,
    Leaf,
    Line,
    Loop,
    Opaque,
    Splice,
    Step,
    Tree,
    leaves,
    nodes,
)
from hanoi_proofs.python.values import Stop

Position = Literal["before", "among", "after"]  # Where a line stands with respect to the moves.
# Gives the moves of a line of text, or else of an item in JSON. Each has a whole number or None for its disk.
# It raises `Stop` if it cannot tell.
LineReader = Callable[[str, bool, Position], Sequence[Step]]
Rule = tuple[str, Access]  # The name of a sort of call, and one of its channels.

MOVES = RETURNED  # The only channel of the leaves of `Moves`.
SILENT: Access = ("<silent>",)  # A channel that nothing writes to. It shows that a call ends without an exception.
UNPAIRED = "the moves that it shows are not those that it makes on its own stacks"
# Three ways to fill a line: the number in its first hole, how much more is in each next one, and its indentation.
_TRIALS = ((2, 1, ""), (23, 10, "\t"), (4_000_000_007, 1_000, "    "))


@dataclass(frozen=True)
class Moves:
    """The trees of a program, in which each leaf has only steps and splices."""

    top: Tree
    rules: dict[Rule, Tree]

    @property
    def trees(self) -> list[Tree]:
        return [self.top, *self.rules.values()]


def moves_of(reading: Reading, read_line: LineReader) -> Moves:
    trees = [reading.top, *reading.definitions.values()]
    uses_stacks = any(leaf.outputs.get(MOVED) for tree in trees for leaf in leaves(tree))
    translator = _Translator(read_line, uses_stacks and reading.channel != MOVED)
    moves = Moves(translator.tree(reading.top, reading.channel), {})
    waiting = [moves.top]
    while waiting:
        entries = [entry for leaf in leaves(waiting.pop(0)) for entry in leaf.outputs[MOVES]]
        for entry in entries:
            if isinstance(entry, Splice) and entry.call and (entry.call.name, entry.channel) not in moves.rules:
                tree = translator.tree(reading.definitions[entry.call.name], entry.channel)
                moves.rules[entry.call.name, entry.channel] = tree
                waiting.append(tree)
    return moves


class _Translator:
    """If `pairs`, the program also moves disks on stacks. Those moves must be the same, so one claim covers both."""

    def __init__(self, read_line: LineReader, pairs: bool) -> None:
        self._read_line = cache(read_line)
        self._pairs = pairs

    def tree(self, tree: Tree, channel: Access) -> Tree:
        match tree:
            case Fork():
                return replace(tree, yes=self.tree(tree.yes, channel), no=self.tree(tree.no, channel))
            case Loop():
                return self._loop(tree, channel)
            case Leaf():
                return self._leaf(tree, channel)
        return tree

    def _loop(self, loop: Loop, channel: Access) -> Tree:
        """A path that leaves the loop says which of the loop's own lists ends up on the channel."""
        outputs = [leaf.outputs.get(channel, ()) for leaf in leaves(loop) if not leaf.repeats]
        splices = {entry.channel for entries in outputs for entry in entries if isinstance(entry, Splice)}
        if len(splices) != 1:
            return _first_failure(loop) or Failure(loop.place, "this loop is read only if it makes the moves")
        (log,) = splices

        def translated(tree: Tree) -> Tree:
            if isinstance(tree, Fork):
                return replace(tree, yes=translated(tree.yes), no=translated(tree.no))
            return self.tree(tree, log if isinstance(tree, Leaf) and tree.repeats else channel)

        return replace(loop, rounds=tuple(map(translated, loop.rounds)))

    def _leaf(self, leaf: Leaf, channel: Access) -> Tree:
        entries: list[Entry] = []
        output = leaf.outputs.get(channel, ())
        place = leaf.place
        remarks: dict[tuple[Position, bool], list[Line]] = defaultdict(list)  # The lines that have no move.
        try:
            for index, entry in enumerate(output):
                if not isinstance(entry, Line):
                    entries.append(entry)
                    continue
                place = entry.place or place
                position = _position(output, index) if leaf.is_the_end else "among"
                steps = self._steps(entry, position)
                entries += steps
                if not steps:
                    remarks[position, entry.is_text].append(entry)
            for (position, _), lines in remarks.items():
                if len(lines) > 1 and self._steps(_together(lines), position):
                    raise Stop("some lines of its output are a move only if they are read together")
            if self._pairs:
                entries = _paired(entries, leaf.outputs.get(MOVED, ()))
            if any(isinstance(entry, Step) and not _is_known(entry) for entry in entries):
                raise Stop("the disk that it names cannot be followed")
        except Stop as stop:
            return Failure(place, str(stop))
        shown = [entry.call for entry in entries if isinstance(entry, Splice)]
        silent = [Splice(call, SILENT) for call in dict.fromkeys(leaf.calls) if call not in shown]
        return replace(leaf, outputs={MOVES: (*silent, *entries)})

    def _steps(self, line: Line, position: Position) -> list[Step]:
        for piece in line.pieces:
            if isinstance(piece, Opaque):
                raise Stop(f"its output has {piece.what}")
        holes = [piece for piece in line.pieces if isinstance(piece, Hole)]
        readings = []
        for first, gap, indent in _TRIALS:
            marks = range(first, first + gap * len(holes), gap)
            numbers = iter(marks)
            texts = [
                format(next(numbers), x.spec) if isinstance(x, Hole) else indent if isinstance(x, Indent) else str(x)
                for x in line.pieces
            ]
            readings.append((marks, self._read_line("".join(texts), line.is_text, position)))
        if len({tuple((step.source, step.target) for step in steps) for _, steps in readings}) > 1:
            raise Stop("the pegs of this line of output depend on a number in it that is not known")
        every_marks = [marks for marks, _ in readings]
        return [_with_disk(alike, holes, every_marks) for alike in zip(*(x for _, x in readings), strict=True)]


def _together(lines: Sequence[Line]) -> Line:
    """Joins lines of text, or else items of a list."""
    separator = "\n" if lines[0].is_text else ", "
    pieces = [piece for line in lines for piece in (separator, *line.pieces)]
    return replace(lines[0], pieces=tuple(pieces[1:]))


def _position(output: Sequence[Entry], index: int) -> Position:
    """Where a line of the whole program's output stands, as far as its splices show."""
    splices = [place for place, entry in enumerate(output) if isinstance(entry, Splice)]
    if splices and index < splices[0]:
        return "before"
    return "after" if splices and index > splices[-1] else "among"


def _with_disk(readings: Sequence[Step], holes: Sequence[Hole], marks: Sequence[range]) -> Step:
    """The move that was read so with each set of marks. Its disk is a constant, or else follows one of the holes."""
    disks = [step.disk for step in readings]
    if len(set(disks)) == 1:
        return readings[0]
    for place, hole in enumerate(holes):
        for offset in (0, 1):  # The program's disks may count from 0.
            if hole.value is not None and disks == [numbers[place] + offset for numbers in marks]:
                return replace(readings[0], disk=hole.value + offset)
    raise Stop("the disk that it names is a counter, or cannot be followed")


def _is_known(step: Step) -> bool:
    return step.disk is None or names_in(step.disk) <= {"n", "k", "t", "j"}


def _paired(shown: Sequence[Entry], made: Sequence[Entry]) -> list[Entry]:
    if len(shown) != len(made):
        raise Stop(UNPAIRED)
    entries: list[Entry] = []
    for entry, real in zip(shown, made, strict=True):
        if isinstance(entry, Splice) and isinstance(real, Splice) and entry.call == real.call:
            entries.append(entry)
        elif isinstance(entry, Step) and isinstance(real, Step) and real in (entry, replace(entry, disk=None)):
            entries.append(real if entry.disk == real.top else entry)
        else:
            raise Stop(UNPAIRED)
    return entries


def _first_failure(tree: Tree) -> Failure | None:
    return next((node for node in nodes(tree) if isinstance(node, Failure) and not node.is_crash), None)
