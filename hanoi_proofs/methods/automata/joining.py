"""Joins several automata and drops variables from them. The order of the steps affects only their cost."""

from collections.abc import Iterable
from math import prod

from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.dfa import EVERYTHING, Automaton
from hanoi_proofs.methods.automata.relations import bases
from hanoi_proofs.methods.automata.room import OutOfRoom


def conjunction(parts: list[Automaton]) -> Automaton:
    """Accepts the words that all the parts accept. To save work, it joins first those that add the fewest tracks."""
    found = EVERYTHING
    rest = list(parts)

    def cost(part: Automaton) -> tuple[int, int]:
        return len({*part.tracks, *found.tracks}), len(part.table)

    while rest and not found.is_empty:
        part = min(rest, key=cost)
        rest.remove(part)
        found = dfa.conjunction(found, part)
    return found


def without(variables: Iterable[Node], parts: list[Automaton]) -> Automaton:
    """Accepts where all the parts accept with some values of the variables. Only a number may have a sign."""
    pending = list(variables)
    while pending:
        dropped, parts = _without_one_of(pending, parts)
        pending.remove(dropped)
    return conjunction(parts)


def _without_one_of(variables: list[Node], parts: list[Automaton]) -> tuple[Node, list[Automaton]]:
    """Drops the cheapest of the variables for which there is room. Gives that variable, and the parts that are left.

    Before that it joins the parts that read the variable, along with any that read no further track.
    """

    def tracks_beside(x: Node) -> frozenset[Node]:
        return frozenset(track for part in parts if x in part.tracks for track in part.tracks)

    def cost(x: Node) -> tuple[int, int]:
        """How many letters the join would have. Among equals, the variable of the innermost loop comes first."""
        return prod(bases(tracks_beside(x))), -variables.index(x)

    too_large_to_join = set()
    for x in sorted(variables, key=cost):
        tracks = tracks_beside(x)
        if tracks in too_large_to_join:
            continue
        needed = [part for part in parts if tracks.issuperset(part.tracks)]
        others = [part for part in parts if part not in needed]
        joined = None
        try:
            joined = conjunction(needed)
            if joined.is_empty:
                return x, [joined]
            return x, [*others, dfa.projection(joined, x, is_signed=x.kind == "number")]
        except OutOfRoom as error:
            reason = str(error)
        if joined is None:
            too_large_to_join.add(tracks)
    raise OutOfRoom(reason)
