"""Parses rows of CSV and of tables, and the fields of objects, by the names of their columns."""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.lines import END, TORN, Lines, Row, remembered
from hanoi_proofs.grading.reader.splitting import Splitter

_SEPARATORS, _LONGEST_HEADER, _NO_ROW = ("</t", " & ", *"|│┃║\t;, "), 300, "\0"
# A single value, or a disk with a word or two, may be part of the move under any name.
_TERSE = re.compile(r"\W*(?:[^\W\d]+ ){0,2}[^\W\d]{0,4}#?\d+(?:\W+[^\W\d]+\))?\W*")
_STEP = re.compile(r"\W*(?:(?i:step|move) )?(\d+)\W*")
_MARKUP = re.compile(r"</?\w+[^<>]*>|\\\\.*|\\text\w*|[${}]")
_BEGUN = re.compile(r"\W*(?:\d+|[A-Za-z]?)(?:\W+t?d?)?")
_NOT_ONE = re.compile(r"^$|\d[^\d.]+\d")
_NO_STATE = re.compile(r"^[^\[]*[>→][^\[]*$|(?i:\b(?:dis[ck]|move)\b)|^[A-H]$")
_NO_MOVE = re.compile(r"(?:[\W_0]*(?:start|initial|end|final)(?: state)?|[-–—|\s]*0?)[-–—|\s*]*", re.IGNORECASE)
_LABELS = {"disk": "disk", "from": "from peg", "to": "to peg"}
Names = tuple[str, ...]  # For each column: step, disk, from, to, action, state, remark, skip, or "" if it is unknown.


def cells_of(line: str, separator: str) -> list[str]:
    if separator in ("</t", " & "):  # HTML and LaTeX.
        return _MARKUP.sub("", re.sub(r"</t[dh]>\s*(?=<t[dh])| & ", "|", line)).split("|")
    if separator == " ":
        return re.split(r"\s{2,}" if re.search(r"\w \w.*\w\s{2,}\w", line) else r"\s+", line.strip(" #[]()"))
    line = re.sub(r"^\s*[\[(](.*)[\])],?\s*$", r"\1", line).strip(" " + separator * (separator not in ",;\t"))
    is_quoted = '"' in line and separator in ",;\t" and "\n" not in line and "\r" not in line
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if is_quoted else line.split(separator)


class Tables:
    """A header stays in force until the next one, for each line that fits it."""

    def __init__(self, splitter: Splitter) -> None:
        self._splitter, self._setting, self._separator, self._last = splitter, splitter.setting, "", 0
        self._names: Names = ()
        self._legend: Names = ()  # A header that no row has followed, such as `[to, from]`.
        self._named, self._row = lru_cache(256)(self._name), remembered(self._spell_line)

    def header_in(self, line: str) -> tuple[str, Names] | None:
        separator = next((sign for sign in _SEPARATORS if sign in line), "") if len(line) < _LONGEST_HEADER else ""
        names = self._named(tuple(cells_of(line, separator))) if separator and not re.search(r"(?<!\w)\{", line) else ()
        is_plain = separator not in ",; " or {"from", "to"} <= set(names) or names[:1] == ("disk",)
        is_sentence = separator == " " and not (all(names) and "state" not in names[:-1])
        return (separator, names) if names and is_plain and not is_sentence else None

    def begin(self, number: int, line: str, lines: Lines) -> list[Row] | None:
        if not (header := self.header_in(line)):
            return None
        if set(words.words_of(line)) <= words.ROLES.keys():  # `source,target` may be a move.
            lines.put_back(number, after := lines.extended(number, "", lambda text: not text.strip()))
            if not after.strip() or words.ROLES.keys() & set(words.words_of(after)):
                return None
        (self._separator, self._names), self._legend, self._last = header, header[1], number
        return [(number, line, END, False)]

    def row(self, number: int, line: str) -> Row | None:
        """Next to another row, a line with as many cells is a row even if it is no move."""
        if (text := self._row(line, self._separator, self._names)) == _NO_ROW:
            cells = cells_of(line, self._separator) if number == self._last + 1 and "[" not in line[:2] else []
            is_torn = 1 < len(cells) < len(self._names) and all(_BEGUN.fullmatch(cell) for cell in cells)
            return (number, line, TORN, True) if is_torn and self._separator != " " else None
        if number != self._last + 1 or self._separator == " " or self._separator not in line:
            moves = (shape for shape, _ in self._splitter.phrases(text) if shape.layout and not shape.is_aside)
            if not any(len(move.unknown) < 2 or "action" in self._names for move in moves):
                return None
        self._last, self._legend = number, ()
        return number, line, text, True

    def with_legend(self, spell: Callable[[str], str]) -> Callable[[str], str]:
        """Spells an item of a literal, with its values in the order that a legend gives."""
        names = self._legend
        return (lambda x: self._row(spell(x), ",", names).replace(_NO_ROW, spell(x))) if names else spell

    def record(self, fields: Mapping[object, object]) -> str:
        names = self._named(tuple(map(str, fields)))
        return self._spell(names, list(map(str, fields.values()))) if names else ""

    def _spell_line(self, line: str, separator: str, names: Names) -> str:
        cells = cells_of(line, separator) if separator in line else line.split()
        needed = max((i for i, name in enumerate(names, 1) if name not in ("state", "remark", "skip")), default=1)
        is_ragged = separator in line and (needed < len(names) or not "".join(cells[needed:]).strip())
        is_torn = any(cell.count(x) != cell.count(y) for cell in cells[:needed] for x, y in ("[]", "{}"))
        fits = len(cells) == len(names) or (is_ragged and len(cells) >= needed)
        return self._spell(names, cells) if fits and not is_torn else _NO_ROW

    def _name(self, cells: Names) -> Names:
        """What each column holds, or nothing if these cells are not the heads of a table of moves or of states."""
        heads, given = [words.words_of(cell) for cell in cells], self._setting.hints.names
        known = {*given, *"abcdefgh", *words.SIDES}
        has_spare = any(words.SPARE & set(head) for head in heads) and self._setting.puzzle.pegs == 3
        roles = set(words.ROLES) if has_spare else set()
        pegs = [{x for x in head if x in known or x.isdigit()} or roles.intersection(head) for head in heads]
        names = ["state" if peg else _name_of(head) for head, peg in zip(heads, pegs, strict=True)]
        used, stacks = [name for name in names if name in _LABELS], [tuple(peg) for peg in pegs if peg]
        is_row = (stacks and not len(set(stacks)) == len(stacks) == self._setting.puzzle.pegs) or ">" in "".join(cells)
        is_named = "to" in used and len(set(used)) == len(used) > 1
        has_moves = "action" in names and (len(names) > len(stacks) + 1 or not any(map(str.isdigit, cells)))
        if is_row or not (is_named or has_moves or (stacks and "step" in names)):
            return ()
        if told := self._setting.hints.column_names:
            return told if len(told) == len(names) else ()
        return tuple("" if name in ("from", "to") and not is_named else name for name in names)

    def _spell(self, names: Names, cells: Sequence[str]) -> str:
        """The row as a line such as `step 3: disk 1 from peg C to peg B // remark`."""
        row = [(name, cell.strip().removesuffix(".0")) for name, cell in zip(names, cells, strict=False)]
        if self._setting.hints.columns:
            return " | ".join("0" if name == "skip" else cell for name, cell in row)
        ends = [cell for name, cell in row if name in ("from", "to")]
        if row[0] in (("step", "0"), ("action", "0")) and "state" in names and len(ends) == 2 > len(set(ends)):
            return ""  # It shows the start.
        if not any(cell.strip("-–—.…⋮* ") for cell in ends):
            tests = {"state": _NO_STATE.search, "remark": _TERSE.fullmatch}  # Of cells that are part of the move.
            kept = [cell for name, cell in row if (tests[name](cell) if name in tests else name != "skip")]
            is_numbered = names[0] == "step" and row[0][1].strip("*").isdigit()
            if "state" in names and all(_STEP.fullmatch(cell) or _NO_MOVE.fullmatch(cell) for cell in kept):
                return "" if "to" in names else " ".join(f"[{x.strip('[]-–— ')}]" for name, x in row if name == "state")
            return "" if _NO_MOVE.fullmatch(text := " | ".join(kept)) else "step " * is_numbered + text
        step, move, remarks = "", list[str](), list[str]()
        for name, cell in row:
            if name in _LABELS:
                move.append(f"{_LABELS[name]} {'none' if _NOT_ONE.search(cell) else cell}")
            elif name in ("step", "action") and not step and (number := _STEP.fullmatch(cell)):
                step = f"step {number[1]}: "
            elif name not in ("state", "skip"):
                (move if "disk" not in names and _TERSE.fullmatch(cell) else remarks).insert(0, cell)
        return " // ".join([step + " ".join(move), *filter(None, remarks)])


def _name_of(head: list[str]) -> str:
    first, *rest = (head[1:] if head[1:] and head[0] in words.PEG and head[1] in words.HEADS else head) or [""]
    is_state = words.STATE & set(head) and first not in words.HEADS
    return "state" if is_state else words.HEADS.get(first, "") if len(rest) < 3 else ""
