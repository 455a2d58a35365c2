"""Reads move lists as people and programs write them. Nothing here knows whether a move is legal.

Each line (`lines`, `tables`, `spread`) is cut into phrases (`splitting`, `pictures`, `brackets`, `phrases`), and each
gets a shape (`parsing`). The shapes of the whole text (`runs`) show which phrases are moves (`sorting`, `outlines`),
what their numbers are (`columns`) and which of them are the list (`lists`). What is left over is noted or refused
(`accounting`). A second pass then gives the moves (`written`).
"""

from hanoi_proofs.grading.reader.lines import Text
from hanoi_proofs.grading.reader.reading import Habits, Reading, read
from hanoi_proofs.grading.reader.setting import Ambiguous, Hints, Setting, Unreadable
from hanoi_proofs.grading.reader.written import OnDisk, Written

__all__ = ["Ambiguous", "Habits", "Hints", "OnDisk", "Reading", "Setting", "Text", "Unreadable", "Written", "read"]
