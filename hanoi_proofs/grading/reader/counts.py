"""Finds how many moves a text says that it has."""

import re
import unicodedata
from collections.abc import Iterable

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.runs import Run

_NUMBER = r"(\d{1,3}(?:[,_]\d{3})+|\d{1,18})(?![\d^]|\.\d)"
_COUNT_WORD, _TOTAL_WORD = "|".join(sorted(words.COUNT)), "|".join(sorted(words.COUNT | words.TOTAL))
_STATED = (
    re.compile(rf"^(?!.*\|)[\W_]*{_NUMBER}[\W_]*$"),
    re.compile(rf"(?<![-−+^\d.,第])(?<!\d\*)(?<![-−+] ){_NUMBER}[* ]*(?:{_COUNT_WORD})(?![a-z])"),
    re.compile(
        rf"(?:{_TOTAL_WORD})\b[^\d\[(]{{0,20}}?(?:[:=]|\bis\b|\bof\b)(?:[^=]{{1,20}}=)?[* ]*{_NUMBER}[\W_]*(?:$|\()"
    ),
)
_OF_A_PART = re.compile(
    rf"\b(?:{'|'.join(sorted(words.DISK | words.PHASE))}|first|last|next|more)[* ]*\d+[* ]*(?:moves|steps|\()"
)
_DISKS = re.compile(r"(\d{1,9}) dis[ck]s")


def stated_in(run: Run, sizes: int) -> int | None:
    """A line about a part of the solution, or about another number of disks, states nothing."""
    text = unicodedata.normalize("NFKC", run.text).lower()
    if _OF_A_PART.search(text) or any(int(number) != sizes for number in _DISKS.findall(text)):
        return None
    return next((int(re.sub("[,_]", "", found[1])) for pattern in _STATED if (found := pattern.search(text))), None)


def first_stated(runs: Iterable[Run], sizes: int) -> tuple[Run, int] | None:
    return next(((run, count) for run in runs if (count := stated_in(run, sizes)) is not None), None)
