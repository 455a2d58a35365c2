"""Exports a claim and its proof to Lean, and has Lean check them."""
