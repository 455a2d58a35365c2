"""Decides a claim for every n by finite automata, after Büchi. `kernel.py` and what it imports are trusted."""
