"""Reads the start and the goal of a task, as options and arguments give them."""

from hanoi_proofs.claims.source import Source
from hanoi_proofs.notation.states import NotationError, read_peg, read_state
from hanoi_proofs.puzzle import Puzzle, State


def size_of_ends(disks: int | None, start: str, goal: str, puzzle: Puzzle, most: int) -> int:
    """The number of sizes that is given, or else that of the first written state."""
    for role, text in (("start", start), ("goal", goal)):
        if disks is None and len(text.strip()) > 1:
            disks = read_end(role, text, puzzle, None).size
    if disks is None:
        raise ValueError("give the number of disks, or a state to start from")
    if not 0 <= disks <= most:
        raise ValueError(f"the number of disks goes from 0 to {most:,}")
    return disks


def read_end(role: str, text: str, puzzle: Puzzle, disks: int | None) -> State:
    """A written state, or a peg's letter for its tower. An error is located in a text named after its role."""
    try:
        if len(text.strip()) <= 1 and disks is not None:
            return puzzle.tower(read_peg(text, puzzle), disks)
        return read_state(text, puzzle, disks)
    except NotationError as error:
        raise Source.alone(f"<{role}>", text).error(error.start, error.end, str(error)) from None
