"""The kernel of the method `induction`. It checks proofs that others have found, and makes theorems and refutations.

It translates the claim's text into registers, which are variables with a start value and a step for one more size of
disk, and into a goal, which is a formula about them (`translation.py`). The claim is true at n if the goal holds after
any n steps. Invariants show that by induction on the steps (`obligations.py`), and Z3 checks them (`checker.py`).

All that the kernel is given may be wrong: invariants, witnesses, and hints for `distance` and for the sign of a
sequence. A witness is an n with a few states, at which a quantifier is said to have an instance or the claim to fail.
No caller can change the start or the step of the claim's registers. `docs/trust.md` defines the terms.
"""

import ast
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256

from hanoi_proofs.claims.language.program import Program, fingerprint, private_copy
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.induction.checker import Audit, Checker
from hanoi_proofs.methods.induction.hints import DistanceHints
from hanoi_proofs.methods.induction.lemmas import BEFORE_HASH, EVERY_N, Lemma
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.terms import Not, Term
from hanoi_proofs.methods.induction.translation import translate
from hanoi_proofs.methods.induction.witnesses import Witness, evaluator_of, quantifiers_at
from hanoi_proofs.methods.seal import seal_lemma, seal_refutation, seal_theorem
from hanoi_proofs.methods.theorem import ProvedLemma, Refutation, Theorem

METHOD = "induction"


class Kernel:
    """Checks proofs and refutations of one claim on one range. Raises `Unsupported` if it cannot translate the claim.

    Each check gives None if it fails, which says nothing about the claim.
    """

    def __init__(
        self,
        program: Program,
        disks: DiskRange,
        deadline: float,
        sign_hints: Hints,
        distance_hints: DistanceHints,
        audit: Audit | None = None,
    ) -> None:
        self._program = private_copy(program)
        self._fingerprint = fingerprint(self._program)
        self._disks = disks
        with limited(deadline):
            claim = lower(self._program)
            self._translation = translate(claim, disks, sign_hints, distance_hints)
        self._is_refuted_by_registers = claim.follows_recursion and not claim.uses_of_states
        self._checker = Checker(self._translation.system, disks, deadline, audit)
        self._next = disks.first  # `one_more` has shown the claim for each n of the range before this one.

    @property
    def checker(self) -> Checker:
        """The checker, on which a finder may try its invariants. It remembers those that hold, to check each once.

        Sharing it is safe: a caller can only ask it questions, and add registers that the claim's own never read.
        """
        return self._checker

    @property
    def lemmas(self) -> tuple[str, ...]:
        """The names of the lemmas which say that the claim's registers for `distance` do give the distance."""
        return tuple(map(str, self._translation.lemmas))

    def name_with_hash(self, lemma: Lemma) -> str:
        """Names a lemma together with this kernel's hints, so that a proof about other hints is not taken for it."""
        hints = self._translation.folds.hints_as_text(lemma.kind)
        return f"{lemma}{BEFORE_HASH}{sha256(hints.encode()).hexdigest()}"

    def theorem(
        self, proof: Proof, instances: Iterable[Witness] = (), unreached: Proof | None = None
    ) -> Theorem | None:
        """Checks that `proof` shows the goal at every n of the range, and gives a theorem for that range.

        The other two arguments bear only on vacuity. A universal quantifier is cleared if the evaluator meets an
        instance of it at one of the `instances`. The rest are cleared if `unreached` proves that none of them is ever
        reached. The theorem lists those that are not cleared as possibly empty.
        """
        translation = self._translation
        if not self._checker.proves(translation.goal, proof, part="claim"):
            return None
        in_range = [witness for witness in instances if witness.n in self._disks]
        seen = quantifiers_at(evaluator_of(self._program), in_range)
        with_instance = {quantifier for quantifier, has_instance in seen.items() if has_instance}
        others_unreached = translation.never_reaches_other_than(with_instance)
        if others_unreached is True:  # The term is the constant True, so it needs no proof.
            return self._theorem(self._disks, ())
        if unreached and self._checker.proves(others_unreached, unreached, part="quantifiers with no instance"):
            return self._theorem(self._disks, ())
        return self._theorem(self._disks, translation.reached.keys() - with_instance)

    def one_more(self, invariants: tuple[Term, ...] = ()) -> Theorem | None:
        """Checks the claim at the next n of the range, and gives a theorem for all the n up to that one.

        Earlier calls have checked the earlier n. It looks for no instance, so every quantifier stays possibly empty.
        """
        n = self._next
        if n not in self._disks or not self._checker.proves_at(self._translation.goal, n, invariants):
            return None
        self._next = n + 1
        return self._theorem(DiskRange(self._disks.first, n), self._translation.reached)

    def refutation(self, witness: Witness, invariants: tuple[Term, ...] = ()) -> Refutation | None:
        """Checks that the claim is false at the witness's n. Raises `Fault` or `OutOfReach` as the evaluator does.

        For `states` the evaluator takes only a few: the witness's, and the towers where they are needed. That is
        enough, because the translation accepts only two kinds of loop over `states`:

        - The claim needs the loop's body to hold for every state. Leaving states out can then only help the claim, so
          a claim that is false on a few states is false on all of them.
        - The loop is guessed to have the same value on the three towers as on all states (`extremes.py`).
          `translation.guesses` says that each such guess is right, and it is proved here for this n.

        A recursion may give too many moves for the evaluator. If the claim has no loop over `states`, the registers
        give its exact value, so the failure is proved from them instead.
        """
        translation = self._translation
        # A claim with a fault is an error, and not false. The few states cannot rule out a fault, so that is proved.
        for condition in (translation.guesses, Not(translation.faults)):
            if condition is not True and not self._checker.proves_at(condition, witness.n, invariants):
                return None
        if self._is_refuted_by_registers:
            is_false = self._checker.proves_at(Not(translation.holds), witness.n, invariants)
        else:
            is_false = witness.evaluated_by(evaluator_of(self._program)) is False
        if not is_false:
            return None
        return seal_refutation(METHOD, self._fingerprint, witness.n, self._needed_lemmas)

    @cached_property
    def _needed_lemmas(self) -> list[str]:
        return [self.name_with_hash(lemma) for lemma in self._translation.lemmas]

    def _theorem(self, disks: DiskRange, possibly_empty: Iterable[ast.AST]) -> Theorem:
        places = sorted(self._program.spans[quantifier].place for quantifier in possibly_empty)
        return seal_theorem(METHOD, self._fingerprint, disks, self._needed_lemmas, places)


class LemmaKernel:
    """Checks a proof of one of the lemmas of `lemmas.py`.

    This is not circular, although a lemma is written with the word `distance`. There the word stands for whatever the
    hinted registers compute, and the proof assumes nothing about that. So the lemma needs no other lemma.
    """

    def __init__(
        self, name: str, deadline: float, sign_hints: Hints, distance_hints: DistanceHints, audit: Audit | None = None
    ) -> None:
        self._lemma = Lemma.named(name)
        self._kernel = Kernel(self._lemma.program(), EVERY_N, deadline, sign_hints, distance_hints, audit)

    @property
    def checker(self) -> Checker:
        """The checker, on which a finder may try its invariants."""
        return self._kernel.checker

    def lemma(self, proof: Proof) -> ProvedLemma | None:
        """Checks a proof of the lemma for every n."""
        if self._kernel.theorem(proof) is None:
            return None
        return seal_lemma(METHOD, self._kernel.name_with_hash(self._lemma))
