"""What the puzzle's words mean for one n. Distances come from a method; the path words follow from them."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.operations import Number, whole
from hanoi_proofs.claims.meaning.path_counts import PathCounts
from hanoi_proofs.claims.meaning.surveys import StandIn
from hanoi_proofs.claims.meaning.values import Fault, Path, Stream, require_same_size, require_storable, write
from hanoi_proofs.notation.states import name_state, state_from_pegs
from hanoi_proofs.puzzle import IllegalMove, Move, Peg, Puzzle, State, after, replay, successors
from hanoi_proofs.puzzle.numbering import numbering_of
from hanoi_proofs.solvers import NotCovered, Solver

_KEPT_STATES = 100_000  # A loop inside another goes over `states` many times.
_PATIENCE = 10  # A solver that makes this many moves for each state of the puzzle does not stop.


class Distances(Protocol):
    """A method. It raises `OutOfReach` where it cannot answer exactly."""

    def distance(self, start: State, goal: State) -> int: ...

    def path(self, start: State, goal: State) -> Sequence[Move]:
        """One shortest path, to explain a result."""


@dataclass(frozen=True)
class World:
    puzzle: Puzzle
    n: int
    method: Distances
    sample: tuple[State, ...] | None = None  # If given, a loop over `states` takes only these.

    def states(self) -> Stream:
        def holds(state: State) -> bool:
            require_same_size(self.n, state)
            return True

        def items() -> Iterator[State]:
            if self.sample is not None:
                return iter(self.sample)
            require_storable(self.puzzle.count_states(1))
            return iter(self._kept_states) if self._count <= _KEPT_STATES else self.puzzle.states(self.n)

        return Stream(self._count, items, holds)

    def state(self, number: int) -> State:
        """The state at this place in `states`. Once many have been asked for, it pays to keep them all."""
        if next(self._asked) > self._count // 8 and self._count <= _KEPT_STATES:
            return self._kept_states[number]
        return numbering_of(self.puzzle).state(number, self.n)

    @cached_property
    def _asked(self) -> Iterator[int]:
        return itertools.count()

    @cached_property
    def _count(self) -> int:
        return self.puzzle.count_states(self.n)

    @cached_property
    def _kept_states(self) -> tuple[State, ...]:
        return tuple(self.puzzle.states(self.n))

    def tower(self, peg: Peg, sizes: Number | None = None) -> State:
        count = self.n if sizes is None else whole(sizes, "a tower's height")
        if count < 0:
            raise Fault(f"there is no tower of {write(count)} disks")
        if count > limits.DISKS_TO_COUNT:
            raise limits.OutOfReach(f"a tower may have at most {limits.DISKS_TO_COUNT:,} sizes")
        return self.puzzle.tower(peg, count)

    def described_state(self, description: State | tuple[Peg, ...]) -> State:
        """A state that was read from text, or the one with these pegs for its disks."""
        if isinstance(description, State):
            return description
        if len(description) > limits.DISKS_TO_COUNT:
            raise limits.OutOfReach(f"a state may have at most {limits.DISKS_TO_COUNT:,} sizes")
        return state_from_pegs(description, self.puzzle)

    def without_largest(self, state: State) -> State:
        if not state.size:
            raise Fault("a state with no disks has no largest")
        return state.without_largest()

    def peg(self, state: State, disk: Number) -> Peg:
        if self.puzzle.copies > 1:
            raise Fault("peg(s, d) needs one copy of each size; use stack(s, p)")
        if not 1 <= (size := whole(disk, "a disk")) <= state.size:
            raise Fault(f"there is no disk {write(disk)} among {state.size}")
        return state.peg_of(size)

    def top(self, state: State, peg: Peg) -> int:
        return state.stacks[peg][0] if state.stacks[peg] else state.size + 1

    def after(self, state: State, source: Peg, target: Peg) -> State:
        try:
            return after(self.puzzle, state, Move(self.top(state, source), source, target))
        except IllegalMove as error:
            reason = str(error) if state.stacks[source] else f"there is no disk on {source}"
            raise Fault(f"the move {source}->{target} is illegal in {state}: {reason}") from None

    def neighbours(self, state: State) -> tuple[State, ...]:
        return tuple(neighbour for _, neighbour in successors(self.puzzle, state))

    def distance(self, start: State | StandIn, goal: State | StandIn) -> int:
        if not isinstance(start, State):
            return start.distance(goal, False)
        if not isinstance(goal, State):
            return goal.distance(start, True)
        require_same_size(start.size, goal)
        return self.method.distance(start, goal)

    def on_shortest_path(self, via: State, start: State, goal: State) -> bool:
        return self.distance(start, via) + self.distance(via, goal) == self.distance(start, goal)

    def count_shortest_paths(self, start: State, goal: State) -> int:
        distance = self.distance(start, goal)
        tables = self.path_counts if start.size == self.n else None
        if tables and (known := tables.known(start, goal)):
            if known[0] != distance:
                raise RuntimeError(f"two searches disagree on the distance from {start} to {goal}")
            return known[1]
        ways, steps = Counter([start]), 0
        for _ in range(distance):
            onward: Counter[State] = Counter()
            for state, count in ways.items():
                for _, nearer in self._steps_towards(state, goal):
                    onward[nearer] += count
            ways, steps = onward, steps + len(ways)
        if tables:
            tables.note(start, goal, steps)
        return ways[goal]

    @cached_property
    def path_counts(self) -> PathCounts | None:
        return PathCounts(self.puzzle, self._count, lambda: self._kept_states) if self._count <= _KEPT_STATES else None

    def shortest_path(self, start: State, goal: State) -> Path:
        require_storable(self.distance(start, goal))
        moves, state = [], start
        while state != goal:
            (move, state), *others = self._steps_towards(state, goal)
            if others:
                raise Fault(f"several shortest paths lead from {start} to {goal}; shortest_paths(s, t) lists them")
            moves.append(move)
        return self._replayed(start, moves)

    def shortest_paths(self, start: State, goal: State) -> tuple[Path, ...]:
        require_storable(self.count_shortest_paths(start, goal) * self.distance(start, goal))
        paths = []
        moves: list[Move] = []
        pending: list[tuple[int, tuple[Move, ...], State]] = [(0, (), start)]
        while pending:
            shared, last, state = pending.pop()
            moves[shared:] = last
            if state == goal:
                paths.append(self._replayed(start, moves))
            pending += ((len(moves), (move,), nearer) for move, nearer in self._steps_towards(state, goal)[::-1])
        return tuple(paths)

    def _steps_towards(self, state: State, goal: State) -> list[tuple[Move, State]]:
        left = self.method.distance(state, goal)
        return [step for step in successors(self.puzzle, state) if self.method.distance(step[1], goal) < left]

    def run(self, solver: Solver, start: State, goal: State | None = None) -> Path:
        require_same_size(start.size, goal or start)
        most = _PATIENCE * self.puzzle.count_states(start.size)
        try:
            moves = list(itertools.islice(solver(self.puzzle, start, goal), min(most, limits.STORED_ITEMS) + 1))
            require_storable(len(moves))
            path = Path.of(moves, replay(self.puzzle, start, moves), f"the path of the solver '{solver.name}'")
        except NotCovered as error:
            raise Fault(str(error)) from None
        except IllegalMove as error:
            raise Fault(f"the solver '{solver.name}' cheats: {error}") from None
        if len(moves) > most:
            raise Fault(f"the solver '{solver.name}' does not stop: it made over {most:,} moves")
        if path.states[-1] not in ([goal] if goal else [self.tower(p, start.size) for p in self.puzzle.all_pegs]):
            raise Fault(f"the solver '{solver.name}' stops at {path.states[-1]}, short of {goal or 'a tower'}")
        return path

    def path_through(self, *stops: State) -> Path:
        """A replayed path that is shortest from each stop to the next."""
        require_same_size(stops[0].size, *stops)
        legs = map(self.method.path, stops, stops[1:])
        return self._replayed(stops[0], [move for leg in legs for move in leg])

    def path_near(self, via: State, start: State, goal: State) -> Path:
        """A shortest path, through `via` if any is."""
        is_through = self.on_shortest_path(via, start, goal)
        path = self.path_through(start, via, goal) if is_through else self.path_through(start, goal)
        return Path.of(
            path,
            path.states,
            f"a shortest path that {'visits' if is_through else 'misses'} {name_state(via, self.puzzle)}",
        )

    def _replayed(self, start: State, moves: Iterable[Move]) -> Path:
        return Path.of(moves, replay(self.puzzle, start, moves))
