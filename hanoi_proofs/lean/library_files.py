"""Finds the Lean library, which ships inside the package."""

from pathlib import Path

LIBRARY = Path(__file__).parent / "library"
# Of two rules that match, the one in the earlier file is used.
_RULE_FILES = (
    "Atoms",
    "Logic",
    "Paths",
    "States",
    "Comparisons",
    "Bits",
    "Counts",
    "Arithmetic",
    "Sums",
    "Lengths",
    "Rising",
    "Quantifiers",
    "Items",
    "Unrolling",
)


def rule_texts() -> list[str]:
    return [(LIBRARY / "Hanoi" / "Rules" / f"{name}.lean").read_text(encoding="utf-8") for name in _RULE_FILES]
