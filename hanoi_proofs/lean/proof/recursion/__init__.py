"""Proves what the recursive definitions of a statement give, by induction on their size."""
