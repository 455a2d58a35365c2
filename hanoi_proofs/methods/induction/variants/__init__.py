"""Induction on the three-peg puzzles other than the classic one: any arcs, and any number of unlabelled copies."""
