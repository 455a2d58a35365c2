"""What the finders work with: their own copy of the registers, and the kernel's checker."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.induction.auxiliaries import add_registers
from hanoi_proofs.methods.induction.checker import Checker
from hanoi_proofs.methods.induction.obligations import Obligations, Proof, at
from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.terms import Term, Variable
from hanoi_proofs.methods.induction.witnesses import Witness
from hanoi_proofs.puzzle import CLASSIC, Puzzle


class Holds(NamedTuple):
    """The goal holds at the next n of the range, and these invariants help to show it."""

    invariants: tuple[Term, ...]


def witness_of(n: int, tracks: Iterable[Sequence[int]], puzzle: Puzzle = CLASSIC) -> Witness:
    """Makes states of words. A word of the classic puzzle begins with its largest disk, any other with its smallest."""
    placements = list(puzzle.placements())
    order = -1 if puzzle == CLASSIC else 1
    states = (puzzle.assemble([placements[letter] for letter in track[::order]]) for track in tracks)
    return Witness(n, tuple(dict.fromkeys(states)))


class Workspace:
    """The registers of `system` have the same names as the checker's. A finder may add more."""

    def __init__(self, checker: Checker, system: System, puzzle: Puzzle, disks: DiskRange, deadline: float) -> None:
        self._checker = checker
        self._puzzle = puzzle
        self._shared: set[Term] = set()
        self.system = system
        self.obligations = Obligations(system)
        self.disks = disks
        self.deadline = deadline

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def share_registers_of(self, invariants: Iterable[Term]) -> None:
        """Gives the checker those registers of the invariants that it does not have."""
        for invariant in invariants:
            if invariant not in self._shared:
                add_registers(self._checker, self.system, invariant)
                self._shared.add(invariant)

    def proves(self, goal: Term, proof: Proof, share: float = 1) -> bool:
        """Whether the checker accepts the proof. Each query has a `share` of the time that is left."""
        self.share_registers_of(proof.invariants)
        return self._checker.proves(goal, proof, share)

    def proves_at(self, goal: Term, n: int, invariants: Sequence[Term]) -> bool:
        """Whether the checker accepts the invariants, and the goal at this n."""
        self.share_registers_of(invariants)
        return self._checker.proves_at(goal, n, invariants)

    def is_unsat(self, script: str, share: float) -> bool:
        """Asks the solver, with a `share` of the time that is left."""
        answer, _ = self._checker.ask(script, self.seconds_left * share)
        return answer == "unsat"

    def failure_in(self, script: str, n: int, letters: Sequence[Variable], seconds: float) -> Witness | str:
        """Asks a query that has n steps with these letters. It gives a witness, or else the solver's answer."""
        names = [[x.name for x in at(step, letters)] for step in range(n)]
        answer, values = self._checker.ask(script, seconds, [name for row in names for name in row])
        if answer != "sat":
            return answer
        rows = [[values.get(name, 0) for name in row] for row in names]
        return self.witness(n, zip(*rows, strict=True))

    def witness(self, n: int, tracks: Iterable[Sequence[int]]) -> Witness:
        """Makes a witness of these words, or of the first tower if there is none."""
        return witness_of(n, list(tracks) or [[0] * n], self._puzzle)
