"""Exact arithmetic, and Python's operations on sequences, with a fault wherever they have no value."""

import ast
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.values import Fault, Stream, Value, contains, equal, require_storable, stored, write

Number = int | Fraction


def _bits(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _require_bits(bits: int) -> None:
    if bits > limits.INTEGER_BITS:
        raise limits.OutOfReach(f"a number would have more than {limits.INTEGER_BITS:,} bits")


def _exact(number: Number) -> Number:
    """A whole fraction is an integer."""
    if type(number) is int and number.bit_length() <= limits.INTEGER_BITS:
        return number
    _require_bits(_bits(number))
    return number.numerator if number.denominator == 1 else number


def whole(number: Number, role: str) -> int:
    if not isinstance(number, int):
        raise Fault(f"{role} must be a whole number, not {write(number)}")
    return number


def _divisor(number: Number) -> Number:
    if number == 0:
        raise Fault("division by zero")
    return number


def add(x: Value, y: Value) -> Value:
    if isinstance(x, tuple):
        require_storable(len(x) + len(y))
        return (*x, *y)
    return _exact(x + y)


def multiply(x: Number, y: Number) -> Number:
    if type(x) is int and type(y) is int:
        _require_bits(x.bit_length() + y.bit_length() - 1)
    return _exact(x * y)


def power(base: Number, exponent: Number) -> Number:
    times = whole(exponent, "an exponent")
    if times < 0:
        base, times = 1 / Fraction(_divisor(base)), -times
    _require_bits((_bits(base) - 1) * times)
    return _exact(base**times)


BINARY: dict[type[ast.operator], Callable[[Value, Value], Value]] = {
    ast.Add: add,
    ast.Sub: lambda x, y: _exact(x - y),
    ast.Mult: multiply,
    ast.Div: lambda x, y: _exact(Fraction(x, _divisor(y))),
    ast.FloorDiv: lambda x, y: _exact(x // _divisor(y)),
    ast.Mod: lambda x, y: _exact(x % _divisor(y)),
    ast.Pow: power,
}
UNARY: dict[type[ast.unaryop], Callable[[Value], Value]] = {
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
COMPARISONS: dict[type[ast.cmpop], Callable[[Value, Value], bool]] = {
    ast.Eq: equal,
    ast.NotEq: lambda x, y: not equal(x, y),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda x, items: contains(items, x),
    ast.NotIn: lambda x, items: not contains(items, x),
}


def popcount(number: Number) -> int:
    if number < 0:
        raise Fault(f"popcount of the negative number {write(number)}")
    return whole(number, "the argument of popcount").bit_count()


def xor(x: Number, y: Number) -> int:
    return whole(x, "an argument of xor") ^ whole(y, "an argument of xor")


def total(numbers: Iterable[Number]) -> Value:
    return reduce(add, numbers, 0)


def length(items: Iterable[Value]) -> int:
    if isinstance(items, Stream):
        return items.length
    return len(items) if isinstance(items, tuple) else sum(1 for _ in items)


def extreme(choose: Callable[..., Value]) -> Callable[..., Value]:
    def meaning(*arguments: Value) -> Value:
        found = choose(arguments[0] if len(arguments) == 1 else map(stored, arguments), default=None)
        if found is None:
            raise Fault(f"{choose.__name__} of nothing")
        return found

    return meaning


def numbers(*arguments: Number) -> Stream:
    if arguments[2:] == (0,):
        raise Fault("the step of a range cannot be 0")
    span = range(*(whole(argument, "an argument of range") for argument in arguments))
    count = (span[-1] - span[0]) // span.step + 1 if span else 0  # `len` stops at 2^63.
    return Stream(count, span.__iter__, lambda x: isinstance(x, int) and x in span)


def position(number: Number) -> int:
    """A computed index. Python would count a negative one from the end, and hide an error of one."""
    if number < 0:
        raise Fault(f"the index comes to {write(number)}, and only a literal index may be negative")
    return whole(number, "an index")


def item(sequence: tuple[Value, ...], index: int) -> Value:
    if not -len(sequence) <= index < len(sequence):
        raise Fault(f"there is no index {write(index)} in a sequence of {len(sequence)} items")
    return sequence[index]


def part(sequence: tuple[Value, ...], start: int | None, stop: int | None, step: Number | None) -> Value:
    if step == 0:
        raise Fault("the step of a slice cannot be 0")
    return tuple(sequence[start : stop : None if step is None else whole(step, "the step of a slice")])
