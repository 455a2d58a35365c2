"""What the puzzle's words mean when one n is taken at a time: solvers are run, and work on many states is shared."""

import itertools
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.values import Fault, Path, require_same_size, require_storable
from hanoi_proofs.claims.meaning.world import MOST_KEPT_STATES, World
from hanoi_proofs.finite.path_counts import PathCounts
from hanoi_proofs.finite.surveys import StandIn
from hanoi_proofs.puzzle import IllegalMove, State, replay
from hanoi_proofs.puzzle.numbering import numbering_of
from hanoi_proofs.solvers import SOLVERS, NotCovered

_MOST_MOVES_PER_STATE = 10  # A solver that makes more for each state of the puzzle is taken not to stop.


class FiniteWorld(World):
    """Gives the word `run` its meaning. The other words have the same values as in a plain `World`."""

    def run(self, solver_name: str, start: State, goal: State | None = None) -> Path:
        """Gives a solver's path. It is a fault unless the moves are legal, and end at the goal or else on a tower."""
        require_same_size(start.size, goal or start)
        most_moves = _MOST_MOVES_PER_STATE * self.puzzle.count_states(start.size)
        try:
            stream = SOLVERS[solver_name](self.puzzle, start, goal)
            moves = list(itertools.islice(stream, min(most_moves, limits.STORED_ITEMS) + 1))
            require_storable(len(moves))
            path = Path.of(moves, replay(self.puzzle, start, moves), f"the path of the solver '{solver_name}'")
        except NotCovered as error:
            raise Fault(str(error)) from None
        except IllegalMove as error:
            raise Fault(f"the solver '{solver_name}' cheats: {error}") from None
        if len(moves) > most_moves:
            raise Fault(f"the solver '{solver_name}' does not stop: it made over {most_moves:,} moves")
        goals = [goal] if goal else [self.tower(peg, start.size) for peg in self.puzzle.all_pegs]
        if path.states[-1] not in goals:
            raise Fault(f"the solver '{solver_name}' stops at {path.states[-1]}, short of {goal or 'a tower'}")
        return path

    def distance(self, start: State | StandIn, goal: State | StandIn) -> int:
        """Gives the fewest moves from the start to the goal. In a sweep, either may stand for a whole layer."""
        if not isinstance(start, State):
            return start.distance(goal, forwards=False)
        if not isinstance(goal, State):
            return goal.distance(start, forwards=True)
        require_same_size(start.size, goal)
        return self.method.distance(start, goal)

    def count_shortest_paths(self, start: State, goal: State) -> int:
        """Looks the count up in a table. If there is none yet, it notes what counting for this pair has cost."""
        tables = self.path_counts
        if tables is None or start.size != self.n:
            return super().count_shortest_paths(start, goal)
        distance = self.distance(start, goal)
        known = tables.known(start, goal)
        if known is not None:
            distance_in_table, count = known
            if distance_in_table != distance:
                raise RuntimeError(f"two searches disagree on the distance from {start} to {goal}")
            return count
        ways = Counter([start])
        steps = 0
        for _ in range(distance):
            steps += len(ways)
            ways = self._ways_one_move_nearer(ways, goal)
        tables.note(start, goal, steps)
        return ways[goal]

    @cached_property
    def path_counts(self) -> PathCounts | None:
        """The tables that count shortest paths, or None if the states are too many to keep."""
        if self._state_count > MOST_KEPT_STATES:
            return None
        return PathCounts(self.puzzle, self._state_count, lambda: self._kept_states)

    def state(self, number: int) -> State:
        """Gives the state at this place in `states`. Once many have been asked for, it pays to keep them all."""
        requests = next(self._requests)
        if requests > self._state_count // 8 and self._state_count <= MOST_KEPT_STATES:
            return self._kept_states[number]
        return numbering_of(self.puzzle).state(number, self.n)

    @cached_property
    def _requests(self) -> Iterator[int]:
        return itertools.count()
