"""Settles a distance between two bounds: a replayed path above, and Z3's `unsat` below."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise

from hanoi_proofs import limits, machine
from hanoi_proofs.methods.bounded import tuning
from hanoi_proofs.methods.bounded.encoding import Encoding, gathered, no
from hanoi_proofs.methods.bounded.known import KnownPaths
from hanoi_proofs.methods.bounded.unrolling import Unrolling
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.puzzle import Move, Puzzle, State, replay, successors

Guess = Callable[[Puzzle, State, State], Iterator[Move] | None]


class Bounded:
    """`guess` may suggest a path. It is replayed and then challenged, so a bad one costs only time."""

    def __init__(self, puzzle: Puzzle, memory: int, guess: Guess = tuning.guess) -> None:
        self._puzzle = puzzle
        self._memory = memory
        self._guess = guess
        self._tower = cache(puzzle.tower)
        self._unrollings: dict[int, Unrolling] = {}
        self._known = KnownPaths(puzzle.is_two_way)
        self._longest_admitted: dict[int, int] = {}

    def distance(self, start: State, goal: State) -> int:
        return len(self._shortest(start, goal)) - 1

    def path(self, start: State, goal: State) -> Sequence[Move]:
        return self._moves_along(self._shortest(start, goal))

    def _shortest(self, start: State, goal: State) -> Sequence[State]:
        if known := self._known.between(start, goal):
            return known
        best = self._guessed(start, goal)
        too_few = 0  # The states differ.
        steps = len(best) - 2 if best else 1
        while best is None or len(best) - 1 > too_few + 1:
            if found := self._path_within(steps, start, goal):
                best = found
            else:
                too_few = steps
            steps = (too_few + len(best) - 1) // 2 if best else 2 * steps
        self._require_admitted(best)
        self._known.add(best)
        return best

    def _require_admitted(self, path: Sequence[State]) -> None:
        """Clauses that forbid too much would make any bound `unsat`, so each longest path yet must be `sat`."""
        steps, n = len(path) - 1, path[0].size
        if steps > self._longest_admitted.get(n, 0):
            lemmas = list(self._lemmas(steps, path[0], path[-1]))
            unrolling = self._unrolled(n, steps)
            frames = [x for time, state in enumerate(path) for x in unrolling.encoding.literals(time, state)]
            if not unrolling.allows(frames + lemmas):
                raise Disagreement(f"Z3's clauses forbid a legal path from {path[0]} to {path[-1]}")
            self._longest_admitted[n] = steps

    def _guessed(self, start: State, goal: State) -> list[State] | None:
        moves = self._guess(self._puzzle, start, goal)
        if moves is None:
            detours = filter(None, (self._known.between(s, goal) for _, s in successors(self._puzzle, start)))
            return min(([start, *detour] for detour in detours), key=len, default=None)
        most = self._memory // tuning.bytes_per_step(self._puzzle, start.size)
        states = list(replay(self._puzzle, start, islice(moves, most + 1)))
        if len(states) - 1 > most:
            raise limits.OutOfReach(f"an unrolling of over {most:,} steps would not fit in memory")
        return states if states[-1] == goal else None

    def _path_within(self, steps: int, start: State, goal: State) -> list[State] | None:
        """The states of a replayed path of at most `steps` moves, or None if Z3 proves there is none."""
        lemmas = list(self._lemmas(steps, start, goal))
        unrolling = self._unrolled(start.size, steps)
        ends = unrolling.encoding.literals(0, start) + unrolling.encoding.literals(steps, goal)
        if not unrolling.allows(ends + lemmas):
            return None
        states = tuning.without_loops(unrolling.states(steps))
        self._moves_along(states)
        if (states[0], states[-1]) != (start, goal):
            raise Disagreement(f"Z3's path from {start} to {goal} has other ends")
        return states

    def _lemmas(self, steps: int, start: State, goal: State) -> Iterator[str]:
        """What the distances already proved for one size fewer imply for this question.

        Take the largest disks out of a path, and what is left is a path of the smaller puzzle, with idle
        steps. So the smaller disks cannot form a tower sooner after the start, or later before the goal,
        than their own distances allow.
        """
        if tuning.worth_lemmas(self._puzzle, start.size, steps):
            smaller_start, smaller_goal = start.without_largest(), goal.without_largest()
            for peg in self._puzzle.all_pegs:
                tower = self._tower(peg, start.size - 1)
                soonest = self.distance(smaller_start, tower)
                latest = steps - self.distance(tower, smaller_goal)
                yield from (no(gathered(t, peg)) for t in range(steps + 1) if not soonest <= t <= latest)

    def _unrolled(self, n: int, steps: int) -> Unrolling:
        if n not in self._unrollings or self._unrollings[n].steps < steps:
            lengths = {size: unrolling.steps for size, unrolling in self._unrollings.items()} | {n: steps}
            needed = sum(tuning.bytes_per_step(self._puzzle, size) * k for size, k in lengths.items())
            machine.require_memory(needed, self._memory, f"unrolling {steps:,} steps of {n} disks")
            if n not in self._unrollings:
                self._unrollings[n] = Unrolling(Encoding(self._puzzle, n))
                for clause in tuning.shortcuts(self._unrollings[n].encoding):
                    self._unrollings[n].learn(clause)
            self._unrollings[n].extend(steps)
        return self._unrollings[n]

    def _moves_along(self, states: Sequence[State]) -> list[Move]:
        moves = []
        for state, following in pairwise(states):
            legal = {result: move for move, result in successors(self._puzzle, state)}
            if following not in legal:
                raise Disagreement(f"Z3 steps from {state} to {following}, which the move rule forbids")
            moves.append(legal[following])
        return moves
