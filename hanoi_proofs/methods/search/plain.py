"""The reference for every other method: plain breadth-first search over the move rule."""

from collections.abc import Sequence

from hanoi_proofs import machine
from hanoi_proofs.puzzle import Move, Puzzle, State, successors
from hanoi_proofs.puzzle.graph import Exploration, bytes_to_explore, descend, retrace

_Root = tuple[State, bool]  # A state, and whether the search from it runs forwards.


class PlainSearch:
    """Keeps its explorations, as many as fit in `memory` bytes, since claims ask from the same ends."""

    def __init__(self, puzzle: Puzzle, memory: int, advice: str = "") -> None:
        self._advice = advice
        self._puzzle = puzzle
        self._reversed = puzzle.reversed()
        self._two_way = puzzle.is_two_way
        self._memory = memory
        self._used = 0
        self._explored: dict[_Root, Exploration] = {}
        self._last_start: State | None = None

    def distance(self, start: State, goal: State) -> int:
        if known := self._explored.get((goal, self._two_way)):
            return known.distance_to(start)
        if known := self._explored.get((start, True)):
            return known.distance_to(goal)
        # Search from the end that is likely to be asked about again.
        forwards = start == self._last_start or start.is_tower
        self._last_start = start
        return self._explore(start, True).distance_to(goal) if forwards else self._to(goal).distance_to(start)

    def path(self, start: State, goal: State) -> Sequence[Move]:
        if known := self._explored.get((start, True)):
            return retrace(self._puzzle, goal, known.distance_to)
        return list(descend(self._puzzle, start, self._to(goal).distance_to))

    def is_within(self, start: State, goal: State, moves: int) -> bool:
        """Whether so many moves lead from the start to the goal. Searches from both ends take a layer in turn."""
        self._require_room(start.size)
        puzzles = (self._puzzle, self._reversed)
        seen = ({start}, {goal})
        layers = [{start}, {goal}]
        for turn in range(moves):
            if not layers[0].isdisjoint(layers[1]):
                break
            side = turn % 2
            reached = {following for state in layers[side] for _, following in successors(puzzles[side], state)}
            layers[side] = reached - seen[side]
            seen[side].update(layers[side])
        return not layers[0].isdisjoint(layers[1])

    def forget(self) -> None:
        """Drops every exploration. One that was cut short in the middle of a step would give wrong distances."""
        self._explored.clear()
        self._used = 0

    def _require_room(self, sizes: int) -> int:
        """Gives the bytes that a search of so many sizes may need."""
        needed = bytes_to_explore(self._puzzle, sizes)
        machine.require_memory(needed, self._memory, f"a search of {sizes} disks", self._advice)
        return needed

    def _to(self, goal: State) -> Exploration:
        return self._explored.get((goal, self._two_way)) or self._explore(goal, self._two_way)

    def _explore(self, root: State, forwards: bool) -> Exploration:
        needed = self._require_room(root.size)
        while self._explored and self._used + needed > self._memory // 2:
            oldest = next(iter(self._explored))
            del self._explored[oldest]
            self._used -= bytes_to_explore(self._puzzle, oldest[0].size)
        self._used += needed
        self._explored[root, forwards] = Exploration(self._puzzle if forwards else self._reversed, root)
        return self._explored[root, forwards]
