"""Breadth-first search of the state graph, written for clarity."""

import math
from collections import deque
from collections.abc import Callable, Iterator

from hanoi_proofs.puzzle.pieces import Move, State
from hanoi_proofs.puzzle.rule import successors
from hanoi_proofs.puzzle.variant import Puzzle


class Exploration:
    """The distances from one root, found in order and only as far as they are asked for."""

    def __init__(self, puzzle: Puzzle, root: State) -> None:
        self._puzzle = puzzle
        self._depth = {root: 0}
        self._queue = deque([root])

    def distance_to(self, state: State) -> int:
        """The fewest moves from the root to the state."""
        distance = self.distance_among(state, math.inf)
        if distance is None:
            raise LookupError(f"no path leads to {state}")
        return distance

    def distance_among(self, state: State, most: float) -> int | None:
        """The distance, if it is found among about the nearest `most` states."""
        depth, queue = self._depth, self._queue
        while state not in depth:
            if not queue or len(depth) > most:
                return None
            nearest = queue.popleft()
            for _, neighbour in successors(self._puzzle, nearest):
                if neighbour not in depth:
                    depth[neighbour] = depth[nearest] + 1
                    queue.append(neighbour)
        return depth[state]


def bytes_to_explore(puzzle: Puzzle, sizes: int) -> int:
    """An upper estimate of the memory that a complete `Exploration` takes."""
    per_state = 260 + 8 * puzzle.pegs + 8 * sizes * puzzle.copies
    return puzzle.count_states(sizes) * per_state * (2 if puzzle.labelled else 1)


def descend(puzzle: Puzzle, start: State, remaining: Callable[[State], int]) -> Iterator[Move]:
    """A shortest path from `start`, given each state's distance to the goal."""
    state = start
    for left in reversed(range(remaining(start))):
        move, state = next(step for step in successors(puzzle, state) if remaining(step[1]) == left)
        yield move


def retrace(puzzle: Puzzle, goal: State, covered: Callable[[State], int]) -> list[Move]:
    """A shortest path to `goal`, given each state's distance from the start."""
    undone = list(descend(puzzle.reversed(), goal, covered))
    return [Move(disk, target, source) for disk, source, target in reversed(undone)]
