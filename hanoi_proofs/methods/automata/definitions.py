"""Defines each statement about states and numbers, one step at a time, from the basic relations.

A term that is not a variable gets one: P(t) becomes "some x is t, and P(x)". Numbers of the size of a distance are
written in binary. Small ones are written as a mark, and only their differences and remainders can be compared.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import floor, gcd

from hanoi_proofs.logic import arithmetic
from hanoi_proofs.logic.arithmetic import HALF, IsWhole, factors, must_be_whole, power, times
from hanoi_proofs.logic.formula import (
    ONE,
    ZERO,
    And,
    Eq,
    Exists,
    ForAll,
    If,
    Iff,
    Le,
    Lt,
    Node,
    Not,
    Or,
    Sort,
    Unsupported,
    add,
    conjuncts,
    make,
    number,
    variable,
)
from hanoi_proofs.logic.ranges import FEW, alternatives, denominator, few_values, is_small, is_whole, lowest
from hanoi_proofs.logic.substitution import Substitution, rebuilt, renaming
from hanoi_proofs.methods.automata import small_counts

Property = Callable[[Node], Node]
_LARGEST_FACTOR, _LARGEST_MODULUS, _STEP, _LARGE = 20_000, 1_000, 16, 256


def relation(name: str, *variables: Node, given: tuple[object, ...] = ()) -> Node:
    """A relation of `relations.py`, or the candidate for `distance`."""
    return make("relation", Sort.TRUTH, *variables, data=(name, *given))


def is_comparison(node: Node) -> bool:
    return node.op in ("at_most_zero", "is_zero")


def definition(node: Node) -> Node:
    """A formula that says the same in simpler terms. Raises `Unsupported` if there is none."""
    match node.op, node.args:
        case "if", (condition, then, otherwise):
            return Or(And(condition, then), And(Not(condition), otherwise))
        case "same", (x, y):
            named, other = (y, x) if y.kind and not x.kind else (x, y)
            return _with_state(named, lambda state: _is_state(state, other))
        case "before", (x, y):
            return _with_state(x, lambda first: _with_state(y, lambda second: relation("before", first, second)))
        case "within", (x, size):
            return _with_state(x, lambda state: _with_small(size, lambda e: relation("within", state, e)))
        case (("at_most_zero" | "is_zero"), (x,)):
            whole = must_be_whole(node)
            return _wholeness(whole) if whole else _comparison(x, node.op == "is_zero")
    raise Unsupported("a recurrence may only stand in a formula about n alone")


def with_constant_last(node: Node) -> Node | None:
    """Of `exists`: "some x has f(x) ≤ c" as "some k is an f(x), and k ≤ c", which for a large c is far cheaper."""
    conditions = conjuncts(node.args[0])
    for condition in conditions:
        is_negated = condition.op == "not"
        comparison = condition.args[0] if is_negated else condition
        if is_comparison(comparison) and abs((x := comparison.args[0]).integer) > _LARGE:
            varying, k = x - x.constant, variable("number")
            if is_binary(varying) and is_whole(varying) and any(y.kind == "state" for y in node.bound if y in x.free):
                compared = rebuilt(comparison, [k + x.constant])
                taken = Exists(node.bound, And(*(y for y in conditions if y is not condition), Eq(k, varying)))
                return _some(k, taken, Not(compared) if is_negated else compared)
    return None


def _some(unknown: Node, *facts: Node) -> Node:
    return Exists([unknown], And(*facts))


def _with_state(x: Node, holds: Property) -> Node:
    return holds(x) if x.kind else _some(state := variable("state"), Eq(state, x), holds(state))


def _with_small(x: Node, holds: Property) -> Node:
    return holds(x) if x.kind == "small" else _some(e := variable("small"), Eq(e, x), holds(e))


def _with_number(x: Node, holds: Property) -> Node:
    return holds(track) if (track := _track(x)) else _some(k := variable("number"), Eq(k, x), holds(k))


def _track(atom: Node) -> Node | None:
    """The variable whose track is this number in binary."""
    if atom.op == "power" and atom.data == 2 and atom.args[0].kind == "small":
        return atom.args[0]
    return atom if atom.kind == "number" else None


def _is_state(state: Node, x: Node) -> Node:
    match x.op:
        case "tower":
            return _with_small(x.args[0], lambda size: relation("tower", state, size, given=(x.data,)))
        case "moved":
            return _with_state(x.args[0], lambda earlier: relation("moved", earlier, state, given=x.data))
        case "the":
            return Substitution({x.bound[0]: state})(x.args[0])
        case "if":
            return If(x.args[0], Eq(state, x.args[1]), Eq(state, x.args[2]))
    return relation("same", state, x)


@lru_cache(maxsize=50_000)
def is_binary(x: Node) -> bool:
    """Whether the number, times a constant, can be written on a track."""
    if few_values(x):
        return True
    match x.op:
        case "variable" | "the":
            return not is_small(x)
        case "power":
            return x.data == 2 and is_small(x.args[0])
        case "total":
            return len(x.bound) == 1 and x.bound[0].kind == "small" and _track(x.args[1]) is x.bound[0]
    inner = x.args if x.op in ("linear", "floor", "fraction") else alternatives(x)
    return x.op in ("distance", "bitwise") or (bool(inner) and all(map(is_binary, inner)))


def _in_place_of(atom: Node, x: Node, holds: Property) -> Property:
    return lambda value: holds(x + (value - atom) * x.parts[atom])


def _comparison(x: Node, is_equation: bool) -> Node:
    def holds(value: Node) -> Node:
        return Eq(value, 0) if is_equation else Le(value, 0)

    if lone := _rounded_against_constant(x, is_equation):
        return lone
    (atom, factor), *more = x.parts.items()
    if is_equation and atom.op == "fraction" and not more:
        part = number(-x.constant) / factor
        return And(Le(0, part), Lt(part, 1), IsWhole(atom.args[0] - part))
    for atom in x.parts:
        if few_values(atom) and (by_cases := _cases(atom, _in_place_of(atom, x, holds))):
            return by_cases
    if is_binary(x):
        return _in_binary(x, is_equation, holds)
    for atom, factor in x.parts.items():
        replaced = _in_place_of(atom, x, holds)
        if atom.op == "greatest" and not is_equation:
            bound, present, value = _instances(atom)
            if factor < 0:
                return Exists(bound, And(present, replaced(value)))
            return And(Exists(bound, present), ForAll(bound, present, replaced(value)))
        if not is_binary(atom) and (by_cases := _cases(atom, replaced)):
            return by_cases
    for divisor in (factor for atom in x.parts for factor in factors(atom)):
        if divisor.op == "power" and divisor.data == HALF:
            return holds(times(x, power(2, divisor.args[0])))
        if divisor.op == "reciprocal":
            divided = add(atom * factor for atom, factor in x.parts.items() if divisor in factors(atom))
            above = add(_without(divisor, atom) * factor for atom, factor in divided.parts.items())
            cleared = above + times(x - divided, below := divisor.args[0])
            return If(Lt(0, below), holds(cleared), holds(-cleared))
    return small_counts.comparison(x * denominator(x), is_equation)


def _without(factor: Node, atom: Node) -> Node:
    others = list(factors(atom))
    others.remove(factor)
    return rebuilt(atom, others) if others else ONE


def _rounded_against_constant(x: Node, is_equation: bool) -> Node | None:
    """A number that is rounded down and compared with a constant need not be rounded."""
    (atom, factor), *more = x.parts.items()
    if more or atom.op not in ("floor", "shift"):
        return None
    exact = atom.args[0] if atom.op == "floor" else times(atom.args[0], power(HALF, atom.args[1]))
    limit = (number(-x.constant) / factor).constant
    at_most, at_least = Lt(exact, floor(limit) + 1), Le(-floor(-limit), exact)
    return And(at_least, at_most) if is_equation else at_most if factor > 0 else at_least


def _instances(atom: Node) -> tuple[tuple[Node, ...], Node, Node]:
    """The variables, the condition and the value of `greatest` or `total`, with new names."""
    names = renaming(atom.bound)
    present, value = map(Substitution(names), atom.args)
    return tuple(names.values()), present, value


def _cases(atom: Node, holds: Property) -> Node | None:
    """That the atom has the property, with the atom taken apart."""
    match atom.op, atom.args:
        case "if", (condition, then, otherwise):
            return If(condition, holds(then), holds(otherwise))
        case (("min" | "max"), (x, y)):
            return If(Le(x, y) if atom.op == "min" else Le(y, x), holds(x), holds(y))
        case "greatest", _:
            (bound, present, value), (others, other_present, other) = _instances(atom), _instances(atom)
            if values := few_values(atom):
                return Or(*(And(_is_greatest(number(k), atom), holds(number(k))) for k in values))
            return Exists(bound, And(present, holds(value), ForAll(others, other_present, Le(other, value))))
        case "the", (body,):
            names = renaming(atom.bound)
            return _some(unknown := names[atom.bound[0]], Substitution(names)(body), holds(unknown))
        case "peg", (state, disk):
            return Or(*(And(_is_on(state, disk, p), holds(number(p))) for p in range(3)))
        case "power", (exponent,) if atom.data == -1:
            return If(IsWhole(exponent / 2), holds(ONE), holds(-ONE))
        case (("floor" | "fraction"), (x,)):
            for inner in x.parts:
                if not is_whole(inner):
                    return _cases(inner, _in_place_of(inner, x, lambda value: holds(rebuilt(atom, [value]))))
            if (steps := denominator(x)) <= (FEW if is_binary(x) else _LARGEST_MODULUS):
                parts = (number(Fraction(k, steps)) for k in range(steps))
                return Or(*(And(IsWhole(x - part), holds(x - part if atom.op == "floor" else part)) for part in parts))
    return None


def _is_on(state: Node, disk: Node, peg: int) -> Node:
    return _with_state(state, lambda x: _with_small(disk, lambda e: relation("on_peg", x, e, given=(peg,))))


def _is_greatest(k: Node, atom: Node) -> Node:
    bound, present, value = _instances(atom)
    return And(Exists(bound, And(present, Le(k, value))), ForAll(bound, present, Le(value, k)))


def _in_binary(x: Node, is_equation: bool, holds: Property) -> Node:
    for atom in x.parts:
        if _track(atom):
            continue
        replaced, rest = _in_place_of(atom, x, holds), atom - x / x.parts[atom]
        if atom.op == "power":
            if (least := lowest(atom.args[0])) is None:
                raise Unsupported("this exponent may fall without limit")
            shift = min(0, floor(least))
            return _with_small(atom.args[0] - shift, lambda e: replaced(power(2, e + shift)))  # noqa: B023
        if atom.op == "fraction":
            return replaced(atom.args[0] - arithmetic.floor(atom.args[0]))
        if not is_whole(atom) and (by_cases := _cases(atom, replaced)):
            return by_cases
        if is_equation and rest.kind == "number":
            return _is_number(rest, atom)
        return _some(k := variable("number"), Eq(k, atom), replaced(k))
    x *= denominator(x)
    weights = [floor(factor) for factor in x.parts.values()]
    unit, bound = gcd(*weights), -floor(x.constant)
    for atom, weight in zip(x.parts, weights, strict=True):
        if atom.op == "power" and weight % (unit * _STEP * 2) == 0:  # Move the mark, rather than count that high.
            e = variable("small")
            return _some(e, Eq(power(2, e), atom * _STEP), _in_place_of(atom, x, holds)(power(2, e) / _STEP))
    if sum(map(abs, weights)) > _LARGEST_FACTOR * unit:
        raise Unsupported(f"the factors and moduli in one comparison may add up to {_LARGEST_FACTOR:,} at most")
    given = tuple(weight // unit for weight in weights), bound // unit, is_equation
    is_possible = Eq(ZERO, bound % unit * is_equation)
    return And(is_possible, relation("linear", *filter(None, map(_track, x.parts)), given=given))


def _is_number(k: Node, atom: Node) -> Node:
    match atom.op, atom.args:
        case "distance", (start, goal):
            return _with_state(start, lambda x: _with_state(goal, lambda y: relation("distance", x, y, k)))
        case "bitwise", (x, y):
            name = (atom.data,)
            return _with_number(x, lambda i: _with_number(y, lambda j: relation("bitwise", i, j, k, given=name)))
        case "floor", (x,):
            return And(Le(k, x), Lt(x, k + 1))
        case "the", (body,):
            return Substitution({atom.bound[0]: k})(body)
        case "greatest", _:
            return _is_greatest(k, atom)
        case "total", _:  # A sum of distinct powers of two has just those bits.
            bound, present, bit = _instances(atom)
            return And(Le(0, k), Not(Exists(bound, Iff(present, Eq(arithmetic.bitwise("and", k, bit), 0)))))
    by_cases = _cases(atom, lambda value: Eq(k, value))
    assert by_cases
    return by_cases


def _wholeness(x: Node) -> Node:
    denominator(x)
    reduced = (
        add(atom * (factor % 1 if is_whole(atom) else factor) for atom, factor in x.parts.items()) + x.constant % 1
    )
    if reduced is not x:
        return IsWhole(reduced)
    for atom in x.parts:
        replaced = _in_place_of(atom, x, IsWhole)
        if atom.kind == "small" or atom.op == "shift":
            if (modulus := denominator(ONE * x.parts[atom])) > _LARGEST_MODULUS:
                raise Unsupported(f"the modulus may be at most {_LARGEST_MODULUS} here")
            return Or(*(And(_has_remainder(atom, modulus, k), replaced(number(k))) for k in range(modulus)))
        if (few_values(atom) or not is_binary(atom)) and (by_cases := _cases(atom, replaced)):
            return by_cases
    if not is_binary(x):
        raise Unsupported("this remainder is not one of a sum of distances, disks and counts")
    return _some(k := variable("number"), Eq(k, x))


def _has_remainder(atom: Node, modulus: int, remainder: int) -> Node:
    given = modulus, remainder
    if atom.op != "shift":
        return relation("small_remainder", atom, given=given)
    x, places = atom.args
    return _with_number(x, lambda k: _with_small(places, lambda e: relation("shifted_remainder", k, e, given=given)))
