"""The operations of a formula on states, and the notions that are defined from them."""

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import And, Eq, Exists, ForAll, Le, Lt, Not, Or, The, variable
from hanoi_proofs.logic.nodes import Node

PEGS = (0, 1, 2)
PEG_PAIRS = ((0, 1), (0, 2), (1, 2))


def Within(state: Node, size: Node) -> Node:
    """The state is one of `size` disks."""
    return nodes.Within(state, size)


def tower(peg: int, size: Node) -> Node:
    """The state with all of `size` disks on the peg."""
    return nodes.Tower(peg, size)


def moved(state: Node, pair: tuple[int, int]) -> Node:
    """The state after the smallest disk on either of two pegs has gone to the other."""
    return nodes.Moved(state, pair)


def peg(state: Node, disk: Node) -> Node:
    """The peg on which the disk lies in the state."""
    return nodes.PegOf(state, disk)


def distance(start: Node, goal: Node) -> Node:
    """The least number of moves that lead from the start to the goal."""
    return nodes.Distance(start, goal)


def CanMove(state: Node, size: Node, pair: tuple[int, int]) -> Node:
    """One of the two pegs has a disk, so not all the disks are on the third."""
    third = 3 - sum(pair)
    return Not(Eq(state, tower(third, size)))


def IsMove(state: Node, following: Node) -> Node:
    """One legal move leads from the state to the following one."""
    return Or(*(Eq(following, moved(state, pair)) for pair in PEG_PAIRS))


def IsDisk(disk: Node, size: Node) -> Node:
    """The number is one of the disks from 1 to `size`."""
    return And(Le(1, disk), Le(disk, size))


def top(state: Node, size: Node, index: Node) -> Node:
    """The smallest disk on the peg with this index, or `size` + 1 if that peg is empty."""
    disk = variable("unary")
    smaller = variable("unary")
    is_on_peg = And(IsDisk(disk, size), Eq(peg(state, disk), index))
    is_elsewhere = Not(Eq(peg(state, smaller), index))
    none_above = ForAll([smaller], IsDisk(smaller, disk - 1), is_elsewhere)
    return The(disk, And(Or(Eq(disk, size + 1), is_on_peg), none_above))


def smaller_disks(state: Node, size: Node) -> Node:
    """The state of the disks up to `size`."""
    result = variable("state")
    disk = variable("unary")
    same_peg = Eq(peg(result, disk), peg(state, disk))
    agrees = ForAll([disk], IsDisk(disk, size), same_peg)
    return The(result, And(Within(result, size), agrees))


def along(start: Node, goal: Node, moves: Node) -> Node:
    """The state after that many moves of the shortest path, where there is only one.

    Larger disks need not be ruled out: by a lemma on `distance`, no shortest path moves them.
    """
    state = variable("state")
    is_reached = Eq(distance(start, state), moves)
    is_on_the_way = Eq(distance(state, goal) + moves, distance(start, goal))
    return The(state, And(is_reached, is_on_the_way))


def move_towards(state: Node, goal: Node) -> tuple[Node, list[Node], list[Node]]:
    """Describes the move that leads nearer to the goal, where there is only one.

    It gives the move's disk, for each peg whether it is the source, and for each peg whether it is the target.
    """
    here = variable("state")
    there = variable("state")
    disk = variable("unary")
    is_nearer = Lt(distance(there, goal), distance(here, goal))
    disk_moves = Not(Eq(peg(here, disk), peg(there, disk)))
    step = And(IsMove(here, there), is_nearer, Le(1, disk), disk_moves)

    def some_step(hidden: list[Node], *facts: Node) -> Node:
        has_step = Exists(hidden, And(step, *facts))
        return Exists([here], And(Eq(here, state), has_step))

    def disk_is_on_each_peg(end: Node) -> list[Node]:
        return [some_step([there, disk], Eq(peg(end, disk), p)) for p in PEGS]

    return The(disk, some_step([there])), disk_is_on_each_peg(here), disk_is_on_each_peg(there)
