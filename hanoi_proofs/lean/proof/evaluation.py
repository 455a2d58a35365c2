"""Has Lean's kernel evaluate a formula for one n. That takes any word, but only a small puzzle."""

import math
from fractions import Fraction

from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.terms import (
    WITH_ARCS,
    Call,
    Lambda,
    Numeral,
    Term,
    call,
    head_of,
    items_of,
    subterms,
    with_parts,
)

_SEARCHING_WORDS = ("distance", "distance_along", "shortest_paths", "shortest_path", "count_shortest_paths")
_ENDLESS = Fraction(10**100)  # A larger number might not fit in a float.
_COST_OF_A_DISK_WITH_ARCS = 10
_LOOPS = ("∀", "∃", "map", "filter", "flat_map")


def evaluated(formula: Term, script: Script) -> str:
    """The name of a theorem that states the formula, which has no free variable. Lean fails if it is false."""
    formula = _with_distances(formula)
    heads = {head_of(term) for term in subterms(formula)}
    quicker = [f"Quick.{word}_eq" for word in _SEARCHING_WORDS if word in heads]
    tactics = [f"rewrite [{', '.join(quicker)}]"] if quicker else []
    return script.prove("evaluation", "", explicit(formula), "\n  ".join(["by", *tactics, "decide +kernel"]))


def _with_distances(term: Term) -> Term:
    """Writes `on_shortest_path` out, so that its distances can be replaced by quicker ones."""
    match with_parts(term, _with_distances):
        case Call("on_shortest_path", (via, start, goal)):
            detour = call("+", call("distance", start, via), call("distance", via, goal))
            return call("=", detour, call("distance", start, goal))
        case Call("on_shortest_path_along", (arcs, via, start, goal)):
            detour = call("+", call("distance_along", arcs, start, via), call("distance_along", arcs, via, goal))
            return call("=", detour, call("distance_along", arcs, start, goal))
        case other:
            return other


def require_no_search(body: Term) -> None:
    """Raises `Declined` if the body of a recursive definition asks for a distance or a shortest path.

    Lean's kernel can evaluate a distance only after it is rewritten, which cannot be done inside such a definition.
    """
    for term in subterms(_with_distances(body)):
        if isinstance(term, Call) and term.head in _SEARCHING_WORDS:
            part = term.origin or "on_shortest_path"
            raise Declined(f"{part} stands in a recursive definition, where Lean cannot work out a shortest path")


def cost(term: Term, n: int) -> float:
    """Roughly how many operations the evaluation takes, if no loop ends early."""
    if isinstance(term, Lambda):
        return cost(term.body, n)
    if not isinstance(term, Call):
        return 0
    parts = [cost(part, n) for part in term.arguments]
    if term.head in _LOOPS:
        return parts[0] + _length(term.arguments[0], n) * (1 + parts[1])
    if term.head in ("shortest_path", "shortest_paths", "count_shortest_paths"):
        return sum(parts) + 10 * n * _exponential(2, n)
    if term.head in ("distance", "on_shortest_path", "top", "stack", "after", "CanMove", "neighbours", "tower"):
        return sum(parts) + 1 + n
    if str(term.head).startswith("Statements."):  # A recursive definition may call itself twice at each size.
        return sum(parts) + 200 * _exponential(2, n)
    if term.head in WITH_ARCS.values():
        return sum(parts[1:]) + _COST_OF_A_DISK_WITH_ARCS * (1 + n)
    return sum(parts) + _length(term, n)


def _exponential(base: int, exponent: float) -> float:
    return float(base**exponent) if exponent < 100 else math.inf


def _length(items: Term, n: int) -> float:
    """Roughly how many items a list has. It is 1 for any other term."""
    written = items_of(value_of(items) or items)
    if written is not None:
        return len(written)
    match items:
        case Call("states"):
            return _exponential(3, n)
        case Call("range" | "range_by", (_, stop, *_)):
            value = value_of(stop)
            return float(min(abs(value.value), _ENDLESS)) if isinstance(value, Numeral) else _exponential(2, n)
        case Call("shortest_path" | "moves"):
            return _exponential(2, n)
        case Call("disks" | "stack"):
            return n
        case Call("neighbours" | "neighbours_along" | "shortest_paths"):
            return 3
        case Call("flat_map", (source, Lambda(body=inner))):
            return _length(source, n) * _length(inner, n)
        case Call(_, parts) if items.type.name == "List":
            return sum(_length(part, n) for part in parts) or 1
        case Call("if"):
            return 1
    return _exponential(2, n) if items.type.name == "List" else 1
