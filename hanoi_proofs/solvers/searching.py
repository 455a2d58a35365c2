"""Two solvers that find their way by searching the state graph."""

from collections.abc import Iterator

from hanoi_proofs import machine
from hanoi_proofs.puzzle import Move, Puzzle, State, successors
from hanoi_proofs.puzzle.graph import Exploration, bytes_to_explore, descend


def breadth_first(puzzle: Puzzle, start: State, goal: State) -> Iterator[Move]:
    """Search backwards from the goal, then always step to a state that is nearer to it."""
    _require_room(puzzle, start)
    return descend(puzzle, start, Exploration(puzzle.reversed(), goal).distance_to)


def exhaustive(puzzle: Puzzle, start: State, goal: State, known: Iterator[Move]) -> Iterator[Move]:
    """Depth-first branch and bound: try every path that could beat the best solution known."""
    _require_room(puzzle, start)
    best = list(known)
    soonest = {start: 0}
    path: list[Move] = []
    branches = [successors(puzzle, start)]
    while branches:
        for move, state in branches[-1]:
            depth = len(path) + 1
            if depth < min(len(best), soonest.get(state, len(best))):
                soonest[state] = depth
                path.append(move)
                branches.append(successors(puzzle, state))
                if state == goal:
                    best = path.copy()
                break
        else:
            del branches[-1], path[-1:]
    return iter(best)


def _require_room(puzzle: Puzzle, start: State) -> None:
    needed = bytes_to_explore(puzzle, start.size)
    machine.require_memory(needed, machine.free_memory(), f"a search of {start.size} disks")
