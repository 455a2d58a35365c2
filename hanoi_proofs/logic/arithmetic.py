"""Builds the numbers that are not linear. Each is an atom of a linear number, and has one normal form."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, reduce
from itertools import product

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import FALSE, ONE, ZERO, And, Eq, Exists, If, Le, Not, Unsupported, walk
from hanoi_proofs.logic.nodes import BitOperation, Node, add, number
from hanoi_proofs.logic.ranges import denominator, few_values, is_natural, is_whole

_MOST_TERMS = 2_000
HALF = Fraction(1, 2)
BITWISE = {"and": int.__and__, "or": int.__or__, "xor": int.__xor__}


def by_value(x: Node, outcome: Callable[[Number], Node]) -> Node:
    """Gives `outcome(v)` where x is v, with a case for each v. The number x must have few values."""
    *others, last = few_values(x) or ()
    result = outcome(last)
    for value in others:
        result = If(Eq(x, value), outcome(value), result)
    return result


def factors(atom: Node) -> tuple[Node, ...]:
    """The atoms of which this one is the product."""
    if isinstance(atom, nodes.Product):
        return atom.factors
    return () if atom is ONE else (atom,)


def all_factors(x: Node) -> list[Node]:
    """The factors of each atom of x."""
    return [factor for atom in x.parts for factor in factors(atom)]


def terms(x: Node) -> dict[Node, Number]:
    """The atoms of x with their coefficients. The constant term is the coefficient of `ONE`."""
    if x.constant:
        return x.parts | {ONE: x.constant}
    return x.parts


def terms_with_factor(x: Node, factor: Node) -> Node:
    """The sum of those terms of x that have this atom as a factor."""
    return add(atom * coefficient for atom, coefficient in x.parts.items() if factor in factors(atom))


def times(x: Node, y: Node) -> Node:
    """The product of x and y, multiplied out."""
    if x.is_constant:
        return y * x.constant
    if y.is_constant:
        return x * y.constant
    if len(x.parts) * len(y.parts) > _MOST_TERMS:
        raise Unsupported(f"the product has over {_MOST_TERMS:,} terms")
    pairs = product(terms(x).items(), terms(y).items())
    return add(_product(p, q) * (c * d) for (p, c), (q, d) in pairs)


def _product(x: Node, y: Node) -> Node:
    """Multiplies two atoms. Powers with one exponent are joined, and a factor cancels its reciprocal."""
    bases: dict[Node, Number] = {}
    others: list[Node] = []
    for factor in (*factors(x), *factors(y)):
        if isinstance(factor, nodes.Power):
            bases[factor.exponent] = bases.get(factor.exponent, 1) * factor.base
            continue
        # Only a division makes a reciprocal. So where its divisor is 0 there is a fault, and the two may cancel.
        inverse = factor.divisor if isinstance(factor, nodes.Reciprocal) else nodes.Reciprocal(factor)
        if inverse in others:
            others.remove(inverse)
        else:
            others.append(factor)
    for exponent, base in bases.items():
        others += factors(_power(base, exponent))
    if len(others) < 2:
        return others[0] if others else ONE
    for place, factor in enumerate(others):
        if few_values(factor):
            rest = reduce(times, others[:place] + others[place + 1 :])
            return by_value(factor, rest.__mul__)  # A case for each value keeps the product linear.
    return nodes.Product(tuple(others))


def _power(base: Number, atom: Node) -> Node:
    if base == 1:
        return ONE
    # Raising the base to 1 holds it to the limit on size, and makes a whole fraction an `int`.
    return nodes.Power(operations.power(base, 1), atom)


def power(base: Number, exponent: Node) -> Node:
    """The base, which must not be 0, raised to an exponent that is whole wherever the power is used."""
    if few_values(exponent):
        return by_value(exponent, lambda value: number(operations.power(base, math.floor(value))))
    exponent = floor(exponent)
    result = ONE
    for atom, coefficient in exponent.parts.items():
        result = times(result, _power(operations.power(base, coefficient), atom))
    return result * operations.power(base, exponent.constant)


def reciprocal(x: Node) -> Node:
    """1/x. The value at 0 is unspecified."""
    if few_values(x):
        return by_value(x, lambda value: ONE / value if value else ZERO)
    (atom, coefficient), *more = terms(x).items()
    if more:
        return nodes.Reciprocal(x)
    match atom:
        case nodes.Power(base, exponent):
            return _power(Fraction(1) / base, exponent) / coefficient
        case nodes.Reciprocal(divisor):
            return divisor / coefficient
        case nodes.Product(parts):
            return reduce(times, map(reciprocal, parts)) / coefficient
    return nodes.Reciprocal(atom) / coefficient


def floor(x: Node) -> Node:
    """The number x, rounded down."""
    if x.is_constant:
        return number(x.integer)
    if is_whole(x):
        return x
    for factor in all_factors(x):
        if isinstance(factor, nodes.Power) and factor.base == HALF and is_natural(factor.exponent):
            # For whole y and z, the floor of (y/2^e + z)/k is that of (floor(y/2^e) + z)/k.
            k = denominator(x)
            halved = terms_with_factor(x, factor) * k
            y = times(halved, power(2, factor.exponent))
            z = x * k - halved
            if is_whole(y) and is_whole(z):
                return floor((nodes.Shift(y, factor.exponent) + z) / k)
    return nodes.Floor(x)


def fraction(x: Node) -> Node:
    """The fractional part of x."""
    if x.is_constant or is_whole(x):
        return x - floor(x)
    return nodes.FractionalPart(x)


def IsWhole(x: Node) -> Node:
    """x is a whole number."""
    return Eq(fraction(x), 0)


def must_be_whole(formula: Node) -> Node | None:
    """If the formula says that a number is whole, gives that number."""
    match formula:
        case nodes.IsZero(nodes.FractionalPart(x)):
            return x
    return None


def remainder(x: Node, y: Node) -> Node:
    """The remainder of x divided by y, as Python's `%` gives it. The value where y is 0 is unspecified."""
    if few_values(y):
        return by_value(y, lambda value: fraction(x / value) * value if value else ZERO)
    if _is_power_of_two(y) and is_whole(x):
        ceiling = -floor(-y)  # A power of two below 1 leaves no remainder, just as 1 does.
        return bitwise("and", x, ceiling - 1)
    return x - times(y, floor(times(x, reciprocal(y))))


def _is_power_of_two(x: Node) -> bool:
    """Whether x is 2^e times a constant that is a power of two."""
    match list(terms(x).items()):
        case [(nodes.Power(2, _), int() | Fraction() as coefficient)] if coefficient > 0:
            return (coefficient.numerator * coefficient.denominator).bit_count() == 1
    return False


def bitwise(operation: BitOperation, x: Node, y: Node) -> Node:
    """The operation on each binary digit of two numbers that are whole wherever the result is used."""
    x, y = floor(x), floor(y)
    if few_values(x) and few_values(y):

        def result(i: Number, j: Number) -> Node:
            return number(BITWISE[operation](math.floor(i), math.floor(j)))

        return by_value(x, lambda i: by_value(y, partial(result, i)))
    for mask, other in ((x, y), (y, x)):
        is_all_ones = mask.is_constant and mask.integer >= 0 and (mask.integer + 1).bit_count() == 1
        if operation == "and" and is_all_ones:
            return remainder(other, mask + 1)
    return nodes.Bitwise(operation, x, y)


def minimum(x: Node, y: Node) -> Node:
    """The lesser of x and y."""
    difference = x - y
    if difference.is_constant:
        return x if difference.constant <= 0 else y
    return nodes.Min(x, y)


def maximum(x: Node, y: Node) -> Node:
    """The greater of x and y."""
    difference = x - y
    if difference.is_constant:
        return y if difference.constant <= 0 else x
    return nodes.Max(x, y)


def takes_left(extreme: nodes.Min | nodes.Max) -> Node:
    """The condition under which a minimum or a maximum is equal to its left operand."""
    if isinstance(extreme, nodes.Min):
        return Le(extreme.left, extreme.right)
    return Le(extreme.right, extreme.left)


def greatest(variables: Iterable[Node], condition: Node, x: Node) -> Node:
    """The greatest x over the values of the variables that pass the condition. Some values must pass it."""
    bound = tuple(variables)
    if set(bound).isdisjoint(x.free):
        return x
    return nodes.Greatest(bound, condition, x)


def total(variables: Iterable[Node], condition: Node, x: Node = ONE) -> Node:
    """The sum of x over the values of the variables that pass the condition. Only finitely many may pass it."""
    bound = tuple(variables)
    if not bound or condition is FALSE:
        return If(condition, x, ZERO)
    sums = []
    for atom, coefficient in terms(x).items():
        if not isinstance(atom, nodes.If) and few_values(atom):
            atom = by_value(atom, number)
        if isinstance(atom, nodes.If):
            where_true = total(bound, And(condition, atom.condition), atom.then)
            where_false = total(bound, And(condition, Not(atom.condition)), atom.otherwise)
            sums.append((where_true + where_false) * coefficient)
        else:
            sums.append(_total_of_product(bound, condition, atom) * coefficient)
    return add(sums)


def _total_of_product(bound: tuple[Node, ...], condition: Node, atom: Node) -> Node:
    """Takes the factors that do not depend on the bound variables out of the sum."""
    fixed = [factor for factor in factors(atom) if set(bound).isdisjoint(factor.free)]
    varying = [factor for factor in factors(atom) if factor not in fixed]
    inner: Node = nodes.Total(bound, condition, reduce(times, varying, ONE))
    result = reduce(times, fixed, inner)
    if all(isinstance(x, nodes.Variable | nodes.Power | nodes.Linear) for x in walk(*fixed)):
        return result
    return If(Exists(bound, condition), result, ZERO)  # Where the sum is empty, a fixed factor may have no value.
