"""Runs a comprehension whose loops over `states` are swept in bulk, if the method offers that."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from hanoi_proofs.claims.evaluation.loops import Loops
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.values import Scope, Value
from hanoi_proofs.finite.aggregates import deciding_value
from hanoi_proofs.finite.protocols import Evaluation
from hanoi_proofs.limits import OutOfReach

_FEW = 64  # So many states are quicker to take one by one than to sweep.


@dataclass(eq=False)
class SweptLoops(Loops):
    """A comprehension that leaves out the states which cannot matter to it.

    Those are the states that fail a condition. If an aggregate takes the elements, they are nearly all the states.
    """

    evaluator: Evaluation
    levels_over_states: list[int]
    levels_that_stop_soon: set[int] = field(default_factory=set)  # Their last sweep ended in its first few states.
    word: Word | None = None  # The aggregate that takes the elements.
    left_out: operations.Number = 0  # For `sum` and `len`: what the elements that were left out come to.
    was_swept: bool = False

    def taken_by(self, word: Word) -> "SweptLoops":
        """Makes a copy for one run, whose elements go to this aggregate."""
        return SweptLoops(
            self.node,
            self.clauses,
            self.element,
            self.evaluator,
            self.levels_over_states,
            self.levels_that_stop_soon,
            word,
        )

    def completed(self, value: Value) -> Value:
        """Gives the aggregate's value over all elements, from its value over those that were not left out."""
        if self.left_out:
            return operations.add(value, self.left_out)
        return value

    def value_for_one(self, item: Value, level: int, scope: Scope) -> Value:
        """Gives the aggregate's value over the instances in which the clause at `level` takes this one item.

        It gives None if those instances add nothing to the aggregate.
        """
        assert self.word
        run = self.taken_by(self.word)
        instances = run.instances_over([item], level, dict(scope))
        elements = iter(run.elements_in(instances))
        first = next(elements, None)
        if first is None:
            return run.left_out or None
        value = self.word.meaning(self.evaluator.world, chain([first], elements))
        return run.completed(value)

    def items(self, level: int, scope: Scope) -> Iterable[Value]:
        """Gives the items that the clause at `level` has to take."""
        items = super().items(level, scope)
        if level in self.levels_over_states:
            return self._states_that_matter(level, dict(scope), items)
        return items

    def _states_that_matter(self, level: int, scope: Scope, states: Iterable[Value]) -> Iterator[Value]:
        # It does an `all` or an `any` no harm to take a state twice. So it can first try a few, which often decide it.
        may_stop = deciding_value(self.word, self.node) is not None
        if may_stop and level in self.levels_that_stop_soon:
            yield from islice(states, _FEW)
            self.levels_that_stop_soon.discard(level)
        surveyor = self.evaluator.available_surveyor()
        if surveyor is None:
            yield from states
            return
        from hanoi_proofs.finite.sweeps.sweep import Sweep  # It loads NumPy.

        self.was_swept = True
        try:
            for number in Sweep(self, level, scope, surveyor).numbers():
                if may_stop and number < _FEW:
                    self.levels_that_stop_soon.add(level)
                elif may_stop:
                    self.levels_that_stop_soon.discard(level)
                yield self.evaluator.world.state(number)
            self.levels_that_stop_soon.discard(level)
        except OutOfReach:
            if may_stop:
                yield from islice(states, _FEW)
            raise
