"""The values of a claim while n and the states are unknown, and the operations on them.

A number is a `Linear`, and a truth value is a `Term`.
"""

import ast
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from hanoi_proofs.claims.meaning.values import Value
from hanoi_proofs.methods.induction import folds
from hanoi_proofs.methods.induction.system import N, System, Word
from hanoi_proofs.methods.induction.terms import Term, both, choose, either, make, no, same
from hanoi_proofs.methods.induction.translation.linear import Linear, combine, compare
from hanoi_proofs.puzzle import Peg

Symbol: TypeAlias = Any  # The type checker of claims knows which kind each one is.
_LARGEST_EXPONENT, _MOST_ITEMS = 10_000, 1_000


class Outside(Exception):
    """Part of a claim is outside the fragment. The innermost node that it passes becomes `node`."""

    node: ast.AST | None = None


@dataclass(frozen=True)
class PegSymbol:
    index: Term


@dataclass(frozen=True)
class StateSymbol:
    """Exactly one condition holds, and its word is the state."""

    cases: tuple[tuple[Term, Word], ...]

    @staticmethod
    def of(*cases: tuple[Term, Word]) -> "StateSymbol":
        return StateSymbol(tuple(case for case in cases if case[0] is not False))


class Item(NamedTuple):
    present: Term
    value: Symbol


@dataclass(frozen=True)
class Items:
    """A sequence. Its order is known only if every item is surely present."""

    items: tuple[Item, ...]

    @staticmethod
    def of(*values: Symbol) -> "Items":
        return Items(tuple(Item(True, value) for value in values))

    def in_order(self) -> list[Symbol]:
        if any(item.present is not True for item in self.items):
            raise Outside("which items this has depends on n or on a state")
        return [item.value for item in self.items]


def symbol_of(value: Value) -> Symbol:
    if type(value) is tuple:
        if len(value) > _MOST_ITEMS:
            raise Outside(f"a sequence may have at most {_MOST_ITEMS:,} items")
        return Items.of(*map(symbol_of, value))
    if type(value) in (int, Fraction):
        return Linear.of(value)
    if not isinstance(value, bool | Peg):
        raise Outside("a path, or a state of a fixed size, is no fold over n disks")
    return PegSymbol(int(value)) if isinstance(value, Peg) else value


def value_of(symbol: Symbol) -> Value | None:
    """The symbol's value, if that is a constant."""
    match symbol:
        case bool():
            return symbol
        case Linear((), constant):
            return constant.numerator if constant.denominator == 1 else constant
        case PegSymbol(int(index)):
            return Peg(index)
        case Items(items) if all(item.present is True for item in items):
            values = tuple(value_of(item.value) for item in items)
            return None if None in values else values
    return None


def select(condition: Term, x: Symbol, y: Symbol) -> Symbol:
    if isinstance(condition, bool):
        return x if condition else y
    match x:
        case Linear():
            return combine("ite", x, y, condition)
        case PegSymbol():
            return PegSymbol(choose(condition, x.index, y.index))
        case StateSymbol():
            sides = ((condition, x), (no(condition), y))
            return StateSymbol.of(*((both(side, case), word) for side, state in sides for case, word in state.cases))
        case Items():
            raise Outside("which sequence this is depends on n or on a state")
    return choose(condition, x, y)


def by_cases(states: list[StateSymbol], meaning: Any) -> Symbol:
    """`meaning` of the states' words."""
    result = None
    for case in product(*(state.cases for state in states)):
        value = meaning(*(word for _, word in case))
        result = value if result is None else select(both(*(condition for condition, _ in case)), value, result)
    return result


def equal(system: System, x: Symbol, y: Symbol) -> Term:
    match x:
        case Linear():
            return compare("=", x, y)
        case PegSymbol():
            return same(x.index, y.index)
        case StateSymbol():
            found: Term = by_cases([x, y], lambda *words: system.read(folds.EQUAL, *words))
            return found
        case Items():
            xs, ys = x.in_order(), y.in_order()
            return len(xs) == len(ys) and both(*(equal(system, *pair) for pair in zip(xs, ys, strict=True)))
    return same(x, y)


def at_most(x: Symbol, y: Symbol) -> Term:
    if isinstance(x, Items):
        raise Outside("the order of sequences is not translated")
    return make("<=", x.index, y.index) if isinstance(x, PegSymbol) else compare("<=", x, y)


def comparison(system: System, sign: ast.cmpop, x: Symbol, y: Symbol) -> Term:
    match sign:
        case ast.Eq() | ast.NotEq():
            holds = equal(system, x, y)
        case ast.In() | ast.NotIn():
            holds = either(*(both(present, equal(system, x, value)) for present, value in y.items))
        case ast.LtE() | ast.Gt():
            holds = at_most(x, y)
        case _:
            holds = at_most(y, x)
    return no(holds) if isinstance(sign, ast.NotEq | ast.NotIn | ast.Gt | ast.Lt) else holds


def arithmetic(system: System, sign: ast.operator, x: Symbol, y: Symbol) -> Symbol:
    match sign:
        case ast.Add():
            return Items(x.items + y.items) if isinstance(x, Items) else x + y
        case ast.Sub():
            return x - y
        case ast.Mult() if not (x.parts and y.parts):
            return y * x.constant if y.parts else x * y.constant
        case ast.Pow():
            return _power(system, x, y)
        case ast.Div() | ast.FloorDiv() | ast.Mod() if not y.parts:
            if not y.constant:
                raise Outside("it divides by zero")
            quotient = x * (1 / y.constant)
            if isinstance(sign, ast.Div):
                return quotient
            return quotient.floor() if isinstance(sign, ast.FloorDiv) else quotient.fractional_part() * y.constant
    raise Outside("it is not linear")


def _power(system: System, base: Linear, exponent: Linear) -> Linear:
    times, shift = dict(exponent.parts).get(N, Fraction(0)), exponent.constant
    is_whole = times.denominator == shift.denominator == base.constant.denominator == 1
    if base.parts or not base.constant or exponent.parts != ((N, times),) or times < 0 or not is_whole:
        raise Outside("a power needs a whole constant as its base, and an exponent such as n + 1")
    if max(times, abs(shift)) * base.constant.numerator.bit_length() > _LARGEST_EXPONENT:
        raise Outside("the power is too large")
    return Linear.of(system.power(int(base.constant) ** int(times))) * base.constant ** int(shift)
