"""Builds automata, and writes the certificates that let Lean check them. Nothing here is trusted."""
