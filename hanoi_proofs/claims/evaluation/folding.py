"""One run of a comprehension. Its loops over `states` are swept in bulk if the method offers that."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from hanoi_proofs.claims.evaluation.loops import Loops
from hanoi_proofs.claims.evaluation.vacuity import deciding_value
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.values import Scope, Value
from hanoi_proofs.limits import OutOfReach

if TYPE_CHECKING:
    from hanoi_proofs.claims.evaluation.evaluator import Evaluator

_FEW = 64


class Folding:
    """`word` is the one of `FOLDS` that takes the elements, if any. Those that cannot matter to it are left out."""

    def __init__(self, evaluator: "Evaluator", loops: Loops, word: str | None = None) -> None:
        self.evaluator, self.loops, self.word = evaluator, loops, word
        self.total: operations.Number = 0  # For `sum` and `len`: what the elements left out come to.
        self.was_swept = False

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

    def _thin(self, level: int, scope: Scope, states: Iterable[Value]) -> Iterator[Value]:
        """An `all` or an `any` may take a state twice. So it can try the first few alone, which often decide it."""
        may_stop, stops_soon = deciding_value(self.word, self.loops.node) is not None, self.loops.stops_soon
        if level in stops_soon and may_stop:
            yield from islice(states, _FEW)
            stops_soon.discard(level)
        if not (surveyor := self.evaluator.surveyor_on_offer()):
            yield from states
            return
        from hanoi_proofs.claims.evaluation.sweeps.sweep import Sweep

        self.was_swept = True
        try:
            for number in Sweep(self, level, scope, surveyor).numbers():
                if may_stop:
                    (stops_soon.add if number < _FEW else stops_soon.discard)(level)
                yield self.evaluator.world.state(number)
            stops_soon.discard(level)
        except OutOfReach:
            yield from islice(states, _FEW * may_stop)
            raise
