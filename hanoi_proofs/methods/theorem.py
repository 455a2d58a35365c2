"""What a kernel has shown. Nothing else can make one: see `seal.py`."""

from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.claims.spec import DiskRange


@dataclass(frozen=True, init=False)
class Theorem:
    """The claim is true, and has no fault, at each n of `disks`, provided that the same method shows the `lemmas`.

    `claim` is a claim's fingerprint or a lemma's name. `unfilled` has the places of the universal quantifiers that
    may be reached in that range, and were not seen to have an instance.
    """

    method: str
    claim: str
    disks: DiskRange
    lemmas: tuple[str, ...]
    unfilled: tuple[str, ...]
    is_lemma: bool

    def __init__(self, *arguments: object, **named: object) -> None:
        raise TypeError("only a kernel can make a Theorem")


def standing(theorems: Sequence[Theorem], claim: str) -> list[Theorem]:
    """Those about this claim whose lemmas are all among them."""
    lemmas = {(x.method, x.claim) for x in theorems if x.is_lemma}
    about = (x for x in theorems if x.claim == claim and not x.is_lemma)
    return [x for x in about if all((x.method, name) in lemmas for name in x.lemmas)]
