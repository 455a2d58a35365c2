"""Runs the registers on some states of each size: ordinary ones, and those at which something is greatest or least."""

import random
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.terms import Term, Variable

Values = tuple[int, ...]
_TRIED, _RANDOM, _KINDS = 900, 12, 60


class Sample(NamedTuple):
    values: Values
    last: Values = ()  # The letters of the largest size.
    smaller: "Sample | None" = None

    def letters(self) -> list[Values]:
        """Smallest size first."""
        found, sample = [], self
        while sample.smaller:
            found.append(sample.last)
            sample = sample.smaller
        return found[::-1]


class Samples:
    def __init__(self, system: System, terms: Sequence[Term], objectives: Sequence[Term]) -> None:
        self.registers, self.letters = system.cone(*terms)
        self._random = random.Random(0)
        self._alphabet = list(product(range(system.alphabet), repeat=len(self.letters)))
        self._objectives = compile_terms(self.registers, objectives)
        self._kind = compile_terms(self.registers, [x for x in self.registers if x not in system.unbounded])
        self._n, self._level = 0, [Sample(tuple(system.start[x] for x in self.registers))]
        self._first = self._level

        def steps(letters: Values) -> list[Term]:
            known: dict[Variable, int] = dict(zip(self.letters, letters, strict=True))
            return [system.following(x, known) for x in self.registers]

        self.step = cache(lambda letters: compile_terms(self.registers, steps(letters)))

    def at(self, n: int) -> list[Sample]:
        if n < self._n:
            self._n, self._level = 0, self._first
        for _ in range(self._n, n):
            self._level = self._chosen(self._grown(self._level))
        self._n = n
        return self._level

    def _grown(self, level: list[Sample]) -> list[Sample]:
        require_time()
        grown = {}
        share = min(len(self._alphabet), max(3, _TRIED // len(level)))
        for sample in level:
            # Repeating the last letters keeps the towers among the samples.
            for letters in [*self._random.sample(self._alphabet, share), sample.last or self._alphabet[0]]:
                values = self.step(letters)(*sample.values)
                grown[values] = Sample(values, letters, sample)
        return list(grown.values())

    def _chosen(self, level: list[Sample]) -> list[Sample]:
        self._random.shuffle(level)
        kept = level[:_RANDOM] + list({self._kind(*x.values): x for x in level}.values())[:_KINDS]
        for column in zip(*(self._objectives(*x.values) for x in level), strict=True):
            kept += (level[column.index(extreme(column))] for extreme in (min, max))
        return list({x.values: x for x in kept}.values())
