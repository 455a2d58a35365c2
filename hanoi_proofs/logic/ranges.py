"""What the form of a number tells about its values."""

from fractions import Fraction
from functools import lru_cache
from math import floor, lcm

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic.formula import Node, Unsupported

FEW = 64
_remembered = lru_cache(maxsize=50_000)


def alternatives(x: Node) -> tuple[Node, ...]:
    """If x is by its form one of some other numbers, those."""
    return {"if": x.args[1:], "min": x.args, "max": x.args, "greatest": x.args[1:]}.get(x.op, ())


def denominator(x: Node) -> int:
    """The least multiple of x that has whole coefficients."""
    factors = [factor for factor in (x.constant, *x.parts.values()) if isinstance(factor, int | Fraction)]
    if len(factors) <= len(x.parts):
        raise Unsupported("a square root may only stand in a formula about n alone")
    return lcm(*(factor.denominator for factor in factors))


@_remembered
def is_whole(x: Node) -> bool:
    match x.op:
        case "linear":
            return all(isinstance(factor, int) for factor in x.data) and all(map(is_whole, x.args))
        case "power":
            return x.data == -1 or (isinstance(x.data, int) and is_natural(x.args[0]))
        case "times":
            return all(map(is_whole, x.args))
        case "total":
            return is_whole(x.args[1])
    if alternatives(x):
        return all(map(is_whole, alternatives(x)))
    return x.op in ("variable", "the", "distance", "peg", "floor", "shift", "bitwise")


def is_natural(x: Node) -> bool:
    least = lowest(x)
    return least is not None and least >= 0 and is_whole(x)


@_remembered
def few_values(x: Node) -> tuple[Number, ...] | None:
    """All the values that x may have, if they are few."""
    found: set[Number] = set()
    if x.op == "linear":
        found = {x.constant}
        for atom, factor in x.parts.items():
            if not (values := few_values(atom)) or len(found := {y + factor * z for y in found for z in values}) > FEW:
                return None
    elif x.op == "peg":
        found = {0, 1, 2}
    elif x.op == "power" and x.data == -1:
        found = {-1, 1}
    elif x.op == "fraction" and all(map(is_whole, x.args[0].parts)):
        if (steps := denominator(x.args[0])) <= FEW:
            found = {Fraction(k, steps) for k in range(steps)}
    elif x.op == "floor":
        found = set(map(floor, few_values(x.args[0]) or ()))
    elif all(options := [few_values(option) for option in alternatives(x)]):
        found = {value for values in options for value in values or ()}
    exact = (value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value for value in found)
    return tuple(sorted(exact)) if 0 < len(found) <= FEW else None


@_remembered
def lowest(x: Node) -> Number | None:
    """A number that x is never below, if one is plain to see."""
    if values := few_values(x):
        return values[0]
    match x.op:
        case "linear":
            total = x.constant
            for atom, factor in x.parts.items():
                if (end := lowest(atom) if factor > 0 else (few_values(atom) or [None])[-1]) is None:
                    return None
                total += factor * end
            return total
        case "floor":
            return None if (least := lowest(x.args[0])) is None else floor(least)
        case "total":
            return 0 if is_natural(x.args[1]) else None
        case "variable" | "the":
            return 0 if (x.bound or (x,))[0].kind == "small" else None
        case "distance" | "fraction":
            return 0
        case "power":
            return 0 if x.data > 0 else None
    ends = [end for end in map(lowest, alternatives(x)) if end is not None]
    if ends and x.op == "max":
        return max(ends)
    return min(ends) if ends and len(ends) == len(alternatives(x)) else None


@_remembered
def is_small(x: Node) -> bool:
    """Whether x is made of disks' numbers, n, and numbers with few values."""
    if x.op in ("variable", "the"):
        return (x.bound or (x,))[0].kind == "small"
    inner = x.args if x.op in ("linear", "floor") else alternatives(x)
    return bool(few_values(x)) or (bool(inner) and all(map(is_small, inner)))
