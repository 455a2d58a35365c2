"""What the kernel decides before it lets an automaton stand for `distance`, or a first move for a shortest path."""

from hanoi_proofs.logic.formula import TRUE, And, Eq, Exists, ForAll, Iff, Le, Lt, N, Node, Not, Or, variable
from hanoi_proofs.logic.states import PEG_PAIRS, PEGS, IsMove, Within, distance, moved, tower
from hanoi_proofs.methods.automata.definitions import relation


def _lemmas() -> dict[str, dict[str, Node]]:
    s, t, u = (variable("state") for _ in range(3))
    j, k = variable("number"), variable("number")

    def is_distance(start: Node, moves: Node) -> Node:
        return relation("distance", start, t, moves)

    def next_to(start: Node, moves: Node) -> Node:
        """Some move leads to a state at that distance from t."""
        return Exists([u], And(IsMove(start, u), is_distance(u, moves)))

    is_nearer = Exists([k], And(is_distance(s, k), Exists([j], And(Lt(j, k), is_distance(u, j)))))
    leads_on = [Exists([u], And(Eq(u, moved(s, pair)), is_nearer)) for pair in PEG_PAIRS]
    forks = Or(*(And(leads_on[p], leads_on[q]) for p, q in PEG_PAIRS))
    return {
        # A function that is zero exactly at the goal, and that no move lowers by more than one, is at most the
        # distance. If it is never negative, and away from the goal some move lowers it, it is at least the distance.
        "distance": {
            "it has a value": ForAll([s, t], TRUE, Exists([k], is_distance(s, k))),
            "it has one value": Not(
                Exists([s, t, k], And(is_distance(s, k), Exists([j], And(is_distance(s, j), Lt(j, k)))))
            ),
            "it is never negative": ForAll([s, t, k], is_distance(s, k), Le(0, k)),
            "it is zero exactly at the goal": ForAll([s, t, k], is_distance(s, k), Iff(Eq(k, 0), Eq(s, t))),
            "no move lowers it by more than one": Not(
                Exists([s, t, k], And(is_distance(s, k), Exists([j], And(next_to(s, j), Lt(j + 1, k)))))
            ),
            "some move lowers it": ForAll(
                [s, t, k], And(is_distance(s, k), Lt(0, k)), Exists([j], And(next_to(s, j), Lt(j, k)))
            ),
            "no move of a larger disk lowers it": Not(
                Exists([s, u, t], And(IsMove(s, u), Within(s, N), Not(Within(u, N)), Within(t, N), is_nearer))
            ),
        },
        # So each first move that leads nearer begins exactly one shortest path.
        "paths": {
            "shortest paths part at their first move or not at all": Not(
                Exists([s, t, u], And(forks, IsMove(u, s), Lt(distance(s, t), distance(u, t))))
            ),
            "they do not part if one end is a tower": Not(
                Exists(
                    [s, t],
                    And(forks, Within(s, N), Within(t, N), Or(*(Eq(x, tower(p, N)) for x in (s, t) for p in PEGS))),
                )
            ),
        },
    }


LEMMAS = _lemmas()
