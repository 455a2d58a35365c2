"""Finds invariants by listing the values that the registers reach, for folds that read the largest disk first.

There each distance doubles at each disk, so a list with large differences clamped has an end. It decides claims
that `by_sampling.py` does not, such as `distance(s, tower(c)) != 1_000_003`. Z3's Spacer tries what the list misses.
"""

import time
from functools import partial
from itertools import cycle, product, takewhile

from hanoi_proofs.methods.induction import obligations
from hanoi_proofs.methods.induction.finders.clamping import clamped_invariant, invariant_for_large_constants
from hanoi_proofs.methods.induction.finders.pieces import conjuncts
from hanoi_proofs.methods.induction.finders.spacer import spacer_invariant
from hanoi_proofs.methods.induction.finders.tails import tail_invariant
from hanoi_proofs.methods.induction.finders.workspace import Holds, Workspace
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.system import Run
from hanoi_proofs.methods.induction.terms import Not, Or, Term
from hanoi_proofs.methods.induction.witnesses import Witness

_FIRST_TURN = 0.25  # In seconds. Single n and Spacer take turns, each twice as long as its last.
_FEW_DISKS, _MANY_DISKS = 3, 200


class ListingFinder:
    """A `strategy.Finder` for one goal."""

    def __init__(self, workspace: Workspace, goal: Term) -> None:
        self._workspace, self._system, self._goal = workspace, workspace.system, goal
        self._letters = self._system.letters_in(goal)
        self._invariants: dict[Term, None] = {}
        self._unproved = list(dict.fromkeys(conjuncts(goal)))
        self._runs: dict[tuple[int, ...], Run] = {}
        self._turn = _FIRST_TURN
        self._turn_ends = 0.0

    def for_whole_range(self) -> Proof | None:
        early = takewhile(lambda n: n <= _MANY_DISKS, self._workspace.disks)
        if self._letters or not any(map(self._failing_towers, early)):
            self._unproved = [piece for piece in self._unproved if not self._guess(piece)]
            for piece in self._unproved:
                if self._workspace.seconds_left > 0 and self._system.letters_in(piece):
                    self._adopt(invariant_for_large_constants(self._system, piece), True)
        self._turn_ends = time.monotonic() + self._turn
        return None if self._unproved else self._proof()

    def at(self, n: int) -> Holds | Witness | Proof | None:
        while self._unproved:
            seconds = min(self._turn_ends - time.monotonic(), self._workspace.seconds_left)
            if self._workspace.seconds_left <= 0:
                return None
            if seconds <= 0:
                self._let_spacer_try()
            elif outcome := self._settle_at(n, seconds):
                return outcome
        return self._proof()

    def after_each_n(self) -> Proof:
        while self._workspace.disks.last is None and self._unproved and self._workspace.seconds_left > 0:
            self._let_spacer_try()
        return self._proof()

    def invariants_at(self, n: int) -> tuple[Term, ...]:
        return ()  # The conclusion at one n has all n steps, so it needs none.

    def _proof(self) -> Proof:
        return Proof(tuple(self._invariants), unrolled=bool(self._unproved))

    def _guess(self, piece: Term) -> bool:
        # Counting disks multiplies the cells, so first try to show more than is asked, from a small n on.
        first = self._workspace.disks.first
        firsts = sorted({min(first, _FEW_DISKS), min(first, _MANY_DISKS)})
        guesses = [partial(clamped_invariant, first=n) for n in firsts]
        if first <= _MANY_DISKS:
            is_unsat = partial(self._workspace.is_unsat, share=1 / 100)
            guesses += (partial(tail_invariant, listed=first + more, is_unsat=is_unsat) for more in (8, 128))
        in_time = takewhile(lambda _: self._workspace.seconds_left > 0, guesses)
        return any(self._adopt(guess(self._system, piece), piece) for guess in in_time)

    def _let_spacer_try(self) -> None:
        outside = Not(obligations.within(self._workspace.disks))
        while self._unproved:
            piece = self._unproved[-1]
            seconds = min(self._turn, self._workspace.seconds_left)
            if not self._adopt(spacer_invariant(self._system, Or(outside, piece), seconds), piece):
                break
            self._unproved.pop()
        self._turn *= 2
        self._turn_ends = time.monotonic() + self._turn

    def _adopt(self, invariant: Term | None, piece: Term) -> bool:
        if invariant is None or not self._workspace.proves(piece, Proof((invariant,)), share=1 / 2):
            return False
        if invariant is not True:
            self._invariants[invariant] = None
        return True

    def _settle_at(self, n: int, seconds: float) -> Holds | Witness | None:
        invariants = tuple(self._invariants)
        if not self._letters:
            return self._failing_towers(n) or Holds(invariants)  # With no letters, one run is all there is.
        script = self._workspace.obligations.conclusion_at(self._goal, n, invariants)
        found = self._workspace.failure_in(script, n, self._letters, seconds)
        if isinstance(found, Witness):
            return found
        return Holds(invariants) if found == "unsat" else self._failing_towers(n)

    def _failing_towers(self, n: int) -> Witness | None:
        """Runs the registers on towers, which costs little however large n is."""
        for pegs in product(range(3), repeat=min(len(self._letters), 2)):
            if pegs not in self._runs:
                self._runs[pegs] = Run(self._system, [self._goal], dict(zip(self._letters, cycle(pegs), strict=False)))
            if self._runs[pegs].value_at(n, self._goal) is not True:
                return self._workspace.witness(n, [[peg] * n for peg in pegs])
        return None
