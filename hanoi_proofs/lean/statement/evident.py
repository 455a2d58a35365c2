"""Leaves the conditions that are evident out of `has_value`, so that most statements need none.

For example, a state from `states n` has as many disks as `tower p n`, and `n - 1` is a whole number.
"""

from collections.abc import Mapping

from hanoi_proofs.lean.statement.values import both, provided
from hanoi_proofs.lean.terms import (
    TRUE,
    Call,
    Definition,
    Lambda,
    Numeral,
    Term,
    Variable,
    abstracted,
    call,
    numeral,
    replaced,
    subterms,
)

Sources = Mapping[Term, Term]  # For each variable of a loop, the list that it goes over.

_NATURAL_WORDS = ("len", "index", "top", "distance", "count_shortest_paths", "disk", "popcount", "trailing_zeros")
_WHOLE_WORDS = ("floor", "ceil", "bit_and", "bit_or", "xor")
_KEEP_WHOLE = ("+", "-", "*", "%", "negative", "abs", "min", "max")
_KEEP_THE_SIZE = ("after", "neighbours", "shortest_path", "shortest_paths", "item", "filter", "take", "drop", "reverse")


def without_evident_parts(needs: Term, n: Variable) -> Term:
    """A condition that holds exactly where this one does, for every natural number n."""
    return _Pruner(n, {}).pruned(needs)


class _Pruner:
    """Drops the evident parts of a condition.

    Each part may assume those before it, so it may assume that its own terms have values.
    """

    def __init__(self, n: Variable, sources: Sources) -> None:
        self._n = n
        self._sources = sources

    def pruned(self, needs: Term) -> Term:
        match needs:
            case Call("∧", parts):
                return both(*[self.pruned(part) for part in parts])
            case Call("→", (guard, conclusion)):
                return provided(guard, self.pruned(conclusion))
            case Call("∀" | "let" as head, (source, Lambda() as function)):
                variable = Variable(function.name, function.variable_type)
                inner = self._inside(variable, source) if head == "∀" else self
                body = inner.pruned(function.applied(variable))
                return TRUE if body == TRUE else call(head, source, abstracted(variable, body))
        return TRUE if self._is_evident(needs) else needs

    def _inside(self, variable: Variable, items: Term) -> "_Pruner":
        return _Pruner(self._n, {**self._sources, variable: items})

    def _is_evident(self, condition: Term) -> bool:
        match condition:
            case Call("∨", parts):
                return any(self._is_evident(part) for part in parts)
            case Call("≠", (Numeral(x), Numeral(y))):
                return x != y
            case Call("≠", (items, Call("[]"))):
                return _is_never_empty(items)
            case Call("Whole", (number,)):
                return self._is_whole(number)
            case Call("Natural", (number,)):
                return self._is_natural(number)
            case Call("=", (Call("len", (first,)), Call("len", (second,)))):  # Only states are compared in this way.
                size = self.size_of(first)
                return size is not None and size == self.size_of(second)
            case Call("∈", (disk, Call("disks", (Call("len", (state,)),)))):
                size = self.size_of(state)
                return size is not None and self._sources.get(disk) == call("disks", size)
        return False

    def _is_natural(self, number: Term) -> bool:
        match number:
            case Numeral(value):
                return value.denominator == 1 and value >= 0
            case Call("^", (base, exponent)):
                return self._is_natural(base) and self._is_natural(exponent)
            case Call(head):
                return head in _NATURAL_WORDS or head == "distance_along"
        match self._sources.get(number):
            case Call("disks" | "stack"):
                return True
        return number == self._n

    def _is_whole(self, number: Term) -> bool:
        match number:
            case Numeral(value):
                return value.denominator == 1
            case Call(head, operands) if head in _KEEP_WHOLE:
                return all(self._is_whole(operand) for operand in operands)
            case Call(head) if head in _WHOLE_WORDS:
                return True
        match self._sources.get(number):
            case Call("range" | "range_by"):
                return True
        return self._is_natural(number)

    def size_of(self, term: Term) -> Term | None:
        """The number of disks of a state, or of each state in a list, if that is evident."""
        match term:
            case Variable() if term in self._sources:
                return self.size_of(self._sources[term])
            case Call("states", (size,)) | Call("tower", (_, size)):
                return size
            case Call(Definition(descent=None) as definition, arguments):
                return self.size_of(replaced(definition.body, dict(zip(definition.parameters, arguments, strict=True))))
            case Call(head, (first, *_)) if head in _KEEP_THE_SIZE:
                return self.size_of(first)
            case Call("after_along" | "neighbours_along", (_, state, *_)):
                return self.size_of(state)
            case Call("without_largest", (state,)):
                larger = self.size_of(state)
                return None if larger is None else call("-", larger, numeral(1))
            case Call("::", (state, Call("[]"))):
                return self.size_of(state)
            case Call("map" | "flat_map", (items, Lambda() as function)):
                variable = Variable(function.name, function.variable_type)
                common = self._inside(variable, items).size_of(function.applied(variable))
                return None if common is None or variable in subterms(common) else common
            case Call(".1" | ".2" as side, (pair,)):
                match self._sources.get(pair):
                    case Call("zip", (left, right)):
                        return self.size_of(left if side == ".1" else right)
        return None


def _is_never_empty(items: Term) -> bool:
    match items:
        case Call("map", (source, _)):
            return _is_never_empty(source)
        case Call("states" | "pegs" | "::"):
            return True
    return False
