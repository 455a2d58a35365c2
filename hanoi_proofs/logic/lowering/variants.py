"""The words of the language on a three-peg puzzle other than the classic one.

Most of `words.py` takes the classic rule for granted. So a word about states is declined unless it is listed here.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hanoi_proofs.claims.language.vocabulary import WORDS, Depends, Word
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import power
from hanoi_proofs.logic.formula import And, Eq, If, Le, N, Or, Unsupported
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.symbols import Item, Items, PegSymbol, StateSymbol, Symbol
from hanoi_proofs.logic.lowering.words import LOWERED
from hanoi_proofs.logic.nodes import Node, number
from hanoi_proofs.puzzle import CLASSIC, Puzzle

_FOR_ANY_RULE = ("n", "disks", "tower", "distance", "on_shortest_path")


def lowered_words(puzzle: Puzzle) -> dict[Word, Callable[..., Symbol]]:
    """As `LOWERED`. Raises `Unsupported` for a puzzle that has no formulas."""
    if puzzle == CLASSIC:
        return LOWERED
    if puzzle.pegs > 3 or puzzle.labelled:
        raise Unsupported(f"none is known for {'labelled copies' if puzzle.labelled else 'four or more pegs'}")
    names = (*_FOR_ANY_RULE, *["peg"] * (puzzle.copies == 1))
    kept = {word: x for word, x in LOWERED.items() if word.depends is Depends.NOTHING or word.name in names}
    own: dict[str, Callable[..., Symbol]] = {
        "states": _states,
        "neighbours": _neighbours,
        "after": _after,
        "without_largest": _without_largest,
    }
    return kept | {WORDS[name]: partial(lowering, puzzle) for name, lowering in own.items()}


def _states(puzzle: Puzzle, context: Context) -> Items:
    states: Items = LOWERED[WORDS["states"]](context)
    return replace(states, length=power(puzzle.count_states(1), N))


def _without_largest(puzzle: Puzzle, context: Context, state: StateSymbol) -> StateSymbol:
    context.require(Le(1, state.size), "a state with no disks has no largest")
    return StateSymbol(nodes.WithoutLargest(state.disks), state.size - 1)


def _moves(puzzle: Puzzle, state: StateSymbol) -> dict[tuple[int, int], tuple[Node, Node]]:
    """For each arc, whether a disk can go along it, and the state after that."""
    arcs = ((int(p), int(q)) for p, q in puzzle.arcs)
    return {arc: (nodes.IsLegal(state.disks, arc), nodes.AlongArc(state.disks, arc)) for arc in arcs}


def _neighbours(puzzle: Puzzle, context: Context, state: StateSymbol) -> Items:
    moves = enumerate(_moves(puzzle, state).values())
    return Items(tuple(Item((), legal, StateSymbol(x, state.size), (number(i),)) for i, (legal, x) in moves))


def _after(puzzle: Puzzle, context: Context, state: StateSymbol, source: PegSymbol, target: PegSymbol) -> StateSymbol:
    result, ways = state.disks, []
    for (p, q), (legal, following) in _moves(puzzle, state).items():
        is_meant = And(Eq(source.index, p), Eq(target.index, q))
        result = If(is_meant, following, result)
        ways.append(And(is_meant, legal))
    context.require(Or(*ways), "the puzzle forbids this move")
    return StateSymbol(result, state.size)
