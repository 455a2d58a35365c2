"""Joins two automata with a connective, and writes the certificate that `ProductCheck.lean` checks."""

from collections.abc import Callable, Iterable, Sequence
from operator import add

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.blocks import block_ends
from hanoi_proofs.lean.automata.certificate import Certificate, Operand, last_track_least
from hanoi_proofs.lean.automata.minimal import Graph, minimise
from hanoi_proofs.lean.automata.tables import MOST_STATES, Limits, explore, numbered

# What a node costs the kernel apart from its transitions, counted in transitions.
NODE_COST = 3


def product(
    bases: Sequence[int], left: Operand, right: Operand, connective: Callable[[bool, bool], bool], limits: Limits
) -> Certificate:
    """The product of two automata over tracks with these bases."""
    columns, column_pairs = numbered(zip(left.columns(bases), right.columns(bases), strict=True))
    left_columns, right_columns = zip(*column_pairs, strict=True)

    # A pair of states is one number, laid out as Lean's `triple` is.
    def successors(pair: int) -> Iterable[int]:
        right_state, left_state = divmod(pair, MOST_STATES)
        right_row = [MOST_STATES * target for target in right.table.rows[right_state]]
        left_targets = map(left.table.rows[left_state].__getitem__, left_columns)
        return map(add, left_targets, map(right_row.__getitem__, right_columns))

    pairs, rows = explore(0, successors, limits)
    accepting = [
        connective(left.table.accepting[pair % MOST_STATES], right.table.accepting[pair // MOST_STATES])
        for pair in pairs
    ]
    result = minimise(Graph(bases, columns, rows, accepting), limits)
    fields = [
        packing.number(len(bases)),
        packing.ternary(bases),
        packing.numbers(left.positions),
        packing.numbers(right.positions),
        packing.numbers(result.positions),
        packing.number(len(column_pairs)),
        packing.entries_text(last_track_least(bases, columns)),
        packing.entries_text(left_columns),
        packing.entries_text(right_columns),
        packing.entries_text(result.columns),
        packing.number(len(pairs)),
        packing.function([pair + MOST_STATES**2 * state for pair, state in zip(pairs, result.states, strict=True)]),
        packing.rows_function(rows),
    ]
    return Certificate(result, fields, block_ends([len(column_pairs) + NODE_COST] * len(pairs)))
