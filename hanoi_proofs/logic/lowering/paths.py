"""Lowers the words that count or follow shortest paths, on the classic puzzle.

The rules rest on two lemmas, which the kernel of automata decides whenever `Claim.counts_paths` is set:

1. Shortest paths between two states part at their first move or not at all.
2. They do not part if one end is a tower.
"""

from dataclasses import replace

from hanoi_proofs.logic import nodes, states
from hanoi_proofs.logic.formula import ONE, ZERO, And, Eq, If, Le, Lt, variable
from hanoi_proofs.logic.lowering import classic, lists
from hanoi_proofs.logic.lowering.context import Context, Rules
from hanoi_proofs.logic.lowering.symbols import Item, Items, MoveSymbol, PegSymbol, StateSymbol
from hanoi_proofs.logic.nodes import Node, add, number


def _may_fork(context: Context, start: StateSymbol, goal: StateSymbol) -> bool:
    """Whether lemma 2 leaves room for several shortest paths. Each rule begins here, so this notes the lemmas' use."""
    context.counts_paths = True
    context.require_one_size(start, goal)
    return not _is_tower(start.disks, start.size) and not _is_tower(goal.disks, goal.size)


def _is_tower(disks: Node, size: Node) -> bool:
    """Whether the form of the node shows that all disks up to that size are on one peg."""
    if isinstance(disks, nodes.If):
        return _is_tower(disks.then, size) and _is_tower(disks.otherwise, size)
    return isinstance(disks, nodes.Tower) and disks.size is size


def _first_steps(context: Context, start: StateSymbol, goal: StateSymbol) -> Items:
    """The neighbours that are nearer to the goal. By lemma 1, exactly one shortest path goes through each."""
    moves = classic.distance(context, start, goal)
    neighbours = classic.neighbours(context, start)
    return lists.filtered(neighbours, lambda state: Lt(states.distance(state.disks, goal.disks), moves))


def _count_shortest_paths(context: Context, start: StateSymbol, goal: StateSymbol) -> Node:
    """There is one path for each first step. From a state to itself there is one, which has no step."""
    if not _may_fork(context, start, goal):
        return ONE
    first_steps = _first_steps(context, start, goal)
    return If(Eq(start.disks, goal.disks), ONE, lists.length(first_steps))


def _first_move(start: Node, goal: Node) -> MoveSymbol:
    """The move that leads nearer to the goal, where there is only one."""
    disk, sources, targets = states.move_towards(start, goal)
    return MoveSymbol(disk, _the_peg(sources), _the_peg(targets))


def _the_peg(conditions: list[Node]) -> PegSymbol:
    """The one peg whose condition holds."""
    is_a, is_b, _ = conditions
    return PegSymbol(If(is_a, ZERO, If(is_b, ONE, number(2))))


def _only_path(start: StateSymbol, goal: StateSymbol) -> Items:
    """The shortest path, where there is only one. Move k is the one that leads on from the state after k moves."""
    moves = states.distance(start.disks, goal.disks)
    k = variable("number")
    state = states.along(start.disks, goal.disks, k)
    has_state = And(Le(0, k), Le(k, moves))
    has_move = And(Le(0, k), Lt(k, moves))
    state_k = Item((k,), has_state, StateSymbol(state, start.size), (k,), k)
    move_k = Item((k,), has_move, _first_move(state, goal.disks), (k,), k)
    return Items([move_k.fresh()], moves, states=Items([state_k], moves + 1))


def _shortest_path(context: Context, start: StateSymbol, goal: StateSymbol) -> Items:
    paths = _count_shortest_paths(context, start, goal)
    context.require(Le(paths, 1), "there are several shortest paths")
    return _only_path(start, goal)


def _shortest_paths(context: Context, start: StateSymbol, goal: StateSymbol) -> Items:
    """By lemma 1, each path with a move is a first step to some `second` state, and then the only path from there."""
    if not _may_fork(context, start, goal):
        return Items.of(_only_path(start, goal))
    second = variable("state")
    steps = _first_steps(context, start, goal).items

    def leads_to_second(step: Item) -> Node:
        return Eq(second, step.value.disks)

    is_first_step = lists.some(steps, leads_to_second)
    # The paths are in the order of their first steps. Only the step to `second` adds its key to this sum.
    key = add(If(leads_to_second(step), step.key[0], ZERO) for step in steps)

    rest = _only_path(StateSymbol(second, start.size), goal)
    assert rest.states
    moves = lists.concatenation(Items.of(_first_move(start.disks, second)), rest)
    path = replace(moves, states=lists.concatenation(Items.of(start), rest.states))
    with_moves = Item((second,), is_first_step, path, (key,))

    empty_path = replace(Items.of(), states=Items.of(start))
    without_moves = Item((), Eq(start.disks, goal.disks), empty_path, (-ONE,))
    return Items([without_moves, with_moves], _count_shortest_paths(context, start, goal))


RULES: Rules = {
    "count_shortest_paths": _count_shortest_paths,
    "shortest_path": _shortest_path,
    "shortest_paths": _shortest_paths,
}
