"""Finds the few states of a loop that matter to its value, and leaves only those to the evaluator.

A sweep takes the states as rows. A row is one state, or a whole layer of states at the same distance from one end.
Among any rows, the one that matters to `all` and `min` is the first with the least value, and to `any` and `max` the
first with the greatest. To `sum` and `len` none matters, since their total is set aside.

The evaluator also gets every state that could not be taken in bulk, such as one with a fault. All come in their usual
order, so the value, the counterexample and the fault are those of the plain loop.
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
from hanoi_proofs.finite.sweeps.rows import Batch, Layering, NotDistanceOnly, OneLayer, SomeLayers, is_only_measured
from hanoi_proofs.finite.watch import Unseen

_FIRST_BATCH = 64  # The first batches are small, because in those the evaluator notes which quantifiers have instances.
_LARGEST_BATCH = 1 << 16
_LAYERS_AT_ONCE = 256  # In the evaluator, where each value may be large.
_HEAP_BYTES = 30_000_000
_LEAVES_IT_TO_THE_EVALUATOR = (NotSimple, Unseen, Fault, RecursionError)


class Sweep:
    """One pass in bulk over the loop at `level` of a comprehension, which is a loop over `states`."""

    def __init__(self, comprehension: SweptComprehension, level: int, scope: Scope, surveyor: Surveyor) -> None:
        self._comprehension = comprehension
        self._level = level
        self._scope = scope
        self._surveyor = surveyor
        self._evaluator = comprehension.evaluator
        self._word = comprehension.word
        self._node = comprehension.node
        self._puzzle = self._evaluator.world.puzzle
        self._n = self._evaluator.world.n
        self._clause = self._node.generators[level]
        self._variable = cast(ast.Name, self._clause.target).id
        self._arrays = Arrays(self._evaluator)
        self._decisive = deciding_value(self._word, self._node)

    def numbers(self) -> Iterator[int]:
        """Gives the numbers of the states that the evaluator has to take."""
        numbers: Iterable[int] | None = None
        if self._word and is_only_measured(self._evaluator.program, self._variable, self._body()):
            left_out = self._comprehension.left_out
            layering = Layering(self._puzzle, self._n, self._surveyor)
            try:
                numbers = self._by_layers(layering)
            except (NotDistanceOnly, Fault):
                self._comprehension.left_out = left_out
            layering.forget()
        if numbers is None:
            numbers = self._by_batches()
        yield from numbers

    def _body(self) -> list[ast.AST]:
        """Lists the parts that are evaluated for each state. A variable that is only counted is not among them."""
        inner_clauses = self._node.generators[self._level + 1 :]
        body: list[ast.AST] = [*self._clause.ifs, *inner_clauses]
        element = self._node.elt
        is_variable = isinstance(element, ast.Name) and element not in self._evaluator.program.names
        if not (self._word is LEN and is_variable):
            body.append(element)
        return body

    def _by_layers(self, layering: Layering) -> Iterable[int]:
        """Sweeps layers. They are in the order of their first states, in which the plain loop meets their values."""
        numbers = []
        start = 0
        try_in_bulk = False  # The first layer makes the body name its end, and only then are there more layers.
        while start < len(layering):
            found = None
            if try_in_bulk:
                found = self._layers_in_bulk(SomeLayers(layering, start, _LARGEST_BATCH))
            try_in_bulk = start == 0 or found is not None
            if found is None:
                stop = min(start + _LAYERS_AT_ONCE, len(layering))
                found = self._layers_one_by_one(layering, range(start, stop))
            has_value, values = found
            numbers += self._condense(SomeLayers(layering, start, len(values)), has_value, values)
            if self._decisive is not None and (values[has_value] == self._decisive).any():
                return chain(numbers, _never_reached())
            start += len(values)
        return numbers

    def _layers_in_bulk(self, rows: SomeLayers) -> tuple[Mask, Column] | None:
        with suppress(*_LEAVES_IT_TO_THE_EVALUATOR), self._evaluator.speculatively(frozen=True):
            return self._aggregate(rows, self._passing(rows))
        return None

    def _layers_one_by_one(self, layering: Layering, rows: range) -> tuple[Mask, Column]:
        values = []
        with self._evaluator.speculatively():
            for row in rows:
                value = self._comprehension.value_for_one(OneLayer(layering, row), self._level, self._scope)
                values.append(value)
                if self._decisive is not None and value is self._decisive:
                    break
        if self._word is SUM and any(isinstance(value, Surd) for value in values):
            raise NotDistanceOnly  # Whether unlike roots meet in a sum depends on the order of its terms.
        has_value = np.array([value is not None for value in values])
        return has_value, np.fromiter(values, object)

    def _by_batches(self) -> Iterator[int]:
        """Sweeps the states themselves, in batches that grow."""
        # Once it has freed this, glibc keeps such memory, and does not map each column afresh.
        np.empty(_HEAP_BYTES, np.uint8)
        states = self._puzzle.count_states(self._n)
        fields: dict[End, Field] = {}
        start = 0
        size = _FIRST_BATCH
        while start < states:
            count = min(size, states - start)
            batch = Batch(self._puzzle, self._n, self._surveyor, fields, start, count)
            yield from self._numbers_in(batch)
            start += count
            size = min(4 * size, _LARGEST_BATCH)
            progress.tell(progress.Progress(f"the body for {start / states:.0%} of {states:,} states"))

    def _numbers_in(self, batch: Batch) -> list[int]:
        """Picks the state of a batch that matters. Failing that, it picks those that pass the conditions, or all."""
        passing = None
        with suppress(*_LEAVES_IT_TO_THE_EVALUATOR), self._evaluator.speculatively(frozen=True):
            passing = self._passing(batch)
            if self._word:
                has_value, values = self._aggregate(batch, passing)
                return self._condense(batch, has_value, values)
        chosen = batch.numbers if passing is None else batch.numbers[passing]
        numbers: list[int] = chosen.tolist()
        return numbers

    def _passing(self, rows: Rows) -> Mask:
        """Marks the rows that pass the conditions of the loop."""
        self._arrays.begin()
        scope = self._scope | {self._variable: rows}
        return self._arrays.passing(self._clause.ifs, scope, np.ones(len(rows), bool))

    def _aggregate(self, rows: Rows, passing: Mask) -> tuple[Mask, Column]:
        """Finds which rows have an element, and what the aggregate makes of each row's elements."""
        scope = self._scope | {self._variable: rows}
        pending = passing.copy()
        elements = self._arrays.instances(self._node, self._level + 1, scope, passing, pending)
        return columns.aggregate(cast(Word, self._word), elements, pending, self._decisive)

    def _condense(self, rows: Rows, has_value: Mask, values: Column) -> list[int]:
        """Picks the number of the state that matters among these rows, or else sets their total aside."""
        if not has_value.any():
            return []
        is_full = bool(has_value.all())  # Then the copies below can be spared.
        if not is_full:
            values = values[has_value]
        if self._word in (SUM, LEN):
            weights = None if rows.weights is None else rows.weights[has_value]
            total = columns.total(values, weights)
            self._comprehension.left_out = operations.add(self._comprehension.left_out, total)
            return []
        place = values.argmin() if self._word in (ALL, MIN) else values.argmax()
        if not is_full:
            place = np.flatnonzero(has_value)[place]
        return [int(rows.numbers[place])]


def _never_reached() -> Iterator[int]:
    """Follows a state at which the evaluator has to stop. It guards the states after it, which were not looked at."""
    yield from ()
    raise RuntimeError("a state gave another value than its layer")
