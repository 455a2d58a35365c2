"""Lowers the words about n and about states, on a three-peg puzzle other than the classic one."""

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import And, Eq, If, Le, Or, Unsupported
from hanoi_proofs.logic.lowering import classic
from hanoi_proofs.logic.lowering.context import Context, Rules
from hanoi_proofs.logic.lowering.symbols import Item, Items, PegSymbol, StateSymbol
from hanoi_proofs.puzzle import Puzzle

# The other rules of `classic.py` take the classic move rule for granted, or give nodes that only it has.
_AS_ON_THE_CLASSIC_PUZZLE = ("n", "disks", "states", "tower", "distance", "on_shortest_path")


def rules_on(puzzle: Puzzle) -> Rules:
    """The rules that are right on this puzzle. Raises `Unsupported` for a puzzle that has no formulas."""
    if puzzle.labelled:
        raise Unsupported("none is known for labelled copies")
    if puzzle.pegs > 3:
        raise Unsupported("none is known for four or more pegs")
    rules = {name: classic.RULES[name] for name in _AS_ON_THE_CLASSIC_PUZZLE}
    if puzzle.copies == 1:  # The copies of one size need not share a peg.
        rules["peg"] = classic.RULES["peg"]
    return rules | {"without_largest": _without_largest, "neighbours": _neighbours, "after": _after}


def _without_largest(context: Context, state: StateSymbol) -> StateSymbol:
    context.require(Le(1, state.size), "a state with no disks has no largest")
    return StateSymbol(nodes.WithoutLargest(state.disks), state.size - 1)


def _arcs(context: Context) -> list[tuple[int, int]]:
    return [(int(p), int(q)) for p, q in context.program.puzzle.arcs]


def _neighbours(context: Context, state: StateSymbol) -> Items:
    """There is one for each arc along which a disk may move, in the order of the arcs, as in the evaluator."""
    items = []
    for index, arc in enumerate(_arcs(context)):
        following = StateSymbol(nodes.AlongArc(state.disks, arc), state.size)
        is_legal = nodes.IsLegal(state.disks, arc)
        items.append(Item((), is_legal, following, (nodes.number(index),)))
    return Items(items)


def _after(context: Context, state: StateSymbol, source: PegSymbol, target: PegSymbol) -> StateSymbol:
    """Makes a case for each arc. It is a fault unless the two pegs are an arc along which a disk may move."""
    disks = state.disks
    legal_cases = []
    for arc in _arcs(context):
        p, q = arc
        is_this_arc = And(Eq(source.index, p), Eq(target.index, q))
        disks = If(is_this_arc, nodes.AlongArc(state.disks, arc), disks)
        legal_cases.append(And(is_this_arc, nodes.IsLegal(state.disks, arc)))
    context.require(Or(*legal_cases), "the puzzle forbids this move")
    return StateSymbol(disks, state.size)
