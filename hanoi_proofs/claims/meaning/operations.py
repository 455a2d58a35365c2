"""The operators of the language, and its words on numbers. Each is exact, or else raises a fault."""

import ast
import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.roots import Surd
from hanoi_proofs.claims.meaning.values import Fault, Set, Value, contains, equal, require_storable, write

Number = int | Fraction | Surd


def _bits(number: Number) -> int:
    """Counts the bits of the longest integer that the number is made of."""
    if isinstance(number, Surd):
        return max(_bits(number.rational), _bits(number.coefficient), _bits(number.radicand))
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _require_bits(bits: int) -> None:
    if bits > limits.INTEGER_BITS:
        raise limits.OutOfReach(f"a number would have more than {limits.INTEGER_BITS:,} bits")


def _result(number: Number) -> Number:
    """Holds the result of an operation to the limit on size, and turns a whole fraction into an integer."""
    if type(number) is int and number.bit_length() <= limits.INTEGER_BITS:
        return number
    _require_bits(_bits(number))
    if isinstance(number, Fraction) and number.denominator == 1:
        return number.numerator
    return number


def whole(number: Number, role: str) -> int:
    """Gives the number back if it is whole. Otherwise it raises a fault that names the number's role."""
    if not isinstance(number, int):
        raise Fault(f"{role} must be a whole number, not {write(number)}")
    return number


def _divisor(number: Number) -> Number:
    if number == 0:
        raise Fault("division by zero")
    return number


def add(x: Value, y: Value) -> Value:
    """Adds two numbers, or joins two lists."""
    if isinstance(x, tuple):
        require_storable(len(x) + len(y))
        return (*x, *y)
    return _result(x + y)


def subtract(x: Value, y: Value) -> Value:
    """Gives the difference of two numbers, or of two sets."""
    if type(x) is Set:
        return x - y
    return _result(x - y)


def multiply(x: Number, y: Number) -> Number:
    """Multiplies two numbers. A product of integers that would be too large is not even begun."""
    if type(x) is int and type(y) is int:
        _require_bits(x.bit_length() + y.bit_length() - 1)
    return _result(x * y)


def divide(x: Number, y: Number) -> Number:
    """Divides exactly, where Python would round the quotient of two integers."""
    if isinstance(x, int):
        x = Fraction(x)
    return _result(x / _divisor(y))


def power(base: Number, exponent: Number) -> Number:
    """Raises a number to a whole exponent, which may be negative."""
    times = whole(exponent, "an exponent")
    if times < 0:
        base = divide(1, base)
        times = -times
    if isinstance(base, Surd):
        return _power_by_squaring(base, times)
    _require_bits((_bits(base) - 1) * times)
    if base == 2:
        return _result(1 << times)  # Python would find this power by multiplying, which is slow.
    return _result(base**times)


def _power_by_squaring(base: Surd, times: int) -> Number:
    """Holds each product to the limit on size, since the size of the result is hard to foresee."""
    result: Number = 1
    for digit in f"{times:b}":
        result = multiply(result, result)
        if digit == "1":
            result = multiply(result, base)
    return result


def bit_and(x: Value, y: Value) -> Value:
    """Gives the bitwise `and` of two whole numbers, or the intersection of two sets."""
    if type(x) is Set:
        return x & y
    return whole(x, "each side of &") & whole(y, "each side of &")


def bit_or(x: Value, y: Value) -> Value:
    """Gives the bitwise `or` of two whole numbers, or the union of two sets."""
    if type(x) is Set:
        return x | y
    return whole(x, "each side of |") | whole(y, "each side of |")


def _shift(places: Number) -> int:
    if places < 0:
        raise Fault(f"a shift by the negative number {write(places)}")
    return whole(places, "a shift")


def shift_left(x: Number, y: Number) -> int:
    """Multiplies the whole number x by 2^y."""
    number = whole(x, "a number that is shifted")
    places = _shift(y)
    if number == 0:
        return 0
    _require_bits(number.bit_length() + places)
    return number << places


def shift_right(x: Number, y: Number) -> int:
    """Divides the whole number x by 2^y, and rounds down."""
    return whole(x, "a number that is shifted") >> _shift(y)


BINARY: dict[type[ast.operator], Callable[[Value, Value], Value]] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: multiply,
    ast.Div: divide,
    ast.FloorDiv: lambda x, y: _result(x // _divisor(y)),
    ast.Mod: lambda x, y: _result(x % _divisor(y)),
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
    """Counts the ones in the binary form of a natural number."""
    if number < 0:
        raise Fault(f"popcount of the negative number {write(number)}")
    return whole(number, "the argument of popcount").bit_count()


def xor(x: Number, y: Number) -> int:
    """Gives the bitwise exclusive `or` of two whole numbers."""
    return whole(x, "an argument of xor") ^ whole(y, "an argument of xor")


def trailing_zeros(number: Number) -> int:
    """Counts how many times 2 divides a whole number."""
    bits = whole(number, "the argument of trailing_zeros")
    if bits == 0:
        raise Fault("trailing_zeros of 0, which has no lowest one")
    lowest_one = bits & -bits
    return lowest_one.bit_length() - 1


def binomial(size: Number, chosen: Number) -> Number:
    """Counts the ways to choose some of `size` things."""
    m = whole(size, "an argument of binomial")
    k = whole(chosen, "an argument of binomial")
    if m < 0:
        raise Fault(f"binomial(m, k) needs m >= 0, not {write(m)}")
    k = min(k, m - k)
    if k < 0:
        return 0
    if k == 0:
        return 1
    # The result has at least k bits. Testing that first keeps k small enough for a float.
    _require_bits(k)
    # Stirling's formula gives the size of the result to within a few bits.
    ratio = max(k / (m - k), 1e-9)
    logarithm = k * (math.log(m) - math.log(k) + math.log1p(ratio) / ratio)
    _require_bits(int(logarithm / math.log(2)) - 16)
    return _result(math.comb(m, k))


def total(numbers: Iterable[Number]) -> Number:
    """Adds up numbers. A truth value counts as 1 or 0."""
    return reduce(add, numbers, 0)


def total_and_count(numbers: Iterable[Number]) -> tuple[Number, int]:
    """Adds up numbers and counts them, in one pass."""
    summed = 0
    count = 0
    for number in numbers:
        summed = add(summed, number)
        count += 1
    return summed, count


def mean(numbers: Iterable[Number]) -> Number:
    """Gives the average of some numbers."""
    return mean_from(*total_and_count(numbers))


def mean_from(summed: Number, count: int) -> Number:
    """Gives the average of `count` numbers from their sum."""
    if count == 0:
        raise Fault("mean of nothing")
    return divide(summed, count)
