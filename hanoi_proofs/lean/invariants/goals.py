"""Proves a formula about the registers over a range of n, by the invariants of a certificate or of the finders."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.invariants.certified import Certified, certified_facts
from hanoi_proofs.lean.invariants.cores import Cores
from hanoi_proofs.lean.invariants.facts import Facts, facts_in
from hanoi_proofs.lean.invariants.registers import Registers
from hanoi_proofs.lean.invariants.results import Truth
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.methods.induction.checker import Checker
from hanoi_proofs.methods.induction.finders.by_sampling import SamplingFinder, Sieves
from hanoi_proofs.methods.induction.finders.workspace import Workspace
from hanoi_proofs.methods.induction.obligations import within
from hanoi_proofs.methods.induction.system import N
from hanoi_proofs.methods.induction.terms import Eq, Not, Or, Term
from hanoi_proofs.methods.induction.witnesses import Witness
from hanoi_proofs.puzzle import State

_SECONDS_FOR_A_GOAL = 120
_LAST_N_TAKEN_ALONE = 1_000


class Fails(Obstacle):
    """A goal is false at some n."""


class Goals:
    """Each goal may use the facts that were proved for those before it."""

    def __init__(self, registers: Registers, script: Script, disks: DiskRange, certified: Certified) -> None:
        self._registers = registers
        self._disks = disks
        self._certified = certified
        self._facts = Facts(registers, script)

    def theorem(self, goal: Truth) -> str:
        """A proof of `From` or `Between` for the goal. Raises `Obstacle` if none is found."""
        for invariants in self._suggestions(goal.term):
            found = self._reasons([Or(Not(within(self._disks)), goal.term)], invariants)
            if found is not None:
                return self._facts.conclusion(goal.expression, self._disks, found[0])
        found = self._for_each_n(goal.term)
        if found is None:
            raise Obstacle("has no invariant that the finders of induction could suggest for Lean")
        parts = [
            self._facts.conclusion(goal.expression, DiskRange(n, n), reasons)
            for n, reasons in zip(self._disks, found, strict=True)
        ]
        return reduce(lambda low, high: f"(Folds.Between.join {low} {high})", parts)

    def counterexample(self, goal: Term) -> Sequence[State]:
        """The states at which the goal fails at the first n, if it is found to."""
        if not self._registers.system.letters_in(goal):
            return ()
        outcome = SamplingFinder(self._workspace(), self._registers.folds, goal).at(self._disks.first)
        return outcome.states if isinstance(outcome, Witness) else ()

    def _suggestions(self, goal: Term) -> Iterator[Iterable[Term]]:
        """Invariants that may give the goal over the whole range. Those of a certificate come first."""
        yield certified_facts(self._certified, self._registers)
        proof = SamplingFinder(self._workspace(), self._registers.folds, goal).for_whole_range()
        if proof:
            yield proof.invariants

    def _reasons(self, goals: Sequence[Term], invariants: Iterable[Term]) -> list[list[Term]] | None:
        """For each goal, facts that imply it. They are taken from the invariants, and are proved on the way."""
        cores = Cores([*self._facts.proved, *facts_in(invariants)])
        found = []
        for goal in goals:
            reasons = cores.reasons_for(goal, self._facts.proved)
            if reasons is None:
                return None
            found.append(reasons)
        are_proved = self._facts.prove([fact for reasons in found for fact in reasons], cores)
        return found if are_proved else None

    def _for_each_n(self, goal: Term) -> list[list[Term]] | None:
        """Takes one n of a closed range after another, with the values there of the registers that read no letter."""
        last = self._disks.last
        if last is None or last > _LAST_N_TAKEN_ALONE:
            return None
        workspace = self._workspace()
        obligations = workspace.obligations
        finder = SamplingFinder(workspace, self._registers.folds, goal)
        sieves = Sieves(workspace, self._registers.folds, goal)
        invariants: list[Term] = []
        for n in self._disks:
            at_this_n = Or(Not(obligations.fixed_at(n, N, goal, *invariants)), goal)
            if Cores([*self._facts.proved, *invariants]).reasons_for(at_this_n) is None:
                if isinstance(finder.at(n), Witness):
                    raise Fails(f"has a part that does not hold of the states which were tried for n = {n}")
                invariant = sieves.invariant_at(n)
                if invariant is None:
                    return None
                invariants.append(invariant)
        values = [Or(Not(Eq(N, n)), obligations.fixed_at(n, N, goal, *invariants)) for n in range(last + 1)]
        return self._reasons([Or(Not(Eq(N, n)), goal) for n in self._disks], [*invariants, *values])

    def _workspace(self) -> Workspace:
        system = self._registers.system
        deadline = time.monotonic() + _SECONDS_FOR_A_GOAL
        return Workspace(Checker(system, self._disks, deadline), system, self._registers.puzzle, self._disks, deadline)
