"""Runs the solvers of `readable.py` on any pegs. A proof about `run(...)` for every n trusts this file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hanoi_proofs.puzzle import Move, Puzzle, State
from hanoi_proofs.solvers.readable import Calls


def unwind(calls: Iterator[Any]) -> Iterator[Any]:
    """Runs a generator that yields moves and recursive calls, on a stack with no limit to its depth."""
    stack = [calls]
    while stack:
        step = next(stack[-1], None)
        if step is None:
            stack.pop()
        elif isinstance(step, tuple):
            yield step
        else:
            stack.append(step)


@dataclass(frozen=True)
class Readable:
    """A solver for the classic puzzle, whose pegs are all alike. It goes to a tower, from any state or from a tower."""

    function: Callable[[int, list[list[int]]], Calls]
    takes_any_start: bool

    def __call__(self, puzzle: Puzzle, start: State, goal: State) -> Iterator[Move]:
        """Numbers the pegs so that the goal is on peg 2, and a tower that is elsewhere is on peg 0."""
        target = goal.peg_of(1)
        others = [peg for peg in puzzle.all_pegs if peg != target]
        if not start.stacks[others[0]]:
            others.reverse()
        pegs = [*others, target]
        stacks = [list(reversed(start.stacks[peg])) for peg in pegs]
        for disk, here, there in unwind(self.function(start.size, stacks)):
            yield Move(disk, pegs[here], pegs[there])
