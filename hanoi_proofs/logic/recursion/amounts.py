"""The amount of a routine is the number that it gives, or the length of its list. This finds it as a sequence."""

from collections.abc import Callable
from functools import partial

from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.recursion.routines import (
    REACH,
    Call,
    Letters,
    Routine,
    RuleBook,
    reachable,
    repetition,
    rule_at,
    rules_in,
)
from hanoi_proofs.logic.sequences import Sequence
from hanoi_proofs.puzzle import Peg

_ONE_CALL = "in each case, a recursion on a state may add up only one call that reads the state, and only once"


class Amounts:
    """The amounts of one routine and of all that it calls. Where a routine has no value, any amount will do."""

    def __init__(self, book: RuleBook, sequence_of: Callable[[Node], Sequence], first: Routine) -> None:
        self._book = book
        self._sequence_of = sequence_of
        self._known: dict[tuple[Routine, int], Number] = {}
        self.cases = reachable(book, [first])
        self.start, self.period = repetition(self.cases.values())

    def sequence(self, routine: Routine, letters: Letters = ()) -> Sequence:
        """The weight of `at` for each level. For a routine that reads no state, that is its whole amount.

        Take the recent amounts of the routines that read no state, a constant, and the recent terms of each atom in
        the rules. That is a vector, which each level multiplies by a matrix, and the weight is linear in it. The
        matrices repeat with the rules. So the order is at most their period times the size of the vector.
        """
        rules = rules_in(self.cases.values())
        inputs = [self._sequence_of(atom) for atom in {atom for rule in rules for atom in rule.rest.parts}]
        depth = max([1, *(call.depth for rule in rules for call in rule.calls)])
        stateless = [each for each in self.cases if not each.reads_state]
        size = len(stateless) * depth + 1 + sum(x.order for x in inputs)
        start = max([self.start, REACH, *(x.start for x in inputs)])
        return Sequence(lambda k: self.at(routine, k, letters)[0], self.period * size, start)

    def at(self, routine: Routine, k: int, letters: Letters, nesting: int = 0) -> tuple[Number, Call | None]:
        """Splits an amount into a weight, and the amount of at most one call that reads the state at a lower level."""
        if nesting > len(self.cases):
            raise Unsupported(f"'{routine.function.name}' may call itself without lowering its size")
        rule = rule_at(self._book(routine), k, partial(_letter, k, letters))
        if rule is None:
            return 0, None
        weight = self._sequence_of(rule.rest)[k]
        remaining = []
        for call, factor in rule.factors:
            amount, later = self._of_call(call, k, letters, nesting)
            weight = operations.add(weight, operations.multiply(amount, factor))
            if later:
                remaining.append((later, factor))
        if not remaining:
            return weight, None
        (later, factor), *others = remaining
        if others or factor != 1:
            raise Unsupported(_ONE_CALL)
        return weight, later

    def _of_call(self, call: Call, k: int, letters: Letters, nesting: int) -> tuple[Number, Call | None]:
        callee = call.at(k)
        if callee is None:
            return 0, None
        routine, below = callee
        nesting = nesting + 1 if call.depth == 0 else 0
        if routine.reads_state and call.depth == 0:
            return self.at(routine, k, letters, nesting)
        if routine.reads_state and call.depth <= k:
            return 0, call
        if callee not in self._known:  # It reads no state, or is at level 0, where there is no disk to read.
            self._known[callee], _ = self.at(routine, below, (), nesting)
        return self._known[callee], None


def _letter(k: int, letters: Letters, depth: int) -> Peg:
    return letters[depth] if depth < k else Peg.a
