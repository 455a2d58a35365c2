"""For people's own test suites: Hypothesis strategies, and assertions that a solution or a solver is optimal.

It needs the package `hypothesis`.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, permutations

from hypothesis import strategies as st

from hanoi_proofs import machine
from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.notation.states import read_peg, read_state
from hanoi_proofs.puzzle import CLASSIC, IllegalMove, Move, Peg, Puzzle, State, replay
from hanoi_proofs.puzzle.variant import MOVE_GRAPHS

__all__ = ["assert_optimal", "assert_proved_optimal", "puzzles", "states", "towers"]

Sizes = int | st.SearchStrategy[int]
_SMALL = st.integers(0, 5)


@st.composite
def puzzles(draw: st.DrawFn, max_pegs: int = 5, max_copies: int = 2) -> Puzzle:
    """Puzzles with named or arbitrary move graphs. They shrink towards the classic one."""
    pegs = tuple(Peg)[: draw(st.integers(3, max_pegs))]
    moves: str | list[str] | None = draw(st.sampled_from([*MOVE_GRAPHS, None]))
    if moves is None:
        # From all arcs, drop some; a drop that would cut a peg off is not made.
        moves = [f"{p}>{q}" for p, q in permutations(pegs, 2)]
        for arc in draw(st.permutations(moves))[: draw(st.integers(0, len(moves)))]:
            fewer = [other for other in moves if other != arc]
            try:
                Puzzle(len(pegs), fewer)
            except ValueError:
                continue
            moves = fewer
    return Puzzle(len(pegs), moves, draw(st.integers(1, max_copies)), draw(st.booleans()))


@st.composite
def states(draw: st.DrawFn, disks: Sizes = _SMALL, puzzle: Puzzle = CLASSIC) -> State:
    """Legal states with `disks` sizes, which is a number or a strategy for one."""
    placements = st.sampled_from(list(puzzle.placements()))
    return puzzle.assemble([draw(placements) for _ in range(disks if isinstance(disks, int) else draw(disks))])


def towers(disks: Sizes = _SMALL, puzzle: Puzzle = CLASSIC) -> st.SearchStrategy[State]:
    """Towers on any peg."""
    return st.builds(
        puzzle.tower, st.sampled_from(puzzle.all_pegs), st.just(disks) if isinstance(disks, int) else disks
    )


def assert_optimal(
    solver: Callable[[State, State], Iterable[Sequence[int | str]]], start: State, goal: State, puzzle: Puzzle = CLASSIC
) -> None:
    """Asserts that `solver(start, goal)` gives legal moves that reach the goal, and as few as search needs.

    A move is `(disk, source, target)`, with each peg as its letter or as its place from 0.
    """
    __tracebackhide__ = True
    for state in (start, goal):
        if not isinstance(state, State) or read_state(str(state), puzzle) != state:
            raise ValueError(f"{state} is no State of the puzzle with {puzzle}")
    if start.size != goal.size:
        raise ValueError(f"the start has {start.size} sizes, but the goal has {goal.size}")
    optimum = PlainSearch(puzzle, machine.free_memory()).distance(start, goal)
    task, most = f"from {start} to {goal}", 10 * optimum + 1000
    moves = [_move(move, puzzle) for move in islice(solver(start, goal), most + 1)]
    try:
        *_, end = replay(puzzle, start, moves)
    except IllegalMove as error:
        raise AssertionError(f"{task}, {error}") from None
    if len(moves) > most:
        raise AssertionError(f"{task}, the solver goes on for over {most} moves, but {optimum} are enough")
    if end != goal:
        raise AssertionError(f"{task}, the solver stops at {end}")
    if len(moves) != optimum:
        raise AssertionError(f"{task}, the solver takes {len(moves)} moves, but {optimum} are enough")


def assert_proved_optimal(
    solver: str,
    disks: int | str = "1..",
    *,
    start: str | None = None,
    goal: str | None = None,
    puzzle: Puzzle = CLASSIC,
) -> None:
    """Asserts that a Python call, given as for `check --solver`, is optimal for every n, or for each n of a range."""
    __tracebackhide__ = True
    from hanoi_proofs.computing.examinations import check_solver
    from hanoi_proofs.publish.checks import describe

    result = check_solver(solver, disks, start=start, goal=goal, puzzle=puzzle)
    if not result.passed:
        every = [name for name, end in (("from", start), ("to", goal)) if end == "all"]
        raise AssertionError("\n".join(filter(None, [describe(result, True, every), str(result.problem or "")])))


def _move(given: Sequence[int | str], puzzle: Puzzle) -> Move:
    try:
        disk, *pegs = given
        source, target = (read_peg(peg, puzzle) if isinstance(peg, str) else Peg(peg) for peg in pegs)
        return Move(int(str(disk)), source, target)
    except (TypeError, ValueError):
        raise AssertionError(f"{given!r} is not a move (disk, source, target) of this puzzle") from None
