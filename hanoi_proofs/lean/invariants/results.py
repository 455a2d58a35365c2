"""What a part of a formula is translated into, and the steps of the proof that it is.

Lean's lemmas give an `expression` of exactly the part's shape. The finders are given a simpler term with its value.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hanoi_proofs.lean.invariants.expressions import Expression
from hanoi_proofs.methods.induction.linear import Linear
from hanoi_proofs.methods.induction.terms import Term


class Truth(NamedTuple):
    """The proof is of a `Means`."""

    expression: Expression
    term: Term
    proof: str


class Number(NamedTuple):
    """The proof is of a `Ratio` with this denominator."""

    expression: Expression
    denominator: int
    value: Linear
    proof: str


class Steps:
    """Named proofs, each of which may use those before it, and the `Point` that is called `point`."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def add(self, proof: str) -> str:
        """Returns the name."""
        return self._names.setdefault(proof, f"h{len(self._names)}")

    def text(self, arcs: str, words: Sequence[str], last: str) -> str:
        """Tactics that name each step, and end with the last proof. One term would take Lean much longer to read."""
        lines = ["by", f"let point := Folds.Point.mk {arcs} [{', '.join(words)}] k"]
        lines += [f"have {name} := {proof}" for proof, name in self._names.items()]
        return "\n  ".join([*lines, f"exact {last}"])
