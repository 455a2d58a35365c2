"""Finds the few states of a loop that matter to its value, and leaves only those to the evaluator.

Of any rows, that is the first with the least value for `all` and `min`, and the first with the greatest for `any` and
`max`. For `sum` and `len` none matters: a total is set aside. The evaluator also gets every state that could not be
taken in bulk, such as one with a fault. All come in their usual order, so the value, the counterexample and the fault
are those of the plain loop.
"""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, cast

import numpy as np

from hanoi_proofs import progress
from hanoi_proofs.claims.evaluation.sweeps import columns
from hanoi_proofs.claims.evaluation.sweeps.arrays import Arrays, Rows
from hanoi_proofs.claims.evaluation.sweeps.columns import Column, Mask, NotSimple
from hanoi_proofs.claims.evaluation.sweeps.rows import (
    Batch,
    Layering,
    OneLayer,
    SomeLayers,
    ToldApart,
    is_only_measured,
)
from hanoi_proofs.claims.evaluation.vacuity import Unseen, deciding_value
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.roots import Surd
from hanoi_proofs.claims.meaning.surveys import End, Field, Surveyor
from hanoi_proofs.claims.meaning.values import Fault, Scope, Value

if TYPE_CHECKING:
    from hanoi_proofs.claims.evaluation.folding import Folding

# The first batches are small: in those the evaluator notes which quantifiers have instances.
_FIRST_BATCH, _LARGEST_BATCH = 64, 1 << 16
_LAYERS_AT_ONCE = 256  # In the evaluator, where each value may be large.
_HEAP = 30_000_000
_FOR_THE_EVALUATOR = (NotSimple, Unseen, Fault, RecursionError)


class Sweep:
    def __init__(self, folding: "Folding", level: int, scope: Scope, surveyor: Surveyor) -> None:
        self._folding, self._level, self._scope, self._surveyor = folding, level, scope, surveyor
        self._evaluator, self._word, self._node = folding.evaluator, folding.word, folding.loops.node
        self._puzzle, self._n = self._evaluator.world.puzzle, self._evaluator.world.n
        self._clause = self._node.generators[level]
        self._variable = cast(ast.Name, self._clause.target).id
        self._arrays = Arrays(self._evaluator)
        self._decisive = deciding_value(self._word, self._node)

    def numbers(self) -> Iterator[int]:
        """The states for the evaluator."""
        is_only_counted = self._word == "len" and isinstance(self._node.elt, ast.Name)
        elements = [] if is_only_counted and self._node.elt not in self._evaluator.program.names else [self._node.elt]
        body = [*self._clause.ifs, *self._node.generators[self._level + 1 :], *elements]
        numbers: Iterable[int] | None = None
        if self._word and is_only_measured(self._evaluator.program, self._variable, body):
            before, layering = self._folding.total, Layering(self._puzzle, self._n, self._surveyor)
            try:
                numbers = self._by_layers(layering)
            except (ToldApart, Fault):
                self._folding.total = before
            layering.forget()
        yield from self._by_batches() if numbers is None else numbers

    def _by_layers(self, layering: Layering) -> Iterable[int]:
        """The layers are in the order of their first states, so the plain loop meets their outcomes in this order."""
        numbers, start, is_simple = [], 0, False
        while start < len(layering):  # The first layer makes the body name its end, and only then are there more.
            folded = None
            if is_simple:
                rows = SomeLayers(layering, start, _LARGEST_BATCH)
                with suppress(*_FOR_THE_EVALUATOR), self._evaluator.aside(frozen=True):
                    folded = self._fold(rows, self._passing(rows))
            is_simple = not start or folded is not None
            if folded is None:
                folded = self._one_by_one(layering, range(start, min(start + _LAYERS_AT_ONCE, len(layering))))
            has, values = folded
            numbers += self._condense(SomeLayers(layering, start, len(has)), has, values)
            if self._decisive is not None and (values[has] == self._decisive).any():
                return chain(numbers, _never())
            start += len(has)
        return numbers

    def _one_by_one(self, layering: Layering, rows: range) -> tuple[Mask, Column]:
        outcomes = []
        with self._evaluator.aside():
            for row in rows:
                outcomes.append(self._outcome(OneLayer(layering, row)))
                if self._decisive is not None and outcomes[-1] is self._decisive:
                    break
        if self._word == "sum" and any(isinstance(outcome, Surd) for outcome in outcomes):
            raise ToldApart  # Whether unlike roots meet in a sum depends on the order of its terms.
        return np.array([outcome is not None for outcome in outcomes]), np.fromiter(outcomes, object)

    def _outcome(self, layer: OneLayer) -> Value:
        """The fold over the instances that one state of this layer has; None if it has none."""
        inner = self._folding.afresh()
        items: Iterator[Value] = inner.elements_over([layer], self._level, dict(self._scope))
        if isinstance(self._node, ast.ListComp):
            items = iter(list(items))
        meaning = WORDS[cast(str, self._word)].meaning
        for first in items:
            return inner.completed(meaning(self._evaluator.world, chain([first], items)))
        return inner.total or None

    def _by_batches(self) -> Iterator[int]:
        states, start, size = self._puzzle.count_states(self._n), 0, _FIRST_BATCH
        fields: dict[End, Field] = {}
        np.empty(_HEAP, np.uint8)  # Having freed this, glibc keeps such memory, and does not map each column afresh.
        while start < states:
            batch = Batch(self._puzzle, self._n, self._surveyor, fields, start, min(size, states - start))
            passing, numbers = None, None
            with suppress(*_FOR_THE_EVALUATOR), self._evaluator.aside(frozen=True):
                passing = self._passing(batch)
                if self._word:
                    numbers = self._condense(batch, *self._fold(batch, passing))
            if numbers is None:
                numbers = (batch.numbers if passing is None else batch.numbers[passing]).tolist()
            yield from numbers
            start, size = start + len(batch), min(4 * size, _LARGEST_BATCH)
            progress.tell(progress.Progress(f"the body for {start / states:.0%} of {states:,} states"))

    def _passing(self, rows: Rows) -> Mask:
        self._arrays.begin()
        return self._arrays.passing(self._clause.ifs, self._scope | {self._variable: rows}, np.ones(len(rows), bool))

    def _fold(self, rows: Rows, passing: Mask) -> tuple[Mask, Column]:
        scope, pending = self._scope | {self._variable: rows}, passing.copy()
        items = self._arrays.instances(self._node, self._level + 1, scope, passing, pending)
        return columns.fold(cast(str, self._word), items, pending, self._decisive)

    def _condense(self, rows: Rows, has: Mask, values: Column) -> list[int]:
        """The number of the state that matters among these rows, if one does."""
        if not has.any():
            return []
        is_full = bool(has.all())
        found = values if is_full else values[has]
        if self._word in ("sum", "len"):
            weights = None if rows.weights is None else rows.weights[has]
            self._folding.total = operations.add(self._folding.total, columns.total(found, weights))
            return []
        place = found.argmin() if self._word in ("all", "min") else found.argmax()
        return [int(rows.numbers[place if is_full else np.flatnonzero(has)[place]])]


def _never() -> Iterator[int]:
    """Follows a state at which the evaluator has to stop. The states after it were not looked at."""
    yield from ()
    raise RuntimeError("a state gave another value than its layer")
