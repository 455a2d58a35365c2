"""Reads the body of a routine into its rules, by lowering it with a variable for the level."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import nodes, periodic, sequences, states
from hanoi_proofs.logic.claim import Event
from hanoi_proofs.logic.formula import TRUE, ZERO, And, Eq, If, Le, Not, Or, Unsupported, variable
from hanoi_proofs.logic.lowering import classic, words
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.recurrences import scope_of
from hanoi_proofs.logic.lowering.recursive_calls import Joined, Part, RecursiveCalls, Use, towers_of
from hanoi_proofs.logic.lowering.symbols import Items, PegSymbol, StateSymbol, Symbol, symbol_of, value_of
from hanoi_proofs.logic.n_alone import SequenceEvaluator, depends_on_n_alone
from hanoi_proofs.logic.nodes import Node, add, number
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.recursion.routines import (
    LEVEL,
    MOST_ROUTINES,
    REACH,
    Argument,
    Call,
    Cases,
    Disks,
    Letters,
    Piece,
    Routine,
    Rule,
    Size,
    Step,
)
from hanoi_proofs.logic.substitution import Substitution
from hanoi_proofs.puzzle import CLASSIC

if TYPE_CHECKING:
    from hanoi_proofs.logic.lowering.walk import Lowering

_GIVEN = variable("state")
_LONGEST_STRIDE = 64
_LARGEST_CONSTANT = 2_000
_LEVELS_BEFORE_A_LARGER_CONSTANT = 300
_ONLY_THESE_CONDITIONS = (
    "a recursion may test only its size, the pegs of its largest disks, and arguments with few values"
)
_CONNECTIVES: dict[type[Node], Callable[..., bool]] = {
    nodes.Not: operator.not_,
    nodes.And: lambda *values: all(values),
    nodes.Iff: operator.eq,
    nodes.If: lambda condition, then, otherwise: then if condition else otherwise,
}


class _NeedsLetter(Exception):
    """The body reads the peg of a disk that the case has left open."""


class _PlainHints:
    """Hints that settle the sign of a polynomial, a power or a remainder. `signs.py` checks them like any others."""

    def strides(self, coefficients: tuple[Number, ...]) -> Iterable[int]:
        return range(1, _LONGEST_STRIDE + 1)

    def ratios(self, coefficients: tuple[Number, ...]) -> Iterable[Fraction]:
        return [Fraction(1)] * len(coefficients)


class Rules:
    """Reads the rules of the routines of one program, and remembers them. `new_lowering` starts a fresh lowering."""

    def __init__(self, new_lowering: Callable[[], "Lowering"]) -> None:
        self._new_lowering = new_lowering
        self._evaluator = SequenceEvaluator({}, _PlainHints(), self._surely, _no_sequence)
        self._cases: dict[Routine, Cases] = {}
        self._where = cache(self._truth)

    def cases_of(self, routine: Routine) -> Cases:
        """The rules of a routine."""
        if routine not in self._cases:
            if len(self._cases) > 4 * MOST_ROUTINES:
                raise Unsupported("the recursions are called with too many different arguments")
            self._cases[routine] = self._cases_from(routine, ())
        return self._cases[routine]

    def sequence(self, x: Node) -> sequences.Sequence:
        """The value of a number of a rule at each level."""
        if not depends_on_n_alone(x):
            _no_sequence(x)
        return self._evaluator.sequence(x)

    def _cases_from(self, routine: Routine, letters: Letters) -> Cases:
        try:
            return {letters: self._rules(_Body(self._new_lowering(), routine, letters))}
        except _NeedsLetter:
            cases: Cases = {}
            for peg in CLASSIC.all_pegs:
                cases |= self._cases_from(routine, (*letters, peg))
            return cases

    def _rules(self, body: "_Body") -> Periodic[Rule | None]:
        """Settles the conditions of a lowered body at each level."""
        result = body.result()
        parts = result.parts if isinstance(result, Joined) else ()
        terms = _terms(body.length(result) if isinstance(result, Joined) else result)
        faults = body.context.faults
        has_gap = Or(*(event.happens for event in faults if event.is_gap))
        has_fault = Or(*(event.happens for event in faults if not event.is_gap))
        calls = [(Or(*(event.happens for event in events)), call) for call, events in body.calls.items()]
        guards = (guard for guard, _ in (*calls, *parts, *terms))
        conditions = list(dict.fromkeys([has_gap, has_fault, *guards]))

        @cache
        def rule(*truths: bool | None) -> Rule | None:
            holds = dict(zip(conditions, truths, strict=True))
            if None in truths or holds[has_gap]:
                return None
            if holds[has_fault]:
                return Rule(True, (), (), (), ZERO)
            made = tuple(call for guard, call in calls if holds[guard])
            pieces = tuple(piece_of(part, LEVEL, _call_of) for guard, part in parts if holds[guard])
            amount = add(term for guard, term in terms if holds[guard])
            called = {x: factor for x, factor in amount.parts.items() if isinstance(x, nodes.Recurrence)}
            factors: Any = tuple((x.sequence, factor) for x, factor in called.items())
            return Rule(False, made, pieces, factors, amount - add(x * factor for x, factor in called.items()))

        return periodic.combined(rule, *map(self._where, conditions))

    def _truth(self, formula: Node) -> Periodic[bool | None]:
        """The truth of a condition at each level, or None where that is not known."""
        if isinstance(formula, nodes.Boolean):
            return Periodic((), (formula.value,))
        if isinstance(formula, nodes.Comparison) and depends_on_n_alone(formula):
            truth = self._evaluator.truth(formula)
            if len(truth.prefix) > _LARGEST_CONSTANT:
                return Periodic(truth.prefix[:_LEVELS_BEFORE_A_LARGER_CONSTANT], (None,))
            return truth
        if type(formula) not in _CONNECTIVES:
            raise Unsupported(_ONLY_THESE_CONDITIONS)

        def connected(*values: bool | None) -> bool | None:
            return None if None in values else _CONNECTIVES[type(formula)](*values)

        return periodic.combined(connected, *map(self._where, formula.args))

    def _surely(self, formula: Node) -> Periodic[bool]:
        truth = self._where(formula)
        if None in truth.prefix + truth.cycle:
            raise Unsupported(_ONLY_THESE_CONDITIONS)
        return periodic.combined(bool, truth)


def _not_in_a_rule(*arguments: object) -> NoReturn:
    raise Unsupported("a recursion may not use n, and of the words about states only peg, tower and without_largest")


def _no_sequence(x: Node) -> NoReturn:
    raise Unsupported("a recursion may only add its calls, times constants, to a formula in its size")


def _terms(x: Node) -> list[tuple[Node, Node]]:
    """Takes a sum apart into terms that are added where their conditions hold."""
    terms = [(TRUE, number(x.constant))]
    for atom, factor in x.parts.items():
        if not isinstance(atom, nodes.If):
            terms.append((TRUE, atom * factor))
            continue
        for taken, side in ((atom.condition, atom.then), (Not(atom.condition), atom.otherwise)):
            terms += [(And(taken, guard), term * factor) for guard, term in _terms(side)]
    return terms


def _call_of(use: Use) -> Call:
    return Call(use.routine, (LEVEL - use.level).integer)


def piece_of(part: Part, level: Node, call_of: Callable[[Use], Call]) -> Piece:
    """Writes a part of a list in terms of the level."""
    if isinstance(part, Use):
        return call_of(part)
    if part is None or part.disk is None or part.disk.is_constant:
        return part
    offset = part.disk - level
    return Step(LEVEL + offset, part.source, part.target) if offset.is_constant else None


class _Body(RecursiveCalls):
    """Lowers the body of a routine for one case of the letters.

    A state among the arguments has `LEVEL` disks, and an unknown number of larger ones. The rule has a gap wherever
    that number would matter.
    """

    def __init__(self, lowering: "Lowering", routine: Routine, letters: Letters) -> None:
        super().__init__(lowering)
        lowering.recursion = self
        own_words: dict[str, Callable[..., Symbol]] = dict.fromkeys(lowering.words, _not_in_a_rule)
        own_words |= {"tower": self._tower, "without_largest": self._without_largest}
        if "peg" in lowering.words:
            own_words["peg"] = self._peg
        lowering.words = own_words | words.RULES
        self.calls: dict[Call, list[Event]] = defaultdict(list)
        self._routine = routine
        self._letters = letters
        self._larger_disks: dict[Node, Node] = {}

    def result(self) -> Joined | Node:
        """Lowers the body."""
        function = self._routine.function
        scope = scope_of(function, [self._symbol(x) for x in self._routine.arguments])
        result = self.lowering.guarded(TRUE, function.body, scope, otherwise=ZERO)
        if any(quantifier.may_be_empty for quantifier in self.context.quantifiers.values()):
            raise Unsupported(f"'{function.name}' calls itself, and has a quantifier that may be empty")
        return Joined.of(result) if isinstance(result, Items | Joined) else result

    def _symbol(self, argument: Argument) -> Symbol:
        if isinstance(argument, Size):
            return LEVEL + argument.offset
        if not isinstance(argument, Disks):
            return symbol_of(argument.value)
        size = self._unknown_size()
        return StateSymbol(_GIVEN if argument.tower is None else states.tower(argument.tower, size), size)

    def _unknown_size(self) -> Node:
        larger = variable("unary")
        self._larger_disks[larger] = ZERO
        return LEVEL + larger

    def _tower(self, context: Context, peg: PegSymbol, size: Node | None = None) -> Symbol:
        """With no size it has n disks. The claim makes sure that n is at least the level."""
        if size:
            return classic.RULES["tower"](context, peg, size)
        return StateSymbol(classic.RULES["tower"](context, peg).disks, self._unknown_size())

    def takes(self, function: Function, arguments: list[Symbol]) -> bool:
        is_constant = None not in map(value_of, arguments)
        return not (is_constant and self.lowering.constants.is_constant(function.body))

    def level_of(self, size: Node, states: Sequence[StateSymbol]) -> Node:
        """The callee keeps the caller's offset, unless that would put it at a higher level."""
        fall = LEVEL + self._routine.offset - size
        if not fall.is_constant or fall.integer > REACH:
            raise Unsupported(f"a recursion must lower its size by a constant, of at most {REACH}")
        return LEVEL - max(0, fall.integer)

    def note(self, use: Use, states: Sequence[StateSymbol]) -> None:
        for state in states:
            self._require_disks(state, use.level)
        self.context.note(self.calls[_call_of(use)], TRUE)

    def amount(self, use: Use) -> Node:
        return nodes.Recurrence(LEVEL, _call_of(use), 0)

    def _require_disks(self, state: StateSymbol, count: Node) -> None:
        least_size = Substitution(self._larger_disks)(state.size)
        self.context.rely_on(Le(count, least_size), "a state may have too few disks")

    def _without_largest(self, context: Context, state: StateSymbol) -> StateSymbol:
        """Only the size changes. A disk beyond the size is never read."""
        self._require_disks(state, number(1))
        return StateSymbol(state.disks, state.size - 1)

    def _peg(self, context: Context, state: StateSymbol, disk: Node) -> PegSymbol:
        disk = context.whole(disk, "a disk")
        context.require(Le(1, disk), "there is no such disk")
        self._require_disks(state, disk)
        index = ZERO
        for condition, tower in towers_of(state):
            index = If(condition, number(int(self._letter(disk) if tower is None else tower)), index)
        return PegSymbol(index)

    def _letter(self, disk: Node) -> int:
        """The peg of a disk of the given state. A constant, as in a base case, is taken to be the level."""
        if disk.is_constant:
            self.context.rely_on(Eq(disk, LEVEL), "a small disk is read at a high level")
            disk = LEVEL
        depth = LEVEL - disk
        if not depth.is_constant or not 0 <= depth.integer < REACH:
            raise Unsupported(f"a recursion on a state may read only the {REACH} disks from its size down")
        if depth.integer >= len(self._letters):
            raise _NeedsLetter
        return self._letters[depth.integer]
