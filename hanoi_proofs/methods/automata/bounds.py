"""Where a formula has no automaton, two that enclose it: where it surely holds, and where it may."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes, periodic
from hanoi_proofs.logic.arithmetic import greatest, must_be_whole
from hanoi_proofs.logic.closed import is_closed
from hanoi_proofs.logic.formula import And, Eq, Exists, If, Le, Lt, N, Not, Or, The, Unsupported, variable
from hanoi_proofs.logic.nodes import Node, add
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.ranges import denominator, is_binary, is_whole
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.definitions import definition
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.compiler import Compiler, of_sizes, sizes
from hanoi_proofs.methods.automata.counting import Letter, Weighted, base_of
from hanoi_proofs.methods.automata.dfa import EVERYTHING, Automaton

Context = tuple[Node, ...]  # Formulas with automata. What is found need only be right where they hold.


class Bounds(NamedTuple):
    """`gap` is the formula that leaves them apart, with those around it, and the reason."""

    sure: Automaton
    possible: Automaton
    gap: tuple[tuple[Node, ...], str] | None = None

    def __invert__(self) -> "Bounds":
        return Bounds(~self.possible, ~self.sure, self.gap)

    @property
    def by_size(self) -> Periodic[bool | None]:
        """Of a formula about n alone. It is None where it is not known."""
        return periodic.combined(lambda x, y: x if x == y else None, sizes(self.sure), sizes(self.possible))


class Enclosure:
    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self.bounds = cache(self._bounds)

    def _bounds(self, node: Node, context: Context) -> Bounds:
        try:
            return Bounds(found := self._compiler.automaton(node), found)
        except Unsupported as unsupported:
            reason = str(unsupported)
        sure, possible, gap = self._enclosed(node, context)
        inner, reason = gap or ((), reason)
        return Bounds(sure, possible, None if sure is possible else ((*inner, node), reason))

    def _enclosed(self, node: Node, context: Context) -> Bounds:
        match node:
            case nodes.Not(inner):
                return ~self.bounds(inner, context)
            case nodes.Iff(x, y):
                return self.bounds(If(x, y, Not(y)), context)
            case nodes.Exists(_, body):
                kept = tuple(x for x in context if not set(x.free) & set(node.bound))
                return self._joined(node.bound, [self.bounds(body, kept)])
            case nodes.And(conditions):
                context += tuple(filter(self._has_automaton, conditions))
                return self._joined((), [self.bounds(x, context) for x in conditions])
        routes: list[Callable[[Node, Context], Bounds]] = [lambda x, known: self.bounds(definition(x), known)]
        if isinstance(node, basic.Irreducible):
            node, routes = node.comparison, []
        if isinstance(node, nodes.Comparison) and is_closed(node):
            routes.append(self._by_first_terms)
        elif isinstance(node, nodes.Comparison) and not must_be_whole(node):
            routes += [self._by_extremes, self._by_identity]
        found = Bounds(~EVERYTHING, EVERYTHING)
        for route in routes:
            try:
                sure, possible, gap = route(node, context)
            except (Unsupported, OutOfReach, Fault):
                continue
            sure, possible = ~dfa.conjunction(~found.sure, ~sure), dfa.conjunction(found.possible, possible)
            if self._compiler.exists([], [~sure, possible, self._where(node, context)]).is_empty:
                return Bounds(sure, sure)
            found = Bounds(sure, possible, found.gap or gap)
        return found

    def _has_automaton(self, node: Node) -> bool:
        try:
            self._compiler.automaton(node)
        except Unsupported:
            return False
        return True

    def _joined(self, variables: tuple[Node, ...], parts: list[Bounds]) -> Bounds:
        gap = next((x.gap for x in parts if x.gap), None)
        sure = self._compiler.exists(variables, [x.sure for x in parts])
        return Bounds(sure, self._compiler.exists(variables, [x.possible for x in parts]) if gap else sure, gap)

    def _where(self, node: Node, context: Context) -> Automaton:
        return self._compiler.among_proper(_seen_from(node, context), (N, *node.free))

    def _by_first_terms(self, node: Node, context: Context) -> Bounds:
        truth = self._compiler.sequences.truth(node)
        return Bounds(of_sizes(truth), of_sizes(periodic.combined(lambda x: x is not False, truth)))

    def _by_extremes(self, node: Node, context: Context) -> Bounds:
        """Where f varies and g depends on n alone, f + g ≤ 0 follows if it holds for the greatest f, and so on."""
        x = node.args[0]
        varying = add(atom * factor for atom, factor in x.parts.items() if not is_closed(atom))
        scale = denominator(varying)
        varying, fixed = varying * scale, (x - varying) * scale
        if fixed.is_constant or not (is_binary(varying) and is_whole(varying)):
            raise Unsupported
        others, k = [y for y in varying.free if y is not N], variable("number")
        most, least = (The(k, Eq(k, greatest(others, _seen_from(varying, context), varying * s) * s)) for s in (1, -1))

        def surely(below: Callable[[Node, int], Node], above: Callable[[Node, int], Node]) -> tuple[Node, Node]:
            ends = (most, least)
            return (
                Or(*(And(Le(varying, end), below(end + fixed, 0)) for end in ends)),
                Or(*(And(Le(end, varying), above(-end - fixed, 0)) for end in ends)),
            )

        (at_most, at_least), (less, greater) = surely(Le, Le), surely(Lt, Lt)
        if isinstance(node, nodes.AtMostZero):
            true, false = at_most, greater
        else:
            true, false = And(at_most, at_least), Or(less, greater)
        return Bounds(self._compiler.automaton(true), ~self._compiler.automaton(false))

    def _by_identity(self, node: Node, context: Context) -> Bounds:
        """The two sides may be equal throughout. If not, they are equal up to some n, and differ there for one word."""
        tracks = tuple(dict.fromkeys((N, *node.free)))
        found = Weighted(node.args[0], tracks, self._compiler.among_proper, _seen_from(node, context)).first_nonzero()
        if found is None:
            return Bounds(EVERYTHING, EVERYTHING)
        n, word, value = found
        earlier, there = self._compiler.automaton(Lt(N, n)), _only(word, tracks)
        if isinstance(node, nodes.AtMostZero) and value < 0:
            return Bounds(~dfa.conjunction(~earlier, ~there), EVERYTHING)
        return Bounds(earlier, ~there)


def _seen_from(node: Node, context: Context) -> Node:
    """What the context says about n and the variables of a formula."""
    known = And(*context)
    return Exists([x for x in known.free if x is not N and x not in node.free], known)


def _only(word: list[Letter], tracks: tuple[Node, ...]) -> Automaton:
    while word[1:2] == word[:1]:
        word = word[1:]

    def step(read: int, *letter: int) -> int | None:
        if read == 1 and letter == word[0]:
            return 1
        return read + 1 if word[read : read + 1] == [letter] else None

    return dfa.on_tracks(dfa.build(list(map(base_of, tracks)), step, lambda read: read == len(word), start=0), tracks)
