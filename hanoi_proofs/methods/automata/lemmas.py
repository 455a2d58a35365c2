"""The lemmas that the kernel decides before it relies on the automaton for `distance`, or on a count of shortest paths.

In these formulas `Distance` is whatever the given automaton accepts, and a move is one by the move rule. Each must hold
for every n. Every distance here is to the state t, which is called the goal.
"""

from itertools import combinations

from hanoi_proofs.logic.formula import TRUE, And, Eq, Exists, ForAll, Iff, Le, N, Not, Or, variable
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.states import PEG_PAIRS, PEGS, IsMove, Within, moved, tower

s, t, u = (variable("state") for _ in range(3))
j = variable("number")
k = variable("number")


def _is_distance(start: Node, moves: Node) -> Node:
    """The automaton gives this number of moves from the start to t."""
    return basic.related(basic.Distance(), start, t, moves)


def _lowers(before: Node, after: Node, least: int = 1) -> Node:
    """A move leads from the one state to the other, and lowers the distance to t by at least so much."""
    distances = And(_is_distance(before, k), _is_distance(after, j))
    return Exists([j, k], And(IsMove(before, after), distances, Le(j + least, k)))


def _never(*conditions: Node) -> Node:
    """The conditions never all hold, whatever the states s, t and u and the numbers j and k are."""
    return Not(Exists([s, t, u, j, k], And(*conditions)))


def _leads_nearer(pair: tuple[int, int]) -> Node:
    """The move between these two pegs leads from s nearer to t."""
    return Exists([u], And(Eq(u, moved(s, pair)), _lowers(s, u)))


def _is_tower(state: Node) -> Node:
    return Or(*(Eq(state, tower(p, N)) for p in PEGS))


_AT_GOAL = Eq(s, t)
_TWO_MOVES_LEAD_NEARER = Or(*(And(*two) for two in combinations(map(_leads_nearer, PEG_PAIRS), 2)))
_ENDS_HAVE_N_DISKS = And(Within(s, N), Within(t, N))

LEMMAS = {
    # A function that is zero exactly at the goal, and that no move lowers by more than one, is at most the
    # distance. If it is never negative, and away from the goal some move lowers it, it is at least the distance.
    # A state here has infinitely many disks, and "n disks" means that all larger ones are on peg 0. By the last
    # statement, a shortest path between two such states moves no larger disk, so it is one of the puzzle with n disks.
    "distance": {
        "it has a value": ForAll([s, t], TRUE, Exists([k], _is_distance(s, k))),
        "it has one value": _never(_is_distance(s, k), _is_distance(s, j), Le(j + 1, k)),
        "it is never negative": _never(_is_distance(s, k), Le(k, -1)),
        "it is zero exactly at the goal": _never(_is_distance(s, k), Not(Iff(Eq(k, 0), _AT_GOAL))),
        "no move lowers it by more than one": _never(_lowers(s, u, 2)),
        "some move lowers it": _never(Not(_AT_GOAL), Not(Exists([u], _lowers(s, u)))),
        "no move of a larger disk lowers it": _never(_lowers(s, u), _ENDS_HAVE_N_DISKS, Not(Within(u, N))),
    },
    # After a move that leads nearer to t, at most one move leads nearer still. So to count the shortest paths from a
    # state, it is enough to count the first moves that lead nearer.
    "paths": {
        "shortest paths part at their first move or not at all": _never(_lowers(u, s), _TWO_MOVES_LEAD_NEARER),
        "they do not part if one end is a tower": _never(
            _TWO_MOVES_LEAD_NEARER, _ENDS_HAVE_N_DISKS, Or(_is_tower(s), _is_tower(t))
        ),
    },
}
