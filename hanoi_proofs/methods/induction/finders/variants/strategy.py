"""Looks for an invariant that gives the whole range. Failing that, it takes one n after another."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.methods.induction import obligations
from hanoi_proofs.methods.induction.checker import Checker
from hanoi_proofs.methods.induction.finders.clamping import clamped_invariant
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.strategy import Holds, Strategy, conjuncts
from hanoi_proofs.methods.induction.finders.variants.candidates import Candidates, differences
from hanoi_proofs.methods.induction.finders.variants.samples import Samples
from hanoi_proofs.methods.induction.finders.variants.sieve import Sieve
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.system import N
from hanoi_proofs.methods.induction.terms import And, Not, Or, Term, Variable
from hanoi_proofs.methods.induction.variants.folds import MOST_CASES, VariantSystem
from hanoi_proofs.methods.induction.variants.obligations import VariantObligations
from hanoi_proofs.methods.induction.witnesses import Witness

_SAMPLED, _RUN = 10, 200  # Up to this n, a failure is sought before an invariant is: with letters, and without.
_FEW_RUNS = 100  # An n with no more values of the letters needs no invariant.


class VariantStrategy(Strategy):
    def __init__(self, checker: Checker, system: VariantSystem) -> None:
        super().__init__(checker, system)
        self._variant, self._obligations = system, VariantObligations(system)

    def progress(self, goal: Term) -> Iterator[Holds | Proof | Witness]:
        system, checker = self._variant, self._checker
        registers, letters = system.cone(goal)
        if checker.proves(goal, Proof(), share=1 / 20):
            yield Proof()
            return
        if system.alphabet ** len(letters) > MOST_CASES:
            return
        samples = Samples(system, [goal], [*differences(goal), *(x for x in registers if x in system.distances)])
        holds, finder = compile_terms(samples.registers, [goal]), _Finder(system, goal, checker)

        def failure(n: int) -> Witness | None:
            failing = next((x for x in samples.at(n) if not holds(*x.values)[0]), None)
            return failing and self._witness(samples.letters, failing.letters())

        fails_early = any(map(failure, takewhile(lambda n: n <= (_SAMPLED if letters else _RUN), self._disks)))
        if not fails_early and (proof := self._for_whole_range(goal, finder)) and checker.proves(goal, proof):
            yield proof
            return
        invariants: list[Term] = []
        for n in self._disks:
            if self._left <= 0:
                return
            if letters and self._is_unsat(self._obligations.conclusion_at(goal, n, invariants), share=1 / 100):
                yield Holds(tuple(invariants))
                continue
            if witness := failure(n):
                yield witness
                return
            if letters and (outcome := self._settle_at(n, goal, finder, invariants)) != "unsat":
                yield from [outcome] if isinstance(outcome, Witness) else []
                return
            yield Holds(tuple(invariants))
        if checker.proves(goal, proof := Proof(tuple(invariants), unrolled=True)):
            yield proof

    def invariants_at(self, n: int, goal: Term) -> tuple[Term, ...] | None:
        if not self._variant.cone(goal)[1]:
            return super().invariants_at(n, goal)
        if self._is_unsat(self._obligations.conclusion_at(goal, n, ()), share=1 / 100):
            return ()
        invariants: list[Term] = []
        outcome = self._settle_at(n, goal, _Finder(self._variant, goal, self._checker), invariants)
        if outcome == "unsat" and self._checker.proves_at(goal, n, invariants):
            return tuple(invariants)
        return None

    def _for_whole_range(self, goal: Term, finder: "_Finder") -> Proof | None:
        listed = {piece: x for piece in conjuncts(goal) if (x := self._by_listing(piece)) is not None}
        if listed:
            goal = And(*(piece for piece in conjuncts(goal) if piece not in listed))
            finder = _Finder(self._variant, goal, self._checker)
        last = goal is True or finder.invariant_for(Or(Not(obligations.within(self._disks)), goal), share=2 / 3)
        return (
            None if last is None else Proof(tuple(dict.fromkeys(x for x in (*listed.values(), last) if x is not True)))
        )

    def _by_listing(self, piece: Term) -> Term | None:
        """With no distance in it, the registers of a piece of the goal have few values, which can be listed."""
        registers, letters = self._variant.cone(piece)
        if letters and self._variant.unbounded.intersection(registers) <= {N}:
            with suppress(Unsupported), limited(time.monotonic() + self._left / 4):
                return clamped_invariant(self._variant, piece, min(self._disks.first, _SAMPLED))
        return None

    def _settle_at(self, n: int, goal: Term, finder: "_Finder", invariants: list[Term]) -> Witness | str:
        """A witness, or else the solver's answer to the conclusion at n. It may add to the invariants."""
        system, stated = self._variant, self._obligations
        letters = system.cone(goal)[1]
        if system.alphabet ** (len(letters) * n) > _FEW_RUNS:
            invariant = finder.invariant_at(n, stated)
            if invariant is not None:
                invariants += [invariant] * (invariant is not True)
                return "unsat"
        names = [[obligations.at(x, time) for x in letters] for time in range(n)]
        script = obligations.unrolled(system, goal, n)
        said, found = self._checker.ask(script, self._left, [name for row in names for name in row])
        if said == "sat":
            return self._witness(letters, [[found.get(name, 0) for name in row] for row in names])
        return said if stated.is_unrolled(goal, n) else "unknown"

    def _witness(self, letters: list[Variable], rows: Sequence[Sequence[int]]) -> Witness:
        tracks = [[row[place] for row in rows] for place in range(len(letters))]
        return Witness.of(len(rows), tracks or [[0] * len(rows)], self._variant.puzzle)


class _Finder:
    """The sieves for one goal, each made when those before it have failed."""

    def __init__(self, system: VariantSystem, goal: Term, checker: Checker) -> None:
        self._system, self._goal, self._checker = system, goal, checker
        self._sieves: list[Sieve] = []

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self._system, self._goal, self._checker.disks.first)

    @cached_property
    def _rounds(self) -> Iterator[list[Term]]:
        return self._candidates.rounds()

    def invariant_for(self, target: Term, share: float = 1) -> Term | None:
        """With a `share` of the time that is left."""
        pause = time.monotonic() + (self._checker.deadline - time.monotonic()) * share
        with suppress(Unsupported), limited(self._checker.deadline):
            for sieve in self._each_sieve():
                with limited(pause):
                    if (invariant := sieve.invariant_for(target)) is not None:
                        return invariant
        return None

    def invariant_at(self, n: int, stated: VariantObligations) -> Term | None:
        """One that gives the goal at this n, together with the values there that depend on no letter."""
        with suppress(Unsupported), limited(self._checker.deadline):
            fixed = stated.fixed_at(n, *self._candidates.samples.registers)
            return self.invariant_for(Or(Not(fixed), self._goal), share=1 / 2)
        return None

    def _each_sieve(self) -> Iterator[Sieve]:
        yield from self._sieves
        for facts in self._rounds:
            self._sieves.append(Sieve(self._system, self._candidates.samples, facts))
            yield self._sieves[-1]
