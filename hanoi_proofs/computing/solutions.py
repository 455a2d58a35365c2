"""Solves one instance of the puzzle: its moves, their number, or a single one of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from hanoi_proofs import limits, machine
from hanoi_proofs.grading.ends import read_end, size_of_ends
from hanoi_proofs.methods.search import Search
from hanoi_proofs.puzzle import CLASSIC, Move, Puzzle, State
from hanoi_proofs.solvers import SOLVERS, Solver, has_shortest, shortest, solver_named

_BY_SEARCH = Solver("search", (), lambda z, s, t: iter(Search(z, machine.free_memory()).path(s, t)))


@dataclass(frozen=True)
class Solution:
    puzzle: Puzzle
    start: State
    goal: State
    solver: Solver

    def moves(self) -> Iterator[Move]:
        if self.start.size > limits.DISKS:
            raise ValueError(f"moves can be listed for at most {limits.DISKS:,} disks")
        return self.solver(self.puzzle, self.start, self.goal)

    @property
    def is_counted_by_shortest(self) -> bool:
        """Whether the solver has too many moves to make, so that `count` and `move` take those of `shortest`."""
        return self._is_meant_to_equal_shortest and self.calculated_count() > limits.COUNTED_MOVES

    def calculated_count(self) -> int:
        """The number of moves of a `measured` solver, without making them."""
        assert self.solver.measured
        return self.solver.measured(self.puzzle, self.start, self.goal).count()

    def count(self) -> int:
        if self._is_calculated:
            return self.calculated_count()
        if self.solver is _BY_SEARCH:
            return Search(self.puzzle, machine.free_memory()).distance(self.start, self.goal)
        return sum(1 for _ in self.counted_moves())

    def move(self, k: int) -> Move | None:
        """Move k, from 1, if there is one."""
        if k < 1:
            return None
        if self.solver.measured and self._is_calculated:
            return self.solver.measured(self.puzzle, self.start, self.goal).move(k)
        return next((move for number, move in enumerate(self.counted_moves(), 1) if number == k), None)

    def surely_exceeds(self, moves: int) -> bool:
        """Whether even the optimum is longer. This is for solvers that search at length before their first move."""
        if has_shortest(self.puzzle):
            return shortest(self.puzzle, self.start, self.goal).count() > moves
        if self.solver in (_BY_SEARCH, SOLVERS["breadth_first"]):
            return not Search(self.puzzle, machine.free_memory()).is_within(self.start, self.goal, moves)
        return False

    @property
    def _is_meant_to_equal_shortest(self) -> bool:
        return self.solver.measured is shortest and self.solver is not SOLVERS["shortest"]

    @property
    def _is_calculated(self) -> bool:
        if self._is_meant_to_equal_shortest:
            return self.is_counted_by_shortest
        return self.solver.measured is not None

    def counted_moves(self) -> Iterator[Move]:
        """The solver's own moves. Raises `OutOfReach` after the most that are made one by one."""
        moves = self.moves()
        yield from islice(moves, limits.COUNTED_MOVES)
        if next(moves, None):
            raise limits.OutOfReach(
                f"the moves of '{self.solver.name}' are counted one by one, and there are over {limits.COUNTED_MOVES:,}"
            )


def solve(
    disks: int | None = None,
    *,
    start: State | str | None = None,
    goal: State | str | None = None,
    puzzle: Puzzle = CLASSIC,
    solver: str | None = None,
) -> Iterator[Move]:
    """Streams a shortest solution, or the named solver's. By default it goes from the first peg to the last.

    `start` and `goal` are states, written states, or pegs' letters. Bad input raises `ValueError`.
    """
    return solution(disks, start, goal, puzzle, solver).moves()


def solution(
    disks: int | None, start: State | str | None, goal: State | str | None, puzzle: Puzzle, solver: str | None
) -> Solution:
    chosen = solver_named(solver or "shortest") if solver or has_shortest(puzzle) else _BY_SEARCH
    origin, end = "a" if start is None else str(start), "" if goal is None else str(goal)
    disks = size_of_ends(disks, origin, end, puzzle, limits.DISKS_TO_COUNT)
    first = read_end("start", origin, puzzle, disks)
    last = chosen.default_goal(puzzle, first) if goal is None else read_end("goal", end, puzzle, disks)
    chosen.require_covered(puzzle, first, last)
    return Solution(puzzle, first, last, chosen)
