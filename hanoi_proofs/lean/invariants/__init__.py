"""Proves a claim on a move graph by an invariant, which the finders of `induction` suggest. None of this is trusted."""
