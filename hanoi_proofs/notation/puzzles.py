"""A puzzle as the options that name it on the command line."""

from hanoi_proofs.puzzle import CLASSIC, Puzzle
from hanoi_proofs.puzzle.variant import MOVE_GRAPHS


def puzzle_options(puzzle: Puzzle) -> list[str]:
    """Those that have their default values are left out."""
    moves = puzzle.moves if puzzle.moves in MOVE_GRAPHS else ",".join(f"{p}>{q}" for p, q in puzzle.arcs)
    given = [
        ("--pegs", puzzle.pegs, CLASSIC.pegs),
        ("--moves", moves, CLASSIC.moves),
        ("--copies", puzzle.copies, CLASSIC.copies),
    ]
    words = [word for flag, value, default in given if value != default for word in (flag, str(value))]
    return [*words, "--labelled"] if puzzle.labelled else words
