"""The core formula, and the pass that reduces a formula to it. Automata and MONA both read its result.

A core formula is a graph of predicates. Subformulas that differ only in the names of their variables share one
predicate. A comparison that needs counting or a sequence in n has no core formula, and is left as a `Residue`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import Unsupported, conjuncts
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.definitions import definition
from hanoi_proofs.logic.reduction.shapes import Shapes


class Predicate:
    """A formula whose free variables are its parameters. `body` says the same in the terms of the core.

    The body is made when it is first read, because a reader often settles a conjunction without reading all of it.
    """

    def __init__(self, formula: Node, reduce: Callable[[Node], "Body"]) -> None:
        self.formula = formula
        self.parameters = formula.free
        self._reduce = reduce

    @cached_property
    def body(self) -> "Body":
        """The formula in the terms of the core, one step deep."""
        return self._reduce(self.formula)


@dataclass(frozen=True)
class Call:
    """The predicate holds with these variables in place of its parameters."""

    predicate: Predicate
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Constant:
    """The constant true, or the constant false."""

    value: bool


@dataclass(frozen=True)
class Not:
    """The operand is false."""

    operand: Call


@dataclass(frozen=True)
class Iff:
    """Both sides have the same truth value."""

    left: Call
    right: Call


@dataclass(frozen=True)
class Exists:
    """All the conditions hold for some values of the variables. With no variables it is a conjunction."""

    variables: tuple[Node, ...]
    conditions: tuple[Call, ...]


@dataclass(frozen=True)
class Residue:
    """The predicate's formula cannot be reduced, for this reason."""

    reason: str


Body = Constant | Not | Iff | Exists | basic.Related | Call | Residue


class Reduction:
    """Reduces formulas to the core. The formulas that one reduction is given share their predicates."""

    def __init__(self) -> None:
        self.shapes = Shapes()
        self._predicates: dict[int, Predicate] = {}

    def reduce(self, formula: Node) -> Call:
        """Gives a call that holds exactly where the formula does."""
        shape = self.shapes.of(formula)
        if shape not in self._predicates:
            self._predicates[shape] = Predicate(formula, self._body)
        return Call(self._predicates[shape], formula.free)

    def _body(self, formula: Node) -> Body:
        """Keeps a connective or a basic relation as it is, and replaces any other formula by its definition."""
        match formula:
            case nodes.Boolean(value):
                return Constant(value)
            case nodes.Not(operand):
                return Not(self.reduce(operand))
            case nodes.Iff(left, right):
                return Iff(self.reduce(left), self.reduce(right))
            case nodes.And(operands):
                return Exists((), tuple(map(self.reduce, operands)))
            case nodes.Exists(bound, body):
                return Exists(bound, tuple(map(self.reduce, conjuncts(body))))
            case basic.Related():
                return formula
        try:
            return self.reduce(definition(formula))
        except Unsupported as unsupported:
            return Residue(str(unsupported))
