"""Lays out a table as text."""

from collections.abc import Sequence

from hanoi_proofs.notation.text import columns


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table of printable cells."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(x + " " * (w - columns(x)) for x, w in zip(cells, widths, strict=True)).rstrip() for cells in rows
    ]
