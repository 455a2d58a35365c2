"""Distances by exhaustive breadth-first search."""

from hanoi_proofs.methods.search.choice import Search
from hanoi_proofs.methods.search.plain import PlainSearch

__all__ = ["PlainSearch", "Search"]
