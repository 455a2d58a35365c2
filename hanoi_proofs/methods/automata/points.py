"""Gives values to the variables of a formula, by reading them off its automaton. It only explains a verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import floor
from typing import Any

import numpy as np

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.formula import TRUE, And, Eq, Exists, ForAll, Le, N, Not, variable
from hanoi_proofs.logic.nodes import Node, Sort, number
from hanoi_proofs.logic.ranges import is_unary, is_whole
from hanoi_proofs.logic.reduction.basic import is_proper
from hanoi_proofs.logic.substitution import Substitution, rebuilt, renaming
from hanoi_proofs.methods.automata import blocks, dfa
from hanoi_proofs.methods.automata.analysis import Analysis
from hanoi_proofs.methods.automata.bounds import only
from hanoi_proofs.methods.automata.joining import conjunction
from hanoi_proofs.methods.automata.relations import bases
from hanoi_proofs.methods.automata.room import OutOfRoom, within_a_part
from hanoi_proofs.methods.automata.weighted import WeightedAutomaton
from hanoi_proofs.methods.automata.words import accepted_values

_HEADS = (4, 64, 2_000)  # How many digits longer than the known values an unknown one is tried.


@dataclass(frozen=True)
class Point:
    """Each value is the number that its track spells: a state in base 3, and a unary number e as 2^e."""

    analysis: Analysis
    tracks: dict[Node, int]

    def holds(self, formula: Node) -> bool:
        if not blocks.has_many_distances(formula):
            return self._read_off(formula)
        with suppress(OutOfRoom), within_a_part():
            return self._read_off(formula)
        if isinstance(formula, nodes.Not):
            return not self.holds(formula.operand)
        if isinstance(formula, nodes.And):
            return all(map(self.holds, formula.operands))
        return any(self._searched([], formula))

    def _read_off(self, formula: Node) -> bool:
        """Runs the automata of the formula on the word of this point."""
        for truth, automaton in zip((True, False), self._sure(formula), strict=True):
            state = 0
            for letter in self._word(automaton.tracks, 1):
                state = automaton.table[state, automaton.columns[letter]]
            if automaton.accepts[state]:
                return truth
        raise OutOfReach("this part was not decided")

    def value(self, x: Node) -> Number:
        """Of a number, or of a state in base 3."""
        if x.kind:
            return self.tracks[x].bit_length() - 1 if x.kind == "unary" else self.tracks[x]
        if isinstance(x, nodes.If):
            return self.value(x.then if self.holds(x.condition) else x.otherwise)
        if isinstance(x, nodes.Recurrence):
            return self.analysis.compiler.sequences.sequence(x)[floor(self.value(x.index))]
        if isinstance(x, nodes.Total):
            weighted = WeightedAutomaton(x, x.free, self.analysis.compiler.among_proper)
            first, *rest = self._word(x.free, 1)
            vector = weighted.first(first)
            for letter in rest:
                vector = weighted.after(vector, letter)
            return weighted.value(vector)
        if x.sort is Sort.NUMBER and not isinstance(x, nodes.The | nodes.Greatest | nodes.Distance | nodes.PegOf):
            return rebuilt(x, [number(self.value(arg)) for arg in x.args]).constant
        if isinstance(x, nodes.Greatest) and blocks.has_many_distances(x) and is_whole(x.value):
            return self._by_bisection(x)
        if isinstance(x, nodes.Greatest):
            (condition, item), other = x.args, Substitution(names := renaming(x.bound))
            is_greatest = And(condition, ForAll(names.values(), other(condition), Le(other(item), item)))
            for point in self.solutions(x.bound, is_greatest):
                return point.value(item)
        unknown = variable("state" if x.sort is Sort.STATE else "unary" if is_unary(x) else "number")
        for point in self.solutions([unknown], Eq(unknown, x)):
            return point.value(unknown)
        raise OutOfReach("this value was not found")

    def _by_bisection(self, x: nodes.Greatest) -> int:
        """Finds a greatest whole value by searches for a value that is at least so large."""

        def value_where(condition: Node) -> int | None:
            for point in self._searched(x.bound, And(x.condition, condition)):
                return floor(point.value(x.value))
            return None

        reached = value_where(TRUE)
        if reached is None:
            raise OutOfReach("this value was not found")
        # The step doubles while it leads to larger values, and is halved when it does not.
        step = 1
        while step:
            larger = value_where(Le(reached + step, x.value))
            if larger is None:
                step //= 2
            else:
                reached = larger
                step *= 2
        return reached

    def solutions(self, unknowns: Sequence[Node], formula: Node) -> Iterator["Point"]:
        """Values of the unknowns for which the formula holds. The least come first, unless a search must find one."""
        if not unknowns:
            return iter([self] * self.holds(formula))
        if not blocks.has_many_distances(formula):
            return self._listed(unknowns, formula)
        with suppress(OutOfRoom), within_a_part():
            return self._listed(unknowns, formula)
        return self._searched(unknowns, formula)

    def _listed(self, unknowns: Sequence[Node], formula: Node) -> Iterator["Point"]:
        """The solutions in their order, from the automaton of the formula."""
        compiler = self.analysis.compiler
        proper = [compiler.automaton(is_proper(x)) for x in unknowns if x.kind != "number"]
        return self.extended(unknowns, conjunction([self._sure(formula)[0], *proper]))

    def _searched(self, unknowns: Sequence[Node], formula: Node) -> Iterator["Point"]:
        """One solution if there is any, from a search that needs no automaton of the whole formula."""
        formula = And(formula, *(is_proper(x) for x in unknowns if x.kind != "number"))
        known = tuple(x for x in formula.free if x not in unknowns)
        has_known_values = only(self._word(known, 1), known)
        for case in _cases(Exists(unknowns, formula)):
            product = self.analysis.compiler.searcher.product(blocks.with_named_distances(case), has_known_values)
            values = accepted_values(product)
            if values is not None:
                # A number that no part reads may have any value.
                yield replace(self, tracks=self.tracks | {x: values.get(x, 0) for x in unknowns})
                return

    def _sure(self, formula: Node) -> tuple[dfa.Automaton, dfa.Automaton]:
        """Where it is known to hold, and where it is known to fail."""
        bounds = self.analysis.enclosure.bounds(formula, (Eq(N, self.value(N)),))
        return bounds.sure, ~bounds.possible

    def extended(self, unknowns: Sequence[Node], automaton: dfa.Automaton) -> Iterator["Point"]:
        for value in self._accepted(automaton, unknowns):
            point = replace(self, tracks=self.tracks | {unknowns[0]: value})
            yield from point.extended(unknowns[1:], automaton) if unknowns[1:] else [point]

    def _accepted(self, automaton: dfa.Automaton, unknowns: Sequence[Node]) -> Iterator[int]:
        """The values of the first unknown that go with some values of the others."""
        known, base = [x for x in automaton.tracks if x not in unknowns], bases(unknowns)[0]
        tracks = [*known, *unknowns]
        columns = np.broadcast_to(automaton.columns_over(tracks), bases(tracks))
        for head in _HEADS:
            choices = [columns[letter].reshape(base, -1) for letter in self._word(known, head)]
            can_accept: list[Any] = [automaton.accepts]  # For each number of letters left, the states that can.
            for choice in reversed(choices):
                require_time()
                can_accept.append(can_accept[-1][automaton.table[:, np.unique(choice)]].any(1))
            pending = [(0, np.zeros(1, int), 0)] if can_accept[-1][0] else []
            while pending:
                read, states, value = pending.pop()
                if read == len(choices):
                    yield value
                    continue
                for digit in reversed(range(base)):
                    following = automaton.table[states][:, choices[read][digit]]
                    if len(following := np.unique(following[can_accept[-2 - read][following]])):
                        pending.append((read + 1, following, value * base + digit if read else -digit))
            if can_accept[-1][0]:
                return

    def _word(self, tracks: Sequence[Node], head: int) -> list[tuple[int, ...]]:
        values, letters, radices = [self.tracks[x] for x in tracks], [], bases(tracks)
        for _ in range(max(value.bit_length() for value in self.tracks.values()) + head):
            letters.append(tuple(value % base for value, base in zip(values, radices, strict=True)))
            values = [value // base for value, base in zip(values, radices, strict=True)]
        return letters[::-1]


def _cases(formula: Node) -> Iterator[Node]:
    """Splits "some values pass this body" into bodies that a search can take, whose variables keep their names."""
    match formula:
        case nodes.Exists(_, body):
            simpler = blocks.merged(formula) or blocks.split(formula)
            yield from _cases(simpler) if simpler else [body]
        case nodes.Not(nodes.And(operands)):
            for operand in operands:
                yield from _cases(Not(operand))
        case _:
            yield formula
