"""Finds the proof of a statement, and writes it as Lean text. None of this is trusted, since Lean checks the result."""
