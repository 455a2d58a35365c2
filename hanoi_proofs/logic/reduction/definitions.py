"""Takes one step of the reduction: says in simpler terms what a formula that is no connective says."""

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import must_be_whole
from hanoi_proofs.logic.formula import And, Eq, If, Not, Or, Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.comparisons import comparison
from hanoi_proofs.logic.reduction.naming import related_terms, with_variable
from hanoi_proofs.logic.reduction.remainders import wholeness
from hanoi_proofs.logic.reduction.unary import MIXED_RECURRENCE
from hanoi_proofs.logic.substitution import Substitution


def definition(formula: Node) -> Node:
    """Gives an equivalent formula that is nearer to the core. Raises `Unsupported` if none is known."""
    whole = must_be_whole(formula)
    if whole:
        return wholeness(whole)
    match formula:
        case nodes.AtMostZero(x):
            return comparison(x, is_equation=False)
        case nodes.IsZero(x):
            return comparison(x, is_equation=True)
        case nodes.If(condition, then, otherwise):
            return Or(And(condition, then), And(Not(condition), otherwise))
        case nodes.SameState(x, y):
            if y.kind and not x.kind:  # A side that is a variable already needs no new one.
                x, y = y, x
            return with_variable("state", x, lambda state: _is_state(state, y))
        case nodes.EarlierState(x, y):
            return related_terms(basic.Earlier(), ("state", x), ("state", y))
        case nodes.Within(x, size):
            return related_terms(basic.Within(), ("state", x), ("unary", size))
        case nodes.IsDefined():
            raise Unsupported(MIXED_RECURRENCE)
        case basic.Irreducible():
            raise Unsupported("it compares two counts, and each may count things that the other does not")
    raise Unsupported("only the moves of the classic puzzle have a basic relation")


def _is_state(state: Node, x: Node) -> Node:
    """Says that the variable `state` is equal to the term x."""
    match x:
        case nodes.Variable():
            return basic.related(basic.Same(), state, x)
        case nodes.Tower(peg, size):
            return related_terms(basic.Tower(peg), ("state", state), ("unary", size))
        case nodes.Moved(earlier, pegs):
            return related_terms(basic.Moved(pegs), ("state", earlier), ("state", state))
        case nodes.The([unknown], body):
            return Substitution({unknown: state})(body)
        case nodes.If(condition, then, otherwise):
            return If(condition, Eq(state, then), Eq(state, otherwise))
    raise Unsupported("only the moves of the classic puzzle have a basic relation")
