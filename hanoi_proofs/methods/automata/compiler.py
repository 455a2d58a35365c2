"""Turns a formula into the minimal automaton that accepts the values of its free variables for which it holds."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import prod

from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.arithmetic import must_be_whole
from hanoi_proofs.logic.claim import Register
from hanoi_proofs.logic.closed import Closed, is_closed
from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.formula import And, N, Node, Unsupported, conjuncts, walk
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.ranges import denominator, is_small
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.logic.substitution import Shapes, Substitution
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.counting import Weighted, base_of
from hanoi_proofs.methods.automata.definitions import (
    definition,
    is_binary,
    is_comparison,
    relation,
    with_constant_last,
)
from hanoi_proofs.methods.automata.dfa import EVERYTHING, Automaton
from hanoi_proofs.methods.automata.relations import RELATIONS


class Compiler:
    """`distance` gives the automaton that stands for that word. It is asked for only if a formula needs it."""

    def __init__(self, registers: Mapping[Node, Register], distance: Callable[[], Automaton], hints: Hints) -> None:
        self.shapes = Shapes()
        self.closed = Closed(registers, hints, self.where, self._counted)
        self.has_used_distance = False
        self._relation = cache(lambda name, *given: distance() if name == "distance" else RELATIONS[name](*given))
        self._known: dict[int, Automaton | str] = {}  # By shape. Its tracks are places among the free variables.

    def _counted(self, x: Node) -> Sequence:
        if x.op == "total" or is_small(x) or is_binary(x):
            return Weighted(x, [N], self.among_proper).sequence()
        raise Unsupported("it is not known to obey a linear recurrence in n")

    def automaton(self, node: Node) -> Automaton:
        """Raises `Unsupported` if none is known. It may say anything of a word that is no proper value."""
        if (shape := self.shapes(node)) not in self._known:
            require_time()
            try:
                found = self._compiled(node)
                if N not in node.free and N in found.tracks:  # A constant was worked out as a sequence.
                    found = self.exists([N], [found])
                self._known[shape] = replace(found, tracks=tuple(map(node.free.index, found.tracks)))
            except (Unsupported, OutOfReach, Fault) as reason:
                self._known[shape] = str(reason)
        if isinstance(known := self._known[shape], str):
            raise Unsupported(known)
        return dfa.on_tracks(known, node.free)

    def among_proper(self, node: Node, variables: Iterable[Node]) -> Automaton:
        return self.automaton(And(node, *(is_proper(x) for x in variables if x.kind != "number")))

    def where(self, node: Node) -> Periodic[bool]:
        """The n at which a formula about n alone holds."""
        return sizes(self.automaton(node))

    def _compiled(self, node: Node) -> Automaton:
        match node.op:
            case "true" | "and":
                return self._some((), conjuncts(node))
            case "false":
                return ~EVERYTHING
            case "not":
                return ~self.automaton(node.args[0])
            case "iff":
                return dfa.equivalence(*map(self.automaton, node.args))
            case "exists" if simpler := with_constant_last(node):
                return self.automaton(simpler)
            case "exists":
                return self._some(node.bound, conjuncts(node.args[0]))
            case "relation":
                self.has_used_distance |= node.data[0] == "distance"
                found = dfa.on_tracks(self._relation(*node.data), node.args)
                # Ruling out improper values at once keeps the automata small.
                return self.exists([], [found, *(self._small(x) for x in node.args if x.kind == "small")])
            case "undefined":
                raise Unsupported("it compares two counts, and each may count things that the other does not")
        routes: list[Callable[[Node], Automaton]] = [lambda x: self.automaton(definition(x))]
        if [x.kind for x in node.free] in ([], ["small"]) and (is_comparison(node) or node.op == "defined"):
            is_sum = any(x.op in ("total", "register", "defined") for x in walk(node))
            routes.insert(0 if is_sum else 1, self._by_sequence)
        if must_be_whole(node) and not is_closed(node):
            routes.append(self._by_remainders)
        try:
            return routes[0](node)
        except Unsupported:
            for route in routes[1:]:
                with suppress(Unsupported):
                    return route(node)
            raise

    def _by_sequence(self, node: Node) -> Automaton:
        """Of a formula about one small number, which is given the part of n."""
        about_n = Substitution(dict.fromkeys(node.free, N))(node)
        if None in (truth := self.closed.truth(about_n)).cycle:
            raise Unsupported("no proof was found that its two sides stay in one order for all large n")
        return replace(found := of_sizes(truth), tracks=(node.free or (N,)) if found.tracks else ())

    def _by_remainders(self, node: Node) -> Automaton:
        x = node.args[0].args[0]
        return Weighted(x * denominator(x), x.free, self.among_proper).is_multiple(denominator(x))

    def _small(self, x: Node) -> Automaton:
        return dfa.on_tracks(self._relation("small"), [x])

    def _some(self, variables: Iterable[Node], conditions: Iterable[Node]) -> Automaton:
        """A condition that has no automaton does no harm where the others already rule out everything."""
        parts, reason = [], None
        for condition in conditions:
            try:
                parts.append(self.automaton(condition))
            except Unsupported as unsupported:
                reason = reason or unsupported
            if parts and parts[-1].is_empty:
                return parts[-1]
        found = self.exists(variables, parts)
        if (
            reason
            and not self.exists([], [found, *(self._small(x) for x in found.tracks if x.kind == "small")]).is_empty
        ):
            raise reason
        return ~EVERYTHING if reason else found

    def exists(self, variables: Iterable[Node], parts: list[Automaton]) -> Automaton:
        """Takes the variables one at a time, each with only the parts that read it, the narrowest first."""
        pending = list(variables)
        parts = parts + [self._small(x) for x in pending if x.kind == "small"]

        def neighbours(x: Node) -> set[Node]:
            return {track for part in parts if x in part.tracks for track in part.tracks}

        while pending:
            x = min(reversed(pending), key=lambda x: prod(map(base_of, neighbours(x))))
            pending.remove(x)
            tracks = neighbours(x)
            joined = _conjunction([part for part in parts if tracks.issuperset(part.tracks)])
            if joined.is_empty:
                return joined
            parts = [part for part in parts if not tracks.issuperset(part.tracks)]
            parts.append(dfa.projection(joined, x, is_signed=x.kind == "number"))
        return _conjunction(parts)


def _conjunction(parts: list[Automaton]) -> Automaton:
    """Each next part is one that adds the fewest tracks, and the smallest of those."""
    found, rest = EVERYTHING, list(parts)
    while rest and not found.is_empty:
        rest.remove(part := min(rest, key=lambda x: (len({*x.tracks, *found.tracks}), len(x.table))))
        found = dfa.conjunction(found, part)
    return found


def is_proper(x: Node) -> Node:
    """That the track of a state or of a small number holds one."""
    return relation("finite" if x.kind == "state" else "small", x)


def sizes(automaton: Automaton) -> Periodic[bool]:
    """The n that it accepts, where it reads no other track."""
    assert all(x is N for x in automaton.tracks)
    zero, one = (automaton.table[:, automaton.columns_over([N]).flat[digit]].tolist() for digit in (0, -1))
    return periodic.run(one[zero[0]], zero.__getitem__, automaton.accepts.tolist().__getitem__)


def of_sizes(wanted: Periodic[bool | None]) -> Automaton:
    def step(n: int | str, mark: int) -> int | str | None:
        if isinstance(n, int):
            return None if mark else wanted.phase(n + 1)
        return "before" if not mark else wanted.phase(0) if n == "before" else None

    return dfa.on_tracks(dfa.build([2], step, lambda n: isinstance(n, int) and bool(wanted[n])), [N])
