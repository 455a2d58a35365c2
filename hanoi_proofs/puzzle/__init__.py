"""Pegs, states, moves and the rule of the Tower of Hanoi."""

from hanoi_proofs.puzzle.pieces import Move, Peg, State
from hanoi_proofs.puzzle.rule import IllegalMove, after, replay, successors
from hanoi_proofs.puzzle.variant import CLASSIC, BadPuzzle, Puzzle

__all__ = [
    "CLASSIC",
    "BadPuzzle",
    "IllegalMove",
    "Move",
    "Peg",
    "Puzzle",
    "State",
    "after",
    "replay",
    "successors",
]
