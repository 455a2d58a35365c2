"""Looks for a proof of a goal on the whole range. Failing that, it takes one n after another."""

from collections.abc import Iterator
from typing import Protocol

from hanoi_proofs.methods.induction.finders.by_listing import ListingFinder
from hanoi_proofs.methods.induction.finders.by_sampling import SamplingFinder
from hanoi_proofs.methods.induction.finders.workspace import Holds, Workspace
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.smallest_first import SmallestFirst
from hanoi_proofs.methods.induction.terms import Term
from hanoi_proofs.methods.induction.translation import Folds
from hanoi_proofs.methods.induction.witnesses import Witness


class Finder(Protocol):
    """Suggests invariants for one goal. It keeps those that it has found, for its later answers."""

    def for_whole_range(self) -> Proof | None:
        """Suggests a proof with one conclusion for all n, if it finds one."""

    def at(self, n: int) -> Holds | Witness | Proof | None:
        """Settles the next n, unless it comes upon a proof for the whole range. It gives None if it is stuck."""

    def after_each_n(self) -> Proof:
        """Suggests a proof, once the goal holds at each n that was asked for."""

    def invariants_at(self, n: int) -> tuple[Term, ...]:
        """Suggests invariants for this n alone."""


class Strategy:
    """Works on goals until the deadline. `folds` are those of the workspace's registers."""

    def __init__(self, workspace: Workspace, folds: Folds) -> None:
        self._workspace = workspace
        self._folds = folds

    def progress(self, goal: Term) -> Iterator[Holds | Proof | Witness]:
        """Gives each n at which the goal holds, and last, if there is time, a checked proof or the first failure."""
        workspace = self._workspace
        finder = self._finder(goal)
        proof = finder.for_whole_range()
        if proof and workspace.proves(goal, proof):
            yield proof
            return
        for n in workspace.disks:
            outcome = finder.at(n) if workspace.seconds_left > 0 else None
            if not isinstance(outcome, Holds):
                break
            workspace.share_registers_of(outcome.invariants)
            yield outcome
        else:
            outcome = finder.after_each_n()
        if isinstance(outcome, Witness) or (outcome and workspace.proves(goal, outcome)):
            yield outcome

    def settle(self, goal: Term) -> Proof | Witness | None:
        """Gives a checked proof or the first failure, if there is time."""
        return next((outcome for outcome in self.progress(goal) if not isinstance(outcome, Holds)), None)

    def invariants_at(self, n: int, goal: Term) -> tuple[Term, ...] | None:
        """Gives invariants with which the checker shows the goal at this n, or None if none were found."""
        invariants = self._finder(goal).invariants_at(n)
        return invariants if self._workspace.proves_at(goal, n, invariants) else None

    def _finder(self, goal: Term) -> Finder:
        if isinstance(self._folds, SmallestFirst):
            return SamplingFinder(self._workspace, self._folds, goal)
        return ListingFinder(self._workspace, goal)
