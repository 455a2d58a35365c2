"""The kernel of induction. It states every obligation itself, and makes a `Theorem` only if each is `unsat`.

What it is given is a hint, and may be wrong: invariants, states at which the quantifiers have instances, and
ratios for the sign of a sequence.
"""

import ast
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.claim import Claim, fingerprint
from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.induction.lemmas import EVERY_N, lemma
from hanoi_proofs.methods.induction.obligations import Obligation, Obligations, Proof
from hanoi_proofs.methods.induction.system import Run
from hanoi_proofs.methods.induction.terms import Term
from hanoi_proofs.methods.induction.translation import translate
from hanoi_proofs.methods.induction.variants.folds import VariantSystem
from hanoi_proofs.methods.induction.variants.obligations import VariantObligations
from hanoi_proofs.methods.induction.variants.translation import VariantTranslator
from hanoi_proofs.methods.induction.witnesses import Witness, quantifiers_at
from hanoi_proofs.methods.seal import seal, seal_lemma
from hanoi_proofs.methods.theorem import Theorem
from hanoi_proofs.puzzle import CLASSIC


class Checking(NamedTuple):
    """To check a certificate: the solver that is asked every obligation, and who is told of each answer."""

    solver: str
    tell: Callable[[Obligation, str], None]


class Kernel:
    """For one claim and one range. Its constructor raises `Unsupported` for a claim outside the fragment."""

    def __init__(
        self, claim: Claim, disks: DiskRange, deadline: float, hints: Hints, checking: Checking | None = None
    ) -> None:
        self.claim, self.disks, self.deadline, self._checking = claim, disks, deadline, checking
        translator = None if claim.program.puzzle == CLASSIC else VariantTranslator(claim, hints)
        with limited(deadline):
            self.translation = translate(claim, disks, translator)
        system = self.translation.system
        self.obligations = VariantObligations(system) if isinstance(system, VariantSystem) else Obligations(system)
        self.refuted = ""  # The name of the last obligation that was `sat`.
        self._invariants: set[Term] = set()  # Those that have been shown.
        self._fingerprint, self._lemma = fingerprint(claim.program), ""
        self._unsat: set[str] = set()
        self._runs: dict[Term, Run] = {}
        self._next = disks.first  # The claim has been shown for the n of the range before this one.

    @staticmethod
    def of_lemma(name: str, deadline: float, hints: Hints, checking: Checking | None = None) -> "Kernel":
        """A lemma is about the folds themselves, so it rests on no other."""
        kernel = Kernel(lemma(name), EVERY_N, deadline, hints, checking)
        kernel._lemma = name
        return kernel

    def theorem(
        self, proof: Proof, instances: Iterable[Witness] = (), unreached: Proof | None = None
    ) -> Theorem | None:
        """For the whole range. `unreached` shows that the quantifiers with none of these instances are not reached."""
        if not self.proves(self.translation.goal, proof, part="claim"):
            return None
        if self._lemma:
            return seal_lemma("induction", self._lemma)
        within = [witness for witness in instances if witness.n in self.disks]
        filled = {node for node, had in quantifiers_at(self.claim.program, within).items() if had}
        rest = self.translation.never_reaches_other_than(filled)
        if rest is True or (unreached and self.proves(rest, unreached, part="quantifiers with no instance")):
            return self._seal(self.disks, ())
        return self._seal(self.disks, self.translation.reached.keys() - filled)

    def one_more(self, invariants: Sequence[Term] = ()) -> Theorem | None:
        """From the start of the range up to the next n."""
        n = self._next
        if n not in self.disks or not self.proves_at(self.translation.goal, n, invariants):
            return None
        self._next += 1
        return self._seal(DiskRange(self.disks.first, n), self.translation.reached)

    def _seal(self, disks: DiskRange, unfilled: Iterable[ast.AST]) -> Theorem:
        return seal(
            "induction", self._fingerprint, disks, self.translation.lemmas, sorted(map(self.claim.place, unfilled))
        )

    def proves(self, goal: Term, proof: Proof, share: float = 1, part: str = "") -> bool:
        """Each query has a `share` of the time that is left."""
        return self._proves(goal, proof, self.disks, share, part)

    def proves_at(self, goal: Term, n: int, invariants: Sequence[Term]) -> bool:
        return self._proves(goal, Proof(tuple(invariants), True), DiskRange(n, n))

    def _proves(self, goal: Term, proof: Proof, disks: DiskRange, share: float = 1, part: str = "") -> bool:
        system = self.translation.system
        if proof.unrolled and disks.last is not None and not self._checking and not system.cone(goal)[1]:
            run = self._runs[goal] = self._runs.get(goal) or Run(system, goal)  # With no letters, there is one run.
            return all(run.value_at(n) is True for n in disks)
        for number, invariant in enumerate(proof.invariants, 1):
            if invariant not in self._invariants:
                if not self._are_unsat(self.obligations.of_invariant(number, invariant), share, part):
                    return False
                self._invariants.add(invariant)
        return self._are_unsat(self.obligations.of_goal(goal, disks, proof), share, part)

    def _are_unsat(self, obligations: Iterable[Obligation], share: float, part: str) -> bool:
        for name, script in obligations:
            if self._checking:
                answer = smtlib.answer(script, self._checking.solver)
                self._checking.tell(Obligation(f"{part}: {name}", script), answer)
            else:
                answer, _ = self.ask(script, (self.deadline - time.monotonic()) * share)
            if answer != "unsat":
                self.refuted = name if answer == "sat" else self.refuted
                return False
        return True

    def ask(self, script: str, seconds: float, names: Sequence[str] = ()) -> tuple[str, dict[str, int]]:
        """As `smtlib.model`. The finders ask through this, so that no query that was `unsat` is asked again."""
        if script in self._unsat:
            return "unsat", {}
        answer, values = smtlib.model(script, names, seconds) if seconds > 0 else ("unknown", {})
        if answer == "unsat":
            self._unsat.add(script)
        return answer, values
