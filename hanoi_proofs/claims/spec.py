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
Body: TypeAlias = "Source | tuple[Source, list[Body]]"  # An expression, or an array's bracket and items.


@dataclass(frozen=True)
class DiskRange:
    """Values of n, both ends included and never empty. With no `last`, every n from `first` on."""

    first: int
    last: int | None

    def __post_init__(self) -> None:
        if self.first < 0 or max(self.first, self.last or 0) > limits.DISKS:
            raise ValueError(f"n goes from 0 to {limits.DISKS:,}")
        if self.last is not None and self.last < self.first:
            raise ValueError(f"the range {self} is empty: the smaller end comes first")

    @staticmethod
    def read(written: object) -> "DiskRange":
        if type(written) is int:
            return DiskRange(written, written)
        pattern = r"([0-9]{1,30})(?: *(\.\.) *([0-9]{1,30})?)?"
        if not isinstance(written, str) or not (parts := re.fullmatch(pattern, written.strip())):
            raise ValueError('a range of n is written 4, "1..8", or "1.." for every n from 1 on')
        last = parts[3] if parts[2] else parts[1]
        return DiskRange(int(parts[1]), int(last) if last else None)

    def __iter__(self) -> Iterator[int]:
        """The values, up to the limit on n if the range is open."""
        return iter(range(self.first, (limits.DISKS if self.last is None else self.last) + 1))

    def __contains__(self, n: int) -> bool:
        return self.first <= n and (self.last is None or n <= self.last)

    def covers(self, other: "DiskRange") -> bool:
        return other.first in self and (self.last is None or (other.last is not None and other.last in self))

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}..{'' if self.last is None else self.last}"


@dataclass(frozen=True)
class Definition:
    """An entry of `[define]`. Its head is a name, or a name with parameters."""

    head: Source
    body: Body

    @property
    def line(self) -> str:
        return f"{self.head.line} = {written(self.body)}"


def written(body: Body) -> str:
    return body.line if isinstance(body, Source) else f"[{', '.join(map(written, body[1]))}]"


@dataclass(frozen=True)
class Spec:
    """`name` is where the spec came from, as results show it."""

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
        return self.statement.text

    @property
    def blob(self) -> str:
        """Git's hash of the spec's file, or nothing if it had none."""
        return self.statement.document.blob
