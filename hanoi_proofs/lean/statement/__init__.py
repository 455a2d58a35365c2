"""Translates a checked claim into a Lean statement. It reads the typed program, and never the lowered formula."""
