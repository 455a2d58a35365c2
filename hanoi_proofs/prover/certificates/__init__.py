"""Saved proofs: their format, and checking them again."""
