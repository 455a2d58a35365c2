"""Distances by unrolling the legal-move relation in Z3."""

from hanoi_proofs.methods.bounded.bounds import Bounded

__all__ = ["Bounded"]
