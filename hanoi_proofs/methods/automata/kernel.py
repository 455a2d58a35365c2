"""The kernel of the method `automata`. It finds the n at which a claim holds, and seals what follows from that.

A claim becomes a formula whose only free variable is n (`logic/lowering/`), then a core formula (`logic/reduction/`),
and then an automaton that accepts the n at which it holds (`compiler.py`). That set of n is eventually periodic, so it
can be compared with the whole range (`analysis.py`). The n at which the claim has a fault are found in the same way.

The kernel makes the formulas from the claim's text itself. Its two hints may be wrong: the automaton for `distance` is
checked by `lemmas.py`, and the hints for the sign of a sequence are checked by `logic/signs.py`.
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
    """What the kernel found. The kernel has finished with `analysis`, which is handed on to explain the result."""

    lemmas: tuple[ProvedLemma, ...]
    theorems: tuple[Theorem, ...]
    refutation: Refutation | None
    holds: Truth  # It is false where the claim has a fault.
    has_fault: Truth
    analysis: Analysis


def decide(program: Program, disks: DiskRange, distance: DistanceTable, hints: Hints) -> Decision:
    """Decides a claim on a range. Use it within `deadline.limited`. Raises `Unsupported` if it has no automata.

    A theorem covers only n at which the claim is known to be true and to have no fault. A refutation is made at the
    first other n of the range, if the claim is known to be false there and to have no fault.
    """
    program = private_copy(program)
    claim = lower(program)
    analysis = Analysis(claim, disks, distance, hints)
    has_fault = analysis.any_happens(claim.faults)
    holds = analysis.holds_without_fault(has_fault)
    exceptions = periodic.combined(lambda value: value is not True, holds).within(disks)
    possibly_empty = {}
    for proved in _ranges_without(exceptions, disks, holds):
        sizes = periodic.ALWAYS.within(proved)
        possibly_empty[proved] = analysis.possibly_empty_quantifiers(sizes)
    # This comes last, because any question above may have used the automaton for `distance`.
    lemmas = analysis.checked_lemmas()

    about = fingerprint(program)
    theorems = []
    for proved, places in possibly_empty.items():
        theorems.append(seal_theorem(METHOD, about, proved, lemmas, places))
    refutation = None
    n = exceptions.first(disks, bool)
    if n is not None and n <= limits.DISKS and holds[n] is False and has_fault[n] is False:
        refutation = seal_refutation(METHOD, about, n, lemmas)
    proved_lemmas = tuple(seal_lemma(METHOD, name) for name in lemmas)
    return Decision(proved_lemmas, tuple(theorems), refutation, holds, has_fault, analysis)


def _ranges_without(exceptions: periodic.Periodic[bool], disks: DiskRange, holds: Truth) -> Iterator[DiskRange]:
    """Gives the whole range if it has no exception. Otherwise it gives the n before the first, and after the last."""
    first_exception = exceptions.first(disks, bool)
    if first_exception is None:
        yield disks
        return
    if first_exception > disks.first:
        yield DiskRange(disks.first, min(first_exception - 1, limits.DISKS))
    # The n after the last exception are of use only if the evaluator may yet decide the exceptions.
    if holds[first_exception] is None and not any(exceptions.cycle):
        after_last = len(exceptions.prefix)
        if after_last in disks and after_last <= limits.DISKS:
            yield DiskRange(after_last, disks.last)
