"""Typed formulas about numbers and states. Equal formulas are one object, and constants are folded.

| Sort   | `op`                               | Meaning                                                              |
|--------|------------------------------------|----------------------------------------------------------------------|
| any    | variable, if, the                  | `the` is the one value of its variable for which its body holds      |
| truth  | true, false, not, and, iff, exists |                                                                      |
| truth  | at_most_zero, is_zero              | of a number                                                          |
| truth  | same, before, within               | of states: equal; earlier in `states`; having only that many disks   |
| number | linear                             | a constant, plus multiples of other numbers, which are its atoms     |
| number | times, power, reciprocal, ...      | see `arithmetic.py`                                                  |
| number | distance, peg                      | a peg is 0, 1 or 2                                                   |
| number | register, and the truth `defined`  | see `Claim.registers`                                                |
| state  | tower, moved                       | `moved` is after the one move between two pegs                       |
| state  | along_arc; the truth `is_legal`    | in place of `moved` on other puzzles: see `lowering/variants.py`     |
| state  | smaller                            | on those puzzles, a state without its largest size                   |

A state has disks without end, and all but finitely many are on peg 0. So a state of n disks is also one of more.
Where an operation has no value, such as a division by zero, a formula may be true or false. The lowering reports
those places as faults.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import count
from math import floor
from typing import Any, Literal
from weakref import WeakValueDictionary

from hanoi_proofs.claims.meaning.operations import Number

Sort = Enum("Sort", "TRUTH NUMBER STATE")
Kind = Literal["state", "number", "small"]  # A small number is natural and counts disks, so it may be an exponent.


class Unsupported(Exception):
    """A method cannot take part of a claim. `place` becomes that of the innermost part that the user wrote."""

    place = ""


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    op: str
    sort: Sort
    args: tuple["Node", ...]
    data: Any
    bound: tuple["Node", ...]  # The variables that it binds in its arguments.
    inner_free: tuple["Node", ...]

    @property
    def free(self) -> tuple["Node", ...]:
        return (self,) if self.op == "variable" else self.inner_free

    @property
    def kind(self) -> Kind | None:
        return self.data[0] if self.op == "variable" else None

    @property
    def parts(self) -> dict["Node", Number]:
        """Of a number: each atom with its coefficient."""
        return dict(zip(self.args, self.data[1:], strict=True)) if self.op == "linear" else {self: 1}

    @property
    def constant(self) -> Number:
        offset: Number = self.data[0] if self.op == "linear" else 0
        return offset

    @property
    def integer(self) -> int:
        """Of a constant that is whole."""
        return floor(self.constant)

    @property
    def is_constant(self) -> bool:
        return self.op in ("linear", "true", "false") and not self.args

    def __add__(self, other: "Node | Number") -> "Node":
        return add([self, number(other)])

    def __sub__(self, other: "Node | Number") -> "Node":
        return self + -number(other)

    def __neg__(self) -> "Node":
        return self * -1

    def __mul__(self, factor: Number) -> "Node":
        return _linear({atom: own * factor for atom, own in self.parts.items()}, self.constant * factor)

    def __truediv__(self, divisor: Number) -> "Node":
        return self * (Fraction(1) / divisor)


_MADE: WeakValueDictionary[tuple[object, ...], Node] = WeakValueDictionary()
_SERIALS = count()


def make(op: str, sort: Sort, *args: Node, data: object = None, bound: tuple[Node, ...] = ()) -> Node:
    key = op, sort, args, data, bound
    if (node := _MADE.get(key)) is None:
        free = dict.fromkeys(x for arg in args for x in arg.free if x not in bound)
        node = _MADE[key] = Node(op, sort, args, data, bound, tuple(free))
    return node


def variable(kind: Kind) -> Node:
    return make("variable", Sort.STATE if kind == "state" else Sort.NUMBER, data=(kind, next(_SERIALS)))


TRUE, FALSE = make("true", Sort.TRUTH), make("false", Sort.TRUTH)
N = variable("small")


def number(value: Node | Number) -> Node:
    return value if isinstance(value, Node) else _linear({}, value)


def add(numbers: Iterable[Node]) -> Node:
    parts: dict[Node, Number] = {}
    constant: Number = 0
    for x in numbers:
        constant += x.constant
        for atom, factor in x.parts.items():
            parts[atom] = parts.get(atom, 0) + factor
    return _linear(parts, constant)


def _linear(parts: dict[Node, Number], constant: Number) -> Node:
    parts = {atom: factor for atom, factor in parts.items() if factor}
    if not constant and list(parts.values()) == [1]:
        return next(iter(parts))
    data = (x.numerator if isinstance(x, Fraction) and x.denominator == 1 else x for x in (constant, *parts.values()))
    return make("linear", Sort.NUMBER, *parts, data=tuple(data))


ZERO, ONE = number(0), number(1)


def truth(value: bool) -> Node:
    return TRUE if value else FALSE


def Not(x: Node) -> Node:
    if x.is_constant:
        return truth(x is FALSE)
    return x.args[0] if x.op == "not" else make("not", Sort.TRUTH, x)


def conjuncts(x: Node) -> tuple[Node, ...]:
    return x.args if x.op in ("and", "true") else (x,)


def And(*conditions: Node) -> Node:
    parts = dict.fromkeys(part for condition in conditions for part in conjuncts(condition))
    if FALSE in parts:
        return FALSE
    return make("and", Sort.TRUTH, *parts) if len(parts) > 1 else next(iter(parts), TRUE)


def Or(*conditions: Node) -> Node:
    return Not(And(*map(Not, conditions)))


def Iff(x: Node, y: Node) -> Node:
    for known, other in ((x, y), (y, x)):
        if known.is_constant:
            return other if known is TRUE else Not(other)
    return make("iff", Sort.TRUTH, x, y)


def If(condition: Node, then: Node, otherwise: Node) -> Node:
    if condition.is_constant or then is otherwise:
        return then if condition is TRUE else otherwise
    return make("if", then.sort, condition, then, otherwise)


def Exists(variables: Iterable[Node], body: Node) -> Node:
    used = tuple(x for x in variables if x in body.free)
    return make("exists", Sort.TRUTH, body, bound=used) if used else body


def ForAll(variables: Iterable[Node], condition: Node, body: Node) -> Node:
    return Not(Exists(variables, And(condition, Not(body))))


def The(unknown: Node, body: Node) -> Node:
    return make("the", unknown.sort, body, bound=(unknown,))


def Le(x: Node | Number, y: Node | Number) -> Node:
    difference = number(x) - y
    return truth(difference.constant <= 0) if difference.is_constant else make("at_most_zero", Sort.TRUTH, difference)


def Lt(x: Node | Number, y: Node | Number) -> Node:
    return Not(Le(y, x))


def Eq(x: Node, y: Node | Number) -> Node:
    if x.sort is Sort.NUMBER:
        difference = x - y
        return truth(difference is ZERO) if difference.is_constant else make("is_zero", Sort.TRUTH, difference)
    return Iff(x, number(y)) if x.sort is Sort.TRUTH else make("same", Sort.TRUTH, x, number(y))


def Before(x: Iterable[Node], y: Iterable[Node]) -> Node:
    """Whether x is less at the first place where two rows of numbers and states differ."""
    ways, tied = [], TRUE
    for left, right in zip(x, y, strict=False):
        if tied is FALSE or left.sort is not right.sort:
            break
        if left is not right:
            ways.append(
                And(tied, Lt(left, right) if left.sort is Sort.NUMBER else make("before", Sort.TRUTH, left, right))
            )
            tied = And(tied, Eq(left, right))
    return Or(*ways)


def walk(*roots: Node) -> Iterator[Node]:
    """Every node within the roots, once."""
    seen, pending = set(roots), list(roots)
    while pending:
        yield (node := pending.pop())
        fresh = [x for x in dict.fromkeys(node.args) if x not in seen]
        seen.update(fresh)
        pending += fresh
