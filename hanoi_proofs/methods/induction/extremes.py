"""Takes `max`, `min` and `any` over the states to be settled by the three towers.

That is a guess, so it comes with a condition that says so of every state, and that becomes part of the goal.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import product

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import maximum, minimum
from hanoi_proofs.logic.formula import And, If, Le, N, Not, Or
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.states import PEGS, tower
from hanoi_proofs.logic.substitution import Substitution

Loop = nodes.Exists | nodes.Greatest


def at_towers(node: Loop, bound: list[Node], free: list[Node]) -> tuple[Node, Node]:
    """Gives the node's value with only towers for its `bound` states, and a condition on as many `free` states.

    If the condition holds whatever those free states are, the first result is the node's true value.
    """

    def replacing(states: Sequence[Node]) -> Substitution:
        return Substitution(dict(zip(bound, states, strict=True)))

    towers = [tower(peg, N) for peg in PEGS]
    with_towers = [replacing(states) for states in product(towers, repeat=len(bound))]
    with_free = replacing(free)
    condition = node.body if isinstance(node, nodes.Exists) else node.condition
    some_tower_passes = Or(*(replace(condition) for replace in with_towers))
    free_state_fails = Not(with_free(condition))
    if isinstance(node, nodes.Exists):
        return some_tower_passes, Or(free_state_fails, some_tower_passes)

    # A tower that does not pass counts with the least of the values, so it cannot raise the greatest.
    least = reduce(minimum, [replace(node.value) for replace in with_towers])
    values = [If(replace(condition), replace(node.value), least) for replace in with_towers]
    greatest = reduce(maximum, values)
    is_no_greater = Le(with_free(node.value), greatest)
    return greatest, Or(free_state_fails, And(some_tower_passes, is_no_greater))
