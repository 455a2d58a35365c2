"""What a kernel has shown. Only a kernel can make these objects, because only a kernel may import `seal.py`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from hanoi_proofs.claims.spec import DiskRange


@dataclass(frozen=True, init=False)
class Sealed:
    """A result of the kernel of `method`. It has no working constructor, and cannot be changed."""

    method: str

    def __init__(self, *arguments: object, **named: object) -> None:
        raise TypeError(f"only a kernel can make a {type(self).__name__}")


@dataclass(frozen=True, init=False)
class ProvedLemma(Sealed):
    """The method's lemma of this name is true for every n."""

    name: str


@dataclass(frozen=True, init=False)
class Theorem(Sealed):
    """The claim with this fingerprint is true, and has no fault, at each n of `disks`.

    It counts only if the same method proves the `lemmas`. `possibly_empty_quantifiers` names the universal quantifiers
    that may be reached in that range, and were not seen to have an instance. The claim may be true only because one of
    them is empty. Each is named by its place: its text, line and column.
    """

    fingerprint: str
    disks: DiskRange
    lemmas: tuple[str, ...]
    possibly_empty_quantifiers: tuple[str, ...]


@dataclass(frozen=True, init=False)
class Refutation(Sealed):
    """The claim with this fingerprint is false, and has no fault, at n.

    It counts only if the same method proves the `lemmas`.
    """

    fingerprint: str
    n: int
    lemmas: tuple[str, ...]


AboutClaim = TypeVar("AboutClaim", Theorem, Refutation)


def established(kind: type[AboutClaim], fingerprint: str, reports: Sequence[object]) -> list[AboutClaim]:
    """Picks the theorems, or the refutations, that are about one claim and whose lemmas are proved in the reports."""
    proved = {(report.method, report.name) for report in reports if isinstance(report, ProvedLemma)}
    found = []
    for report in reports:
        if isinstance(report, kind) and report.fingerprint == fingerprint:
            needed = {(report.method, name) for name in report.lemmas}
            if needed <= proved:
                found.append(report)
    return found
