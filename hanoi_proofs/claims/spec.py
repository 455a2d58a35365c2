"""A conjecture as plain data."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from hanoi_proofs import limits
from hanoi_proofs.claims.source import Source
from hanoi_proofs.puzzle import CLASSIC, Puzzle

FOR_EVERY_N = ("automata", "induction")
METHODS = ("bounded", "search", *FOR_EVERY_N)
DEFAULT_TIMEOUT = 60.0
# The body of a definition is an expression, or a TOML array, which is given by its opening bracket and its items.
Body: TypeAlias = "Source | tuple[Source, list[Body]]"
_RANGE = re.compile(r"(?P<first>[0-9]{1,30})(?: *(?P<dots>\.\.) *(?P<last>[0-9]{1,30})?)?")


@dataclass(frozen=True)
class DiskRange:
    """Values of n, both ends included and never empty. With no `last`, every n from `first` on."""

    first: int
    last: int | None

    def __post_init__(self) -> None:
        largest = max(self.first, self.last or 0)
        if self.first < 0 or largest > limits.DISKS:
            raise ValueError(f"n goes from 0 to {limits.DISKS:,}")
        if self.last is not None and self.last < self.first:
            raise ValueError(f"the range {self} is empty: the smaller end comes first")

    @staticmethod
    def read(written: object) -> "DiskRange":
        """Reads a range that is written as `4`, `"4"`, `"1..8"` or `"1.."`."""
        if type(written) is int:
            return DiskRange(written, written)
        parts = _RANGE.fullmatch(written.strip()) if isinstance(written, str) else None
        if parts is None:
            raise ValueError('a range of n is written 4, "1..8", or "1.." for every n from 1 on')
        first = int(parts["first"])
        if parts["last"]:
            return DiskRange(first, int(parts["last"]))
        return DiskRange(first, None if parts["dots"] else first)

    def __iter__(self) -> Iterator[int]:
        """The values, up to the limit on n if the range is open."""
        last = limits.DISKS if self.last is None else self.last
        return iter(range(self.first, last + 1))

    def __contains__(self, n: int) -> bool:
        return self.first <= n and (self.last is None or n <= self.last)

    def covers(self, other: "DiskRange") -> bool:
        """Whether every n of the other range is in this one."""
        if other.last is None:
            return other.first in self and self.last is None
        return other.first in self and other.last in self

    def __str__(self) -> str:
        if self.last is None:
            return f"{self.first}.."
        if self.last == self.first:
            return str(self.first)
        return f"{self.first}..{self.last}"


@dataclass(frozen=True)
class Definition:
    """An entry of `[define]`. Its head is a name, or a name with parameters."""

    head: Source
    body: Body


@dataclass(frozen=True)
class Spec:
    """A claim with its puzzle and its range of n. `name` says where the spec came from, as results show it."""

    name: str
    title: str
    statement: Source = field(repr=False)
    disks: DiskRange
    puzzle: Puzzle = CLASSIC
    definitions: tuple[Definition, ...] = field(default=(), repr=False)
    confirm: Mapping[str, DiskRange] = field(default_factory=dict)
    expect: Literal["proved", "refuted"] = "proved"
    fails_at: int | None = None
    source: str = ""
    notes: str = ""
    timeout: float = DEFAULT_TIMEOUT
    text: str = field(default="", repr=False)  # The TOML that it was read from.

    @property
    def claim(self) -> str:
        """The text of the claim."""
        return self.statement.text

    @property
    def blob(self) -> str:
        """Git's hash of the spec's file, or nothing if it had none."""
        return self.statement.document.blob
