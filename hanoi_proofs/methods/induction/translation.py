"""Translates a claim's formulas into terms about registers.

A loop over `states` becomes one more track with free letters, which stands for every state at once. That is
right only where the claim needs the body to hold for them all, and the lowering says which loops those are.
"""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any

from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import formula, nodes
from hanoi_proofs.logic.claim import Claim, Event
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.nodes import Node, Sort
from hanoi_proofs.methods.induction import folds
from hanoi_proofs.methods.induction.linear import Linear, combine, compare, over_common_denominator
from hanoi_proofs.methods.induction.system import N, System, Track
from hanoi_proofs.methods.induction.terms import And, Eq, If, Not, Or, Term, Variable
from hanoi_proofs.methods.induction.witnesses import may_be_sampled
from hanoi_proofs.puzzle import CLASSIC

_Cases = list[tuple[Term, Track]]  # A state: exactly one condition holds, and its track is the state.
_MOST_MOVES, _MOST_BITS = 3, 10_000
_LOOPS = "it takes only loops over pegs, neighbours and short lists, and all(...) or not any(...) over the states"


@dataclass(frozen=True)
class Translation:
    """The claim is true at n if `goal` holds after n disks, whatever the letters.

    `faults`, `reached` and `instances` hold for some letters at least whenever the evaluator would meet a
    fault, reach that universal quantifier, or find an instance of it.
    """

    system: System
    holds: Term
    faults: Term
    reached: dict[ast.AST, Term]
    instances: dict[ast.AST, Term]
    lemmas: tuple[str, ...]
    guesses: Term = True  # The other terms have their meaning only at an n at which this holds, whatever the letters.

    @property
    def goal(self) -> Term:
        return And(self.guesses, Not(self.faults), self.holds)

    def never_reaches_other_than(self, quantifiers: set[ast.AST]) -> Term:
        return And(*(Not(reached) for node, reached in self.reached.items() if node not in quantifiers))


def translate(claim: Claim, disks: DiskRange, translator: "Translator | None" = None) -> Translation:
    """Raises `Unsupported` if the claim is not in the fragment. Each puzzle but the classic one needs a translator."""
    assert translator or claim.program.puzzle == CLASSIC
    try:
        with room_to_recurse():
            return (translator or Translator(claim, System())).translation(disks)
    except RecursionError:
        raise Unsupported("the definitions nest too deeply") from None


class Translator:
    def __init__(self, claim: Claim, system: System) -> None:
        self._claim, self._system = claim, system
        self._lemmas: dict[str, None] = {}
        self._known: dict[Node, Any] = {formula.N: Linear.of(N)}
        self._known |= {state: [(True, self._system.any_state())] for state in claim.universal_states}

    def translation(self, disks: DiskRange) -> Translation:
        claim = self._claim
        holds = self._read(claim.value)
        no_disks = formula.Lt(formula.N, 1) if disks.first else None
        faults = self._any(event for event in claim.faults if no_disks not in formula.conjuncts(event.condition))
        reached = {node: self._any(quantifier.reached) for node, quantifier in claim.quantifiers.items()}
        instances = {node: self._any(quantifier.instances) for node, quantifier in claim.quantifiers.items()}
        for node, quantifier in claim.quantifiers.items():
            # Instances are sought on a few states, on which a loop may hold although it fails on others.
            if quantifier.follows_failure and quantifier.may_be_empty:
                unsupported = Unsupported("whether it has an instance depends on a loop over the states that may fail")
                unsupported.place = claim.place(node)
                raise unsupported
        sampled = may_be_sampled(claim.program)
        if use := next((x for x in claim.uses_of_states if x not in sampled), None):
            unsupported = Unsupported(_LOOPS)
            unsupported.place = claim.place(use)
            raise unsupported
        if claim.counts_paths:
            raise Unsupported("it does not count or follow shortest paths")
        self._add_recurrences()
        return Translation(self._system, holds, faults, reached, instances, tuple(self._lemmas))

    def _any(self, events: Iterable[Event]) -> Term:
        return Or(*(self._read(event.may_happen) for event in events))

    def _add_recurrences(self) -> None:
        for node, (start, step, _) in self._claim.registers.items():
            register, following = self._register(node), self._read(step)
            if node.sort is Sort.NUMBER:
                (following,), denominator = over_common_denominator(following)
                if denominator != 1 or type(start) is not int:
                    raise Unsupported("a recurrence must give whole numbers, with whole coefficients")
                self._system.unbounded.add(register)
            self._system.start[register], self._system.step[register] = start, following  # type: ignore[assignment]

    def _read(self, node: Node) -> Any:
        """A truth value is a `Term`, a number is a `Linear`, and a state is `_Cases`."""
        if node not in self._known:
            try:
                self._known[node] = self._translated(node)
            except Unsupported as unsupported:
                if not unsupported.place and node in self._claim.origins:
                    unsupported.place = self._claim.place(self._claim.origins[node])
                raise
        return self._known[node]

    def _translated(self, node: Node) -> Any:
        for variable in node.bound:
            self._read(variable)  # This declines any variable but that of a universal loop.
        self._require_in_fragment(node)
        args = [self._read(arg) for arg in node.args]
        match node:
            case nodes.Boolean(value):
                return value
            case nodes.Within():
                return True  # Every track has n letters.
            case nodes.Not():
                return Not(*args)
            case nodes.And():
                return And(*args)
            case nodes.Iff():
                return Eq(*args)
            case nodes.Exists():
                return args[0]  # The bound states are free tracks.
            case nodes.If():
                return _select(*args)
            case nodes.AtMostZero():
                return compare("<=", args[0], Linear())
            case nodes.IsZero():
                return compare("=", args[0], Linear())
            case nodes.Linear(int() | Fraction() as offset, coefficients, _) if _are_rational(coefficients):
                terms = (x * coefficient for x, coefficient in zip(args, coefficients, strict=True))
                return sum(terms, Linear.of(offset))
            case nodes.Floor():
                return args[0].floor()
            case nodes.FractionalPart():
                return args[0].fractional_part()
            case nodes.Min():
                return combine("min", *args)
            case nodes.Max():
                return combine("max", *args)
            case nodes.Power(int(base), _) if base.bit_length() <= _MOST_BITS:
                return Linear.of(self._system.power(base))
            case nodes.Recurrence():
                return Linear.of(self._register(node))
            case nodes.IsDefined():
                return self._register(node)
            case nodes.Tower(peg, _):
                return [(True, Track(peg))]
            case nodes.Moved(_, pegs):
                return with_move(args[0], pegs)
            case nodes.SameState():
                return by_cases(args, lambda *tracks: self._system.read(folds.EQUAL, *tracks))
            case nodes.Distance():
                return by_cases(args, self._distance)
            case nodes.PegOf(_, disk):
                if disk not in (formula.ONE, formula.N):
                    raise Unsupported("it follows the pegs of the disks 1 and n only")
                fold = folds.SMALLEST if disk is formula.ONE else folds.LARGEST
                return by_cases(args[:1], lambda track: Linear.of(self._system.read(fold, track)))
        raise Unsupported("it takes only linear arithmetic, and powers of whole constants")

    def _require_in_fragment(self, node: Node) -> None:
        """Declines the nodes that no register can follow, whatever their arguments are."""
        match node:
            case nodes.Variable() | nodes.The() | nodes.Total() | nodes.Greatest():
                raise Unsupported(_LOOPS)
            case nodes.Tower(_, size) | nodes.Within(_, size) if size is not formula.N:
                raise Unsupported("each state must have n disks")
            case nodes.Power(_, exponent) if exponent is not formula.N:
                raise Unsupported("an exponent must be like n + 1")
            case nodes.Recurrence() | nodes.IsDefined() if node not in self._claim.registers:
                raise Unsupported("a recurrence must be called at n plus a whole constant")

    def _distance(self, start: Track, goal: Track) -> Linear:
        for state, tower, lemmas in ((start, goal, ["tower"]), (goal, start, ["tower", "reversible"])):
            if isinstance(tower.letter, int) and not tower.moves:
                self._lemmas.update(dict.fromkeys(lemmas))
                return Linear.of(self._system.read(folds.to_tower(tower.letter), state))
        self._lemmas["pair"] = None
        return Linear.of(self._system.read(folds.BETWEEN, start, goal))

    def _register(self, node: Node) -> Variable:
        return Variable(self._claim.registers[node].name, node.sort is Sort.TRUTH)


def _are_rational(numbers: Iterable[object]) -> bool:
    return all(isinstance(x, int | Fraction) for x in numbers)


def with_move(state: _Cases, pegs: tuple[int, int]) -> _Cases:
    if any(len(track.moves) == _MOST_MOVES for _, track in state):
        raise Unsupported(f"neighbours may nest at most {_MOST_MOVES} deep")
    return [(case, replace(track, moves=(*track.moves, pegs))) for case, track in state]


def _select(condition: Term, x: Any, y: Any) -> Any:
    if isinstance(condition, bool):
        return x if condition else y
    if isinstance(x, list):
        return [
            (And(side, case), track) for side, state in ((condition, x), (Not(condition), y)) for case, track in state
        ]
    return combine("ite", x, y, condition) if isinstance(x, Linear) else If(condition, x, y)


def by_cases(states: list[_Cases], meaning: Callable[..., Any]) -> Any:
    """`meaning` of the states' tracks."""
    result = None
    for case in product(*states):
        value = meaning(*(track for _, track in case))
        result = value if result is None else _select(And(*(condition for condition, _ in case)), value, result)
    return result
