"""Finds invariants among the facts that hold on sample states, for folds that read the smallest size first.

There a distance is the least of several sums of other distances, so `by_listing.py` would find no end of cells.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import takewhile

from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.methods.induction import obligations
from hanoi_proofs.methods.induction.finders.candidates import Candidates, differences, distances
from hanoi_proofs.methods.induction.finders.clamping import clamped_invariant
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.pieces import conjuncts
from hanoi_proofs.methods.induction.finders.samples import Samples, Values
from hanoi_proofs.methods.induction.finders.sieve import Sieve
from hanoi_proofs.methods.induction.finders.workspace import Holds, Workspace
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.smallest_first import SmallestFirst
from hanoi_proofs.methods.induction.system import MOST_CASES, N
from hanoi_proofs.methods.induction.terms import And, Not, Or, Term
from hanoi_proofs.methods.induction.witnesses import Witness

_SAMPLED, _RUN = 10, 200  # Up to this n, a failure is sought before an invariant is: with letters, and without.
_FEW_RUNS = 100  # An n with no more values of the letters needs no invariant.


class SamplingFinder:
    """A `strategy.Finder` for one goal."""

    def __init__(self, workspace: Workspace, folds: SmallestFirst, goal: Term) -> None:
        self._workspace, self._folds, self._goal = workspace, folds, goal
        self._system = folds.system
        self._letters = folds.system.letters_in(goal)
        self._has_too_many_cases = folds.system.alphabet ** len(self._letters) > MOST_CASES
        self._sieves = Sieves(workspace, folds, goal)
        self._invariants: list[Term] = []

    def for_whole_range(self) -> Proof | None:
        workspace, goal, sieves = self._workspace, self._goal, self._sieves
        if workspace.proves(goal, Proof(), share=1 / 20):
            return Proof()
        early = takewhile(lambda n: n <= (_SAMPLED if self._letters else _RUN), workspace.disks)
        if self._has_too_many_cases or any(map(self._failing_sample, early)):
            return None
        listed = {piece: x for piece in conjuncts(goal) if (x := self._by_listing(piece)) is not None}
        if listed:
            goal = And(*(piece for piece in conjuncts(goal) if piece not in listed))
            sieves = Sieves(workspace, self._folds, goal)
        last = goal is True or sieves.invariant_for(Or(Not(obligations.within(workspace.disks)), goal), share=2 / 3)
        if last is None:
            return None
        return Proof(tuple(dict.fromkeys(x for x in (*listed.values(), last) if x is not True)))

    def at(self, n: int) -> Holds | Witness | None:
        if self._has_too_many_cases:
            return None
        if self._letters and self._follows_at(n):
            return Holds(tuple(self._invariants))
        if witness := self._failing_sample(n):
            return witness
        return self._settle_at(n) if self._letters else Holds(())

    def after_each_n(self) -> Proof:
        return Proof(tuple(self._invariants), unrolled=True)

    def invariants_at(self, n: int) -> tuple[Term, ...]:
        if self._letters and not self._follows_at(n):
            self._settle_at(n)
        return tuple(self._invariants)

    @cached_property
    def _samples(self) -> tuple[Samples, Callable[..., Values]]:
        """Sample states, and a function that says whether the goal holds of one."""
        registers, _ = self._system.cone(self._goal)
        objectives = [*differences(self._goal), *filter(distances(self._folds).__contains__, registers)]
        samples = Samples(self._system, [self._goal], objectives)
        return samples, compile_terms(samples.registers, [self._goal])

    def _failing_sample(self, n: int) -> Witness | None:
        samples, holds = self._samples
        failing = next((x for x in samples.at(n) if not holds(*x.values)[0]), None)
        return failing and self._workspace.witness(n, zip(*failing.letters(), strict=True))

    def _by_listing(self, piece: Term) -> Term | None:
        """With no distance in it, the registers of a piece of the goal have few values, which can be listed."""
        registers, letters = self._system.cone(piece)
        if letters and self._system.unbounded.intersection(registers) <= {N}:
            with suppress(Unsupported), limited(time.monotonic() + self._workspace.seconds_left / 4):
                return clamped_invariant(self._system, piece, min(self._workspace.disks.first, _SAMPLED))
        return None

    def _follows_at(self, n: int) -> bool:
        """Whether the invariants so far give the goal at n."""
        script = self._workspace.obligations.conclusion_at(self._goal, n, self._invariants)
        return self._workspace.is_unsat(script, share=1 / 100)

    def _settle_at(self, n: int) -> Holds | Witness | None:
        """Seeks one more invariant for this n, and failing that asks the solver about all n steps."""
        workspace, system = self._workspace, self._system
        if system.alphabet ** (len(self._letters) * n) > _FEW_RUNS:
            invariant = self._sieves.invariant_at(n)
            if invariant is not None:
                if invariant is not True:
                    self._invariants.append(invariant)
                return Holds(tuple(self._invariants))
        script = obligations.unrolled(system, self._goal, n)
        found = workspace.failure_in(script, n, self._letters, workspace.seconds_left)
        if isinstance(found, Witness):
            return found
        if found == "unsat" and workspace.obligations.is_unrolled(self._goal, n):
            return Holds(tuple(self._invariants))
        return None


class Sieves:
    """The sieves for one goal, each made when those before it have failed."""

    def __init__(self, workspace: Workspace, folds: SmallestFirst, goal: Term) -> None:
        self._workspace, self._folds, self._goal = workspace, folds, goal
        self._sieves: list[Sieve] = []

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self._folds, self._goal, self._workspace.disks.first)

    @cached_property
    def _rounds(self) -> Iterator[list[Term]]:
        return self._candidates.rounds()

    def invariant_for(self, target: Term, share: float = 1) -> Term | None:
        """With a `share` of the time that is left."""
        pause = time.monotonic() + self._workspace.seconds_left * share
        with suppress(Unsupported), limited(self._workspace.deadline):
            for sieve in self._each_sieve():
                with limited(pause):
                    if (invariant := sieve.invariant_for(target)) is not None:
                        return invariant
        return None

    def invariant_at(self, n: int) -> Term | None:
        """One that gives the goal at this n, together with the values there that depend on no letter."""
        with suppress(Unsupported), limited(self._workspace.deadline):
            fixed = self._workspace.obligations.fixed_at(n, *self._candidates.samples.registers)
            return self.invariant_for(Or(Not(fixed), self._goal), share=1 / 2)
        return None

    def _each_sieve(self) -> Iterator[Sieve]:
        yield from self._sieves
        for facts in self._rounds:
            self._sieves.append(Sieve(self._folds.system, self._candidates.samples, facts))
            yield self._sieves[-1]
