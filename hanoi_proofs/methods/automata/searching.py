"""Finds the sizes at which a block holds, by searches of the product of its conditions.

A narrow search follows a few states of the product. It may miss a size, but each size that it finds is right. A full
search follows every state, and shows that no size was missed.
"""

from collections.abc import Callable
from itertools import count

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import Eq
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction.basic import is_proper
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.blocks import Block
from hanoi_proofs.methods.automata.dfa import EVERYTHING, Automaton
from hanoi_proofs.methods.automata.joining import conjunction
from hanoi_proofs.methods.automata.product import Product
from hanoi_proofs.methods.automata.relations import unary_numbers

_FEW_STATES = 128  # The first narrow search follows this many states at a time.
_WIDENING = 16


class Searcher:
    """Answers questions about blocks. `automaton` makes the automaton of a formula. A set of sizes is an automaton."""

    def __init__(self, automaton: Callable[[Node], Automaton]) -> None:
        self._automaton = automaton

    def all_sizes(self, block: Block) -> Automaton:
        """The sizes at which the block holds. The narrow search is widened until it misses none."""
        found = ~EVERYTHING
        most_states = _FEW_STATES
        while self.holds_among(block, ~found):
            found = self.some_sizes(block, most_states)
            most_states *= _WIDENING
        return found

    def some_sizes(self, block: Block, most_states: int = _FEW_STATES) -> Automaton:
        """The sizes at which a narrow search finds that the block holds."""
        sizes = self.product(block.conditions).some_sizes(block.size, most_states)
        return dfa.on_tracks(unary_numbers(sizes), [block.size])

    def least_size(self, block: Block, sizes: Automaton) -> int | None:
        """The least of these sizes at which the block holds, if there is one."""
        if not self.holds_among(block, sizes):
            return None
        return next(n for n in count() if self.holds_among(block, sizes, self._automaton(Eq(block.size, n))))

    def holds_among(self, block: Block, *sizes: Automaton) -> bool:
        """Whether the block holds at some size that is in each of these sets. With no set, any size will do."""
        return not self.product(block.conditions, *sizes).is_empty()

    def product(self, conditions: tuple[Node, ...], *more: Automaton) -> Product:
        """Accepts the proper values of the variables that pass the conditions, and that `more` accept."""
        variables = dict.fromkeys(x for condition in conditions for x in condition.free)
        within = [x for x in conditions if isinstance(x, nodes.Within)]
        already_proper = [x.state for x in within]  # The automaton for `Within` accepts only a proper state.
        are_proper = [is_proper(x) for x in variables if x.kind != "number" and x not in already_proper]
        # Conditions that are cheap to join become one part. Joining also shows early when they can no longer all hold.
        on_numbers = list(more)
        on_sizes = []
        others = []
        for condition in (*conditions, *are_proper):
            part = self._automaton(condition)
            if all(x.kind != "state" for x in condition.free):
                on_numbers.append(part)
            elif condition in within or condition in are_proper:
                on_sizes.append(part)
            else:
                others.append(part)
        return Product([conjunction(on_sizes), *others, conjunction(on_numbers)])
