"""What induction reports. Nothing after `Needs` counts until those lemmas have been checked."""

from dataclasses import dataclass, field
from typing import Any

from hanoi_proofs.claims.evaluation.counterexample import Counterexample


@dataclass(frozen=True)
class Needs:
    lemmas: tuple[str, ...]


@dataclass(frozen=True)
class Reached:
    """The claim holds from the start of the range to this n."""

    n: int


@dataclass(frozen=True)
class Established:
    """The claim holds over the whole range. `evidence` is its part of a certificate."""

    evidence: dict[str, Any] = field(repr=False)
    empty_quantifiers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fails:
    """The claim first fails here."""

    counterexample: Counterexample


@dataclass(frozen=True)
class Declined:
    reason: str


Finding = Needs | Reached | Established | Fails | Declined
