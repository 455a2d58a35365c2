"""Explains why the automata left a claim undecided. No verdict depends on it."""

from collections.abc import Iterable
from contextlib import suppress

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import If, Not, Unsupported, walk
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction.definitions import definition
from hanoi_proofs.methods.automata.analysis import Analysis, Truth
from hanoi_proofs.methods.automata.compiler import NO_AUTOMATON


def why_not_known(analysis: Analysis) -> Unsupported:
    """Gives the reason for the first gap between the bounds, placed at the innermost part that the user wrote."""
    claim = analysis.claim
    shape_of = analysis.compiler.reduction.shapes.of
    # Each step of the reduction makes new variables, so formulas are known by their shapes.
    inexact = set(map(shape_of, analysis.enclosure.inexact))
    written = {shape_of(x): claim.origins[x] for x in walk(claim.value) if x in claim.origins}
    place = ""
    reason = "it could not be decided for all large n"
    formula: Node | None = _first_undecided(analysis)
    while formula:
        if shape_of(formula) in written:
            place = claim.place(written[shape_of(formula)])
        try:
            analysis.compiler.automaton(formula)
        except Unsupported as error:
            reason = str(error)
        formula = next((part for part in _parts(formula) if shape_of(part) in inexact), None)
    unsupported = Unsupported(reason)
    unsupported.place = place
    return unsupported


def _first_undecided(analysis: Analysis) -> Node:
    """The formula of the first fault that is undecided at some n, or else that of the claim."""
    onwards = DiskRange(analysis.disks.first, None)

    def has_gap(truth: Truth) -> bool:
        return truth.first(onwards, lambda value: value is None) is not None

    undecided = (event.happens for event in analysis.claim.faults if has_gap(analysis.happens(event)))
    return next(undecided, analysis.claim.value)


def _parts(formula: Node) -> Iterable[Node]:
    """The formulas from whose bounds `bounds.py` makes those of this one."""
    match formula:
        case nodes.Not() | nodes.And() | nodes.Exists():
            return formula.args
        case nodes.Iff(x, y):
            return [If(x, y, Not(y))]
    with suppress(*NO_AUTOMATON):
        return [definition(formula)]
    return []
