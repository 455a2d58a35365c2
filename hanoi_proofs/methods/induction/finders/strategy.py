"""Tries the finders in turn, until the checker accepts a proof or the folds give a counterexample.

`prove` trusts this module to ask every obligation, and to take the sizes in order. `verify` does not use it.
"""

import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle, product

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.induction import checker, smtlib
from hanoi_proofs.methods.induction.checker import Proof
from hanoi_proofs.methods.induction.finders.clamping import clamped_invariant, invariant_for_large_constants
from hanoi_proofs.methods.induction.finders.spacer import spacer_invariant
from hanoi_proofs.methods.induction.finders.tails import tail_invariant
from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.terms import Operation, Term, Variable, either, no, substitute
from hanoi_proofs.methods.induction.witnesses import Witness

_FIRST_SLICE = 0.25
_FEW_DISKS, _MANY_DISKS = 3, 200


class Strategy:
    """Works on the goals of one system until `deadline`, and asks Z3 nothing twice."""

    def __init__(self, system: System, disks: DiskRange, deadline: float) -> None:
        self._system, self._disks, self._deadline = system, disks, deadline
        self._unsat: set[str] = set()
        self._runs: dict[tuple[Term, tuple[int, ...]], tuple[int, dict[Variable, Term]]] = {}

    @property
    def _left(self) -> float:
        return self._deadline - time.monotonic()

    def holds_at(self, n: int, goal: Term) -> bool:
        return self._is_unsat(checker.unrolled(self._system, goal, n))

    def _is_unsat(self, script: str, share: float = 1) -> bool:
        """With a `share` of the time that is left."""
        if (
            script not in self._unsat
            and self._left > 0
            and smtlib.answer(script, seconds=self._left * share) == "unsat"
        ):
            self._unsat.add(script)
        return script in self._unsat

    def _proves(self, goal: Term, proof: Proof, share: float = 1) -> bool:
        obligations = checker.obligations(self._system, goal, self._disks, proof)
        return all(self._is_unsat(script, share) for _, script in obligations)

    def settle(self, goal: Term) -> Proof | Witness | None:
        return next((outcome for outcome in self.progress(goal) if not isinstance(outcome, int)), None)

    def progress(self, goal: Term) -> Iterator[int | Proof | Witness]:
        """Each n up to which the goal holds, and last, if there is time, a checked proof or the first failure."""
        invariants: dict[Term, None] = {}
        unproved = [piece for piece in dict.fromkeys(_conjuncts(goal)) if not self._guess(piece, invariants)]
        for piece in unproved:
            if self._left > 0 and self._system.cone(piece)[1]:
                self._adopt(invariant_for_large_constants(self._system, piece), True, invariants)
        sizes, seconds = list(self._disks)[::-1], _FIRST_SLICE
        while unproved and (sizes or self._disks.last is None) and self._left > 0:
            pause = time.monotonic() + min(seconds, self._left)
            while sizes and (left := pause - time.monotonic()) > 0:
                found = self._failure_at(sizes[-1], goal, tuple(invariants), left)
                if isinstance(found, Witness):
                    yield found
                    return
                if found == "unsat":
                    yield sizes.pop()
            if sizes or self._disks.last is None:
                while unproved and self._ask_spacer(unproved[-1], invariants, min(seconds, self._left)):
                    unproved.pop()
            seconds *= 2
        if self._proves(goal, proof := Proof(tuple(invariants), unrolled=bool(unproved))):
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
        goal = either(no(checker.within(self._disks)), piece)
        return self._adopt(spacer_invariant(self._system, goal, seconds), piece, invariants)

    def _adopt(self, invariant: Term | None, piece: Term, invariants: dict[Term, None]) -> bool:
        if invariant is None or not self._proves(piece, Proof((invariant,)), share=1 / 2):
            return False
        if invariant is not True:
            invariants[invariant] = None
        return True

    def _failure_at(self, n: int, goal: Term, invariants: tuple[Term, ...], seconds: float) -> Witness | str:
        """A witness, or else the solver's word."""
        if not self._system.cone(goal)[1]:
            return self._towers_failing(n, goal) or "unsat"  # With no letters, one run is all there is.
        script = checker.unrolled(self._system, goal, n, invariants)
        _, letters = self._system.cone(goal, *invariants)
        said, pegs = smtlib.model(script, [checker.at(x, t) for x in letters for t in range(n)], seconds)
        if said == "unsat":
            self._unsat.add(script)
            return said
        if said != "sat":
            return self._towers_failing(n, goal) or said
        words = ([pegs.get(checker.at(letter, t), 0) for t in range(n)] for letter in self._system.letters)
        return Witness.of(n, words)

    def _towers_failing(self, n: int, goal: Term) -> Witness | None:
        """Runs the registers on towers, which costs little however large n is."""
        registers, letters = self._system.cone(goal)
        for pegs in product(range(3), repeat=min(len(letters), 2)):
            chosen: dict[Variable, Term] = dict(zip(letters, cycle(pegs), strict=False))
            done, values = self._runs.get((goal, pegs), (n + 1, {}))
            if done > n:
                done, values = 0, {x: self._system.start[x] for x in registers}
            for _ in range(done, n):
                values = {x: substitute(self._system.step[x], values | chosen) for x in registers}
            self._runs[goal, pegs] = n, values
            if substitute(goal, values) is not True:
                return Witness.of(n, [[peg] * n for peg in pegs or [0]])
        return None


def _conjuncts(term: Term) -> Iterator[Term]:
    """Parts that together imply the term. Each has fewer registers, and so a far smaller invariant."""
    if len(parts := _flatten(term, "and")) > 1:
        for part in parts:
            yield from _conjuncts(part)
        return
    options = _flatten(term, "or")
    divisible = [option for option in options if len(_flatten(option, "and")) > 1]
    if len(divisible) != 1:
        yield term
        return
    for part in _flatten(divisible[0], "and"):
        yield from _conjuncts(either(*(option for option in options if option is not divisible[0]), part))


def _flatten(term: Term, sign: str) -> list[Term]:
    match term:
        case Operation(own, operands) if own == sign:
            return [part for operand in operands for part in _flatten(operand, sign)]
        case Operation("not", (Operation("and" | "or" as inner, operands),)) if inner != sign:
            return [part for operand in operands for part in _flatten(no(operand), sign)]
    return [term]
