"""Makes the objects of `theorem.py`. `import-linter` lets only the kernels import this module."""

from collections.abc import Iterable
from dataclasses import fields
from typing import TypeVar

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.theorem import ProvedLemma, Refutation, Sealed, Theorem

Kind = TypeVar("Kind", bound=Sealed)


def seal_theorem(
    method: str, fingerprint: str, disks: DiskRange, lemmas: Iterable[str], possibly_empty_quantifiers: Iterable[str]
) -> Theorem:
    """Makes a `Theorem`. The kernel that calls this must have shown what that class says."""
    return _sealed(Theorem, method, fingerprint, disks, tuple(lemmas), tuple(possibly_empty_quantifiers))


def seal_refutation(method: str, fingerprint: str, n: int, lemmas: Iterable[str]) -> Refutation:
    """Makes a `Refutation`. The kernel that calls this must have shown what that class says."""
    return _sealed(Refutation, method, fingerprint, n, tuple(lemmas))


def seal_lemma(method: str, name: str) -> ProvedLemma:
    """Makes a `ProvedLemma`. The kernel that calls this must have proved the lemma for every n."""
    return _sealed(ProvedLemma, method, name)


def _sealed(kind: type[Kind], *values: object) -> Kind:
    """Fills in the fields in their order, without the constructor."""
    result = object.__new__(kind)
    names = [field.name for field in fields(kind)]
    vars(result).update(zip(names, values, strict=True))
    return result
