"""Gives a term a variable, since a basic relation takes only variables: P(t) becomes "some x is t, and P(x)"."""

from collections.abc import Callable

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import And, Eq, Exists, variable
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.substitution import Substitution, renaming

Property = Callable[[Node], Node]  # It makes the formula that says something of a term.


def some(unknown: Node, *facts: Node) -> Node:
    return Exists([unknown], And(*facts))


def with_state(x: Node, holds: Property) -> Node:
    if x.kind == "state":
        return holds(x)
    state = variable("state")
    return some(state, Eq(state, x), holds(state))


def with_unary(x: Node, holds: Property) -> Node:
    if x.kind == "unary":
        return holds(x)
    unary = variable("unary")
    return some(unary, Eq(unary, x), holds(unary))


def with_number(x: Node, holds: Property) -> Node:
    if known := variable_for(x):
        return holds(known)
    whole = variable("number")
    return some(whole, Eq(whole, x), holds(whole))


def variable_for(atom: Node) -> Node | None:
    """The variable that stands for this number in a basic relation, if there is one. A unary e stands for 2^e."""
    match atom:
        case nodes.Variable("number"):
            return atom
        case nodes.Power(2, nodes.Variable("unary") as exponent):
            return exponent
    return None


def in_place_of(atom: Node, x: Node, holds: Property) -> Property:
    """Turns a property of the number x into a property of one of its atoms."""
    return lambda value: holds(x + (value - atom) * x.parts[atom])


def with_new_variables(atom: nodes.Greatest | nodes.Total) -> tuple[tuple[Node, ...], Node, Node]:
    """The atom's bound variables, its condition and its value, with variables that occur nowhere else."""
    names = renaming(atom.bound)
    renamed = Substitution(names)
    return tuple(names.values()), renamed(atom.condition), renamed(atom.value)
