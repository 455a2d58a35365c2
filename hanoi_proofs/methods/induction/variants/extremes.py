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


def at_towers(node: Node, bound: Sequence[Node], free: Sequence[Node]) -> tuple[Node, Node]:
    """An `exists` or a `greatest` with only towers for its `bound` states, and a condition on as many `free` ones.

    If the condition holds whatever those states are, the first result has the node's value.
    """

    def given(states: Sequence[Node]) -> list[Node]:
        return [*map(Substitution(dict(zip(bound, states, strict=True))), node.args)]

    towers = [given(states) for states in product([tower(peg, N) for peg in PEGS], repeat=len(bound))]
    passes, *number = given(free)
    some_tower_passes = Or(*(condition for condition, *_ in towers))
    if isinstance(node, nodes.Exists):
        return some_tower_passes, Or(Not(passes), some_tower_passes)
    least = reduce(minimum, (x for _, x in towers))
    greatest = reduce(maximum, (If(condition, x, least) for condition, x in towers))
    return greatest, Or(Not(passes), And(some_tower_passes, Le(number[0], greatest)))
