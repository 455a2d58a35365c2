"""Lowers the words about n and about states, on the classic puzzle."""

from collections.abc import Callable

from hanoi_proofs.logic import states
from hanoi_proofs.logic.arithmetic import power
from hanoi_proofs.logic.formula import ONE, And, Eq, If, Le, Lt, N, The, variable
from hanoi_proofs.logic.lowering import lists
from hanoi_proofs.logic.lowering.context import Context, Rules
from hanoi_proofs.logic.lowering.progressions import progression
from hanoi_proofs.logic.lowering.symbols import Item, Items, PegSymbol, StateSymbol, Symbol, symbol_of
from hanoi_proofs.logic.nodes import Node, number
from hanoi_proofs.puzzle import CLASSIC, State


def _one_of_three(index: Node, outcome: Callable[[int], Node]) -> Node:
    """The outcome for an index that is 0, 1 or 2."""
    otherwise = If(Eq(index, 1), outcome(1), outcome(2))
    return If(Eq(index, 0), outcome(0), otherwise)


def _states(context: Context) -> Items:
    """Each size is placed independently of the others. As a key, a state gives the evaluator's order."""
    context.uses_of_states.append(context.location.part)
    state = variable("state")
    item = Item((state,), states.Within(state, N), StateSymbol(state, N), (state,))
    placements = context.program.puzzle.count_states(1)
    return Items([item], power(placements, N))


def _tower(context: Context, peg: PegSymbol, size: Node = N) -> StateSymbol:
    if size is not N:
        size = context.whole(size, "a tower's height")
        context.require(Le(0, size), "a tower's height cannot be negative")
    return StateSymbol(_one_of_three(peg.index, lambda p: states.tower(p, size)), size)


def _state(context: Context, pegs: Symbol) -> StateSymbol:
    """Gives the state that has disk i + 1 on the peg at index i of a sequence. A written state becomes one first."""
    if isinstance(pegs, State):
        disks = range(1, pegs.size + 1)
        pegs = symbol_of(tuple(map(pegs.peg_of, disks)))
    state = variable("state")
    size = lists.length(pegs)

    def is_placed(item: Item) -> Node:
        disk = lists.position(pegs, item) + 1
        return Eq(states.peg(state, disk), item.value.index)

    description = And(states.Within(state, size), lists.every(pegs, is_placed))
    return StateSymbol(The(state, description), size)


def _without_largest(context: Context, state: StateSymbol) -> StateSymbol:
    context.require(Le(1, state.size), "a state with no disks has no largest")
    size = state.size - 1
    return StateSymbol(states.smaller_disks(state.disks, size), size)


def _peg(context: Context, state: StateSymbol, disk: Node) -> PegSymbol:
    disk = context.whole(disk, "a disk")
    context.require(states.IsDisk(disk, state.size), "there is no such disk")
    return PegSymbol(states.peg(state.disks, disk))


def _stack(context: Context, state: StateSymbol, peg: PegSymbol) -> Items:
    """The disks on a peg, from the top down, are in rising order."""
    disks = progression(ONE, state.size + 1)
    return lists.filtered(disks, lambda disk: Eq(states.peg(state.disks, disk), peg.index))


def _may_move(state: StateSymbol, source: Node, target: Node) -> Node:
    """Whether the move between the pegs with these indices is legal.

    The top of an empty peg counts as larger than every disk. So this is false if the source is empty or is the target.
    """
    source_top = states.top(state.disks, state.size, source)
    target_top = states.top(state.disks, state.size, target)
    return Lt(source_top, target_top)


def neighbours(context: Context, state: StateSymbol) -> Items:
    """The states one move away. Between two pegs there is exactly one legal move, unless both are empty.

    The evaluator lists the moves in the order of the puzzle's arcs, so the key is the index of the move's arc.
    """
    items = []
    for p, q in states.PEG_PAIRS:
        forwards = number(CLASSIC.arcs.index((p, q)))
        backwards = number(CLASSIC.arcs.index((q, p)))
        arc = If(_may_move(state, number(p), number(q)), forwards, backwards)
        present = states.CanMove(state.disks, state.size, (p, q))
        following = StateSymbol(states.moved(state.disks, (p, q)), state.size)
        items.append(Item((), present, following, (arc,)))
    return Items(items)


def _after(context: Context, state: StateSymbol, source: PegSymbol, target: PegSymbol) -> StateSymbol:
    """If the move is legal, it is the only one between its two pegs."""
    context.require(_may_move(state, source.index, target.index), "the puzzle forbids this move")
    pair = source.index + target.index - 1  # It is 0 for (0, 1), 1 for (0, 2), and 2 for (1, 2).
    disks = _one_of_three(pair, lambda i: states.moved(state.disks, states.PEG_PAIRS[i]))
    return StateSymbol(disks, state.size)


def distance(context: Context, start: StateSymbol, goal: StateSymbol) -> Node:
    """The fewest moves from the start to the goal. The size plays no part: no shortest path moves a larger disk."""
    context.require_one_size(start, goal)
    return states.distance(start.disks, goal.disks)


def _on_shortest_path(context: Context, via: StateSymbol, start: StateSymbol, goal: StateSymbol) -> Node:
    """A state is on some shortest path exactly if going by way of it costs no extra move."""
    by_way_of = distance(context, start, via) + distance(context, via, goal)
    return Eq(by_way_of, distance(context, start, goal))


RULES: Rules = {
    "n": lambda context: N,
    "disks": lambda context: progression(ONE, N + 1),
    "states": _states,
    "tower": _tower,
    "state": _state,
    "without_largest": _without_largest,
    "peg": _peg,
    "stack": _stack,
    "top": lambda context, state, peg: states.top(state.disks, state.size, peg.index),
    "neighbours": neighbours,
    "after": _after,
    "distance": distance,
    "on_shortest_path": _on_shortest_path,
}
