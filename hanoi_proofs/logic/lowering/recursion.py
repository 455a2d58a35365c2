"""Lowers the calls in a claim of definitions that recur to give moves or to read a state.

It says whether a call has a value, what number or length it gives, and where its moves lead. `recursive_calls.py`
explains the terms routine, level and amount. A survey tests a routine at each level, until the answers repeat.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.types import ListOf
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.formula import FALSE, TRUE, ZERO, And, Eq, If, Le, N, Not, Or, Unsupported, conjuncts
from hanoi_proofs.logic.lowering import comparisons, lists
from hanoi_proofs.logic.lowering.recursive_calls import Joined, RecursiveCalls, Use, one_given_state, towers_of
from hanoi_proofs.logic.lowering.rules import Rules, piece_of
from hanoi_proofs.logic.lowering.symbols import Items, StateSymbol, Symbol, value_of
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.recursion.amounts import Amounts
from hanoi_proofs.logic.recursion.formulas import compared_with, holds_at, term_at
from hanoi_proofs.logic.recursion.replay import Level, Replay
from hanoi_proofs.logic.recursion.routines import Call, Piece
from hanoi_proofs.logic.recursion.shapes import Shape, Stop
from hanoi_proofs.logic.recursion.sums import sum_over_disks
from hanoi_proofs.logic.recursion.survey import Survey, survey
from hanoi_proofs.puzzle import CLASSIC, Peg

if TYPE_CHECKING:
    from hanoi_proofs.logic.lowering.walk import Lowering

_MOST_CASES = 300
_NOT_FOLLOWED = "the moves could not be followed: they are right from only some states, or lead far from any tower"


class Recursion(RecursiveCalls):
    """Lowers the calls of routines in a claim. At an n where a survey has no answer, the claim is left undecided."""

    def __init__(self, lowering: "Lowering", new_lowering: Callable[[], "Lowering"]) -> None:
        super().__init__(lowering)
        self._puzzle = lowering.context.program.puzzle
        self._rules = Rules(new_lowering)
        self._survey = cache(self._new_survey)
        self._amount = cache(self._new_amount)
        self._cases = 0

    def takes(self, function: Function, arguments: list[Symbol]) -> bool:
        """Takes a call that gives a list or is given a state, unless it is constant and so can be evaluated."""
        if self.lowering.constants.is_constant(function.body) and None not in map(value_of, arguments):
            return False
        gives_list = any(isinstance(each, ListOf) for each in self.context.program.result_types[function])
        return gives_list or any(isinstance(x, StateSymbol) for x in arguments)

    def level_of(self, size: Node, states: Sequence[StateSymbol]) -> Node:
        """The size of a state that differs from `size` by a constant, or else `size` without its constant term."""
        for state in states:
            if (state.size - size).is_constant:
                return state.size
        return size - size.constant

    def note(self, use: Use, states: Sequence[StateSymbol]) -> None:
        name = use.routine.function.name
        for state in states:
            self.context.rely_on(Le(use.level, state.size), f"'{name}' is given a state with too few disks")
        if use.routine.function in self.context.program.per_n:
            self.context.rely_on(Le(use.level, N), f"'{name}' uses tower(p), and is given a size above n")
        call = Call(use.routine, 0)
        found = self._survey((call,), use.state is not None, _has_value, call)
        has_value = self._formula(found, use.level, use.state, f"'{name}' could not be shown to end with a value")
        self.context.require(has_value, f"'{name}' has no value here")

    def amount(self, use: Use) -> Node:
        value, is_exact = self._amount(use)
        self.context.rely_on(is_exact, f"'{use.routine.function.name}' has a special case for a large disk")
        return value

    def _new_amount(self, use: Use) -> tuple[Node, Node]:
        amounts = Amounts(self._rules.cases_of, self._rules.sequence, use.routine)
        if use.state is None:
            return term_at(use.routine.function.name, amounts.sequence(use.routine), use.level), TRUE
        if self._puzzle != CLASSIC:
            raise Unsupported("a recursion on a state is counted only on the classic puzzle")
        return sum_over_disks(amounts, use.routine, use.state.disks, use.level)

    def solves(self, moves: Joined | Items, start: StateSymbol, goal: StateSymbol) -> Node:
        """Lowers `solves`, with a case for each list that the moves may be, and for each tower at either end."""
        self.context.require_one_size(start, goal)
        if isinstance(moves, Items) and moves.states:
            return self._path_solves(moves.states, start, goal)
        level = start.size
        parts = Joined.of(moves).parts
        read = [part.state for _, part in parts if isinstance(part, Use) and part.state]
        given = one_given_state([start, goal, *read])
        if given and given.size is not level:
            raise Unsupported("the recursion must be given a state of the same size as the start")

        def call_of(use: Use) -> Call:
            offset = use.level - level
            if not offset.is_constant or not isinstance(offset.constant, int):
                raise Unsupported("the size in a call must be the size of the start, plus or minus a constant")
            return Call(use.routine.shifted(offset.integer), 0)

        pieces = [
            (conjuncts(present), piece_of(part, level, call_of)) for present, part in parts if present is not FALSE
        ]
        ways = []
        for is_start, first in towers_of(start):
            for is_goal, last in towers_of(goal):
                are_the_ends = And(is_start, is_goal)
                with self.context.given(are_the_ends):
                    outcome = self._by_cases(pieces, partial(self._leads, level, given, first, last))
                    ways.append(And(are_the_ends, outcome))
        return Or(*ways)

    def _path_solves(self, states: Items, start: StateSymbol, goal: StateSymbol) -> Node:
        """A path is legal from its own start, so only its end is in question."""
        is_own_start = comparisons.equal(lists.at(states, ZERO), start)
        self.context.rely_on(is_own_start, "a path is followed only from its own start")
        return comparisons.equal(lists.from_the_end(states, 0), goal)

    def _by_cases(
        self, pieces: list[tuple[tuple[Node, ...], Piece]], outcome: Callable[[tuple[Piece, ...]], Node]
    ) -> Node:
        """Settles one condition after another, until it is known which pieces are in the list."""
        condition = next((x for conditions, _ in pieces for x in conditions), None)
        if condition is None:
            return outcome(tuple(piece for _, piece in pieces))
        self._cases += 1
        if self._cases > _MOST_CASES:
            raise Unsupported("the moves depend on too many conditions")
        outcomes = []
        for holds in (condition, Not(condition)):
            possible = [(conditions, piece) for conditions, piece in pieces if Not(holds) not in conditions]
            rest = [(tuple(x for x in conditions if x is not holds), piece) for conditions, piece in possible]
            with self.context.given(holds):
                outcomes.append(self._by_cases(rest, outcome))
        return If(condition, *outcomes)

    def _leads(
        self, level: Node, given: StateSymbol | None, start: Peg | None, goal: Peg | None, pieces: tuple[Piece, ...]
    ) -> Node:
        found = self._survey(pieces, given is not None, _leads, pieces, start, goal)
        return self._formula(found, level, given, _NOT_FOLLOWED)

    def _new_survey(
        self, pieces: tuple[Piece, ...], has_state: bool, test: Callable[..., bool | None], *arguments: object
    ) -> Survey:
        if has_state and self._puzzle.copies > 1:
            raise Unsupported("with copies, a recursion is followed only from a tower to a tower")
        self.context.follows_recursion = True
        return survey(self._puzzle, self._rules.cases_of, pieces, has_state, partial(test, *arguments))

    def _formula(self, found: Survey, level: Node, state: StateSymbol | None, gap: str) -> Node:
        """Where the test of a survey holds. It notes a gap, with this message, where that is not known."""
        holds = holds_at(periodic.combined(lambda x: x is True, found.outcomes), level)
        is_known = holds_at(periodic.combined(lambda x: x is not None, found.outcomes), level)
        if found.first_failure and state and self._puzzle == CLASSIC:
            is_there = Eq(level, len(found.first_failure))
            is_earlier, is_same = compared_with(state.disks, level, found.first_failure)
            holds = Or(holds, And(is_there, is_earlier))
            is_known = Or(is_known, And(is_there, Or(is_earlier, is_same)))
        self.context.rely_on(is_known, gap)
        return holds


def _has_value(call: Call, replay: Replay, level: Level) -> bool | None:
    answer = replay.has_value(level, call)
    return answer if isinstance(answer, bool) else None


def _leads(pieces: tuple[Piece, ...], start: Peg | None, goal: Peg | None, replay: Replay, level: Level) -> bool | None:
    """Whether the pieces lead from one end to the other. Each is a tower, or else the given state."""
    end = replay.run(level, pieces, Shape(level.k, start, start is None))
    if not isinstance(end, Shape):
        return None if end is Stop.UNKNOWN else False  # There is no larger disk, so an empty peg is empty.
    return replay.board.are_equal(end, Shape(level.k, goal, goal is None), partial(replay.peg_of, level))
