"""Turns a checked claim into formulas: definitions are inlined, short loops unrolled, and constants folded."""
