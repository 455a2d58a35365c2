"""Bounds a formula that has no automaton from both sides: by where it surely holds, and by where it may hold.

`not` swaps the two bounds, and `and` and `exists` apply to each. A comparison has several routes to bounds, whose
results are pooled. If nothing is known, the formula surely holds nowhere, and may hold everywhere.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from hanoi_proofs.logic import nodes, periodic
from hanoi_proofs.logic.arithmetic import greatest, must_be_whole
from hanoi_proofs.logic.formula import And, Eq, Exists, If, Le, Lt, N, Not, Or, The, Unsupported, variable
from hanoi_proofs.logic.n_alone import depends_on_n_alone
from hanoi_proofs.logic.nodes import Node, add
from hanoi_proofs.logic.ranges import denominator, is_binary, is_whole
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.definitions import definition
from hanoi_proofs.methods.automata import blocks, dfa
from hanoi_proofs.methods.automata.compiler import NO_AUTOMATON, Compiler
from hanoi_proofs.methods.automata.dfa import EVERYTHING, Automaton
from hanoi_proofs.methods.automata.joining import conjunction
from hanoi_proofs.methods.automata.relations import bases, unary_numbers
from hanoi_proofs.methods.automata.weighted import Letter, WeightedAutomaton

# Formulas that have automata, and are conjoined with the one that is being bounded. Where one of them is false, so is
# the conjunction. So the bounds need to be right only where they all hold.
Context = tuple[Node, ...]


class Bounds(NamedTuple):
    """The formula holds wherever `sure` accepts, and fails wherever `possible` rejects."""

    sure: Automaton
    possible: Automaton

    @property
    def is_exact(self) -> bool:
        """Whether one automaton is both bounds."""
        return self.sure is self.possible

    def __invert__(self) -> "Bounds":
        """The bounds of the formula's negation."""
        sure = ~self.possible
        return Bounds(sure, sure if self.is_exact else ~self.sure)


class Enclosure:
    """Finds the bounds of formulas, and remembers them. `inexact` collects the formulas whose bounds stay apart."""

    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self.bounds = cache(self._bounds)
        self.inexact: set[Node] = set()

    def _bounds(self, formula: Node, context: Context) -> Bounds:
        if self._has_automaton(formula):
            exact = self._compiler.automaton(formula)
            return Bounds(exact, exact)
        regrouped = blocks.regrouped(formula)
        block = blocks.to_search(formula)
        match formula:
            case _ if regrouped:
                found = self.bounds(regrouped, context)
            case _ if block and all(map(self._has_automaton, block.conditions)):
                found = self._by_searches(block, context)
            case nodes.Not(operand):
                found = ~self.bounds(operand, context)
            case nodes.Iff(x, y):
                found = self.bounds(If(x, y, Not(y)), context)
            case nodes.Exists(bound, body):
                # A variable of the context is another one than a bound variable of the same name.
                kept = tuple(x for x in context if set(bound).isdisjoint(x.free))
                found = self._exists(bound, [self.bounds(body, kept)])
            case nodes.And(conditions):
                context += tuple(filter(self._has_automaton, conditions))
                found = self._exists((), [self.bounds(x, context) for x in conditions])
            case _:
                found = self._by_all_routes(formula, context)
        if not found.is_exact:
            self.inexact.add(formula)
        return found

    def _has_automaton(self, formula: Node) -> bool:
        try:
            self._compiler.automaton(formula)
        except Unsupported:
            return False
        return True

    def _exists(self, variables: tuple[Node, ...], parts: list[Bounds]) -> Bounds:
        sure = self._compiler.exists(variables, [x.sure for x in parts])
        if all(x.is_exact for x in parts):
            return Bounds(sure, sure)
        possible = self._compiler.exists(variables, [x.possible for x in parts])
        return Bounds(sure, possible)

    def _by_searches(self, block: blocks.Block, context: Context) -> Bounds:
        """Bounds a block by the sizes that a narrow search finds, and by the least size that it misses."""
        automaton = self._compiler.automaton
        searcher = self._compiler.searcher
        size = block.size
        known = And(*context)
        relevant = automaton(Exists([x for x in known.free if x is not size], known))
        sure = searcher.some_sizes(block)
        missed = searcher.least_size(block, dfa.conjunction(relevant, ~sure))
        if missed is None:
            return Bounds(sure, sure)
        possible = _either(sure, automaton(Le(missed, size)))
        return Bounds(_either(sure, automaton(Eq(size, missed))), possible)

    def _by_all_routes(self, formula: Node, context: Context) -> Bounds:
        """Pools what the routes find out about a formula that is no connective, until nothing is left in doubt."""
        routes: list[Callable[[Node, Context], Bounds]] = [self._by_definition]
        if isinstance(formula, basic.Irreducible):
            formula = formula.comparison
            routes = []
        if isinstance(formula, nodes.Comparison):
            if depends_on_n_alone(formula):
                routes.append(self._by_first_terms)
            elif not must_be_whole(formula):
                routes += [self._by_extremes, self._by_identity]
        sure = ~EVERYTHING
        possible = EVERYTHING
        for route in routes:
            try:
                found = route(formula, context)
            except NO_AUTOMATON:
                continue
            sure = _either(sure, found.sure)
            possible = dfa.conjunction(possible, found.possible)
            relevant = self._compiler.among_proper(_about(formula, context), (N, *formula.free))
            if conjunction([~sure, possible, relevant]).is_empty:
                return Bounds(sure, sure)
        return Bounds(sure, possible)

    def _by_definition(self, formula: Node, context: Context) -> Bounds:
        """Bounds the equivalent formula that one step of the reduction gives."""
        return self.bounds(definition(formula), context)

    def _by_first_terms(self, comparison: Node, context: Context) -> Bounds:
        """Bounds a comparison about n alone by the signs of its sequence, of which only the first may be known."""
        truth = self._compiler.sequences.truth(comparison)
        may_hold = periodic.combined(lambda value: value is not False, truth)
        sure = dfa.on_tracks(unary_numbers(truth), [N])
        possible = dfa.on_tracks(unary_numbers(may_hold), [N])
        return Bounds(sure, possible)

    def _by_extremes(self, comparison: Node, context: Context) -> Bounds:
        """Bounds a comparison of f + g with 0, where g depends on n alone, by the greatest and the least f at each n.

        For any number e, f ≤ e and e + g ≤ 0 imply f + g ≤ 0, and so on. Soundness needs no more than that. The two
        extremes are chosen for e because they depend on n alone, so that e + g is a sequence.
        """
        (x,) = comparison.args
        f = add(atom * factor for atom, factor in x.parts.items() if not depends_on_n_alone(atom))
        scale = denominator(f)
        g = (x - f) * scale
        f *= scale
        if g.is_constant or not is_binary(f) or not is_whole(f):
            raise Unsupported
        others = [y for y in f.free if y is not N]
        relevant = _about(f, context)
        extremes = [greatest(others, relevant, f), -greatest(others, relevant, -f)]
        # `The` keeps the reduction from taking an extreme apart again.
        k = variable("number")
        ends = [The(k, Eq(k, extreme)) for extreme in extremes]

        def surely(compare: Callable[[Node, int], Node], sign: int) -> Node:
            """Gives a formula that implies `compare(sign * (f + g), 0)`."""
            ways = []
            for e in ends:
                is_bound = Le(f * sign, e * sign)
                ways.append(And(is_bound, compare((e + g) * sign, 0)))
            return Or(*ways)

        true = surely(Le, 1)
        false = surely(Lt, -1)
        if isinstance(comparison, nodes.IsZero):
            true = And(true, surely(Le, -1))
            false = Or(surely(Lt, 1), false)
        return Bounds(self._compiler.automaton(true), ~self._compiler.automaton(false))

    def _by_identity(self, comparison: Node, context: Context) -> Bounds:
        """Bounds a comparison by finding the least n at which its two sides ever differ.

        Below that n they are equal, so the comparison holds. At that n, its truth is known for one word.
        """
        (x,) = comparison.args
        tracks = tuple(dict.fromkeys((N, *x.free)))
        weighted = WeightedAutomaton(x, tracks, self._compiler.among_proper, _about(x, context))
        difference = weighted.first_nonzero()
        if difference is None:
            return Bounds(EVERYTHING, EVERYTHING)
        n, word, value = difference
        below_n = self._compiler.automaton(Lt(N, n))
        at_word = only(word, tracks)
        if isinstance(comparison, nodes.AtMostZero) and value < 0:
            return Bounds(_either(below_n, at_word), EVERYTHING)
        return Bounds(below_n, ~at_word)


def _either(x: Automaton, y: Automaton) -> Automaton:
    """Accepts the words that at least one of the automata accepts."""
    return ~dfa.conjunction(~x, ~y)


def _about(node: Node, context: Context) -> Node:
    """What the context says about n and the free variables of the node."""
    known = And(*context)
    hidden = [x for x in known.free if x is not N and x not in node.free]
    return Exists(hidden, known)


def only(word: list[Letter], tracks: tuple[Node, ...]) -> Automaton:
    """Accepts just the values that this word spells."""
    while word[1:2] == word[:1]:
        word = word[1:]

    def step(read: int, *letter: int) -> int | None:
        if read == 1 and letter == word[0]:  # The first letter may be repeated.
            return 1
        if read < len(word) and letter == word[read]:
            return read + 1
        return None

    automaton = dfa.build(bases(tracks), step, lambda read: read == len(word), start=0)
    return dfa.on_tracks(automaton, tracks)
