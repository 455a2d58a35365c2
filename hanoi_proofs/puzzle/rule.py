"""The move rule. Every distance and every verdict is about this relation and no other."""

from collections.abc import Iterable, Iterator

from hanoi_proofs.puzzle.pieces import Move, Peg, Stacks, State
from hanoi_proofs.puzzle.variant import Puzzle


class IllegalMove(ValueError):
    """A move breaks the rule."""


def successors(puzzle: Puzzle, state: State) -> Iterator[tuple[Move, State]]:
    """Every legal move with its result: a top disk goes along an arc, and not onto a smaller disk.

    An arc is a pair of pegs between which the puzzle allows a move, in that direction. A stack lists the sizes on one
    peg, top first. A disk may lie on a copy of its own size. Labels tell copies apart, and have no say in the rule.
    """
    stacks, labels = state
    for source, target in puzzle.arcs:
        if not stacks[source]:
            continue
        disk = stacks[source][0]
        if not stacks[target] or disk <= stacks[target][0]:
            new_stacks = _shift(stacks, source, target)
            new_labels = _shift(labels, source, target) if labels else ()
            yield Move(disk, source, target), State(new_stacks, new_labels)


def _shift(stacks: Stacks, source: Peg, target: Peg) -> Stacks:
    """Takes the top item of one stack, and puts it on top of another."""
    shifted = list(stacks)
    shifted[source] = stacks[source][1:]
    shifted[target] = stacks[source][:1] + stacks[target]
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
    """Says why `successors` does not allow a move."""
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
