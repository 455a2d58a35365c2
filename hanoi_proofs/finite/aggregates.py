"""The aggregates: words that reduce a loop's items to one value, and need only some of the items to do it."""

import ast

from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.vocabulary import WORDS, Word

SUM = WORDS["sum"]
LEN = WORDS["len"]
MIN = WORDS["min"]
MAX = WORDS["max"]
AGGREGATES = (ALL, ANY, SUM, LEN, MIN, MAX)


def deciding_value(word: Word | None, items: ast.expr) -> bool | None:
    """Gives the item at which an aggregate stops reading its items, or None if it reads them all."""
    if not isinstance(items, ast.GeneratorExp):
        return None  # A list or a set is made whole before the aggregate begins.
    if word is ALL:
        return False
    if word is ANY:
        return True
    return None
