"""The kernel of the method `automata`. It finds the n at which a claim holds, and makes the `Theorem`.

What it is given may be wrong: the automaton for `distance`, which it checks by the lemmas, and hints for signs.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from hanoi_proofs import limits
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.claim import Claim, Event, fingerprint
from hanoi_proofs.logic.formula import Le, N, Node, Unsupported
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.signs import Hints
from hanoi_proofs.methods.automata import dfa
from hanoi_proofs.methods.automata.bounds import Enclosure
from hanoi_proofs.methods.automata.compiler import Compiler
from hanoi_proofs.methods.automata.lemmas import LEMMAS
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.seal import seal, seal_lemma
from hanoi_proofs.methods.theorem import Theorem
from hanoi_proofs.puzzle import CLASSIC

Truth = Periodic[bool | None]  # None is "not known".
_FARTHEST_CONTEXT = 200


@dataclass(frozen=True)
class Outcome:
    """From the first n of the range on. Where there is a fault, `holds` is false."""

    holds: Truth
    has_fault: Truth
    theorems: list[Theorem]


class Kernel:
    """Use it within `deadline.limited`."""

    def __init__(self, claim: Claim, disks: DiskRange, distance: Callable[[], dfa.Automaton], hints: Hints) -> None:
        if claim.program.puzzle != CLASSIC:  # The automata for moves and for distance are those of its rule.
            raise Unsupported("they are for the classic puzzle")
        self.claim, self.disks = claim, disks
        self.compiler = Compiler(claim.registers, lambda: dfa.minimal(distance()), hints)
        self.enclosure = Enclosure(self.compiler)
        self.context = (Le(min(disks.first, _FARTHEST_CONTEXT), N),)
        self.gaps: list[tuple[tuple[Node, ...], str]] = []  # Why something was not known.
        self.range = periodic.ALWAYS.within(disks)
        self._onwards = DiskRange(disks.first, None)

    def decide(self) -> Outcome:
        has_fault = self.any_happens(self.claim.faults)
        holds = periodic.combined(lambda x, fault: _all([x, _not(fault)]), self.truth(self.claim.value), has_fault)
        shown = [(disks, self.unfilled(periodic.ALWAYS.within(disks))) for disks in self._true_ends(holds)]
        lemmas, claim = self.lemmas(), fingerprint(self.claim.program)
        theorems = [seal_lemma("automata", name) for name in lemmas]
        theorems += (seal("automata", claim, disks, lemmas, unfilled) for disks, unfilled in shown)
        return Outcome(holds, has_fault, theorems)

    def _true_ends(self, holds: Truth) -> Iterator[DiskRange]:
        """The whole range if the claim holds there. Otherwise the n before the first gap, and after the last."""
        first, last = self.disks.first, self.disks.last
        others = periodic.combined(lambda x: x is not True, holds).within(self.disks)
        if (earliest := others.first(self.disks, bool)) is None:
            yield self.disks
            return
        if earliest > first:
            yield DiskRange(first, min(earliest - 1, limits.DISKS))
        later = len(others.prefix)
        if holds[earliest] is None and not any(others.cycle) and later in self.disks and later <= limits.DISKS:
            yield DiskRange(later, last)

    def lemmas(self) -> list[str]:
        """Decides those that the work so far has relied on."""
        names = ["distance"] * (self.compiler.has_used_distance or self.claim.counts_paths)
        names += ["paths"] * self.claim.counts_paths
        for name in names:
            for statement, formula in LEMMAS[name].items():
                if self.compiler.where(formula) != periodic.ALWAYS:
                    raise Disagreement(f"the automaton for distance fails the {name} lemma: {statement}")
        return names

    def truth(self, formula: Node) -> Truth:
        bounds = self.enclosure.bounds(formula, self.context)
        if bounds.gap and bounds.by_size.first(self._onwards, lambda x: x is None) is not None:
            self.gaps.append(bounds.gap)
        return bounds.by_size

    def happens(self, event: Event) -> Truth:
        """Whether loops end early is costly to decide, and matters only if the event could happen at all."""
        rough = self.enclosure.bounds(event.may_happen, self.context).by_size
        return rough if rough.first(self._onwards, lambda x: x is not False) is None else self.truth(event.happens)

    def any_happens(self, events: Iterable[Event]) -> Truth:
        return periodic.combined(lambda *xs: _not(_all(map(_not, xs))), *set(map(self.happens, events)))

    def unfilled(self, sizes: Periodic[bool]) -> list[str]:
        """The places of the quantifiers that may be reached at these n, and are not known to have an instance there."""
        return [
            self.claim.place(part)
            for part, quantifier in self.claim.quantifiers.items()
            if not any(self._at_some(sizes, [event]) for event in quantifier.instances)
            and self._at_some(sizes, quantifier.reached) is not False
        ]

    def empty_quantifiers(self, sizes: Periodic[bool]) -> list[str]:
        """The places of those that are known to be reached, and to have no instance."""
        return [
            self.claim.place(part)
            for part, quantifier in self.claim.quantifiers.items()
            if self._at_some(sizes, quantifier.instances) is False and self._at_some(sizes, quantifier.reached)
        ]

    def _at_some(self, sizes: Periodic[bool], events: Iterable[Event]) -> bool | None:
        found = periodic.combined(lambda x, is_among: x if is_among else False, self.any_happens(events), sizes)
        return _not(_all(map(_not, found.prefix + found.cycle)))


def _not(x: bool | None) -> bool | None:
    return None if x is None else not x


def _all(values: Iterable[bool | None]) -> bool | None:
    found = set(values)
    return False if False in found else None if None in found else True
