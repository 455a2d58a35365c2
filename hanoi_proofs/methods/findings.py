"""What a method for every n reports. Of these, only what a kernel has sealed can prove or refute a claim."""

from dataclasses import dataclass, field
from typing import Any

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.methods.theorem import Sealed


@dataclass(frozen=True)
class Needs:
    """Asks for the proofs of these lemmas of induction. A command proves each once, for all its specs."""

    lemmas: tuple[str, ...]


@dataclass(frozen=True)
class Evidence:
    """A method's part of a certificate: for the claim, or else for a lemma."""

    method: str
    record: dict[str, Any] = field(repr=False)
    lemma: str = ""


@dataclass(frozen=True)
class Vacuous:
    """The quantifiers at these places are reached, and have no instance in the whole range."""

    places: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    """Explains a `Refutation`, and counts for nothing without one. `holds_for` says for which n the claim does hold."""

    method: str
    counterexample: Counterexample
    holds_for: str = ""


@dataclass(frozen=True)
class Declined:
    """The method cannot decide the claim, for this reason."""

    reason: str


Finding = Needs | Sealed | Evidence | Vacuous | Explanation | Declined
