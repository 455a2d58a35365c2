"""Remembers proved shortest paths. Every part of a shortest path is itself a shortest path."""

from collections.abc import Sequence

from hanoi_proofs.puzzle import State


class KnownPaths:
    """If `is_two_way`, every move can be undone, so a shortest path is also one backwards."""

    def __init__(self, is_two_way: bool) -> None:
        self._is_two_way = is_two_way
        self._paths: list[Sequence[State]] = []
        self._places: dict[State, dict[int, int]] = {}  # For a state: its place on each path through it.

    def add(self, path: Sequence[State]) -> None:
        for place, state in enumerate(path):
            self._places.setdefault(state, {})[len(self._paths)] = place
        self._paths.append(path)

    def between(self, start: State, goal: State) -> Sequence[State] | None:
        """The states of a shortest path, ends included, if one is known."""
        if start == goal:
            return [start]
        starts, goals = self._places.get(start, {}), self._places.get(goal, {})
        for number in starts.keys() & goals.keys():
            if starts[number] < goals[number]:
                return self._paths[number][starts[number] : goals[number] + 1]
            if self._is_two_way:
                return self._paths[number][goals[number] : starts[number] + 1][::-1]
        return None
