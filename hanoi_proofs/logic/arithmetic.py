"""The numbers of a formula that are not linear. Each is an atom, in one normal form.

| `op`            | Meaning                                                                       |
|-----------------|-------------------------------------------------------------------------------|
| times           | the product of two or more other atoms                                        |
| power           | the constant `data`, raised to a whole atom                                   |
| reciprocal      | 1/x                                                                           |
| floor, fraction | the two parts of x                                                            |
| shift           | the floor of x/2^e, for a whole x and a natural e                             |
| bitwise         | `data` is "and", "or" or "xor"                                                |
| min, max        | of two numbers                                                                |
| greatest, total | of a number, over the values of the bound variables that pass a condition     |
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic.formula import (
    FALSE,
    ONE,
    ZERO,
    And,
    Eq,
    Exists,
    If,
    Node,
    Not,
    Sort,
    Unsupported,
    add,
    make,
    number,
    walk,
)
from hanoi_proofs.logic.ranges import denominator, few_values, is_natural, is_whole

_MOST_TERMS = 2_000
HALF = Fraction(1, 2)
BITWISE: dict[str, Callable[[int, int], int]] = {"and": int.__and__, "or": int.__or__, "xor": int.__xor__}


def by_value(x: Node, outcome: Callable[[Number], Node]) -> Node:
    """Chooses by the value of x, which has few."""
    *others, last = few_values(x) or ()
    return reduce(lambda rest, value: If(Eq(x, value), outcome(value), rest), others, outcome(last))


def factors(atom: Node) -> tuple[Node, ...]:
    return atom.args if atom.op == "times" else () if atom is ONE else (atom,)


def terms(x: Node) -> dict[Node, Number]:
    """The atoms of x with their coefficients, and 1 with the constant."""
    return x.parts | ({ONE: x.constant} if x.constant else {})


def times(x: Node, y: Node) -> Node:
    for one, other in ((x, y), (y, x)):
        if one.is_constant:
            return other * one.constant
    if len(x.parts) * len(y.parts) > _MOST_TERMS:
        raise Unsupported(f"the product has over {_MOST_TERMS:,} terms")
    return add(_product(p, q) * (c * d) for p, c in terms(x).items() for q, d in terms(y).items())


def _product(x: Node, y: Node) -> Node:
    bases: dict[Node, Number] = {}
    others: list[Node] = []
    for factor in (*factors(x), *factors(y)):
        if factor.op == "power":
            bases[factor.args[0]] = bases.get(factor.args[0], 1) * factor.data
        elif inverses := [other for other in others if _divides_by(other, factor) or _divides_by(factor, other)]:
            others.remove(inverses[0])
        else:
            others.append(factor)
    others += (_power(base, exponent) for exponent, base in bases.items() if base != 1)
    if len(others) < 2:
        return others[0] if others else ONE
    for place, factor in enumerate(others):
        if few_values(factor):
            return by_value(factor, reduce(times, others[:place] + others[place + 1 :]).__mul__)
    return make("times", Sort.NUMBER, *others)


def _divides_by(x: Node, divisor: Node) -> bool:
    """Only a division makes such an x, so where the divisor is 0 there is a fault."""
    return x.op == "reciprocal" and x.args[0] is divisor


def _power(base: Number, atom: Node) -> Node:
    return ONE if base == 1 else make("power", Sort.NUMBER, atom, data=operations.power(base, 1))


def power(base: Number, exponent: Node) -> Node:
    """The base is not 0, and the exponent is whole wherever the power is used."""
    if few_values(exponent):
        return by_value(exponent, lambda value: number(operations.power(base, math.floor(value))))
    exponent = floor(exponent)
    powers = (_power(operations.power(base, factor), atom) for atom, factor in exponent.parts.items())
    return reduce(times, powers) * operations.power(base, exponent.constant)


def reciprocal(x: Node) -> Node:
    """Its value at 0 is of no account."""
    if few_values(x):
        return by_value(x, lambda value: ONE / value if value else ZERO)
    (atom, factor), *more = terms(x).items()
    if more or (factor == 1 and atom.op not in ("power", "reciprocal", "times")):
        return make("reciprocal", Sort.NUMBER, x)
    if atom.op == "power":
        return _power(Fraction(1) / atom.data, atom.args[0]) / factor
    return (atom.args[0] if atom.op == "reciprocal" else reduce(times, map(reciprocal, factors(atom)))) / factor


def floor(x: Node) -> Node:
    if x.is_constant or is_whole(x):
        return number(x.integer) if x.is_constant else x
    for halving in (factor for atom in x.parts for factor in factors(atom) if factor.op == "power"):
        if halving.data == HALF and is_natural(exponent := halving.args[0]):
            # For whole y and z, the floor of (y/2^e + z)/k is that of (floor(y/2^e) + z)/k.
            scale = denominator(x)
            halved = add(atom * factor for atom, factor in x.parts.items() if halving in factors(atom)) * scale
            y, z = times(halved, power(2, exponent)), x * scale - halved
            if is_whole(y) and is_whole(z):
                return floor((make("shift", Sort.NUMBER, y, exponent) + z) / scale)
    return make("floor", Sort.NUMBER, x)


def fraction(x: Node) -> Node:
    if x.is_constant or is_whole(x):
        return x - floor(x)
    return make("fraction", Sort.NUMBER, x)


def IsWhole(x: Node) -> Node:
    return Eq(fraction(x), 0)


def must_be_whole(node: Node) -> Node | None:
    """If the formula says that a number is whole, that number."""
    return node.args[0].args[0] if node.op == "is_zero" and node.args[0].op == "fraction" else None


def remainder(x: Node, y: Node) -> Node:
    """Python's `%`."""
    if few_values(y):
        return by_value(y, lambda value: fraction(x / value) * value if value else ZERO)
    (atom, factor), *more = terms(y).items()
    is_power_of_two = isinstance(factor, int | Fraction) and (factor.numerator * factor.denominator).bit_count() == 1
    if not more and atom.op == "power" and atom.data == 2 and is_power_of_two and factor > 0 and is_whole(x):
        return bitwise("and", x, -floor(-y) - 1)
    return x - times(y, floor(times(x, reciprocal(y))))


def bitwise(name: str, x: Node, y: Node) -> Node:
    x, y = floor(x), floor(y)
    if few_values(x) and few_values(y):
        operation = BITWISE[name]
        return by_value(x, lambda i: by_value(y, lambda j: number(operation(math.floor(i), math.floor(j)))))
    for mask, other in ((x, y), (y, x)):
        if name == "and" and mask.is_constant and (k := math.floor(mask.constant)) >= 0 and not k & (k + 1):
            return remainder(other, mask + 1)
    return make("bitwise", Sort.NUMBER, x, y, data=name)


def extreme(name: str, x: Node, y: Node) -> Node:
    """`name` is "min" or "max"."""
    if (x - y).is_constant:
        return x if ((x - y).constant <= 0) == (name == "min") else y
    return make(name, Sort.NUMBER, x, y)


def greatest(variables: Iterable[Node], condition: Node, x: Node) -> Node:
    bound = tuple(variables)
    return make("greatest", Sort.NUMBER, condition, x, bound=bound) if set(bound) & set(x.free) else x


def total(variables: Iterable[Node], condition: Node, x: Node = ONE) -> Node:
    """Only finitely many values of the variables pass the condition."""
    if not (bound := tuple(variables)) or condition is FALSE:
        return If(condition, x, ZERO)
    sums = []
    for term, factor in terms(x).items():
        atom = by_value(term, number) if term.op != "if" and few_values(term) else term
        if atom.op == "if":
            test, then, otherwise = atom.args
            inner = total(bound, And(condition, test), then) + total(bound, And(condition, Not(test)), otherwise)
        else:
            varying = [part for part in factors(atom) if set(part.free) & set(bound)]
            fixed = [part for part in factors(atom) if part not in varying]
            inner = reduce(
                times, fixed, make("total", Sort.NUMBER, condition, reduce(times, varying, ONE), bound=bound)
            )
            if any(x.op not in ("variable", "power", "linear") for x in walk(*fixed)):
                inner = If(Exists(bound, condition), inner, ZERO)  # In an empty sum, the factor may have no value.
        sums.append(inner * factor)
    return add(sums)
