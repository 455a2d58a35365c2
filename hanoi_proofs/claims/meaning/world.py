"""What the puzzle's words mean at one n. A method gives the distances, and the words on paths follow from those."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.operations import Number, whole
from hanoi_proofs.claims.meaning.values import (
    Fault,
    Path,
    Stream,
    Value,
    require_same_size,
    require_storable,
    write,
)
from hanoi_proofs.notation.states import state_from_pegs
from hanoi_proofs.puzzle import IllegalMove, Move, Peg, Puzzle, State, after, replay, successors

MOST_KEPT_STATES = 100_000  # So many are made only once, since an inner loop goes over `states` many times.


class Distances(Protocol):
    """A method that finds distances. It raises `OutOfReach` where it cannot answer exactly."""

    def distance(self, start: State, goal: State) -> int:
        """Gives the fewest moves that lead from the start to the goal."""

    def path(self, start: State, goal: State) -> Sequence[Move]:
        """Gives one shortest path. It serves only to explain a result."""


@dataclass(frozen=True)
class World:
    """A puzzle at one n, with a source of distances. Each public method gives the meaning of a word."""

    puzzle: Puzzle
    n: int
    method: Distances
    sample: tuple[State, ...] | None = None  # If it is given, a loop over `states` takes only these.

    def states(self) -> Stream:
        """Gives all the states of this n. A sample changes only loops over them, and neither `len` nor `in`."""
        return Stream(self._state_count, self._each_state, self._has_state)

    def _each_state(self) -> Iterator[State]:
        if self.sample is not None:
            return iter(self.sample)
        require_storable(self.puzzle.count_states(1))
        if self._state_count <= MOST_KEPT_STATES:
            return iter(self._kept_states)
        return self.puzzle.states(self.n)

    def _has_state(self, state: State) -> bool:
        require_same_size(self.n, state)
        return True

    @cached_property
    def _state_count(self) -> int:
        return self.puzzle.count_states(self.n)

    @cached_property
    def _kept_states(self) -> tuple[State, ...]:
        return tuple(self.puzzle.states(self.n))

    def tower(self, peg: Peg, sizes: Number | None = None) -> State:
        """Gives the state with all disks on one peg. It has n sizes, unless another number is given."""
        height = self.n if sizes is None else whole(sizes, "a tower's height")
        if height < 0:
            raise Fault(f"there is no tower of {write(height)} disks")
        if height > limits.DISKS_TO_COUNT:
            raise limits.OutOfReach(f"a tower may have at most {limits.DISKS_TO_COUNT:,} sizes")
        return self.puzzle.tower(peg, height)

    def described_state(self, description: State | tuple[Peg, ...]) -> State:
        """Gives a state that was read from text, or the state whose disks are on these pegs."""
        if isinstance(description, State):
            return description
        if len(description) > limits.DISKS_TO_COUNT:
            raise limits.OutOfReach(f"a state may have at most {limits.DISKS_TO_COUNT:,} sizes")
        return state_from_pegs(description, self.puzzle)

    def without_largest(self, state: State) -> State:
        """Takes the disks of the largest size out of a state."""
        if state.size == 0:
            raise Fault("a state with no disks has no largest")
        return state.without_largest()

    def peg(self, state: State, disk: Number) -> Peg:
        """Gives the peg that a disk is on."""
        if self.puzzle.copies > 1:
            raise Fault("peg(s, d) needs one copy of each size; use stack(s, p)")
        size = whole(disk, "a disk")
        if not 1 <= size <= state.size:
            raise Fault(f"there is no disk {write(disk)} among {state.size}")
        return state.peg_of(size)

    def top(self, state: State, peg: Peg) -> int:
        """Gives the smallest disk on a peg. For an empty peg, it gives a size that is larger than any disk."""
        stack = state.stacks[peg]
        return stack[0] if stack else state.size + 1

    def after(self, state: State, source: Peg, target: Peg) -> State:
        """Gives the state after the top disk of `source` has moved to `target`. An illegal move is a fault."""
        move = Move(self.top(state, source), source, target)
        try:
            return after(self.puzzle, state, move)
        except IllegalMove as error:
            reason = str(error) if state.stacks[source] else f"there is no disk on {source}"
            raise Fault(f"the move {source}->{target} is illegal in {state}: {reason}") from None

    def solves(self, moves: Iterable[Value], start: State, goal: State) -> bool:
        """Whether the moves are legal one after another from the start, and end at the goal."""
        require_same_size(start.size, goal)
        state = start
        try:
            for written in moves:
                state = after(self.puzzle, state, self.move_in(state, written))
        except IllegalMove:
            return False
        return state == goal

    def move_in(self, state: State, written: Value) -> Move:
        """Reads `(p, q)` as the move of the top disk of p. `(d, p, q)` and a move of a path name their disk."""
        if len(written) == 3:
            return Move(*written)
        source, target = written
        return Move(self.top(state, source), source, target)

    def neighbours(self, state: State) -> tuple[State, ...]:
        """Lists the states that one legal move leads to."""
        return tuple(neighbour for _, neighbour in successors(self.puzzle, state))

    def distance(self, start: State, goal: State) -> int:
        """Gives the fewest moves from the start to the goal."""
        require_same_size(start.size, goal)
        return self.method.distance(start, goal)

    def on_shortest_path(self, via: State, start: State, goal: State) -> bool:
        """Whether some shortest path from the start to the goal visits `via`."""
        by_way_of_it = self.distance(start, via) + self.distance(via, goal)
        return by_way_of_it == self.distance(start, goal)

    def count_shortest_paths(self, start: State, goal: State) -> int:
        """Counts the shortest paths from the start to the goal, without listing them."""
        ways = Counter([start])
        for _ in range(self.distance(start, goal)):
            ways = self._ways_one_move_nearer(ways, goal)
        return ways[goal]

    def _ways_one_move_nearer(self, ways: Counter[State], goal: State) -> Counter[State]:
        """Takes the numbers of paths that lead to some states, and extends those paths by a move towards the goal."""
        onward: Counter[State] = Counter()
        for state, count in ways.items():
            for _, nearer in self._steps_towards(state, goal):
                onward[nearer] += count
        return onward

    def shortest_path(self, start: State, goal: State) -> Path:
        """Gives the shortest path from the start to the goal. It is a fault if there are several."""
        require_storable(self.distance(start, goal))
        moves = []
        state = start
        while state != goal:
            steps = self._steps_towards(state, goal)
            if len(steps) > 1:
                raise Fault(f"several shortest paths lead from {start} to {goal}; shortest_paths(s, t) lists them")
            move, state = steps[0]
            moves.append(move)
        return Path.of(moves, replay(self.puzzle, start, moves))

    def shortest_paths(self, start: State, goal: State) -> tuple[Path, ...]:
        """Lists all shortest paths from the start to the goal, by a depth-first search."""
        require_storable(self.count_shortest_paths(start, goal) * self.distance(start, goal))
        paths = []
        moves: list[Move] = []
        # Each branch keeps so many of `moves`, adds its own move, and then is at its state.
        branches: list[tuple[int, list[Move], State]] = [(0, [], start)]
        while branches:
            kept, added, state = branches.pop()
            moves[kept:] = added
            if state == goal:
                paths.append(Path.of(moves, replay(self.puzzle, start, moves)))
            for move, nearer in reversed(self._steps_towards(state, goal)):
                branches.append((len(moves), [move], nearer))
        return tuple(paths)

    def _steps_towards(self, state: State, goal: State) -> list[tuple[Move, State]]:
        """Lists the moves that begin a shortest path to the goal, each with the state that it leads to."""
        remaining = self.method.distance(state, goal)
        steps = []
        for move, neighbour in successors(self.puzzle, state):
            if self.method.distance(neighbour, goal) < remaining:
                steps.append((move, neighbour))
        return steps

    def run(self, solver_name: str, start: State, goal: State | None = None) -> Path:
        """Declines to run a solver, so that no kernel depends on one. `finite/world.py` does run them."""
        raise limits.OutOfReach("a solver's code is only run, one n at a time")
