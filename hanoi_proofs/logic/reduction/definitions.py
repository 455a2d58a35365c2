"""Takes one step of the reduction: says in simpler terms what a formula that is no connective says."""

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import must_be_whole
from hanoi_proofs.logic.formula import And, Eq, If, Not, Or, Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.reduction.basic import related
from hanoi_proofs.logic.reduction.comparisons import comparison
from hanoi_proofs.logic.reduction.naming import with_state, with_unary
from hanoi_proofs.logic.reduction.remainders import wholeness
from hanoi_proofs.logic.substitution import Substitution


def definition(formula: Node) -> Node:
    """Gives an equivalent formula that is nearer to the core. Raises `Unsupported` if none is known."""
    if whole := must_be_whole(formula):
        return wholeness(whole)
    match formula:
        case nodes.AtMostZero(x):
            return comparison(x, is_equation=False)
        case nodes.IsZero(x):
            return comparison(x, is_equation=True)
        case nodes.If(condition, then, otherwise):
            return Or(And(condition, then), And(Not(condition), otherwise))
        case nodes.SameState(x, y):
            if y.kind and not x.kind:
                x, y = y, x
            return with_state(x, lambda state: _is_state(state, y))
        case nodes.EarlierState(x, y):
            return with_state(x, lambda s: with_state(y, lambda t: related(basic.Earlier(), s, t)))
        case nodes.Within(x, size):
            return with_state(x, lambda s: with_unary(size, lambda e: related(basic.Within(), s, e)))
        case nodes.IsDefined():
            raise Unsupported("a recurrence may only stand in a formula about n alone")
        case basic.Irreducible():
            raise Unsupported("it compares two counts, and each may count things that the other does not")
    raise Unsupported("only the moves of the classic puzzle have a basic relation")


def _is_state(state: Node, x: Node) -> Node:
    """Says that the variable `state` is equal to the term x."""
    match x:
        case nodes.Variable():
            return related(basic.Same(), state, x)
        case nodes.Tower(peg, size):
            return with_unary(size, lambda e: related(basic.Tower(peg), state, e))
        case nodes.Moved(earlier, pegs):
            return with_state(earlier, lambda s: related(basic.Moved(pegs), s, state))
        case nodes.The([unknown], body):
            return Substitution({unknown: state})(body)
        case nodes.If(condition, then, otherwise):
            return If(condition, Eq(state, then), Eq(state, otherwise))
    raise Unsupported("only the moves of the classic puzzle have a basic relation")
