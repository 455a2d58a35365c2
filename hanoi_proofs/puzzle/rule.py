"""The move rule. Every distance and every verdict is about this relation and no other."""

from collections.abc import Iterable, Iterator

from hanoi_proofs.puzzle.pieces import Move, Peg, Stacks, State
from hanoi_proofs.puzzle.variant import Puzzle


class IllegalMove(ValueError):
    """A move breaks the rule."""


def successors(puzzle: Puzzle, state: State) -> Iterator[tuple[Move, State]]:
    """Every legal move with its result: a top disk goes along an arc, and not onto a smaller disk."""
    stacks, labels = state
    for p, q in puzzle.arcs:
        if stacks[p] and (not stacks[q] or stacks[p][0] <= stacks[q][0]):
            yield Move(stacks[p][0], p, q), State(_shift(stacks, p, q), labels and _shift(labels, p, q))


def _shift(stacks: Stacks, source: Peg, target: Peg) -> Stacks:
    shifted = list(stacks)
    shifted[source], shifted[target] = stacks[source][1:], stacks[source][:1] + stacks[target]
    return tuple(shifted)


def after(puzzle: Puzzle, state: State, move: Move) -> State:
    """The state that a move leads to, if `successors` allows it."""
    for legal, result in successors(puzzle, state):
        if legal == move:
            return result
    raise IllegalMove(_objection(puzzle, state, move))


def replay(puzzle: Puzzle, start: State, moves: Iterable[Move]) -> Iterator[State]:
    """The states along a path, from the start on, with each move checked."""
    state = start
    yield state
    for number, move in enumerate(moves, 1):
        try:
            state = after(puzzle, state, move)
        except IllegalMove as error:
            raise IllegalMove(f"move {number} is illegal in {state}: {error}") from None
        yield state


def _objection(puzzle: Puzzle, state: State, move: Move) -> str:
    disk, source, target = move
    if source not in puzzle.all_pegs or target not in puzzle.all_pegs:
        return "the puzzle has no such peg"
    source, target = Peg(source), Peg(target)
    if source == target:
        return f"no move goes from {source} to {target}: a disk must change its peg"
    if (source, target) not in puzzle.arcs:
        return f"no move goes from {source} to {target}"
    if state.stacks[source][:1] != (disk,):
        return f"disk {disk} is not on top of {source}"
    return f"disk {disk} would lie on the smaller disk {state.stacks[target][0]} on {target}"
