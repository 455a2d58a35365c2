"""The kinds of node of a formula, each with its meaning. `tests/meaning.py` evaluates them by these sentences.

A node is a truth value, an exact number, or a state. A state has disks without end, and all but finitely many are on
peg 0, so a state of n disks is also a state of more disks. The pegs are 0, 1 and 2, and the smallest disk is 1.

Where an operation has no value, such as a division by zero, a formula may be true or false. The lowering reports
those places as faults.

Match on these classes, but build nodes with the functions of `formula.py`, `arithmetic.py` and `states.py`, which fold
constants and keep a normal form. Equal nodes are one object, so `is` compares them.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from enum import Enum
from fractions import Fraction
from math import floor
from typing import Any, ClassVar, Literal, Protocol, Self, TypeVar, dataclass_transform
from weakref import WeakValueDictionary

from hanoi_proofs.claims.meaning.operations import Number

Sort = Enum("Sort", "TRUTH NUMBER STATE")
Kind = Literal["state", "number", "unary"]
BitOperation = Literal["and", "or", "xor"]
_MADE: WeakValueDictionary[tuple[object, ...], Any] = WeakValueDictionary()


class RecursiveSequence(Protocol):
    """A recursive definition, with a constant for each argument but one. That one is the index."""

    def call_at(self, index: str) -> str:
        """Writes a call with this index, for a message."""


class Node:
    """What all kinds of node have in common. A field called `bound` holds the variables that the node binds."""

    sort: Sort
    args: tuple["Node", ...]  # The nodes in its other fields, in order.
    label: tuple[Hashable, ...]  # The values of the fields that hold no node.
    free: tuple["Node", ...]  # Its free variables, in the order in which they first occur.
    bound: tuple["Node", ...] = ()
    kind: Kind | None = None  # Only a variable has one.
    roles: ClassVar[list[tuple[str, str]]]  # Whether each field holds a "node", "nodes", the "bound", or a "label".

    def __new__(cls, *values: Any) -> Self:
        """Gives the node of this kind with these fields. It makes one only if there is none yet."""
        key = (cls, *values)
        node: Self | None = _MADE.get(key)
        if node is None:
            node = _MADE[key] = super().__new__(cls)
            node._fill(values)
        return node

    def _fill(self, values: Sequence[Any]) -> None:
        """Sets the fields from their values, and works out `args`, `label` and `free` from them."""
        args: list[Node] = []
        label = []
        attributes = vars(self)
        for (name, role), value in zip(self.roles, values, strict=True):
            attributes[name] = value
            if role == "node":
                args.append(value)
            elif role == "nodes":
                args += value
            elif role == "label":
                label.append(value)
        free = dict.fromkeys(x for arg in args for x in arg.free if x not in self.bound)
        attributes.update(args=tuple(args), label=tuple(label), free=tuple(free))

    def with_args(self, args: Sequence["Node"], bound: tuple["Node", ...]) -> "Node":
        """The same operation on other arguments and bound variables. It is not brought into normal form."""
        remaining = iter(args)
        values: list[object] = []
        for name, role in self.roles:
            if role == "node":
                values.append(next(remaining))
            elif role == "nodes":
                values.append(tuple(remaining))
            elif role == "bound":
                values.append(bound)
            else:
                values.append(getattr(self, name))
        return type(self)(*values)

    @property
    def is_constant(self) -> bool:
        """Whether the node is a constant number or truth value."""
        return False

    # Each number can be read as a constant plus multiples of atoms. A number that is not `Linear` is its own atom.

    @property
    def parts(self) -> dict["Node", Number]:
        """Each atom of this number, with its coefficient."""
        return {self: 1}

    @property
    def constant(self) -> Number:
        """The constant term of this number."""
        return 0

    @property
    def integer(self) -> int:
        """The constant term, rounded down."""
        return floor(self.constant)

    def __add__(self, other: "Node | Number") -> "Node":
        return add([self, number(other)])

    def __sub__(self, other: "Node | Number") -> "Node":
        return self + -number(other)

    def __neg__(self) -> "Node":
        return self * -1

    def __mul__(self, factor: Number) -> "Node":
        parts = {atom: coefficient * factor for atom, coefficient in self.parts.items()}
        return _linear(parts, self.constant * factor)

    def __truediv__(self, divisor: Number) -> "Node":
        return self * (Fraction(1) / divisor)


AnyNode = TypeVar("AnyNode", bound=Node)


@dataclass_transform(eq_default=False)
def frozen(kind: type[AnyNode]) -> type[AnyNode]:
    """Makes a kind of node a frozen dataclass. `Node.__new__` fills in its fields, which are given in order."""
    made: Any = dataclass(frozen=True, init=False, eq=False, repr=False)(kind)
    by_type: dict[object, str] = {Node: "node", tuple[Node, ...]: "nodes"}
    kind.roles = []
    for field in fields(made):
        role = "bound" if field.name == "bound" else by_type.get(field.type, "label")
        kind.roles.append((field.name, role))
    return kind


class TruthNode(Node):
    """A node that is true or false."""

    sort = Sort.TRUTH


class NumberNode(Node):
    """A node that is an exact number."""

    sort = Sort.NUMBER


class StateNode(Node):
    """A node that is a state."""

    sort = Sort.STATE


# Nodes of any sort


@frozen
class Variable(Node):
    """A "state", a whole "number", or a "unary" number: a natural one that counts disks, and may be an exponent."""

    kind: Kind
    serial: int

    def _fill(self, values: Sequence[Any]) -> None:
        super()._fill(values)
        sort = Sort.STATE if self.kind == "state" else Sort.NUMBER
        vars(self).update(free=(self,), sort=sort)


@frozen
class If(Node):
    """`then` if the condition holds, and `otherwise` if it does not."""

    condition: Node
    then: Node
    otherwise: Node

    def _fill(self, values: Sequence[Any]) -> None:
        super()._fill(values)
        vars(self).update(sort=self.then.sort)


@frozen
class The(Node):
    """The only value of its one bound variable for which the body holds."""

    bound: tuple[Node, ...]
    body: Node

    def _fill(self, values: Sequence[Any]) -> None:
        super()._fill(values)
        vars(self).update(sort=self.bound[0].sort)


# Truth values


@frozen
class Boolean(TruthNode):
    """The constant true, or the constant false."""

    value: bool

    @property
    def is_constant(self) -> bool:
        return True


@frozen
class Not(TruthNode):
    """The operand is false."""

    operand: Node


@frozen
class And(TruthNode):
    """Each of two or more operands is true."""

    operands: tuple[Node, ...]


@frozen
class Iff(TruthNode):
    """Both sides have the same truth value."""

    left: Node
    right: Node


@frozen
class Exists(TruthNode):
    """The body holds for some values of the bound variables."""

    bound: tuple[Node, ...]
    body: Node


@frozen
class AtMostZero(TruthNode):
    """The number is zero or negative."""

    number: Node


@frozen
class IsZero(TruthNode):
    """The number is zero."""

    number: Node


Comparison = AtMostZero | IsZero


@frozen
class SameState(TruthNode):
    """Each disk is on the same peg in both states."""

    left: Node
    right: Node


@frozen
class EarlierState(TruthNode):
    """The largest disk on which the states differ is on an earlier peg in `left`. This is the order of `states`."""

    left: Node
    right: Node


@frozen
class Within(TruthNode):
    """Every disk larger than `size` is on peg 0, so the state is one of that many disks."""

    state: Node
    size: Node


@frozen
class IsLegal(TruthNode):
    """On a puzzle other than the classic one: a disk may move along the arc."""

    state: Node
    arc: tuple[int, int]


@frozen
class IsDefined(TruthNode):
    """The `Recurrence` with the same fields has a value."""

    index: Node
    sequence: RecursiveSequence
    shift: int


# Numbers


@frozen
class Linear(NumberNode):
    """The offset, plus each atom times its coefficient. With no atoms it is a constant."""

    offset: Number
    coefficients: tuple[Number, ...]
    atoms: tuple[Node, ...]

    @property
    def is_constant(self) -> bool:
        return not self.atoms

    @property
    def parts(self) -> dict[Node, Number]:
        return dict(zip(self.atoms, self.coefficients, strict=True))

    @property
    def constant(self) -> Number:
        return self.offset


@frozen
class Product(NumberNode):
    """The product of two or more atoms."""

    factors: tuple[Node, ...]


@frozen
class Power(NumberNode):
    """A constant other than zero, raised to an atom that is a whole number."""

    base: Number
    exponent: Node


@frozen
class Reciprocal(NumberNode):
    """1 divided by the divisor. The value at 0 is unspecified."""

    divisor: Node


@frozen
class Floor(NumberNode):
    """The number, rounded down."""

    number: Node


@frozen
class FractionalPart(NumberNode):
    """The number minus its floor."""

    number: Node


@frozen
class Shift(NumberNode):
    """The floor of a whole number divided by 2^places, where `places` is a natural number."""

    number: Node
    places: Node


@frozen
class Bitwise(NumberNode):
    """The operation on each binary digit of two whole numbers, in two's complement."""

    operation: BitOperation
    left: Node
    right: Node


@frozen
class Min(NumberNode):
    """The lesser of two numbers."""

    left: Node
    right: Node


@frozen
class Max(NumberNode):
    """The greater of two numbers."""

    left: Node
    right: Node


@frozen
class Greatest(NumberNode):
    """The greatest `value` over the values of the bound variables that pass the condition."""

    bound: tuple[Node, ...]
    condition: Node
    value: Node


@frozen
class Total(NumberNode):
    """The sum of `value` over the values of the bound variables that pass the condition. Only finitely many do."""

    bound: tuple[Node, ...]
    condition: Node
    value: Node


@frozen
class Distance(NumberNode):
    """The least number of moves that lead from the start to the goal."""

    start: Node
    goal: Node


@frozen
class PegOf(NumberNode):
    """The peg on which the disk lies."""

    state: Node
    disk: Node


@frozen
class Recurrence(NumberNode):
    """The term at `index` + `shift` of a recursive definition.

    `Claim.registers` gives its start and its step, unless the sequence is a `KnownSequence`, whose shift is 0.
    """

    index: Node
    sequence: RecursiveSequence
    shift: int


# States


@frozen
class Tower(StateNode):
    """The disks up to `size` are on the peg, and all larger ones are on peg 0."""

    peg: int
    size: Node


@frozen
class Moved(StateNode):
    """On the classic puzzle: the state after the smallest disk on either of two pegs has gone to the other.

    If neither peg has a disk then there is no such state, and `SameState` is false of it and any other.
    """

    state: Node
    pegs: tuple[int, int]


@frozen
class AlongArc(StateNode):
    """On the other puzzles: the state after a move along the arc, or the same state if that move is not legal."""

    state: Node
    arc: tuple[int, int]


@frozen
class WithoutLargest(StateNode):
    """On the other puzzles, where a state has a size: the state without its largest size."""

    state: Node


def number(value: Node | Number) -> Node:
    """Makes a constant into a node, and leaves a node as it is."""
    return value if isinstance(value, Node) else _linear({}, value)


def add(numbers: Iterable[Node]) -> Node:
    """The sum of the numbers, in normal form."""
    parts: dict[Node, Number] = {}
    constant: Number = 0
    for x in numbers:
        constant += x.constant
        for atom, coefficient in x.parts.items():
            parts[atom] = parts.get(atom, 0) + coefficient
    return _linear(parts, constant)


def _linear(parts: dict[Node, Number], constant: Number) -> Node:
    """Makes a linear number in normal form: no coefficient is 0, a whole one is an `int`, and a lone atom is itself."""
    atoms = tuple(atom for atom, coefficient in parts.items() if coefficient)
    coefficients = tuple(simplest(parts[atom]) for atom in atoms)
    if not constant and coefficients == (1,):
        return atoms[0]
    return Linear(simplest(constant), coefficients, atoms)


def simplest(value: Number) -> Number:
    """Turns a fraction that is whole into an `int`."""
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    return value
