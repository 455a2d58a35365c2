"""Replaces `max`, `min` or `any` over all states by the same over the towers, with a proof that towers settle it."""

from collections.abc import Callable

from hanoi_proofs.lean.invariants.rewriting import Rewrite
from hanoi_proofs.lean.invariants.tracks import DISKS
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.terms import PEGS, STATE, Call, Lambda, Term, Variable, abstracted, call, for_each, listed

STATES = call("states", DISKS)
TOWERS = listed([call("tower", peg, DISKS) for peg in PEGS], STATE)
TOWERS_ARE_STATES = f"(Folds.towers_subset {DISKS.name})"


def at_towers(term: Term, prove: Callable[[Term], str]) -> Rewrite | None:
    """It is None unless the term is such a loop. `prove` gives a proof of a formula."""
    match term:
        case Call("∃", (items, body)) if items == STATES:
            result = call("∃", TOWERS, body)
            enough = prove(call("→", term, result))
            return Rewrite(result, f"(Folds.some_of_few (P := {explicit(body)}) {TOWERS_ARE_STATES} {enough})")
        case Call("maximum" | "minimum" as word, (items,)):
            few, subset = _from_towers(items)
            if few == items:
                return None
            relation = "≤" if word == "maximum" else "≥"
            enough = prove(for_each("∀", items, "x", lambda x: for_each("∃", few, "y", lambda y: call(relation, x, y))))
            lists = f"(xs := {explicit(items)}) (ys := {explicit(few)})"
            return Rewrite(call(word, few), f"(Folds.{word}_of_few {lists} {subset} {enough})")
    return None


def _from_towers(items: Term) -> tuple[Term, str]:
    """The list that is made from the towers alone, with a proof that the given list has each of its items."""
    if items == STATES:
        return TOWERS, TOWERS_ARE_STATES
    match items:
        case Call("map" | "filter" as word, (source, function)):
            few, subset = _from_towers(source)
            return call(word, few, function), f"(Folds.{word}_subset {subset})"
        case Call("flat_map", (source, Lambda() as function)):
            few, outer = _from_towers(source)
            item = Variable(function.name, function.variable_type)
            body, inner = _from_towers(function.applied(item))
            return call("flat_map", few, abstracted(item, body)), f"(Folds.flat_map_subset {outer} fun _ => {inner})"
    return items, "(List.Subset.refl _)"
