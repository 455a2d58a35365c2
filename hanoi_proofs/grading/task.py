"""A start and a goal, and the fewest moves between states."""

from dataclasses import dataclass
from functools import cached_property

from hanoi_proofs import limits
from hanoi_proofs.methods.search import Search
from hanoi_proofs.puzzle import Peg, Puzzle, State
from hanoi_proofs.solvers import has_shortest, shortest


class Optimum:
    """Raises `OutOfReach` where it cannot answer."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.origin = "an exhaustive search"
        if has_shortest(puzzle):
            self.origin = "the solver 'shortest'"

    @cached_property
    def _search(self) -> Search:
        return Search(self.puzzle, limits.free_memory())

    def between(self, start: State, goal: State) -> int:
        if has_shortest(self.puzzle):
            return shortest(self.puzzle, start, goal).count()
        return 0 if start == goal else self._search.distance(start, goal)


@dataclass(frozen=True)
class Task:
    optimum: Optimum
    start: State
    goal: State | None  # None is any tower but the start.

    @property
    def puzzle(self) -> Puzzle:
        return self.optimum.puzzle

    @cached_property
    def towers(self) -> dict[State, Peg]:
        return {self.puzzle.tower(peg, self.start.size): peg for peg in self.puzzle.all_pegs}

    @cached_property
    def goals(self) -> list[State]:
        return [self.goal] if self.goal else [tower for tower in self.towers if tower != self.start] or [self.start]

    def remaining(self, state: State) -> int:
        return min(self.optimum.between(state, goal) for goal in self.goals)

    @property
    def roles(self) -> tuple[Peg, Peg, Peg] | None:
        """The source, the spare and the target, where a tower goes to another of three pegs."""
        # If any peg will do and all are alike, it does not matter which is called the target.
        goal = self.goal or (self.goals[-1] if self.puzzle.moves_freely else None)
        if self.puzzle.pegs != 3 or goal == self.start or goal is None or not {self.start, goal} <= self.towers.keys():
            return None
        source, target = self.towers[self.start], self.towers[goal]
        return source, Peg(3 - source - target), target
