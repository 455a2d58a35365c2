"""Reads cells and fields by their names: those of state are dropped, and those of prose become comments."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.lines import Line
from hanoi_proofs.grading.reader.setting import Setting

Row = tuple[int, str, str]  # A line's number, the text to show for it, and the text to read.

_BAR = re.compile("[|│┃║]")
_WORD = re.compile(r"[^\W_]+|#")
# A single value, or a disk with a word or two, may be part of the move under any name.
_TERSE = re.compile(r"\W*(?:\w|(?:[^\W\d]+ ){0,2}[^\W\d]{0,4}#?\d+(?:\W+[^\W\d]+\))?)?\W*")
_KEY = re.compile(r'"(\w[a-z]*)\w*": ?')
_FIELD = re.compile(words.TEXT_FIELD)
_NO_MOVE = re.compile(r"[\W_0]*(?:start|initial|end|final)(?: state)?[\W_]*|[-–—|\s]*0[-–—|\s]*", re.IGNORECASE)
_LONGEST_HEADER = 300
_NEEDED_HEADS = words.ACTION | words.FROM | words.SOURCE  # A header has one of them.


def by_cells(lines: Iterable[Line], setting: Setting) -> Iterator[Row]:
    width, trim = 0, None
    for number, line in lines:
        if "|" not in line and (line.isascii() or not _BAR.search(line)):
            trim = trim if trim and not _WORD.search(line) and line.strip() else None  # A border ends no table.
            yield number, line, line
        elif trim and len(cells := _cells(line)) == width:
            yield number, line, trim(cells)
        elif _may_be_header(line, setting) and (found := _header(heads := _cells(line), setting)):
            width, (header, trim) = len(heads), found
            yield number, header, header
        else:
            yield number, line, line


def _cells(line: str) -> list[str]:
    return _BAR.split(line.strip())


def _may_be_header(line: str, setting: Setting) -> bool:
    """A quick test, since each row of a table that has no other columns comes here."""
    is_short = len(line) < _LONGEST_HEADER
    return is_short and not setting.hints.columns and not _NEEDED_HEADS.isdisjoint(_WORD.findall(line.lower()))


def _header(cells: list[str], setting: Setting) -> tuple[str, Callable[[list[str]], str]] | None:
    """If this is the header of a table of moves with other columns: the heads of the moves, and a reader of rows."""
    heads = [_WORD.findall(cell.lower()) for cell in cells]
    pegs = {place: name for place, head in enumerate(heads) if (name := _peg_named(head, setting))}
    state = set(pegs) if len(set(pegs.values())) == len(pegs) == setting.puzzle.pegs else set()
    state |= {place for place, head in enumerate(heads) if words.STATE & set(head) and head[0] not in words.DISK}
    firsts = {place: head[0] for place, head in enumerate(heads) if head and place not in state}
    names = {place: words.HEADS.get(first, "") for place, first in firsts.items()}
    has_ends = {"from", "to"} <= set(names.values())
    has_values = any(re.search(r"\d|\b[a-h]\b", " ".join(heads[place])) for place in firsts)
    if has_values or not (has_ends or not words.ACTION.isdisjoint(firsts.values())):
        return None
    prose = {place for place, first in firsts.items() if first in words.REMARK or (has_ends and not names[place])}
    header = "|".join(cell for place, cell in enumerate(cells) if place not in state)
    return (header, partial(_row, state, prose)) if state or prose else None


def _peg_named(head: list[str], setting: Setting) -> str:
    """As in `A`, `Peg 1`, `Left` and `A (source)`."""
    names = setting.hints.names or (*"abcdefgh"[: setting.puzzle.pegs], *words.SIDES, *"012345678")
    rest = [word for word in head if word in names or not (word in words.PEG or word in words.ROLES)]
    return rest[0] if len(rest) == 1 and rest[0] in names else ""


def _row(state: set[int], prose: set[int], cells: list[str]) -> str:
    kept = {place: cell for place, cell in enumerate(cells) if place not in state or _is_no_state(cell)}
    remarks = [kept.pop(place) for place in sorted(prose) if not _TERSE.fullmatch(cells[place])]
    return " // ".join(["" if _NO_MOVE.fullmatch(move := "|".join(kept.values())) else move, *remarks])


def _is_no_state(cell: str) -> bool:
    has_arrow = "[" not in cell and (">" in cell or "→" in cell)
    return has_arrow or not (words.DISK | words.MOVE).isdisjoint(_WORD.findall(cell.lower()))


def with_fields_aside(text: str) -> str:
    """In objects that have keys for both pegs, a field of words is a comment."""
    if '":' not in text or not {"from", "to"} <= {words.HEADS.get(key.lower()) for key in _KEY.findall(text)}:
        return text
    fields = (field for field in _FIELD.finditer(text) if not _TERSE.fullmatch(field[1]))
    remarks = [field for field in fields if _KEY.findall(field[0])[0].lower() not in words.HEADS]
    for field in reversed(remarks):
        text = text[: field.start()] + text[field.end() :]
    return " // ".join([text, *(field[1] + "." for field in remarks)])
