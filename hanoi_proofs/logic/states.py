"""The operations of a formula on states, and the notions that are defined from them."""

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import And, Eq, Exists, ForAll, Le, Lt, Not, Or, The, variable
from hanoi_proofs.logic.nodes import Node

PEGS = (0, 1, 2)
PEG_PAIRS = ((0, 1), (0, 2), (1, 2))


def Within(state: Node, size: Node) -> Node:
    return nodes.Within(state, size)


def tower(peg: int, size: Node) -> Node:
    return nodes.Tower(peg, size)


def moved(state: Node, pair: tuple[int, int]) -> Node:
    """After the smallest disk on either peg has gone to the other."""
    return nodes.Moved(state, pair)


def peg(state: Node, disk: Node) -> Node:
    return nodes.PegOf(state, disk)


def distance(start: Node, goal: Node) -> Node:
    return nodes.Distance(start, goal)


def CanMove(state: Node, size: Node, pair: tuple[int, int]) -> Node:
    return Not(Eq(state, tower(3 - sum(pair), size)))


def IsMove(state: Node, following: Node) -> Node:
    return Or(*(Eq(following, moved(state, pair)) for pair in PEG_PAIRS))


def IsDisk(disk: Node, size: Node) -> Node:
    return And(Le(1, disk), Le(disk, size))


def top(state: Node, size: Node, index: Node) -> Node:
    disk, smaller = variable("unary"), variable("unary")
    is_there = Or(Eq(disk, size + 1), And(IsDisk(disk, size), Eq(peg(state, disk), index)))
    return The(disk, And(is_there, ForAll([smaller], IsDisk(smaller, disk - 1), Not(Eq(peg(state, smaller), index)))))


def smaller_disks(state: Node, size: Node) -> Node:
    """The state of the disks up to `size`."""
    result, disk = variable("state"), variable("unary")
    return The(
        result, And(Within(result, size), ForAll([disk], IsDisk(disk, size), Eq(peg(result, disk), peg(state, disk))))
    )


def along(start: Node, goal: Node, moves: Node) -> Node:
    """The state after that many moves of the shortest path, where there is only one.

    Larger disks need not be ruled out: by a lemma on `distance`, no shortest path moves them.
    """
    state = variable("state")
    return The(state, And(Eq(distance(start, state), moves), Eq(distance(state, goal) + moves, distance(start, goal))))


def move_towards(state: Node, goal: Node) -> tuple[Node, list[Node], list[Node]]:
    """Where only one move leads nearer to the goal: its disk, and for each peg whether it is the source or target."""
    here, there, disk = variable("state"), variable("state"), variable("unary")
    step = And(IsMove(here, there), Lt(distance(there, goal), distance(here, goal)), Le(1, disk))
    step = And(step, Not(Eq(peg(here, disk), peg(there, disk))))

    def has(hidden: list[Node], *facts: Node) -> Node:
        return Exists([here], And(Eq(here, state), Exists([there, *hidden], And(step, *facts))))

    sources, targets = ([has([disk], Eq(peg(end, disk), p)) for p in PEGS] for end in (here, there))
    return The(disk, has([])), sources, targets
