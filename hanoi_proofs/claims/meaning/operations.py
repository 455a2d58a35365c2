"""Exact arithmetic, and Python's operations on sequences and sets, with a fault wherever they have no value."""

import ast
import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.roots import Surd
from hanoi_proofs.claims.meaning.values import (
    Fault,
    Set,
    Stream,
    Value,
    contains,
    equal,
    require_storable,
    stored,
    write,
)

Number = int | Fraction | Surd


def _bits(number: Number) -> int:
    if isinstance(number, Surd):
        return max(_bits(number.rational), _bits(number.coefficient), _bits(number.radicand))
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _require_bits(bits: int) -> None:
    if bits > limits.INTEGER_BITS:
        raise limits.OutOfReach(f"a number would have more than {limits.INTEGER_BITS:,} bits")


def _exact(number: Number) -> Number:
    """A whole fraction is an integer."""
    if type(number) is int and number.bit_length() <= limits.INTEGER_BITS:
        return number
    _require_bits(_bits(number))
    return number.numerator if isinstance(number, Fraction) and number.denominator == 1 else number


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


def subtract(x: Value, y: Value) -> Value:
    return x - y if type(x) is Set else _exact(x - y)


def multiply(x: Number, y: Number) -> Number:
    if type(x) is int and type(y) is int:
        _require_bits(x.bit_length() + y.bit_length() - 1)
    return _exact(x * y)


def divide(x: Number, y: Number) -> Number:
    return _exact((Fraction(x) if isinstance(x, int) else x) / _divisor(y))


def power(base: Number, exponent: Number) -> Number:
    times = whole(exponent, "an exponent")
    if times < 0:
        base, times = divide(1, base), -times
    if isinstance(base, Surd):
        return _power_in_steps(base, times)
    _require_bits((_bits(base) - 1) * times)
    return _exact(1 << times if base == 2 else base**times)  # Python would find a power of 2 by multiplying.


def _power_in_steps(base: Surd, times: int) -> Number:
    """The size of the result is hard to foresee, so each product is held to the limit."""
    result: Number = 1
    for digit in f"{times:b}":
        result = multiply(result, result)
        if digit == "1":
            result = multiply(result, base)
    return result


def bit_and(x: Value, y: Value) -> Value:
    return x & y if type(x) is Set else whole(x, "each side of &") & whole(y, "each side of &")


def bit_or(x: Value, y: Value) -> Value:
    return x | y if type(x) is Set else whole(x, "each side of |") | whole(y, "each side of |")


def _shift(places: Number) -> int:
    if places < 0:
        raise Fault(f"a shift by the negative number {write(places)}")
    return whole(places, "a shift")


def shift_left(x: Number, y: Number) -> int:
    number, places = whole(x, "a number that is shifted"), _shift(y)
    if not number:
        return 0
    _require_bits(number.bit_length() + places)
    return number << places


def shift_right(x: Number, y: Number) -> int:
    return whole(x, "a number that is shifted") >> _shift(y)


BINARY: dict[type[ast.operator], Callable[[Value, Value], Value]] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: multiply,
    ast.Div: divide,
    ast.FloorDiv: lambda x, y: _exact(x // _divisor(y)),
    ast.Mod: lambda x, y: _exact(x % _divisor(y)),
    ast.Pow: power,
    ast.BitAnd: bit_and,
    ast.BitOr: bit_or,
    ast.LShift: shift_left,
    ast.RShift: shift_right,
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


def trailing_zeros(number: Number) -> int:
    if not (bits := whole(number, "the argument of trailing_zeros")):
        raise Fault("trailing_zeros of 0, which has no lowest one")
    return (bits & -bits).bit_length() - 1


def binomial(size: Number, chosen: Number) -> Number:
    m, k = whole(size, "an argument of binomial"), whole(chosen, "an argument of binomial")
    if m < 0:
        raise Fault(f"binomial(m, k) needs m >= 0, not {write(m)}")
    k = min(k, m - k)
    if k <= 0:
        return int(k == 0)
    # Stirling's formula gives the size to within a few bits. The first test keeps k small enough for a float.
    _require_bits(k)
    ratio = max(k / (m - k), 1e-9)
    _require_bits(int(k * (math.log(m) - math.log(k) + math.log1p(ratio) / ratio) / math.log(2)) - 16)
    return _exact(math.comb(m, k))


def total(numbers: Iterable[Number]) -> Number:
    return reduce(add, numbers, 0)


def total_and_count(numbers: Iterable[Number]) -> tuple[Number, int]:
    so_far, count = 0, 0
    for number in numbers:
        so_far, count = add(so_far, number), count + 1
    return so_far, count


def mean(numbers: Iterable[Number]) -> Number:
    return mean_from(*total_and_count(numbers))


def mean_from(summed: Number, count: int) -> Number:
    if not count:
        raise Fault("mean of nothing")
    return divide(summed, count)


def numbered(items: Iterable[Value], start: Number = 0) -> tuple[tuple[int, Value], ...]:
    return tuple(enumerate(items, whole(start, "the start of enumerate")))


def length(items: Iterable[Value]) -> int:
    if isinstance(items, Stream):
        return items.length
    return len(items) if isinstance(items, tuple | Set) else sum(1 for _ in items)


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
