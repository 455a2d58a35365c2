"""Judges other people's move lists and solver programs against the optimum."""
