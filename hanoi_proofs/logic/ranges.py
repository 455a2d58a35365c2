"""What the form of a number tells about its values. An answer of False or None means only that it is not known."""

from fractions import Fraction
from functools import lru_cache
from math import floor, lcm

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.nodes import Node, simplest

MIXED_ROOT = (
    "it rounds a square root, or mixes one with a state or a second variable; "
    "a comparison in one variable, like sqrt(2)*n < 2*n, would be accepted"
)

FEW = 64
_remembered = lru_cache(maxsize=50_000)


def alternatives(x: Node) -> tuple[Node, ...]:
    """If x is by its form equal to one of some other numbers, gives those numbers."""
    match x:
        case nodes.If(_, left, right) | nodes.Min(left, right) | nodes.Max(left, right):
            return left, right
        case nodes.Greatest(_, _, value):
            return (value,)
    return ()


def denominator(x: Node) -> int:
    """The least factor that makes the coefficients and the constant term of x whole."""
    result = 1
    for coefficient in (x.constant, *x.parts.values()):
        if not isinstance(coefficient, int | Fraction):
            raise Unsupported(MIXED_ROOT)
        result = lcm(result, coefficient.denominator)
    return result


@_remembered
def is_whole(x: Node) -> bool:
    """Whether x is always a whole number."""
    match x:
        case nodes.Linear(offset, coefficients, atoms):
            has_whole_factors = all(isinstance(each, int) for each in (offset, *coefficients))
            return has_whole_factors and all(map(is_whole, atoms))
        case nodes.Power(base, exponent):
            return base == -1 or (isinstance(base, int) and is_natural(exponent))
        case nodes.Product(factors):
            return all(map(is_whole, factors))
        case nodes.Total(_, _, value):
            return is_whole(value)
        case nodes.If() | nodes.Min() | nodes.Max() | nodes.Greatest():
            return all(map(is_whole, alternatives(x)))
        case nodes.Variable() | nodes.The() | nodes.Distance() | nodes.PegOf():
            return True
        case nodes.Floor() | nodes.Shift() | nodes.Bitwise():
            return True
    return False


def is_natural(x: Node) -> bool:
    """Whether x is always a whole number, and never negative."""
    least = lowest(x)
    return least is not None and least >= 0 and is_whole(x)


@_remembered
def few_values(x: Node) -> tuple[Number, ...] | None:
    """All the values that x may have, in order, if there are at most `FEW`."""
    values = _possible_values(x)
    if not values or len(values) > FEW:
        return None
    return tuple(sorted(map(simplest, values)))


def _possible_values(x: Node) -> set[Number]:
    """A set that has every value of x. It is empty if none is known."""
    match x:
        case nodes.Linear():
            sums = {x.constant}
            for atom, coefficient in x.parts.items():
                values = few_values(atom)
                if values is None or len(sums) > FEW:
                    return set()
                sums = {so_far + coefficient * value for so_far in sums for value in values}
            return sums
        case nodes.PegOf():
            return {0, 1, 2}
        case nodes.Power(-1, _):
            return {-1, 1}
        case nodes.FractionalPart(inner) if all(map(is_whole, inner.parts)):
            steps = denominator(inner)
            return {Fraction(k, steps) for k in range(steps)} if steps <= FEW else set()
        case nodes.FractionalPart(inner):
            return {value - floor(value) for value in few_values(inner) or ()}
        case nodes.Floor(inner):
            return {floor(value) for value in few_values(inner) or ()}
    found: set[Number] = set()
    for option in alternatives(x):
        values = few_values(option)
        if values is None:
            return set()
        found.update(values)
    return found


@_remembered
def lowest(x: Node) -> Number | None:
    """A number that x is never below."""
    values = few_values(x)
    if values:
        return values[0]
    match x:
        case nodes.Linear():
            least = x.constant
            for atom, coefficient in x.parts.items():
                end = lowest(atom) if coefficient > 0 else _highest(atom)
                if end is None:
                    return None
                least += coefficient * end
            return least
        case nodes.Floor(inner):
            end = lowest(inner)
            return None if end is None else floor(end)
        case nodes.Total(_, _, value) if is_natural(value):
            return 0
        case nodes.Variable() | nodes.The() if is_unary(x):
            return 0
        case nodes.Distance() | nodes.FractionalPart():
            return 0
        case nodes.Power(base, _) if base > 0:
            return 0
    options = alternatives(x)
    ends = [end for end in map(lowest, options) if end is not None]
    if isinstance(x, nodes.Max):
        return max(ends, default=None)
    return min(ends, default=None) if len(ends) == len(options) else None


def _highest(x: Node) -> Number | None:
    values = few_values(x)
    return values[-1] if values else None


@_remembered
def is_unary(x: Node) -> bool:
    """Whether x is made of unary variables, such as n and disks, and of numbers with few values."""
    if few_values(x):
        return True
    match x:
        case nodes.Variable(kind) | nodes.The([nodes.Variable(kind)]):
            return kind == "unary"
        case nodes.Linear() | nodes.Floor():
            return all(map(is_unary, x.args))
        case nodes.If() | nodes.Min() | nodes.Max() | nodes.Greatest():
            return all(map(is_unary, alternatives(x)))
    return False


@_remembered
def is_binary(x: Node) -> bool:
    """Whether an automaton can relate a multiple of x, written in binary, to the variables of x."""
    if few_values(x):
        return True
    match x:
        case nodes.Variable() | nodes.The():
            return not is_unary(x)
        case nodes.Power(2, exponent):
            return is_unary(exponent)
        case nodes.Total([nodes.Variable("unary") as disk], _, nodes.Power(2, exponent)):
            return exponent is disk  # A sum of distinct powers of two is just a set of binary digits.
        case nodes.Distance() | nodes.Bitwise():
            return True
        case nodes.Linear() | nodes.Floor() | nodes.FractionalPart():
            return all(map(is_binary, x.args))
        case nodes.If() | nodes.Min() | nodes.Max() | nodes.Greatest():
            return all(map(is_binary, alternatives(x)))
    return False
