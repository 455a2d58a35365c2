"""Which n a second source of distances repeats by default. It is fixed by size, so results can be reproduced."""

from collections import defaultdict

from hanoi_proofs.puzzle import Puzzle, State

# Any claim on a puzzle this small is repeated, unless it asks about a far larger one.
_FEW_STATES, _FEW_STATES_ASKED, _LONGEST_ASKED = 81, 729, 128
# So is a claim that asks only a few short distances, on a puzzle of moderate size.
_FEW_PAIRS, _FEW_MOVES, _MODERATE_STATES, _MODERATE_COPIES = 12, 32, 4096, 2


class Demand:
    """What a claim has asked of the leading method so far."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.longest: dict[int, int] = {}  # For each size of puzzle, the longest distance.
        self._pairs: dict[int, set[tuple[State, State]]] = defaultdict(set)
        self._has_surveyed = False

    def note(self, start: State, goal: State, distance: int) -> None:
        size = start.size
        if distance > self.longest.get(size, -1):
            self.longest[size] = distance
        if len(self._pairs[size]) <= _FEW_PAIRS:
            self._pairs[size].add((start, goal))

    def note_survey(self, size: int, longest: int) -> None:
        self.longest[size] = max(longest, self.longest.get(size, 0))
        self._has_surveyed = True

    def is_small(self, n: int) -> bool:
        states, asked = self._puzzle.count_states(n), self._puzzle.count_states(max(self.longest, default=0))
        longest = max(self.longest.values(), default=0)
        if states <= _FEW_STATES and asked <= _FEW_STATES_ASKED and longest <= _LONGEST_ASKED:
            return True
        return (
            max(states, asked) <= _MODERATE_STATES
            and self._puzzle.copies <= _MODERATE_COPIES
            and not self._has_surveyed
            and 0 < max(map(len, self._pairs.values()), default=0) <= _FEW_PAIRS
            and longest <= _FEW_MOVES
        )
