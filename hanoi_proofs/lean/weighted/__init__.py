"""Weighted automata for counts, sums and sequences, with the certificates that Lean checks them by."""
