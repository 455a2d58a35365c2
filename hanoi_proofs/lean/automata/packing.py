"""Writes numbers and tables as Lean text, in the forms of `Tables.lean`."""

import struct
from collections.abc import Iterable, Sequence

from hanoi_proofs.lean.automata.tables import Table

# Lean takes quadratic time to read a literal, so none is longer than this.
PAGE_BITS = 8192


def number(value: int) -> str:
    """A natural number that needs no type class."""
    if value < 2**16:
        return f"(nat_lit {value})"
    if value.bit_length() <= PAGE_BITS:
        return f"(nat_lit {value:#x})"
    bits = value.bit_length() // 2
    return f"(Automata.joined {number(bits)} {number(value % 2**bits)} {number(value >> bits)})"


def numbers(values: Iterable[int]) -> str:
    """A list of small natural numbers."""
    return f"[{', '.join(f'nat_lit {value}' for value in values)}]"


def entries(values: Sequence[int]) -> int:
    """Packs numbers of 16 bits each into one, for Lean's `entry` to read."""
    return int.from_bytes(struct.pack(f"<{len(values)}H", *values), "little")


def entries_text(values: Sequence[int]) -> str:
    """A number from which Lean's `entry` reads the values."""
    return number(entries(values))


def packed(values: Sequence[int], bits: int) -> int:
    """Packs numbers of the given size into one, with the first in the lowest bits."""
    result = 0
    for value in reversed(values):
        result = result << bits | value
    return result


def function(values: Sequence[int]) -> str:
    """A Lean function from an index to its value."""
    bits = max(1, max(values).bit_length())
    per_page = max(1, PAGE_BITS // bits)
    pages = [packed(values[first : first + per_page], bits) for first in range(0, len(values), per_page)]
    if len(pages) == 1:
        return f"(Automata.table {number(bits)} {number(pages[0])})"
    return f"(Automata.pagedTable {number(bits)} {number(per_page)} {_tree(pages)})"


def rows_function(rows: Iterable[Sequence[int]]) -> str:
    """A Lean function from an index to a row, from which Lean's `entry` reads the items."""
    return function([entries(row) for row in rows])


def automaton(table: Table) -> str:
    """A Lean term of type `Automaton`."""
    accepting = f"(Automata.flags {number(packed(table.accepting, 1))})"
    return f"Automaton.mk {numbers(table.bases)} {entries_text(table.columns)} {rows_function(table.rows)} {accepting}"


def ternary(bases: Sequence[int]) -> str:
    """A number with a bit for each track, which is set for base 3."""
    return number(packed([base == 3 for base in bases], 1))


def _tree(pages: Sequence[int]) -> str:
    if len(pages) == 1:
        return f"(Automata.Pages.page {number(pages[0])})"
    return f"(Automata.Pages.node {_tree(pages[::2])}\n    {_tree(pages[1::2])})"
