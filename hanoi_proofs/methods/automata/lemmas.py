"""What the kernel decides before it lets an automaton stand for `distance`, or a first move for a shortest path."""

from hanoi_proofs.logic.formula import TRUE, And, Eq, Exists, ForAll, Iff, Le, N, Not, Or, variable
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.states import PEG_PAIRS, PEGS, IsMove, Within, moved, tower

s, t, u = (variable("state") for _ in range(3))
j, k = variable("number"), variable("number")


def _is_distance(start: Node, moves: Node) -> Node:
    """From that state to the goal t."""
    return basic.related(basic.Distance(), start, t, moves)


def _lowers(before: Node, after: Node, least: int = 1) -> Node:
    """A move leads from the one state to the other, and lowers the distance to t by at least so much."""
    return Exists([j, k], And(IsMove(before, after), _is_distance(before, k), _is_distance(after, j), Le(j + least, k)))


def _never(*conditions: Node) -> Node:
    return Not(Exists([s, t, u, j, k], And(*conditions)))


_LEADS_ON = [Exists([u], And(Eq(u, moved(s, pair)), _lowers(s, u))) for pair in PEG_PAIRS]
_FORKS = Or(*(And(_LEADS_ON[p], _LEADS_ON[q]) for p, q in PEG_PAIRS))
_ONE_IS_A_TOWER = Or(*(Eq(end, tower(p, N)) for end in (s, t) for p in PEGS))

LEMMAS = {
    # A function that is zero exactly at the goal, and that no move lowers by more than one, is at most the
    # distance. If it is never negative, and away from the goal some move lowers it, it is at least the distance.
    "distance": {
        "it has a value": ForAll([s, t], TRUE, Exists([k], _is_distance(s, k))),
        "it has one value": _never(_is_distance(s, k), _is_distance(s, j), Le(j + 1, k)),
        "it is never negative": _never(_is_distance(s, k), Le(k, -1)),
        "it is zero exactly at the goal": ForAll([s, t, k], _is_distance(s, k), Iff(Eq(k, 0), Eq(s, t))),
        "no move lowers it by more than one": _never(_lowers(s, u, 2)),
        "some move lowers it": ForAll([s, t], Not(Eq(s, t)), Exists([u], _lowers(s, u))),
        "no move of a larger disk lowers it": _never(_lowers(s, u), Within(s, N), Within(t, N), Not(Within(u, N))),
    },
    # So each first move that leads nearer begins exactly one shortest path.
    "paths": {
        "shortest paths part at their first move or not at all": _never(_lowers(u, s), _FORKS),
        "they do not part if one end is a tower": _never(_FORKS, Within(s, N), Within(t, N), _ONE_IS_A_TOWER),
    },
}
