"""Looks for a small n at which `has_value` is false, since Lean would then reject the theorem.

That can happen to a claim that the tool has decided, as `has_value` asks for more than the evaluator does.
"""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import Any

from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.proof.constants import MEANINGS, NotConstant
from hanoi_proofs.lean.statement.statement import Statement
from hanoi_proofs.lean.terms import PEGS, TRUE, BoundVariable, Call, Definition, Lambda, Numeral, Term, Variable

_MOST_STEPS = 50_000
_MOST_VALUES_OF_N = 100
_MOST_DISKS = 8
_STRICTER = (
    "a part of the claim has no value in Lean for n = {n}: the statement needs one for every item of a loop, even "
    "after all(...) or any(...) has stopped, and has none for a negative power of a root, or for a recursion "
    "that goes further below size 1 than one call does"
)


def require_values(statement: Statement) -> None:
    """Raises `Declined` if it finds such an n. The search is brief, and ends at a word that it does not know."""
    if statement.has_value == TRUE:
        return
    interpreter = _Interpreter()
    for n in islice(statement.disks, _MOST_VALUES_OF_N):
        with suppress(NotConstant, RecursionError):
            if not interpreter.value(statement.has_value, {statement.n: Fraction(n)}, ()):
                raise Declined(_STRICTER.format(n=n))


@dataclass
class _Interpreter:
    steps: int = 0

    def value(self, term: Term, free: Mapping[Variable, Any], bound: tuple[Any, ...]) -> Any:
        """`bound` has the values of the bound variables, from the innermost on."""
        found = self._value(term, free, bound)
        self.steps += 1 + _size(found)
        if self.steps > _MOST_STEPS:
            raise NotConstant
        return found

    def _value(self, term: Term, free: Mapping[Variable, Any], bound: tuple[Any, ...]) -> Any:
        def value(part: Term) -> Any:
            return self.value(part, free, bound)

        match term:
            case Numeral(number):
                return number
            case Variable():
                return free[term]
            case BoundVariable(index):
                return bound[index]
            case Lambda(body=body):
                return lambda item: self.value(body, free, (item, *bound))
            case Call("a" | "b" | "c"):
                return term
            case Call("if", (test, yes, no)):
                return value(yes if value(test) else no)
            case Call("∧", (left, right)):
                return value(left) and value(right)
            case Call("∨", (left, right)):
                return value(left) or value(right)
            case Call("→", (left, right)):
                return not value(left) or value(right)
            case Call(Definition() as definition, arguments):
                given = dict(zip(definition.parameters, map(value, arguments), strict=True))
                return self.value(definition.body, given, ())
            case Call(str(head), arguments) if head in _WORDS:
                return _WORDS[head](*map(value, arguments))
        raise NotConstant


def _size(found: Any) -> int:
    if isinstance(found, list):
        return len(found) // 8
    if isinstance(found, Fraction):
        return (found.numerator.bit_length() + found.denominator.bit_length()) // 64
    return 0


def _range(start: Fraction, stop: Fraction, step: Fraction | int = 1) -> list[Fraction]:
    length = math.ceil(Fraction(stop - start) / step)
    if length > _MOST_STEPS:
        raise NotConstant
    return [start + step * position for position in range(length)]


def _states(n: Fraction) -> list[list[Call]]:
    if n > _MOST_DISKS:
        raise NotConstant
    return [list(reversed(pegs)) for pegs in product(PEGS, repeat=int(n))]


def _stack(state: list[Call], peg: Call) -> list[Fraction]:
    return [Fraction(disk) for disk, its_peg in enumerate(state, 1) if its_peg == peg]


def _top(state: list[Call], peg: Call) -> Fraction:
    return min(_stack(state, peg), default=Fraction(len(state) + 1))


def _can_move(state: list[Call], source: Call, target: Call) -> bool:
    return _top(state, source) < _top(state, target)


def _after(state: list[Call], source: Call, target: Call) -> list[Call]:
    moved = _top(state, source)
    return [target if disk == moved else peg for disk, peg in enumerate(state, 1)]


# A part of `has_value` is reached only if those before it hold, so no word here needs its default value.
_WORDS: dict[str, Callable[..., Any]] = MEANINGS | {
    "let": lambda item, function: function(item),
    "∀": lambda items, function: all(map(function, items)),
    "∃": lambda items, function: any(map(function, items)),
    "map": lambda items, function: list(map(function, items)),
    "filter": lambda items, function: list(filter(function, items)),
    "flat_map": lambda items, function: [inner for item in items for inner in function(item)],
    "zip": lambda left, right: list(zip(left, right, strict=False)),
    "take": lambda items, count: items[: max(0, int(count))],
    "drop": lambda items, count: items[max(0, int(count)) :],
    "reverse": lambda items: items[::-1],
    "sum": sum,
    "minimum": min,
    "maximum": max,
    "range": _range,
    "range_by": _range,
    "disks": lambda n: _range(Fraction(1), n + 1),
    "states": _states,
    "tower": lambda peg, n: [peg for _ in _range(Fraction(0), n)],
    "without_largest": lambda state: state[:-1],
    "stack": _stack,
    "top": _top,
    "CanMove": _can_move,
    "CanMoveAlong": lambda arcs, state, *pegs: pegs in arcs and _can_move(state, *pegs),
    "after": _after,
    "after_along": lambda arcs, *arguments: _after(*arguments),
}
