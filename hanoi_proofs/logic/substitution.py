"""Puts terms in place of variables, and tells when two formulas differ only in the names of their variables."""

from collections.abc import Iterable, Mapping
from functools import reduce

from hanoi_proofs.logic import arithmetic
from hanoi_proofs.logic.formula import And, Eq, Exists, If, Iff, Le, Node, Not, add, make, variable


def renaming(variables: Iterable[Node]) -> dict[Node, Node]:
    return {old: variable(old.kind or "number") for old in variables}


class Substitution:
    def __init__(self, terms: Mapping[Node, Node]) -> None:
        self._terms = terms
        self._known = dict(terms)
        self._inserted = {x for term in terms.values() for x in term.free}

    def __call__(self, node: Node) -> Node:
        return self.applied(node)

    def applied(self, node: Node) -> Node:
        if self._terms.keys().isdisjoint(node.free):
            return node
        if node not in self._known:
            # A bound variable is neither replaced, nor confused with one that comes in.
            clashes = renaming(x for x in node.bound if x in self._terms or x in self._inserted)
            inner = Substitution({**self._terms, **clashes}) if clashes else self
            args = [inner.applied(arg) for arg in node.args]
            self._known[node] = rebuilt(node, args, tuple(clashes.get(x, x) for x in node.bound))
        return self._known[node]


def rebuilt(node: Node, args: list[Node], bound: tuple[Node, ...] = ()) -> Node:
    """The same operation on other arguments, in normal form."""
    match node.op:
        case "linear":
            return add(x * factor for x, factor in zip(args, node.data[1:], strict=True)) + node.constant
        case "not" | "and" | "iff" | "if":
            return {"not": Not, "and": And, "iff": Iff, "if": If}[node.op](*args)  # type: ignore[operator,no-any-return]
        case "at_most_zero" | "is_zero":
            return (Le if node.op == "at_most_zero" else Eq)(args[0], 0)
        case "exists":
            return Exists(bound, *args)
        case "times":
            return reduce(arithmetic.times, args)
        case "power":
            return arithmetic.power(node.data, *args)
        case "reciprocal":
            return arithmetic.reciprocal(*args)
        case "floor":
            return arithmetic.floor(*args)
        case "fraction":
            return arithmetic.fraction(*args)
        case "shift":
            return arithmetic.floor(arithmetic.times(args[0], arithmetic.power(arithmetic.HALF, args[1])))
        case "bitwise":
            return arithmetic.bitwise(node.data, *args)
        case "min" | "max":
            return arithmetic.extreme(node.op, *args)
        case "total":
            return arithmetic.total(bound, *args)
    return make(node.op, node.sort, *args, data=node.data, bound=bound)


class Shapes:
    """Two nodes get one number only if renaming the free variables of one, in order, gives the other."""

    def __init__(self) -> None:
        self._of_node: dict[Node, int] = {}
        self._of_form: dict[object, int] = {}

    def __call__(self, node: Node) -> int:
        return self._shape(node)

    def _shape(self, node: Node) -> int:
        if node not in self._of_node:
            places = {x: place for place, x in enumerate((*node.free, *node.bound))}
            args = [(self._shape(arg), *(places[x] for x in arg.free)) for arg in node.args]
            form = node.op, node.kind or node.data, tuple(x.kind for x in node.bound), tuple(args)
            self._of_node[node] = self._of_form.setdefault(form, len(self._of_form))
        return self._of_node[node]
