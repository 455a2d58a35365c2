"""The meaning in Lean of the loops of a comprehension: quantifiers for `all` and `any`, and otherwise a list."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hanoi_proofs.claims.language.types import BOOLEAN, ListOf
from hanoi_proofs.lean.statement.values import Value, as_data, both, provided
from hanoi_proofs.lean.terms import TRUE, Term, Variable, abstracted, call, subterms


@dataclass
class Loop:
    """One `for` with its `if`s. If the item is taken apart, `unpacked` has each variable with its value."""

    items: Value
    variable: Variable
    unpacked: list[tuple[Variable, Term]] = field(default_factory=list)
    can_unpack: Term = TRUE
    condition: Value | None = None

    def over(self, head: str, items: Term, body: Term) -> Term:
        """Applies a quantifier, `map`, `flat_map` or `filter` to the items and to the body."""
        for variable, value in reversed(self.unpacked):
            if variable in subterms(body):
                body = call("let", value, abstracted(variable, body))
        return call(head, items, abstracted(self.variable, body))


def quantified(quantifier: str, loops: Sequence[Loop], element: Value) -> Value:
    """The value of `all`, for the quantifier `∀`, or of `any`, for `∃`."""
    connective = "→" if quantifier == "∀" else "∧"
    body = element.term
    for loop in reversed(loops):
        if loop.condition:
            body = call(connective, loop.condition.term, body)
        body = loop.over(quantifier, loop.items.term, body)
    return Value(body, BOOLEAN, _needs(loops, element))


def collected(loops: Sequence[Loop], element: Value) -> Value:
    """The list of the element's values."""
    body = as_data(element)
    head = "map"
    for loop in reversed(loops):
        items = loop.items.term
        if loop.condition:
            items = loop.over("filter", items, loop.condition.term)
        keeps_each_item = head == "map" and body == loop.variable
        body = items if keeps_each_item else loop.over(head, items, body)
        head = "flat_map"
    return Value(body, ListOf(element.type), _needs(loops, element))


def _needs(loops: Sequence[Loop], element: Value) -> Term:
    needs = element.needs
    for loop in reversed(loops):
        if loop.condition:
            needs = both(loop.condition.needs, provided(loop.condition.term, needs))
        needs = both(loop.can_unpack, needs)
        if needs != TRUE:
            needs = loop.over("∀", loop.items.term, needs)
        needs = both(loop.items.needs, needs)
    return needs
