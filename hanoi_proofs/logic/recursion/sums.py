"""Writes the amount of a routine that reads a state as a sum over the disks.

In each case the amount is a weight plus the amount of one call at a lower level. So the calls form a chain, which a
finite machine follows from the largest disk down. Its control at a level is the next call, with the number of levels
that are still to pass. A formula keeps the controls in the pegs of a few hidden states.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import periodic, states
from hanoi_proofs.logic.arithmetic import power, total
from hanoi_proofs.logic.formula import ONE, TRUE, ZERO, And, Eq, Exists, ForAll, If, Le, Or, Unsupported, variable
from hanoi_proofs.logic.nodes import Node, add, number
from hanoi_proofs.logic.recursion.amounts import Amounts
from hanoi_proofs.logic.recursion.formulas import Doubling, doubles, holds_at
from hanoi_proofs.logic.recursion.routines import REACH, Call, Letters, Routine
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.puzzle import CLASSIC

_MOST_CONTROLS = 81
Control = Call | None  # None means that the chain has ended.
Situation = tuple[Control, Letters]


class Sum(NamedTuple):
    """The amount is `value` wherever `is_exact` holds."""

    value: Node
    is_exact: Node


def sum_over_disks(amounts: Amounts, routine: Routine, state: Node, level: Node) -> Sum:
    """The amount of a routine at a level, for a state that has at least so many disks."""
    chain = _Chain(amounts, routine, state, level)
    by_factor: dict[Number, list[Situation]] = defaultdict(list)
    by_constant: dict[Number, list[Situation]] = defaultdict(list)
    by_error: dict[tuple[int, Number], list[Situation]] = defaultdict(list)
    is_exact = TRUE
    for control, letters in chain.following:
        if control is None or control.depth > 0:
            continue
        weights = amounts.sequence(control.routine, letters)
        doubling, stop, is_for_good = _doubling_of(weights)
        by_factor[doubling.factor].append((control, letters))
        by_constant[doubling.constant].append((control, letters))
        for k, error in doubling.errors(weights, stop).items():
            by_error[k, error].append((control, letters))
        if not is_for_good:
            is_exact = And(is_exact, Le(level, stop - 1))
    parts = []
    k_variable = variable("unary")
    for weight, groups in ((power(2, k_variable), by_factor), (ONE, by_constant)):
        for multiple, situations in groups.items():
            parts.append(total([k_variable], chain.meets(situations, k_variable), weight) * multiple)
    for (k, error), situations in by_error.items():
        parts.append(If(chain.meets(situations, number(k)), number(error), ZERO))
    return Sum(add(parts), is_exact)


def _doubling_of(weights: Sequence) -> tuple[Doubling, int, bool]:
    """A doubling, a level before which its errors are to be listed, and whether it has no error from there on.

    If the weights leave their first doubling for good, it goes as far as their first error, to find a late slip.
    """
    doubling = Doubling.through(weights, weights.start)
    if doubles(weights) and doubling.is_small and len(doubling.errors(weights, weights.start)) <= 2 * REACH:
        return doubling, weights.start, True
    doubling = Doubling.through(weights, REACH)
    later_errors = [k for k in doubling.errors(weights, weights.start + weights.order + 2 * REACH) if k > REACH]
    if not doubling.is_small or not later_errors:
        raise Unsupported("a recursion on a state may add, for disk k, only a small multiple of 2^k and a constant")
    return doubling, later_errors[0] + 1, False


class _Chain:
    """The machine that follows the calls. `following` gives the next control in each situation, for each level."""

    def __init__(self, amounts: Amounts, routine: Routine, state: Node, level: Node) -> None:
        self._amounts = amounts
        self._state = state
        self._level = level
        width = max(len(letters) for cases in amounts.cases.values() for letters in cases)
        self.following: dict[Situation, periodic.Periodic[Control]] = {}
        self._controls: list[Control] = [Call(routine, 0)]
        for control in self._controls:  # The list grows as new controls are met.
            for letters in product(CLASSIC.all_pegs, repeat=width):
                following = self.following[control, letters] = self._following(control, letters)
                self._controls += [
                    x for x in dict.fromkeys(following.prefix + following.cycle) if x not in self._controls
                ]
            if len(self._controls) > _MOST_CONTROLS:
                raise Unsupported(
                    f"the other arguments of a recursion on a state may take {_MOST_CONTROLS} values at most"
                )
        self._tracks = [variable("state")]
        while 3 ** len(self._tracks) < len(self._controls):
            self._tracks.append(variable("state"))
        self._is_run = self._run()

    def _following(self, control: Control, letters: Letters) -> periodic.Periodic[Control]:
        """The control at level k, for each k, if this is the one at level k + 1."""
        start = max(self._amounts.start, REACH)
        controls = []
        for k in range(start + self._amounts.period):
            call = control
            if control and control.depth == 0:
                _, call = self._amounts.at(control.routine, k + 1, letters)
            controls.append(call and Call(call.routine, call.depth - 1))
        return periodic.shortest(tuple(controls), start)

    def _run(self) -> Node:
        """The hidden states hold the control at each level, from the first one down to level 0."""
        k = variable("unary")
        ways = []
        for situation, following in self.following.items():
            for control in dict.fromkeys(following.prefix + following.cycle):
                applies = periodic.combined(lambda x, wanted=control: x == wanted, following)
                ways.append(And(self._is_in(situation, k + 1), holds_at(applies, k), self._has(control, k)))
        each_step = ForAll([k], Le(k + 1, self._level), Or(*ways))
        return And(self._has(self._controls[0], self._level), each_step)

    def meets(self, situations: list[Situation], k: Node) -> Node:
        """The chain is in one of the situations at level k."""
        is_in_one = Or(*(self._is_in(situation, k) for situation in situations))
        return And(Le(k, self._level), Exists(self._tracks, And(self._is_run, is_in_one)))

    def _is_in(self, situation: Situation, k: Node) -> Node:
        control, letters = situation
        conditions = [self._has(control, k)]
        for depth, peg in enumerate(letters):
            is_there = Eq(states.peg(self._state, k - depth), int(peg))
            conditions.append(If(Le(k, depth), Eq(number(int(peg)), 0), is_there))
        return And(*conditions)

    def _has(self, control: Control, k: Node) -> Node:
        """The digits of the control's number, in base 3, are the pegs of disk k + 1 in the hidden states."""
        code = self._controls.index(control)
        return And(*(Eq(states.peg(track, k + 1), code // 3**i % 3) for i, track in enumerate(self._tracks)))
