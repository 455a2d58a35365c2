"""Finds the disk that a phrase names in words, such as "the second smallest disk"."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_SMALL = {"small", "little", "tiny", "kleine", "kleinste", "petit", "pequeño", "piccolo"}
_LARGE = {"large", "big", "große", "größte", "grand", "grande"}
_MEDIUM = {"medium", "middle", "mittlere", "moyen", "mediano", "medio"}
_SMALLEST = {"smallest", "tiniest", "littlest"}
_LARGEST = {"largest", "biggest", "widest"}
_LARGER = {"larger", "bigger"}
_RANKS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
SIZE_WORDS = frozenset({"smaller", *_SMALL, *_LARGE, *_MEDIUM, *_SMALLEST, *_LARGEST, *_LARGER})

# With one of these words, a size is relative to some of the disks only, as in "the largest remaining disk".
_RELATIVE = {"remaining", "available", "movable", "free", "exposed", "possible", "other", "among", "current"}
# After one of these words, a size describes the disk that is landed on or uncovered.
_PLACES = {"from", "to", "on", "onto", "off", "over", "above", "von", "nach", "auf", "sur", "sobre", "vers"}


class NamedDisk(NamedTuple):
    """A disk that is named in words, with the sizes that it may have. Sizes count from 1, the smallest."""

    name: str
    sizes: range


def named_disk(wording: Sequence[str], count: int) -> NamedDisk | None:
    """The disk that these lower-case words name by its size, in a puzzle with `count` sizes."""
    subject = list(takewhile(lambda word: word not in _PLACES, wording))
    if _RELATIVE.intersection(subject):
        return None
    for before, word in zip(["", *subject], subject, strict=False):
        if before in _RANKS and word in ("disk", "disc", "ring"):
            return NamedDisk(before, _only(_RANKS[before]))
        if word not in SIZE_WORDS:
            continue
        if before == "next":
            return None
        if before in _RANKS and word in _SMALLEST:
            return NamedDisk(f"{before} {word}", _only(_RANKS[before]))
        if before in _RANKS and word in _LARGEST:
            return NamedDisk(f"{before} {word}", _only(count + 1 - _RANKS[before]))
        return NamedDisk(word, _sizes(word, count))
    return None


def _only(size: int) -> range:
    return range(size, size + 1)


def _sizes(word: str, count: int) -> range:
    """A small disk is in the smaller half, and a large one in the larger half."""
    if word in _SMALLEST:
        return _only(1)
    if word in _LARGEST:
        return _only(count)
    if word in _SMALL:
        return range(1, max(count // 2, 1) + 1)
    if word in _LARGE:
        return range((count + 1) // 2 + 1, count + 1)
    if word in _MEDIUM:
        return range(2, count)
    if word in _LARGER:
        return range(2, count + 1)
    return range(1, max(count, 2))
