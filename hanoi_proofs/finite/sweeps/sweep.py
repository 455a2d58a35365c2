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
from typing import cast

import numpy as np

from hanoi_proofs import progress
from hanoi_proofs.claims.evaluation.vacuity import ALL
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.roots import Surd
from hanoi_proofs.claims.meaning.values import Fault, Scope
from hanoi_proofs.finite.aggregates import LEN, MIN, SUM, deciding_value
from hanoi_proofs.finite.protocols import SweptComprehension
from hanoi_proofs.finite.surveys import End, Field, Surveyor
from hanoi_proofs.finite.sweeps import columns
from hanoi_proofs.finite.sweeps.arrays import Arrays, Rows
from hanoi_proofs.finite.sweeps.columns import Column, Mask, NotSimple
from hanoi_proofs.finite.sweeps.rows import (
    Batch,
    Layering,
    NotDistanceOnly,
    OneLayer,
    SomeLayers,
    is_only_measured,
)
from hanoi_proofs.finite.watch import Unseen

# The first batches are small: in those the evaluator notes which quantifiers have instances.
_FIRST_BATCH, _LARGEST_BATCH = 64, 1 << 16
_LAYERS_AT_ONCE = 256  # In the evaluator, where each value may be large.
_HEAP = 30_000_000
_FOR_THE_EVALUATOR = (NotSimple, Unseen, Fault, RecursionError)


class Sweep:
    def __init__(self, run: SweptComprehension, level: int, scope: Scope, surveyor: Surveyor) -> None:
        self._run, self._level, self._scope, self._surveyor = run, level, scope, surveyor
        self._evaluator, self._word, self._node = run.evaluator, run.word, run.node
        self._puzzle, self._n = self._evaluator.world.puzzle, self._evaluator.world.n
        self._clause = self._node.generators[level]
        self._variable = cast(ast.Name, self._clause.target).id
        self._arrays = Arrays(self._evaluator)
        self._decisive = deciding_value(self._word, self._node)

    def numbers(self) -> Iterator[int]:
        """The states for the evaluator."""
        is_only_counted = self._word is LEN and isinstance(self._node.elt, ast.Name)
        elements = [] if is_only_counted and self._node.elt not in self._evaluator.program.names else [self._node.elt]
        body = [*self._clause.ifs, *self._node.generators[self._level + 1 :], *elements]
        numbers: Iterable[int] | None = None
        if self._word and is_only_measured(self._evaluator.program, self._variable, body):
            before, layering = self._run.left_out, Layering(self._puzzle, self._n, self._surveyor)
            try:
                numbers = self._by_layers(layering)
            except (NotDistanceOnly, Fault):
                self._run.left_out = before
            layering.forget()
        yield from self._by_batches() if numbers is None else numbers

    def _by_layers(self, layering: Layering) -> Iterable[int]:
        """The layers are in the order of their first states, so the plain loop meets their outcomes in this order."""
        numbers, start, is_simple = [], 0, False
        while start < len(layering):  # The first layer makes the body name its end, and only then are there more.
            found = None
            if is_simple:
                rows = SomeLayers(layering, start, _LARGEST_BATCH)
                with suppress(*_FOR_THE_EVALUATOR), self._evaluator.speculatively(frozen=True):
                    found = self._aggregate(rows, self._passing(rows))
            is_simple = not start or found is not None
            if found is None:
                found = self._one_by_one(layering, range(start, min(start + _LAYERS_AT_ONCE, len(layering))))
            has, values = found
            numbers += self._condense(SomeLayers(layering, start, len(has)), has, values)
            if self._decisive is not None and (values[has] == self._decisive).any():
                return chain(numbers, _never())
            start += len(has)
        return numbers

    def _one_by_one(self, layering: Layering, rows: range) -> tuple[Mask, Column]:
        outcomes = []
        with self._evaluator.speculatively():
            for row in rows:
                outcomes.append(self._run.value_for_one(OneLayer(layering, row), self._level, self._scope))
                if self._decisive is not None and outcomes[-1] is self._decisive:
                    break
        if self._word is SUM and any(isinstance(outcome, Surd) for outcome in outcomes):
            raise NotDistanceOnly  # Whether unlike roots meet in a sum depends on the order of its terms.
        return np.array([outcome is not None for outcome in outcomes]), np.fromiter(outcomes, object)

    def _by_batches(self) -> Iterator[int]:
        states, start, size = self._puzzle.count_states(self._n), 0, _FIRST_BATCH
        fields: dict[End, Field] = {}
        np.empty(_HEAP, np.uint8)  # Having freed this, glibc keeps such memory, and does not map each column afresh.
        while start < states:
            batch = Batch(self._puzzle, self._n, self._surveyor, fields, start, min(size, states - start))
            passing, numbers = None, None
            with suppress(*_FOR_THE_EVALUATOR), self._evaluator.speculatively(frozen=True):
                passing = self._passing(batch)
                if self._word:
                    numbers = self._condense(batch, *self._aggregate(batch, passing))
            if numbers is None:
                numbers = (batch.numbers if passing is None else batch.numbers[passing]).tolist()
            yield from numbers
            start, size = start + len(batch), min(4 * size, _LARGEST_BATCH)
            progress.tell(progress.Progress(f"the body for {start / states:.0%} of {states:,} states"))

    def _passing(self, rows: Rows) -> Mask:
        self._arrays.begin()
        return self._arrays.passing(self._clause.ifs, self._scope | {self._variable: rows}, np.ones(len(rows), bool))

    def _aggregate(self, rows: Rows, passing: Mask) -> tuple[Mask, Column]:
        scope, pending = self._scope | {self._variable: rows}, passing.copy()
        items = self._arrays.instances(self._node, self._level + 1, scope, passing, pending)
        return columns.aggregate(cast(Word, self._word), items, pending, self._decisive)

    def _condense(self, rows: Rows, has: Mask, values: Column) -> list[int]:
        """The number of the state that matters among these rows, if one does."""
        if not has.any():
            return []
        is_full = bool(has.all())
        found = values if is_full else values[has]
        if self._word in (SUM, LEN):
            weights = None if rows.weights is None else rows.weights[has]
            self._run.left_out = operations.add(self._run.left_out, columns.total(found, weights))
            return []
        place = found.argmin() if self._word in (ALL, MIN) else found.argmax()
        return [int(rows.numbers[place if is_full else np.flatnonzero(has)[place]])]


def _never() -> Iterator[int]:
    """Follows a state at which the evaluator has to stop. The states after it were not looked at."""
    yield from ()
    raise RuntimeError("a state gave another value than its layer")
