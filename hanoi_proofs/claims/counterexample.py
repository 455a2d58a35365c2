"""Why a claim is false at some n, as plain data. `explain/` makes it."""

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
class WrongMoves:
    """Why `solves` is false. The move with this number, counting from 1, is the first illegal one, in this state.

    If `move` is None, there are so many moves, and all are legal, but they end in this state.
    """

    number: int
    move: Move | None
    state: State
    reason: str


@dataclass(frozen=True)
class Counterexample:
    """The n at which a claim is false, with what shows that to a reader."""

    n: int
    bindings: dict[str, str]  # The values of the variables of the quantifiers that lead to the failure.
    facts: tuple[str, ...] = ()
    paths: tuple[ShownPath, ...] = ()
    wrong_moves: WrongMoves | None = None
