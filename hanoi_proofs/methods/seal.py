"""Makes a `Theorem`. `import-linter` lets only the kernels import this."""

from collections.abc import Iterable
from dataclasses import fields

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.theorem import Theorem


def seal(method: str, claim: str, disks: DiskRange, lemmas: Iterable[str], unfilled: Iterable[str]) -> Theorem:
    return _theorem(method, claim, disks, tuple(lemmas), tuple(unfilled), False)


def seal_lemma(method: str, name: str) -> Theorem:
    return _theorem(method, name, DiskRange(0, None), (), (), True)


def _theorem(*values: object) -> Theorem:
    theorem = object.__new__(Theorem)
    vars(theorem).update(zip((field.name for field in fields(Theorem)), values, strict=True))
    return theorem
