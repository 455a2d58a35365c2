"""What the reader is told beside the text, and what it answers: moves, or a refusal."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hanoi_proofs.grading.reader.sizes import NamedDisk
from hanoi_proofs.puzzle import Peg, Puzzle, State


class OnDisk(NamedTuple):
    """A place that is named by the disk beneath it."""

    size: int


class Written(NamedTuple):
    """A move as it was written. Disks count from 1 and pegs from 0, and either may be one that does not exist."""

    disk: int | NamedDisk | None
    label: int | None
    source: int | OnDisk | None
    target: int | OnDisk
    line: int
    text: str


Wording = tuple[tuple[str, ...], bool]  # The words of a phrase, and whether it has a direction.


class Habits(NamedTuple):
    """What a text has shown of its writer. It settles what another text by the same writer leaves open.

    With `wordings`, the text is a program's output: one list, which no prose divides. They say of each wording that is
    known whether it is a move or chatter.
    """

    first_peg: int | None = None
    first_disk: int | None = None
    counts_steps: bool | None = None
    shows_states: bool = False
    wordings: Mapping[Wording, bool] | None = None


class Unreadable(ValueError):
    """`line` counts from 1, and is 0 if the whole text is at fault."""

    def __init__(self, message: str, hint: str = "", line: int = 0, text: str = "") -> None:
        super().__init__(message)
        self.hint, self.line, self.text = hint, line, text


class Ambiguous(Unreadable):
    """There is more than one reading. The hint names the option that chooses."""


@dataclass(frozen=True)
class Hints:
    """The options that settle a reading, as they are typed."""

    first_peg: int | None = None
    first_disk: int | None = None
    peg_names: str | None = None
    columns: str | None = None
    list: int | str | None = None
    lines: str | None = None
    largest_first: bool = False

    def __post_init__(self) -> None:
        for option, first in (("--first-peg", self.first_peg), ("--first-disk", self.first_disk)):
            if first not in (None, 0, 1):
                raise ValueError(f"{option} is 0 or 1")
        if self.list is not None and not re.fullmatch(r"last|all|[1-9][0-9]{0,8}", str(self.list)):
            raise ValueError("--list is a number from 1, last or all")
        used = [name for name in self.column_names if name != "skip"]
        is_a_move = "to" in used and {"from", "disk"} & set(used) and set(used) <= {"step", "disk", "from", "to"}
        if self.columns is not None and not (is_a_move and len(set(used)) == len(used)):
            raise ValueError("--columns names a move's values in order, as in disk,from,to; also step and skip")
        if self.lines is not None and not all(self.line_ranges):
            raise ValueError("--lines is like 3..9, or 3..9,12,20..")

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        return _parts(self.columns)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return _parts(self.peg_names)

    @cached_property
    def line_ranges(self) -> tuple[range, ...]:
        ends = (re.fullmatch(r"([0-9]{1,18})(\.\.([0-9]{0,18}))?", part) for part in _parts(self.lines))
        return tuple(range(int(x[1]), int(x[3] or 10**18 if x[2] else x[1]) + 1) if x else range(0) for x in ends)


def _parts(option: str | None) -> tuple[str, ...]:
    return () if option is None else tuple(map(str.strip, unicodedata.normalize("NFKC", option).lower().split(",")))


@dataclass(frozen=True)
class Setting:
    """`roles` has the pegs that are called source, spare and target, if the task says which they are."""

    puzzle: Puzzle
    sizes: int
    roles: tuple[Peg, Peg, Peg] | None
    hints: Hints
    start: State | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        names = self.hints.names
        if names and not (len(set(names)) == len(names) == self.puzzle.pegs and all(names)):
            raise ValueError(f"--peg-names needs {self.puzzle.pegs} different names, with commas between")
        if any(re.search(r"\d", name) for name in names):
            raise ValueError("--peg-names takes names with no digits; for numbered pegs there is --first-peg")

    def size_of(self, disk: int, first_disk: int | None) -> int:
        """From 1, the smallest. A number that is no disk stays what it is."""
        size = disk + (first_disk == 0)
        return self.sizes + 1 - size if self.hints.largest_first and 1 <= size <= self.sizes else size
