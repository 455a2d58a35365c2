"""Gives a term a variable, since a basic relation takes only variables: P(t) becomes "some x is t, and P(x)"."""

from collections.abc import Callable

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import And, Eq, Exists, variable
from hanoi_proofs.logic.nodes import Kind, Node
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.substitution import Substitution, renaming

Property = Callable[[Node], Node]  # It makes the formula that says something of a term.


def some(unknown: Node, *facts: Node) -> Node:
    """Says that all the facts hold for some value of the unknown."""
    return Exists([unknown], And(*facts))


def with_variable(kind: Kind, x: Node, holds: Property) -> Node:
    """Says `holds(v)`, where v is a variable that stands for the term x in a basic relation that expects this kind."""
    if x.kind == kind:
        return holds(x)
    exponent = variable_for(x)
    if exponent and kind == "number":
        return holds(exponent)
    new = variable(kind)
    return some(new, Eq(new, x), holds(new))


def related_terms(
    relation: basic.Relation,
    *terms: tuple[Kind, Node],
    known: tuple[Node, ...] = (),
) -> Node:
    """Says that a basic relation holds of the `known` variables followed by these terms, each of the given kind."""
    if not terms:
        return basic.related(relation, *known)
    (kind, x), *rest = terms
    return with_variable(kind, x, lambda v: related_terms(relation, *rest, known=(*known, v)))


def variable_for(atom: Node) -> Node | None:
    """The variable that stands for this number in a basic relation, if there is one. A unary e stands for 2^e."""
    match atom:
        case nodes.Variable("number"):
            return atom
        case nodes.Power(2, nodes.Variable("unary") as exponent):
            return exponent
    return None


def in_place_of(atom: Node, x: Node, holds: Property) -> Property:
    """Turns a property of the number x into a property of one of its atoms, whose place a value may then take."""
    return lambda value: holds(x + (value - atom) * x.parts[atom])


def with_new_variables(atom: nodes.Greatest | nodes.Total) -> tuple[tuple[Node, ...], Node, Node]:
    """The atom's bound variables, its condition and its value, with variables that occur nowhere else."""
    names = renaming(atom.bound)
    renamed = Substitution(names)
    return tuple(names.values()), renamed(atom.condition), renamed(atom.value)
