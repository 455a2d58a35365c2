"""The solvers by name, each with the puzzles, starts and goals that it covers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Protocol

from hanoi_proofs.puzzle import CLASSIC, Move, Peg, Puzzle, State
from hanoi_proofs.solvers import largest, readable, routes, searching, towers, variants
from hanoi_proofs.solvers.calling import Readable
from hanoi_proofs.solvers.three_pegs import ShortestPath


class NotCovered(ValueError):
    """A solver was given a problem outside its domain."""


class Measured(Protocol):
    """A solution whose moves can be counted, and found by their number, without making them."""

    def moves(self) -> Iterator[Move]: ...

    def count(self) -> int: ...

    def move(self, k: int) -> Move | None:
        """Move k, from 1, if there is one."""


def shortest(puzzle: Puzzle, start: State, goal: State) -> Measured:
    """For a puzzle that `largest.covers`. The classic one has a far quicker rule."""
    return routes.Legs(routes.shortest(start, goal)) if puzzle == CLASSIC else ShortestPath(puzzle, start, goal)


@dataclass(frozen=True)
class Condition:
    """Part of a solver's domain."""

    words: str
    holds: Callable[[Puzzle, State, State], bool]


def _on_last_peg(puzzle: Puzzle, start: State) -> State:
    return puzzle.tower(puzzle.pegs - 1, start.size)


@dataclass(frozen=True)
class Solver:
    name: str
    domain: tuple[Condition, ...]
    moves: Callable[[Puzzle, State, State], Iterator[Move]]
    default_goal: Callable[[Puzzle, State], State] = _on_last_peg
    measured: Callable[[Puzzle, State, State], Measured] | None = None  # The same moves.

    def __call__(self, puzzle: Puzzle, start: State, goal: State | None = None) -> Iterator[Move]:
        """The moves from `start` to `goal`; with no goal, to a tower of the solver's choice."""
        goal = goal or self.default_goal(puzzle, start)
        self.require_covered(puzzle, start, goal)
        return iter(()) if start == goal else self.moves(puzzle, start, goal)

    @property
    def readable(self) -> Readable | None:
        """Its code, if a proof can read that, and if it covers just the problems that such a proof is about."""
        if not isinstance(self.moves, Readable):
            return None
        return self.moves if (self.domain, self.default_goal) == (_domain_of(self.moves), _on_last_peg) else None

    def require_covered(self, puzzle: Puzzle, start: State, goal: State) -> None:
        if start.size != goal.size:
            raise NotCovered(f"the start has {start.size} sizes, but the goal has {goal.size}")
        for condition in self.domain:
            if not condition.holds(puzzle, start, goal):
                raise NotCovered(f"the solver '{self.name}' covers only {condition.words}")


def _base(state: State) -> Peg:
    """Where the largest disk is."""
    return state.peg_of(state.size) if state.size else Peg.a


def _is_tower(puzzle: Puzzle, state: State) -> bool:
    return state == puzzle.tower(_base(state), state.size)


def _on_largest_disk(puzzle: Puzzle, start: State) -> State:
    return puzzle.tower(_base(start), start.size)


def _greedy_goal(puzzle: Puzzle, start: State) -> State:
    return puzzle.tower(Peg.b if start.size % 2 else Peg.c, start.size)


def _exhaustive(puzzle: Puzzle, start: State, goal: State) -> Iterator[Move]:
    known: Iterator[Move] = routes.follow(routes.merge(start))
    if _base(start) != _base(goal):
        known = chain(known, towers.transfer(start.size, _base(start), _base(goal)))
    return searching.exhaustive(puzzle, start, goal, known)


_CLASSIC = Condition("the classic puzzle", lambda z, s, t: z == CLASSIC)
_THREE_PEGS = Condition("three pegs, with no labelled copies", lambda z, s, t: largest.covers(z))
_TWO_COPIES = Condition(
    "three pegs with any moves and two copies of each size",
    lambda z, s, t: (z.pegs, z.copies) == (3, 2) and z.moves_freely,
)
_MORE_PEGS = Condition(
    "four or more pegs with any moves and one copy of each size",
    lambda z, s, t: z.pegs > 3 and z.copies == 1 and z.moves_freely,
)
_FROM_TOWER = Condition("starts that are towers", lambda z, s, t: _is_tower(z, s))
_TO_TOWER = Condition("goals that are towers", lambda z, s, t: _is_tower(z, t))
_FROM_A = Condition("the tower on a as its start", lambda z, s, t: s == z.tower(Peg.a, s.size))
_GREEDY_GOAL = Condition(
    "the goal that it comes to: the tower on b if n is odd, and on c if n is even",
    lambda z, s, t: t == _greedy_goal(z, s),
)
_MERGE_GOAL = Condition(
    "the goal that it comes to: the tower on the largest disk's peg",
    lambda z, s, t: t == _on_largest_disk(z, s),
)


def _tower_mover(solver: Callable[[int, Peg, Peg], Iterator[Move]]) -> Solver:
    domain = (_CLASSIC, _FROM_TOWER, _TO_TOWER)
    return Solver(solver.__name__, domain, lambda z, s, t: solver(s.size, _base(s), _base(t)), measured=shortest)


def _domain_of(code: Readable) -> tuple[Condition, ...]:
    return (_CLASSIC, _TO_TOWER) if code.takes_any_start else (_CLASSIC, _FROM_TOWER, _TO_TOWER)


def _readable(function: Callable[[int, list[list[int]]], readable.Calls], takes_any_start: bool = False) -> Solver:
    """It is proved optimal, and only one shortest path leads to a tower. So that path measures it."""
    code = Readable(function, takes_any_start)
    return Solver(function.__name__, _domain_of(code), code, measured=shortest)


def _measured(name: str, solution: Callable[[Puzzle, State, State], Measured], *domain: Condition) -> Solver:
    return Solver(name, domain, lambda z, s, t: solution(z, s, t).moves(), measured=solution)


def _routed(name: str, route: Callable[[State, State], routes.Route], goals: Condition) -> Solver:
    return _measured(name, lambda z, s, t: routes.Legs(route(s, t)), _CLASSIC, goals)


def _variant(solver: Callable[[Puzzle, int, Peg, Peg], Iterator[Move]], puzzles: Condition) -> Solver:
    domain = (puzzles, _FROM_TOWER, _TO_TOWER)
    return Solver(solver.__name__, domain, lambda z, s, t: solver(z, s.size, _base(s), _base(t)))


SOLVERS = {
    solver.name: solver
    for solver in (
        _readable(readable.recursive),
        _tower_mover(towers.worklist),
        _readable(readable.alternating),
        _readable(readable.binary),
        Solver("greedy", (_CLASSIC, _FROM_A, _GREEDY_GOAL), lambda z, s, t: towers.greedy(s.size), _greedy_goal),
        replace(_routed("merge", lambda s, t: routes.merge(s), _MERGE_GOAL), default_goal=_on_largest_disk),
        _readable(readable.largest_first, takes_any_start=True),
        Solver("exhaustive", (_CLASSIC, _TO_TOWER), _exhaustive),
        Solver("breadth_first", (), searching.breadth_first),
        _measured("shortest", shortest, _THREE_PEGS),
        _variant(variants.doubled, _TWO_COPIES),
        _variant(variants.frame_stewart, _MORE_PEGS),
    )
}


def solver_named(name: str) -> Solver:
    if name not in SOLVERS:
        raise ValueError(f"unknown solver {name!r}: the solvers are {', '.join(SOLVERS)}")
    return SOLVERS[name]
