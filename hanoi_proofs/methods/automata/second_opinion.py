"""What MONA must find true for a claim to be proved. Our kernel only picks which form of each part to ask."""

from collections.abc import Iterator

from hanoi_proofs.logic.claim import Event
from hanoi_proofs.logic.formula import TRUE, And, Eq, Le, N, Not, Or
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.methods.automata.analysis import Analysis
from hanoi_proofs.methods.automata.lemmas import LEMMAS


def obligations(analysis: Analysis) -> Iterator[tuple[str, Node]]:
    """Each has a name, and a formula that must hold for every n."""
    claim, disks = analysis.claim, analysis.disks
    in_range = And(Le(disks.first, N), TRUE if disks.last is None else Le(N, disks.last))

    def never(events: list[Event]) -> Node:
        """Whether loops end early is left out where it does not matter."""
        could = (analysis.truth(x.may_happen).first(disks, lambda truth: truth is not False) for x in events)
        conditions = (x.may_happen if n is None else x.happens for x, n in zip(events, could, strict=True))
        return Not(And(in_range, Or(*conditions)))

    for name in analysis.checked_lemmas():
        yield f"{name} lemma", And(*LEMMAS[name].values())
    yield "claim: no fault", never(claim.faults)
    yield "claim: conclusion", Or(Not(in_range), claim.value)
    for number, quantifier in enumerate(claim.quantifiers.values(), 1):
        for event in quantifier.instances:
            if (n := analysis.happens(event).first(disks, bool)) is not None:
                yield f"claim: quantifier {number} has an instance", Or(Not(Eq(N, n)), event.happens)
                break
        else:
            yield f"claim: quantifier {number} is not reached", never(quantifier.reached)
