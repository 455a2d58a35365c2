"""The words that reduce a loop's items to one value, and that need only some of the items to do it."""

import ast

from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.vocabulary import WORDS, Word

SUM, LEN, MIN, MAX = WORDS["sum"], WORDS["len"], WORDS["min"], WORDS["max"]
AGGREGATES = (ALL, ANY, SUM, LEN, MIN, MAX)


def deciding_value(word: Word | None, items: ast.expr) -> bool | None:
    """The item at which an aggregate stops, if it does. A list or a set is made whole before the aggregate begins."""
    return word is ANY if word in (ALL, ANY) and isinstance(items, ast.GeneratorExp) else None
