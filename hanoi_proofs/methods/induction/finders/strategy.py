"""Tries the finders in turn, until the kernel accepts a proof or the folds give a counterexample."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle, product
from typing import NamedTuple

from hanoi_proofs.methods.induction import obligations
from hanoi_proofs.methods.induction.checker import Checker
from hanoi_proofs.methods.induction.finders.clamping import clamped_invariant, invariant_for_large_constants
from hanoi_proofs.methods.induction.finders.spacer import spacer_invariant
from hanoi_proofs.methods.induction.finders.tails import tail_invariant
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.system import Run, System
from hanoi_proofs.methods.induction.terms import Not, Operation, Or, Term
from hanoi_proofs.methods.induction.witnesses import Witness

_FIRST_SLICE = 0.25
_FEW_DISKS, _MANY_DISKS = 3, 200


class Holds(NamedTuple):
    """The goal holds at the next n of the range, and these invariants help to show it."""

    invariants: tuple[Term, ...]


class Strategy:
    """Works on goals until the checker's deadline. `system` is the finders' own copy of the registers."""

    def __init__(self, checker: Checker, system: System) -> None:
        self._checker, self._system, self._disks = checker, system, checker.disks
        self._runs: dict[tuple[Term, tuple[int, ...]], Run] = {}

    @property
    def _left(self) -> float:
        return self._checker.deadline - time.monotonic()

    def invariants_at(self, n: int, goal: Term) -> tuple[Term, ...] | None:
        """Invariants with which the checker shows the goal at this n, or None if none were found."""
        return () if self._checker.proves_at(goal, n, ()) else None

    def _is_unsat(self, script: str, share: float = 1) -> bool:
        """With a `share` of the time that is left."""
        return self._checker.ask(script, self._left * share)[0] == "unsat"

    def settle(self, goal: Term) -> Proof | Witness | None:
        return next((outcome for outcome in self.progress(goal) if not isinstance(outcome, Holds)), None)

    def progress(self, goal: Term) -> Iterator[Holds | Proof | Witness]:
        """Each n at which the goal holds, and last, if there is time, a proof or the first failure."""
        sizes, seconds = list(self._disks)[::-1], _FIRST_SLICE
        while sizes and sizes[-1] <= _MANY_DISKS and not self._system.cone(goal)[1]:  # These cost less than a finder.
            if witness := self._towers_failing(sizes.pop(), goal):
                yield witness
                return
            yield Holds(())
        invariants: dict[Term, None] = {}
        unproved = [piece for piece in dict.fromkeys(conjuncts(goal)) if not self._guess(piece, invariants)]
        for piece in unproved:
            if self._left > 0 and self._system.cone(piece)[1]:
                self._adopt(invariant_for_large_constants(self._system, piece), True, invariants)
        while unproved and (sizes or self._disks.last is None) and self._left > 0:
            pause = time.monotonic() + min(seconds, self._left)
            while sizes and (left := pause - time.monotonic()) > 0:
                found = self._failure_at(sizes[-1], goal, tuple(invariants), left)
                if isinstance(found, Witness):
                    yield found
                    return
                if found == "unsat":
                    sizes.pop()
                    yield Holds(tuple(invariants))
            if sizes or self._disks.last is None:
                while unproved and self._ask_spacer(unproved[-1], invariants, min(seconds, self._left)):
                    unproved.pop()
            seconds *= 2
        if self._checker.proves(goal, proof := Proof(tuple(invariants), unrolled=bool(unproved))):
            yield proof

    def _guess(self, piece: Term, invariants: dict[Term, None]) -> bool:
        # Counting disks multiplies the cells, so first try to show more than is asked, from a small n on.
        first = self._disks.first
        guesses = [
            partial(clamped_invariant, first=n) for n in sorted({min(first, _FEW_DISKS), min(first, _MANY_DISKS)})
        ]
        if first <= _MANY_DISKS:
            is_unsat = partial(self._is_unsat, share=1 / 100)
            guesses += (partial(tail_invariant, listed=first + more, is_unsat=is_unsat) for more in (8, 128))
        return any(self._left > 0 and self._adopt(guess(self._system, piece), piece, invariants) for guess in guesses)

    def _ask_spacer(self, piece: Term, invariants: dict[Term, None], seconds: float) -> bool:
        goal = Or(Not(obligations.within(self._disks)), piece)
        return self._adopt(spacer_invariant(self._system, goal, seconds), piece, invariants)

    def _adopt(self, invariant: Term | None, piece: Term, invariants: dict[Term, None]) -> bool:
        if invariant is None or not self._checker.proves(piece, Proof((invariant,)), share=1 / 2):
            return False
        if invariant is not True:
            invariants[invariant] = None
        return True

    def _failure_at(self, n: int, goal: Term, invariants: tuple[Term, ...], seconds: float) -> Witness | str:
        """A witness, or else the solver's answer."""
        if not self._system.cone(goal)[1]:
            return self._towers_failing(n, goal) or "unsat"  # With no letters, one run is all there is.
        script = obligations.unrolled(self._system, goal, n, invariants)
        _, letters = self._system.cone(goal, *invariants)
        said, pegs = self._checker.ask(script, seconds, [obligations.at(x, t) for x in letters for t in range(n)])
        if said == "unsat":
            return said
        if said != "sat":
            return self._towers_failing(n, goal) or said
        tracks = ([pegs.get(obligations.at(letter, t), 0) for t in range(n)] for letter in self._system.letters)
        return Witness.of(n, tracks)

    def _towers_failing(self, n: int, goal: Term) -> Witness | None:
        """Runs the registers on towers, which costs little however large n is."""
        letters = self._system.cone(goal)[1]
        for pegs in product(range(3), repeat=min(len(letters), 2)):
            if (goal, pegs) not in self._runs:
                self._runs[goal, pegs] = Run(self._system, goal, dict(zip(letters, cycle(pegs), strict=False)))
            if self._runs[goal, pegs].value_at(n) is not True:
                return Witness.of(n, [[peg] * n for peg in pegs or [0]])
        return None


def conjuncts(term: Term) -> Iterator[Term]:
    """Parts that together imply the term. Each has fewer registers, and so a far smaller invariant."""
    if len(parts := _flatten(term, "and")) > 1:
        for part in parts:
            yield from conjuncts(part)
        return
    options = _flatten(term, "or")
    divisible = [option for option in options if len(_flatten(option, "and")) > 1]
    if len(divisible) != 1:
        yield term
        return
    for part in _flatten(divisible[0], "and"):
        yield from conjuncts(Or(*(option for option in options if option is not divisible[0]), part))


def _flatten(term: Term, sign: str) -> list[Term]:
    match term:
        case Operation(own, operands) if own == sign:
            return [part for operand in operands for part in _flatten(operand, sign)]
        case Operation("not", (Operation("and" | "or" as inner, operands),)) if inner != sign:
            return [part for operand in operands for part in _flatten(Not(operand), sign)]
    return [term]
