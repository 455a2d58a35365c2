"""Choices that make `bounded` quicker. None of them is trusted, and none can change a distance."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from hanoi_proofs.methods.bounded.encoding import NEXT, NOW, Clause, Encoding, at, gathered, no
from hanoi_proofs.puzzle import Move, Puzzle, State
from hanoi_proofs.solvers import SOLVERS, NotCovered
from hanoi_proofs.solvers.towers import third

_BYTES_PER_CLAUSE = 600


def guess(puzzle: Puzzle, start: State, goal: State) -> Iterator[Move] | None:
    """A path that may be shortest, so that one `unsat` settles the distance. It never comes from a search."""
    for name in ("shortest", "doubled", "frame_stewart"):
        with suppress(NotCovered):
            return SOLVERS[name](puzzle, start, goal)
    return None


def worth_lemmas(puzzle: Puzzle, n: int, steps: int) -> bool:
    """On three pegs the largest disk moves only when the others are gathered, so lemmas on towers bite.

    They are not worth proving for a question much shorter than the distances that they are about.
    """
    return puzzle.pegs == 3 and n > 2 and steps.bit_length() >= n - 1


def shortcuts(encoding: Encoding) -> Iterator[Clause]:
    """Clauses for Z3 to prove and keep: the largest disk moves only past a gathering on the third peg."""
    if encoding.puzzle.pegs == 3:
        for n, (placement, i) in product(encoding.sizes[-1:], encoding.placements.items()):
            for (p, q, j), time in product(encoding.shifts(placement), (NOW, NEXT)):
                yield [no(at(NOW, n, i)), no(at(NEXT, n, j)), gathered(time, third(p, q))]


def without_loops(states: list[State]) -> list[State]:
    """The same walk, less its idle steps and its returns to an earlier state."""
    last_visit = {state: time for time, state in enumerate(states)}
    path, time = [], 0
    while time < len(states):
        path.append(states[time])
        time = last_visit[states[time]] + 1
    return path


def bytes_per_step(puzzle: Puzzle, n: int) -> int:
    placements = puzzle.count_states(1)
    per_size = placements * (placements // 2 + 2 * puzzle.pegs) + 2 * puzzle.pegs
    per_pair = 4 * placements * min(puzzle.copies, puzzle.pegs) + 1
    return _BYTES_PER_CLAUSE * (n * per_size + n * (n - 1) // 2 * per_pair + puzzle.pegs)
