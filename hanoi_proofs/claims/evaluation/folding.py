"""One run of a comprehension. Its loops over `states` are swept in bulk if the method offers that."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from hanoi_proofs.claims.evaluation.loops import Loops
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.values import Scope, Value

if TYPE_CHECKING:
    from hanoi_proofs.claims.evaluation.evaluator import Evaluator


class Folding:
    """`word` is the one of `FOLDS` that takes the elements, if any. Those that cannot matter to it are left out."""

    def __init__(self, evaluator: "Evaluator", loops: Loops, word: str | None = None) -> None:
        self.evaluator, self.loops, self.word = evaluator, loops, word
        self.total: operations.Number = 0  # For `sum` and `len`: what the elements left out come to.

    def afresh(self) -> "Folding":
        return Folding(self.evaluator, self.loops, self.word)

    def instances(self, scope: Scope) -> Iterator[Scope]:
        return self.loops.instances(scope, self._thin)

    def elements(self, scope: Scope) -> Iterator[Value]:
        element = self.loops.element
        return (element(inner) for inner in self.instances(scope))

    def elements_over(self, items: Iterable[Value], level: int, scope: Scope) -> Iterator[Value]:
        return map(self.loops.element, self.loops.over(items, level, scope, self._thin))

    def completed(self, value: Value) -> Value:
        """The word's value over all elements, from its value over those that were given."""
        return operations.add(value, self.total) if self.total else value

    def _thin(self, level: int, scope: Scope, states: Iterable[Value]) -> Iterable[Value]:
        if not (surveyor := self.evaluator.surveyor_on_offer()):
            return states
        from hanoi_proofs.claims.evaluation.sweeps.sweep import Sweep

        return Sweep(self, level, scope, surveyor).states()
