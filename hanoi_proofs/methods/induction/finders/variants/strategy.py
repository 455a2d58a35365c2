"""Looks for an invariant that gives the whole range. Failing that, it takes one n after another."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from hanoi_proofs.methods.induction import obligations
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.strategy import Holds, Strategy
from hanoi_proofs.methods.induction.finders.variants.candidates import Candidates, differences
from hanoi_proofs.methods.induction.finders.variants.samples import Samples
from hanoi_proofs.methods.induction.finders.variants.sieve import Sieve
from hanoi_proofs.methods.induction.kernel import Kernel
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.terms import Not, Or, Term, Variable
from hanoi_proofs.methods.induction.variants.folds import MOST_CASES, VariantSystem
from hanoi_proofs.methods.induction.variants.obligations import VariantObligations
from hanoi_proofs.methods.induction.witnesses import Witness

_SAMPLED, _RUN = 10, 200  # Up to this n, a failure is sought before an invariant is: with letters, and without.
_FEW_RUNS = 100  # An n with no more values of the letters needs no invariant.


class VariantStrategy(Strategy):
    def __init__(self, kernel: Kernel) -> None:
        super().__init__(kernel)
        assert isinstance(self._system, VariantSystem)
        assert isinstance(kernel.obligations, VariantObligations)
        self._variant, self._obligations = self._system, kernel.obligations

    def progress(self, goal: Term) -> Iterator[Holds | Proof | Witness]:
        system, kernel = self._variant, self._kernel
        registers, letters = system.cone(goal)
        if kernel.proves(goal, Proof(), share=1 / 20):
            yield Proof()
            return
        if system.alphabet ** len(letters) > MOST_CASES:
            return
        samples = Samples(system, [goal], [*differences(goal), *(x for x in registers if x in system.distances)])
        holds, finder = compile_terms(samples.registers, [goal]), _Finder(system, goal, kernel)

        def failure(n: int) -> Witness | None:
            failing = next((x for x in samples.at(n) if not holds(*x.values)[0]), None)
            return failing and self._witness(samples.letters, failing.letters())

        if not any(map(failure, takewhile(lambda n: n <= (_SAMPLED if letters else _RUN), self._disks))):
            invariant = finder.invariant_for(Or(Not(obligations.within(self._disks)), goal))
            if invariant is not None and kernel.proves(goal, Proof((invariant,))):
                yield Proof((invariant,))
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
        if kernel.proves(goal, proof := Proof(tuple(invariants), unrolled=True)):
            yield proof

    def _settle_at(self, n: int, goal: Term, finder: "_Finder", invariants: list[Term]) -> Witness | str:
        """A witness, or else the solver's answer to the conclusion at n. It may add to the invariants."""
        system, stated = self._variant, self._obligations
        letters = system.cone(goal)[1]
        if system.alphabet ** (len(letters) * n) > _FEW_RUNS:
            invariant = finder.invariant_for(Or(Not(stated.fixed_at(n, *finder.registers)), goal))
            if invariant is not None:
                invariants += [invariant] * (invariant is not True)
                return "unsat"
        names = [[obligations.at(x, time) for x in letters] for time in range(n)]
        script = obligations.unrolled(system, goal, n)
        said, found = self._kernel.ask(script, self._left, [name for row in names for name in row])
        if said == "sat":
            return self._witness(letters, [[found.get(name, 0) for name in row] for row in names])
        return said if stated.is_unrolled(goal, n) else "unknown"

    def _witness(self, letters: list[Variable], rows: Sequence[Sequence[int]]) -> Witness:
        tracks = [[row[place] for row in rows] for place in range(len(letters))]
        return Witness.of(len(rows), tracks or [[0] * len(rows)], self._variant.puzzle)


class _Finder:
    """The sieves for one goal, each made when those before it have failed."""

    def __init__(self, system: VariantSystem, goal: Term, kernel: Kernel) -> None:
        self._system, self._goal, self._kernel = system, goal, kernel
        self._sieves: list[Sieve] = []

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self._system, self._goal, self._kernel.disks.first)

    @cached_property
    def _rounds(self) -> Iterator[list[Term]]:
        return self._candidates.rounds()

    @property
    def registers(self) -> list[Variable]:
        return self._candidates.samples.registers

    def invariant_for(self, target: Term) -> Term | None:
        return next((x for sieve in self._each_sieve() if (x := sieve.invariant_for(target)) is not None), None)

    def _each_sieve(self) -> Iterator[Sieve]:
        yield from self._sieves
        for facts in self._rounds:
            self._sieves.append(Sieve(self._system, self._candidates.samples, facts, self._kernel.deadline))
            yield self._sieves[-1]
