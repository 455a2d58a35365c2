"""Puts terms in place of variables, and brings the result back into normal form."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce

from hanoi_proofs.logic import arithmetic, nodes
from hanoi_proofs.logic.formula import And, Eq, Exists, If, Iff, Le, Not, variable
from hanoi_proofs.logic.nodes import Node, add


def renaming(variables: Iterable[Node]) -> dict[Node, Node]:
    """Gives each variable a new one of the same kind."""
    return {old: variable(old.kind or "number") for old in variables}


class Substitution:
    """A function on nodes that replaces free variables by terms, all at once."""

    def __init__(self, terms: Mapping[Node, Node]) -> None:
        self._terms = terms
        self._known = dict(terms)
        self._inserted = {x for term in terms.values() for x in term.free}

    def __call__(self, node: Node) -> Node:
        return self.applied(node)

    def applied(self, node: Node) -> Node:
        """The same as calling the object. Recursing through `__call__` would go through C, which limits the depth."""
        if self._terms.keys().isdisjoint(node.free):
            return node
        if node not in self._known:
            # A bound variable is neither replaced, nor confused with one that comes in.
            clashes = renaming(x for x in node.bound if x in self._terms or x in self._inserted)
            inner = Substitution({**self._terms, **clashes}) if clashes else self
            args = [inner.applied(arg) for arg in node.args]
            bound = tuple(clashes.get(x, x) for x in node.bound)
            self._known[node] = rebuilt(node, args, bound)
        return self._known[node]


def rebuilt(node: Node, args: list[Node], bound: tuple[Node, ...] = ()) -> Node:
    """The same operation on other arguments, in normal form."""
    match node:
        case nodes.Linear(offset, coefficients, _):
            return add(x * coefficient for x, coefficient in zip(args, coefficients, strict=True)) + offset
        case nodes.AtMostZero():
            return Le(args[0], 0)
        case nodes.IsZero():
            return Eq(args[0], 0)
        case nodes.Exists():
            return Exists(bound, *args)
        case nodes.Product():
            return reduce(arithmetic.times, args)
        case nodes.Power(base, _):
            return arithmetic.power(base, *args)
        case nodes.Shift():
            number, places = args
            scale = arithmetic.power(arithmetic.HALF, places)
            return arithmetic.floor(arithmetic.times(number, scale))
        case nodes.Bitwise(operation, _, _):
            return arithmetic.bitwise(operation, *args)
        case nodes.Total():
            return arithmetic.total(bound, *args)
    if type(node) in _BUILDERS:
        return _BUILDERS[type(node)](*args)
    return node.with_args(args, bound)


_BUILDERS: dict[type[Node], Callable[..., Node]] = {
    nodes.Not: Not,
    nodes.And: And,
    nodes.Iff: Iff,
    nodes.If: If,
    nodes.Reciprocal: arithmetic.reciprocal,
    nodes.Floor: arithmetic.floor,
    nodes.FractionalPart: arithmetic.fraction,
    nodes.Min: arithmetic.minimum,
    nodes.Max: arithmetic.maximum,
}
