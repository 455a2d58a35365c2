"""Writes the amount of a routine that reads a state as a sum over the disks.

In each case the amount is a weight plus the amount of one call at a lower level. So the calls form a chain, which a
finite machine follows from the largest disk down. Its control at a level is the next call, with the number of levels
that are still to pass. A formula keeps the controls in the pegs of a few hidden states.
"""

import operator
from collections import defaultdict
from functools import partial
from itertools import product
from typing import NamedTuple

from hanoi_proofs.logic import periodic, states
from hanoi_proofs.logic.arithmetic import power, total
from hanoi_proofs.logic.formula import TRUE, ZERO, And, Eq, Exists, ForAll, If, Le, Or, Unsupported, variable
from hanoi_proofs.logic.nodes import Node, add, number
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.recursion.amounts import Amounts
from hanoi_proofs.logic.recursion.formulas import Doubling, holds_at
from hanoi_proofs.logic.recursion.routines import REACH, Call, Letters, Routine
from hanoi_proofs.puzzle import CLASSIC

_MOST_CONTROLS = 81
_LEVELS_AFTER_A_SLIP = 2
Control = Call | None  # None means that the chain has ended.
Situation = tuple[Control, Letters]
Transitions = dict[Situation, Periodic[Control]]  # The control at each level k, given the situation at level k + 1.


class Sum(NamedTuple):
    """The amount is `value` wherever `is_exact` holds."""

    value: Node
    is_exact: Node


def sum_over_disks(amounts: Amounts, routine: Routine, state: Node, level: Node) -> Sum:
    """The amount of a routine at a level, for a state that has at least so many disks.

    An automaton reads the largest disk first, so it cannot afford to single out a high level that lies far below that.
    If the chain or a weight is irregular at a high level, the sum is exact only up to a little above that level.
    """
    following = _transitions(amounts, routine)
    calling = [(control, letters) for control, letters in following if control and control.depth == 0]
    weights = {(control, letters): amounts.sequence(control.routine, letters) for control, letters in calling}
    doublings = {situation: Doubling.through(terms, REACH) for situation, terms in weights.items()}
    for situation, doubling in doublings.items():
        if not doubling.is_small or REACH + 2 in doubling.errors(weights[situation], REACH + 3):
            raise Unsupported("a recursion on a state may add, for disk k, only a small multiple of 2^k and a constant")

    irregular = []
    for controls in following.values():
        period = len(controls.cycle)
        irregular += [
            k for k in range(REACH + period, len(controls.prefix) + period) if controls[k] != controls[k - period]
        ]
    for situation, terms in weights.items():
        # The errors obey a recurrence of order at most 2 more than that of the weights. So if these are 0, all are.
        stop = max(terms.start, REACH) + terms.order + 2
        irregular += [k for k in doublings[situation].errors(terms, stop) if k >= REACH]
    last = min(irregular) + _LEVELS_AFTER_A_SLIP if irregular else REACH
    is_exact = Le(level, last) if irregular else TRUE

    k = variable("unary")
    groups: dict[tuple[Node, Node], list[Situation]] = defaultdict(list)  # By a condition on k, and what is added then.
    for situation, doubling in doublings.items():
        groups[TRUE, power(2, k) * doubling.factor].append(situation)
        groups[TRUE, number(doubling.constant)].append(situation)
        for place, error in doubling.errors(weights[situation], last + 1).items():
            groups[Eq(k, place), number(error)].append(situation)
    chain = _Chain(following, state, level, is_exact)
    parts = []
    for (condition, weight), situations in groups.items():
        meets = And(condition, chain.meets(situations, k))
        parts.append(total([k], meets, weight) if condition is TRUE else If(Exists([k], meets), weight, ZERO))
    return Sum(add(parts), is_exact)


def _transitions(amounts: Amounts, routine: Routine) -> Transitions:
    width = max(len(letters) for cases in amounts.cases.values() for letters in cases)
    start = max(amounts.start, REACH)
    found: Transitions = {}
    controls: list[Control] = [Call(routine, 0)]
    for control in controls:  # The list grows as new controls are met.
        for letters in product(CLASSIC.all_pegs, repeat=width):
            following = [_next_control(amounts, control, letters, k) for k in range(start + amounts.period)]
            found[control, letters] = periodic.shortest(tuple(following), start)
            controls += [x for x in dict.fromkeys(following) if x not in controls]
        if len(controls) > _MOST_CONTROLS:
            raise Unsupported(f"the other arguments of a recursion on a state may take at most {_MOST_CONTROLS} values")
    return found


def _next_control(amounts: Amounts, control: Control, letters: Letters, k: int) -> Control:
    if control and control.depth == 0:
        _, control = amounts.at(control.routine, k + 1, letters)
    return control and Call(control.routine, control.depth - 1)


class _Chain:
    """The formulas about the chain of calls from one level. They may be wrong where `is_exact` is false."""

    def __init__(self, following: Transitions, state: Node, level: Node, is_exact: Node) -> None:
        self._state = state
        self._level = level
        self._is_exact = is_exact
        self._controls = list(dict.fromkeys(control for control, _ in following))
        self._tracks = [variable("state")]
        while 3 ** len(self._tracks) < len(self._controls):
            self._tracks.append(variable("state"))
        self._is_run = self._run(following)

    def _run(self, following: Transitions) -> Node:
        """The hidden states hold the control at each level, from the first one down to level 0."""
        k = variable("unary")
        ways = []
        for situation, controls in following.items():
            for control in dict.fromkeys(controls.prefix + controls.cycle):
                applies = periodic.combined(partial(operator.eq, control), controls)
                ways.append(And(self._is_in(situation, k + 1), holds_at(applies, k), self._has(control, k)))
        each_step = ForAll([k], And(Le(k + 1, self._level), self._is_exact), Or(*ways))
        return And(self._has(self._controls[0], self._level), each_step)

    def meets(self, situations: list[Situation], k: Node) -> Node:
        """The chain is in one of the situations at level k."""
        is_in_one = Or(*(self._is_in(situation, k) for situation in situations))
        return And(Le(k, self._level), self._is_exact, Exists(self._tracks, And(self._is_run, is_in_one)))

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
