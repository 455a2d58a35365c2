"""Reads move lists as people and programs write them. Nothing here knows whether a move is legal.

1. Parsers take structured text (`blocks`, `literals`, `tables`), and spell each of its moves as a short line.
2. A line is cut into phrases (`splitting`, `phrases`), and each gets a shape (`shapes`). Phrases of one
   shape are a run (`runs`), and the most frequent shape is the template of the list (`templates`).
3. Rules for prose find the lists (`lists`) and choose one (`choosing`). The rest is noted or refused (`accounting`).
"""

from hanoi_proofs.grading.reader.choosing import read
from hanoi_proofs.grading.reader.lines import Text
from hanoi_proofs.grading.reader.reading import Reading
from hanoi_proofs.grading.reader.setting import Ambiguous, Habits, Hints, OnDisk, Setting, Unreadable, Written
from hanoi_proofs.grading.reader.sizes import NamedDisk

__all__ = [
    "Ambiguous",
    "Habits",
    "Hints",
    "NamedDisk",
    "OnDisk",
    "Reading",
    "Setting",
    "Text",
    "Unreadable",
    "Written",
    "read",
]
