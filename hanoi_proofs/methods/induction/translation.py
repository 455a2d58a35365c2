"""Translates a claim's formulas into terms about registers.

A loop over `states` becomes one more input of the registers: a track, whose letters may have any values. A proof
holds whatever the letters are, so it covers every state at once. That is right only for a loop whose body the claim
needs to hold for all states. `Claim.universal_states` says which loops those are.
"""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from hanoi_proofs import limits
from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import formula, nodes
from hanoi_proofs.logic.claim import Claim, Event
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.n_alone import depends_on_n_alone
from hanoi_proofs.logic.nodes import Node, Sort
from hanoi_proofs.logic.ranges import MIXED_ROOT
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.induction.extremes import Loop, at_towers
from hanoi_proofs.methods.induction.hints import DistanceHints
from hanoi_proofs.methods.induction.largest_first import LargestFirst
from hanoi_proofs.methods.induction.lemmas import Lemma
from hanoi_proofs.methods.induction.linear import Linear, combine
from hanoi_proofs.methods.induction.sequences import Sequences
from hanoi_proofs.methods.induction.smallest_first import SmallestFirst
from hanoi_proofs.methods.induction.system import N, Run, System, Track
from hanoi_proofs.methods.induction.terms import And, Eq, If, Not, Or, Term, Variable, is_bool
from hanoi_proofs.methods.induction.witnesses import may_be_sampled
from hanoi_proofs.puzzle import CLASSIC, Puzzle

Folds = LargestFirst | SmallestFirst
MOST_MOVES = 3
_MOST_BITS = 10_000
_FARTHEST_SIZE = 16
_ONLY_THESE_LOOPS = (
    "it takes only loops over pegs, neighbours and short lists, and all(...) or not any(...) over the states"
)
_NOT_WHOLE = "a recurrence must give whole numbers, with whole coefficients"


@dataclass(frozen=True)
class Translation:
    """The claim is true at n if `goal` holds after n sizes, whatever the letters, and the `lemmas` are true.

    If the evaluator would meet a fault at n, then `faults` holds for some letters. The converse need not be true.
    `reached` and `instances` say in the same way that it would reach a universal quantifier, or find an instance of it.

    `guesses` says that what `extremes.py` and `sequences.py` have guessed is right. The other terms have their meaning
    only at an n at which it holds for all letters.
    """

    system: System
    folds: Folds
    holds: Term
    faults: Term
    reached: dict[ast.AST, Term]
    instances: dict[ast.AST, Term]
    guesses: Term
    lemmas: tuple[Lemma, ...]

    @property
    def goal(self) -> Term:
        """The guesses are right, the claim has no fault, and it holds."""
        return And(self.guesses, Not(self.faults), self.holds)

    def never_reaches_other_than(self, quantifiers: set[ast.AST]) -> Term:
        """No universal quantifier is reached, except perhaps these."""
        others = [reached for node, reached in self.reached.items() if node not in quantifiers]
        return And(*map(Not, others))


class _Case(NamedTuple):
    """A state is a list of these, of which exactly one has a true condition. It is that track, read up to `size`."""

    condition: Term
    track: Track
    size: Node = formula.N


def folds_for(puzzle: Puzzle, system: System, hints: DistanceHints) -> Folds:
    """Chooses the order in which the states of a puzzle are read."""
    if puzzle == CLASSIC:
        return LargestFirst(system, hints)
    return SmallestFirst(system, hints, puzzle)


def translate(claim: Claim, disks: DiskRange, sign_hints: Hints, distance_hints: DistanceHints) -> Translation:
    """Makes new registers for a claim. Raises `Unsupported` if the claim is not in the fragment."""
    try:
        with room_to_recurse():
            return _Translator(claim, sign_hints, distance_hints).translation(disks)
    except RecursionError:
        raise Unsupported("the definitions nest too deeply") from None


class _Translator:
    """Translates each node once. A truth value becomes a `Term`, a number a `Linear`, and a state a list of `_Case`."""

    def __init__(self, claim: Claim, sign_hints: Hints, distance_hints: DistanceHints) -> None:
        puzzle = claim.program.puzzle
        self._claim = claim
        self._system = System(puzzle.count_states(1))
        self._folds = folds_for(puzzle, self._system, distance_hints)
        # Only on a variant does induction take sequences, extremes over the states, and states of other sizes than n.
        # On the classic puzzle, automata decide those, and need no guess.
        self._is_variant = puzzle != CLASSIC
        self._sequences = Sequences(claim, self._system, sign_hints, self._read)
        self._recurrences_are_sequences = self._is_variant and not _are_whole(claim)
        self._universal_states = set(claim.universal_states)
        self._spare_states: list[Node] = []  # Free states, for the conditions of `at_towers`.
        self._guesses: list[Term] = []
        self._translated: dict[Node, Any] = {formula.N: Linear.of(N)}
        for state in claim.universal_states:
            self._add_free_state(state)

    def translation(self, disks: DiskRange) -> Translation:
        """Translates the whole claim."""
        claim = self._claim
        if self._is_variant:
            self._require_no_empty_quantifier_at_towers()
        holds = self._read(claim.value)
        possible_faults = claim.faults
        if disks.first > 0:
            no_disks = formula.Lt(formula.N, 1)
            possible_faults = [x for x in claim.faults if no_disks not in formula.conjuncts(x.condition)]
        faults = self._any(possible_faults)
        reached = {node: self._any(x.reached) for node, x in claim.quantifiers.items()}
        instances = {node: self._any(x.instances) for node, x in claim.quantifiers.items()}
        self._require_that_witnesses_suffice()
        if claim.counts_paths:
            raise Unsupported("it does not count or follow shortest paths")
        if not self._recurrences_are_sequences:
            self._add_recurrences()
        guesses = And(*self._sequences.guesses, *self._guesses)
        lemmas = tuple(Lemma(kind, claim.program.puzzle) for kind in self._folds.lemmas)
        return Translation(self._system, self._folds, holds, faults, reached, instances, guesses, lemmas)

    def _require_no_empty_quantifier_at_towers(self) -> None:
        """Declines a quantifier that may be empty, if it is within a loop that the towers are guessed to settle.

        An instance that is seen on a few states would prove nothing: on all states, an `any` might end before it.
        """
        for node, quantifier in self._claim.quantifiers.items():
            loops = {x for event in quantifier.reached for x in event.variables if x.kind == "state"}
            if quantifier.may_be_empty and not loops <= self._universal_states:
                reason = "it may be empty, and lies within a loop over the states that is no all(...)"
                raise self._unsupported_at(node, reason)

    def _require_that_witnesses_suffice(self) -> None:
        """Declines the claim unless an instance or a failure that is seen on a few states is one on all the states."""
        for node, quantifier in self._claim.quantifiers.items():
            # On a few states a loop may hold, although it fails on others.
            if quantifier.follows_failure and quantifier.may_be_empty:
                reason = "whether it has an instance depends on a loop over the states that may fail"
                raise self._unsupported_at(node, reason)
        allowed = may_be_sampled(self._claim.program)
        for use in self._claim.uses_of_states:
            if use not in allowed:
                raise self._unsupported_at(use, _ONLY_THESE_LOOPS)

    def _unsupported_at(self, part: ast.AST, reason: str) -> Unsupported:
        unsupported = Unsupported(reason)
        unsupported.place = self._claim.place(part)
        return unsupported

    def _add_free_state(self, variable: Node) -> None:
        self._translated[variable] = [_Case(True, self._system.any_state())]

    def _any(self, events: Iterable[Event]) -> Term:
        return Or(*(self._read(event.may_happen) for event in events))

    def _add_recurrences(self) -> None:
        for node, (start, step, _) in self._claim.registers.items():
            register = self._register(node)
            following = self._read(step)
            if node.sort is Sort.TRUTH:
                self._system.start[register] = bool(start)
                self._system.step[register] = following
            elif following.denominator() == 1 and type(start) is int:
                self._system.add_counter(register, start, following.times(1))
            else:
                raise Unsupported(_NOT_WHOLE)

    def _register(self, node: Node) -> Variable:
        """Gives the register for a term of a recurrence, or for whether that term has a value."""
        if self._recurrences_are_sequences:
            raise Unsupported(_NOT_WHOLE)
        if node not in self._claim.registers:
            assert isinstance(node, nodes.Recurrence | nodes.IsDefined)
            raise Unsupported(f"only calls like {node.sequence.call_at('n - 1')} can be followed for every n")
        return Variable(self._claim.registers[node].name, node.sort is Sort.TRUTH)

    def _read(self, node: Node) -> Any:
        """Translates a node. If that fails, the error gets the place of the innermost part that the user wrote."""
        if node not in self._translated:
            try:
                self._translated[node] = self._as_term_or_sequence(node)
            except Unsupported as unsupported:
                if not unsupported.place and node in self._claim.origins:
                    unsupported.place = self._claim.place(self._claim.origins[node])
                raise
        return self._translated[node]

    def _as_term_or_sequence(self, node: Node) -> Any:
        try:
            return self._as_term(node)
        except Unsupported:
            is_comparison = isinstance(node, nodes.Comparison | nodes.IsDefined)
            is_arithmetic = node.sort is Sort.NUMBER and not isinstance(node, nodes.Distance | nodes.PegOf)
            if not self._may_be_sequence(node) or not (is_comparison or is_arithmetic):
                raise
            return self._as_sequence(node)

    def _may_be_sequence(self, node: Node) -> bool:
        """Whether the node depends on n alone, and has no loop in it."""
        if not self._is_variant or not depends_on_n_alone(node):
            return False
        return not any(part.bound for part in formula.walk(node))

    def _as_sequence(self, node: Node) -> Any:
        try:
            if node.sort is Sort.TRUTH:
                return self._sequences.truth(node)
            return self._sequences.number(node)
        except (limits.OutOfReach, Fault) as error:
            raise Unsupported(str(error)) from None

    def _as_term(self, node: Node) -> Any:
        """Translates a node into linear arithmetic over the registers. `nodes.py` says what each kind means."""
        read = self._read
        folds = self._folds
        not_universal = [x for x in node.bound if x not in self._universal_states]
        if not_universal:
            return self._at_towers(node, not_universal)
        match node:
            case nodes.Boolean(value):
                return value
            case nodes.Not(operand):
                return Not(read(operand))
            case nodes.And(operands):
                return And(*map(read, operands))
            case nodes.Iff(left, right):
                return Eq(read(left), read(right))
            case nodes.Exists(_, body):
                return read(body)  # The bound states are free tracks.
            case nodes.If(condition, then, otherwise):
                return _select(read(condition), read(then), read(otherwise))
            case nodes.AtMostZero(number):
                return read(number).compared_with_zero("<=")
            case nodes.IsZero(number):
                return read(number).compared_with_zero("=")
            case nodes.Linear() if self._is_variant or _is_rational(node):
                return self._sum(node)
            case nodes.Floor(number):
                return read(number).floor()
            case nodes.FractionalPart(number):
                return read(number).fractional_part()
            case nodes.Min(left, right):
                return combine("min", read(left), read(right))
            case nodes.Max(left, right):
                return combine("max", read(left), read(right))
            case nodes.Power(_, exponent) if exponent is not formula.N:
                raise Unsupported("an exponent must be like n + 1")
            case nodes.Power(int(base), _) if base.bit_length() <= _MOST_BITS:
                return Linear.of(self._system.power(base))
            case nodes.Recurrence():
                return Linear.of(self._register(node))
            case nodes.IsDefined():
                return self._register(node)
            case nodes.Tower(peg, size) if size is formula.N or self._is_variant:
                return [_Case(True, Track(peg), size)]
            case nodes.Within(state, formula.N):
                read(state)
                return True  # Every track has n letters.
            case nodes.Tower() | nodes.Within():
                raise Unsupported("each state must have n disks")
            case nodes.WithoutLargest(state):
                return [case._replace(size=case.size - 1) for case in read(state)]
            case nodes.Moved(state, pegs) | nodes.AlongArc(state, pegs):
                return _with_move(read(state), pegs)
            case nodes.IsLegal(state, arc) if isinstance(folds, SmallestFirst):
                return self._of_states(folds.has_moved, _with_move(read(state), arc))
            case nodes.SameState(left, right):
                return self._of_states(folds.is_same, read(left), read(right))
            case nodes.Distance(start, goal):
                return self._of_states(folds.distance, read(start), read(goal))
            case nodes.PegOf(state, disk):
                if any(case.size is not formula.N for case in read(state)):
                    raise Unsupported("it follows pegs only in states of n disks")
                return self._of_states(partial(folds.peg_of, disk), read(state))
            case nodes.Variable() | nodes.The() | nodes.Total() | nodes.Greatest():
                raise Unsupported(_ONLY_THESE_LOOPS)
        for argument in node.args:
            read(argument)  # If an argument is declined too, the message names that smaller part.
        raise Unsupported("it takes only linear arithmetic, and powers of whole constants")

    def _sum(self, node: Node) -> Linear:
        """Translates a linear sum. Its parts that have no term of their own become one sequence, where roots cancel."""
        total = Linear()
        rest = nodes.number(node.constant)
        for atom, factor in node.parts.items():
            try:
                if not isinstance(factor, int | Fraction):
                    raise Unsupported(MIXED_ROOT)
                total += self._read(atom) * factor
            except Unsupported:
                if not self._may_be_sequence(atom):
                    raise
                rest += atom * factor
        if rest.is_constant and isinstance(rest.constant, int | Fraction):
            return total + Linear.of(rest.constant)
        number: Linear = self._as_sequence(rest)
        return total + number

    def _at_towers(self, node: Node, bound: list[Node]) -> Any:
        """Translates a loop that the claim does not need true throughout, by the guess that towers settle it."""
        is_over_states = self._is_variant and all(x.kind == "state" for x in bound)
        if not is_over_states or not isinstance(node, Loop):
            self._read(bound[0])  # This declines the variable, at its own place.
            raise Unsupported(_ONLY_THESE_LOOPS)
        # One free state stands for a universal loop only if that is not repeated for each value of another.
        if any(self._universal_states.intersection(part.bound) for part in formula.walk(*node.args)):
            raise Unsupported("it takes no all(...) over the states within another kind of loop over them")
        free = [x for x in self._spare_states if x not in node.free]
        while len(free) < len(bound):
            state = formula.variable("state")
            self._add_free_state(state)
            self._spare_states.append(state)
            free.append(state)
        value, condition = at_towers(node, bound, free[: len(bound)])
        result = self._read(value)
        self._guesses.append(self._read(condition))
        return result

    def _of_states(self, fold: Callable[..., Term], *states: list[_Case]) -> Any:
        """Applies a fold to some states, case by case."""
        first, *others = product(*states)
        result = self._of_cases(fold, first)  # Exactly one choice of cases holds, so the first needs no condition.
        for cases in others:
            condition = And(*(case.condition for case in cases))
            result = _select(condition, self._of_cases(fold, cases), result)
        return result

    def _of_cases(self, fold: Callable[..., Term], cases: Sequence[_Case]) -> Any:
        """Applies a fold to one case of each state, and takes its value at the size of those states."""
        size = cases[0].size
        if any(case.size is not size for case in cases):
            raise Unsupported("states that are compared must have one size")
        term = fold(*(case.track for case in cases))
        if size.is_constant and size.integer <= limits.DISKS:
            term = Run(self._system, [term]).value_at(max(0, size.integer), term)
        elif size.parts == {formula.N: 1} and abs(size.integer) <= _FARTHEST_SIZE:
            term = self._system.shifted(term, size.integer)
        else:
            raise Unsupported(f"a state's size must be a constant, or n plus or minus at most {_FARTHEST_SIZE}")
        return term if is_bool(term) else Linear.of(term)


def _with_move(state: list[_Case], pegs: tuple[int, int]) -> list[_Case]:
    moved = []
    for condition, (letter, moves), size in state:
        if len(moves) == MOST_MOVES:
            raise Unsupported(f"neighbours may nest at most {MOST_MOVES} deep")
        moved.append(_Case(condition, Track(letter, (*moves, pegs)), size))
    return moved


def _select(condition: Term, then: Any, otherwise: Any) -> Any:
    """Chooses between two truth values, two numbers or two states."""
    if isinstance(condition, bool):
        return then if condition else otherwise
    if isinstance(then, Linear):
        return combine("ite", then, otherwise, condition)
    if isinstance(then, list):
        return _only_if(condition, then) + _only_if(Not(condition), otherwise)
    return If(condition, then, otherwise)


def _only_if(condition: Term, cases: list[_Case]) -> list[_Case]:
    return [case._replace(condition=And(condition, case.condition)) for case in cases]


def _is_rational(node: nodes.Linear) -> bool:
    return all(isinstance(x, int | Fraction) for x in (node.offset, *node.coefficients))


def _are_whole(claim: Claim) -> bool:
    """Whether the recurrences have only whole start values and coefficients, so that they can be registers."""
    registers = [register for node, register in claim.registers.items() if node.sort is Sort.NUMBER]
    numbers = [register.start for register in registers]
    for part in formula.walk(*(register.step for register in registers)):
        if isinstance(part, nodes.Linear):
            numbers += [part.offset, *part.coefficients]
        elif isinstance(part, nodes.Power):
            numbers.append(part.base)
    return all(type(x) is int for x in numbers)
