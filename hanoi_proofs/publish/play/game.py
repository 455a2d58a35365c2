"""A game as tables. The page looks everything up in them, and has no move rule of its own."""

from dataclasses import dataclass
from itertools import product

from hanoi_proofs.publish.figures.graph import position
from hanoi_proofs.puzzle import IllegalMove, Move, Peg, Puzzle, State, after, successors
from hanoi_proofs.puzzle.graph import Exploration

MOST_STATES, MOST_DISKS = 20_000, 24


@dataclass(frozen=True)
class Game:
    """States are numbered, and each list of lists has a row for each."""

    pegs: list[str]
    start: int
    stacks: list[list[str]]  # For each peg, the names of its disks from the top, with spaces between.
    results: list[list[int]]  # For the move from p to q, at p * pegs + q: the next state, or ~k for refusals[k].
    refusals: list[str]
    remaining: list[int]  # The fewest moves to the goal.
    places: list[tuple[int, int]]  # In a Sierpiński triangle of side 10,000, if the states make one.


def require_playable(puzzle: Puzzle, sizes: int) -> None:
    fitting = [n for n in range(1, MOST_DISKS // puzzle.copies + 1) if puzzle.count_states(n) <= MOST_STATES]
    if sizes not in fitting:
        advice = f"give --disks from 1 to {fitting[-1]}" if fitting else "give fewer --copies"
        raise ValueError(
            f"a page holds at most {MOST_STATES:,} states and {MOST_DISKS} disks: for this puzzle, {advice}"
        )


def tabulate_game(puzzle: Puzzle, start: State, goal: State) -> Game:
    require_playable(puzzle, start.size)
    numbers = {state: number for number, state in enumerate(puzzle.states(start.size))}
    pairs = list(product(puzzle.all_pegs, repeat=2))
    refusals: dict[str, int] = {}
    known: dict[object, int] = {}  # The reason for a refusal depends only on the two pegs and their top disks.

    def refusal(state: State, p: Peg, q: Peg) -> int:
        if (case := (p, q, state.stacks[p][:1], state.stacks[q][:1])) not in known:
            known[case] = ~refusals.setdefault(_objection(puzzle, state, p, q), len(refusals))
        return known[case]

    results = []
    for state in numbers:
        legal = {(move.source, move.target): numbers[result] for move, result in successors(puzzle, state)}
        results.append([legal[pair] if pair in legal else refusal(state, *pair) for pair in pairs])
    to_goal = Exploration(puzzle.reversed(), goal)
    has_triangle = (puzzle.pegs, puzzle.copies) == (3, 1)
    return Game(
        list(map(str, puzzle.all_pegs)),
        numbers[start],
        list(map(_stacks, numbers)),
        results,
        list(refusals),
        list(map(to_goal.distance_to, numbers)),
        [(round(10_000 * x), round(10_000 * y)) for x, y in map(position, numbers if has_triangle else ())],
    )


def _objection(puzzle: Puzzle, state: State, source: Peg, target: Peg) -> str:
    if not state.stacks[source]:
        return f"there is no disk on {source}"
    try:
        after(puzzle, state, Move(state.stacks[source][0], source, target))
    except IllegalMove as error:
        return str(error)
    raise AssertionError("the rule allows a move that it does not list")


def _stacks(state: State) -> list[str]:
    return [
        " ".join(f"{disk}.{state.labels[p][depth]}" if state.labels else str(disk) for depth, disk in enumerate(stack))
        for p, stack in enumerate(state.stacks)
    ]
