"""Why a claim is false at some n, as plain data."""

from dataclasses import dataclass

from hanoi_proofs.puzzle import Move, State


@dataclass(frozen=True)
class ShownPath:
    """A replayed path. `source` is the part of the claim that it stands for, and `caption` says what it is."""

    source: str
    caption: str
    start: State
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Counterexample:
    """`bindings` has the leading `all` variables. `start` and `path` are those of the first of `paths`."""

    n: int
    bindings: dict[str, str]
    facts: tuple[str, ...] = ()
    paths: tuple[ShownPath, ...] = ()

    @property
    def start(self) -> State | None:
        return self.paths[0].start if self.paths else None

    @property
    def path(self) -> tuple[Move, ...]:
        return self.paths[0].moves if self.paths else ()
