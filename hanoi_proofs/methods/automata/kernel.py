"""The kernel of the method `automata`. It finds the n at which a claim holds, and makes theorems and refutations of it.

1. The claim's text becomes a formula whose only free variable is n (`logic/lowering/`).
2. That becomes a core formula, with only `not`, `and`, `iff`, `exists` and a few relations (`logic/reduction/`).
3. That becomes an automaton that accepts the n at which it holds (`compiler.py`). If a part has no automaton, the
   formula is bounded from both sides (`bounds.py`), and some n may stay undecided.
4. The set of n that an automaton accepts is eventually periodic, so a finite check covers every n (`analysis.py`).

The n at which the claim has a fault, such as a division by zero, are found in the same way.

The kernel takes two hints, and either may be wrong. The automaton for `distance` must satisfy the lemmas of
`lemmas.py`. The hints for the sign of a sequence are checked by `logic/signs.py`. `docs/trust.md` defines the terms.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from hanoi_proofs import limits
from hanoi_proofs.claims.language.program import Program, fingerprint, private_copy
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.automata.analysis import Analysis, DistanceTable, Truth
from hanoi_proofs.methods.seal import seal_lemma, seal_refutation, seal_theorem
from hanoi_proofs.methods.theorem import ProvedLemma, Refutation, Theorem

METHOD = "automata"


@dataclass(frozen=True)
class Decision:
    """What the kernel found. Only the first three fields are sealed. The others serve to explain the result.

    The kernel has finished with `analysis` by then, so no use of it can change what was sealed.
    """

    lemmas: tuple[ProvedLemma, ...]
    theorems: tuple[Theorem, ...]
    refutation: Refutation | None
    holds: Truth  # For each n: True, False, or None if undecided. It is False where the claim has a fault.
    has_fault: Truth
    analysis: Analysis


def decide(program: Program, disks: DiskRange, distance: DistanceTable, sign_hints: Hints) -> Decision:
    """Decides a claim on a range. Raises `Unsupported` if automata cannot take the claim.

    A theorem covers only n at which the claim is known to be true and to have no fault. A refutation is made at the
    first other n of the range, if the claim is known to be false there and to have no fault.

    Call it within `deadline.limited`, which sets the time limit.
    """
    program = private_copy(program)
    claim = lower(program)
    analysis = Analysis(claim, disks, distance, sign_hints)
    has_fault = analysis.any_happens(claim.faults)
    holds = analysis.holds_without_fault(has_fault)
    # At these n of the range the claim is false, has a fault, or is undecided.
    unproved = periodic.combined(lambda value: value is not True, holds).within(disks)
    possibly_empty = {}
    for proved in _proved_ranges(unproved, disks, holds):
        in_proved_range = periodic.ALWAYS.within(proved)
        possibly_empty[proved] = analysis.possibly_empty_quantifiers(in_proved_range)
    # This comes last, because any question above may have used the automaton for `distance`.
    lemmas = analysis.checked_lemmas()

    claim_fingerprint = fingerprint(program)
    theorems = []
    for proved, places in possibly_empty.items():
        theorems.append(seal_theorem(METHOD, claim_fingerprint, proved, lemmas, places))
    refutation = None
    n = unproved.first(disks, bool)
    if n is not None and n <= limits.DISKS and holds[n] is False and has_fault[n] is False:
        refutation = seal_refutation(METHOD, claim_fingerprint, n, lemmas)
    proved_lemmas = tuple(seal_lemma(METHOD, name) for name in lemmas)
    return Decision(proved_lemmas, tuple(theorems), refutation, holds, has_fault, analysis)


def _proved_ranges(unproved: periodic.Periodic[bool], disks: DiskRange, holds: Truth) -> Iterator[DiskRange]:
    """Gives parts of the range that have no unproved n: the whole, or the n before the first and after the last.

    No range may name an n above `limits.DISKS`, so a part that would is cut short or left out.
    """
    first_unproved = unproved.first(disks, bool)
    if first_unproved is None:
        yield disks
        return
    if first_unproved > disks.first:
        yield DiskRange(disks.first, min(first_unproved - 1, limits.DISKS))
    # The later n are of use only if the evaluator may yet fill the gap: it must be finite, and begin undecided.
    if holds[first_unproved] is None and not any(unproved.cycle):
        after_last = len(unproved.prefix)  # No n of the cycle is unproved, and the cycle begins here.
        if after_last in disks and after_last <= limits.DISKS:
            yield DiskRange(after_last, disks.last)
