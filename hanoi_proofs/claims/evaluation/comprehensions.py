"""One run of a comprehension. Its loops over `states` are swept in bulk if the method offers that."""

import ast
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from hanoi_proofs.claims.evaluation.aggregates import deciding_value
from hanoi_proofs.claims.evaluation.loops import Loops
from hanoi_proofs.claims.evaluation.protocols import Evaluation
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.values import Scope, Value, stored
from hanoi_proofs.limits import OutOfReach

_FEW = 64


class ComprehensionRun:
    """`word` is the aggregate that takes the elements, if any. Those that cannot matter to it are left out."""

    def __init__(self, evaluator: Evaluation, loops: Loops, word: Word | None = None) -> None:
        self.evaluator, self.loops, self.word = evaluator, loops, word
        self.total: operations.Number = 0  # For `sum` and `len`: what the elements left out come to.
        self.was_swept = False

    def instances(self, scope: Scope) -> Iterator[Scope]:
        return self.loops.instances(scope, self._candidate_states)

    def elements(self, scope: Scope) -> Iterable[Value]:
        """Those of a list are all worked out at once, and those of a generator as they are taken."""
        element = self.loops.element
        return self._stored_if_list(element(inner) for inner in self.instances(scope))

    def completed(self, value: Value) -> Value:
        """The word's value over all elements, from its value over those that were given."""
        return operations.add(value, self.total) if self.total else value

    def value_for_one(self, item: Value, level: int, scope: Scope) -> Value:
        """The word's value over the instances in which the clause at `level` takes this item; None if it has none."""
        assert self.word
        run = ComprehensionRun(self.evaluator, self.loops, self.word)
        instances = self.loops.over([item], level, dict(scope), run._candidate_states)
        elements = iter(self._stored_if_list(map(self.loops.element, instances)))
        for first in elements:
            return run.completed(self.word.meaning(self.evaluator.world, chain([first], elements)))
        return run.total or None

    def _stored_if_list(self, elements: Iterator[Value]) -> Iterable[Value]:
        found: Iterable[Value] = stored(elements) if isinstance(self.loops.node, ast.ListComp) else elements
        return found

    def _candidate_states(self, level: int, scope: Scope, states: Iterable[Value]) -> Iterator[Value]:
        """An `all` or an `any` may take a state twice. So it can try the first few alone, which often decide it."""
        may_stop, stops_soon = deciding_value(self.word, self.loops.node) is not None, self.loops.stops_soon
        if level in stops_soon and may_stop:
            yield from islice(states, _FEW)
            stops_soon.discard(level)
        if not (surveyor := self.evaluator.bulk_distances()):
            yield from states
            return
        from hanoi_proofs.claims.evaluation.sweeps.sweep import Sweep  # It loads NumPy.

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
