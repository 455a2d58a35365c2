"""Splits a JSON Lines, JSON or CSV file into its records. In JSON Lines and CSV, a bad record spoils no other."""

import csv
import io
import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from hanoi_proofs.grading.reader import Unreadable

LONGEST = 100_000_000  # Characters in a record, or in a file of JSON that is not one record a line.
_LINES_ABOVE_THE_HEADER = 20
_TOTAL_WORDS = "(?:grand |sub)?total[es]?|sum|summe|gesamt|average|avg|mean|count|итого|合计"
_TOTAL = re.compile(rf"(?i)\W*(?:{_TOTAL_WORDS})(?: \(.*\))?[\W\d]*")
_LABEL = re.compile(r"[^][(){}<>→]*")  # A cell such as a name or a date.
_NUMBER = re.compile(r"\s*[\d.,]+%?\s*")


@dataclass(frozen=True)
class Fields:
    text: str
    disks: str | None


class _TooLong(str):
    """The first characters of a line that is over the limit."""


def plain_name(name: str) -> str:
    """A field's name, whatever its letter case and whatever stands between its words."""
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def records_in(text: io.TextIOWrapper, suffix: str, fields: Fields) -> Iterator[object]:
    """Each record, or the `Unreadable` that says why it cannot be read."""
    lines = _lines(text)
    head = list(islice(lines, _LINES_ABOVE_THE_HEADER))
    first = next(filter(None, map(str.strip, head)), "{}")
    is_one_value = first in ("[", "{") or (suffix == ".json" and first.count("{") > first.count("}"))
    if not is_one_value and (suffix in (".jsonl", ".ndjson") or first.startswith("{")):
        return (_parsed(line) for line in chain(head, lines) if line.strip())
    if first.startswith(("[", "{")) and suffix not in (".csv", ".tsv"):
        return iter(_json_records(head, text))
    return _Table(head, lines, fields).records()


def _json_records(head: list[str], rest: io.TextIOWrapper) -> list[object]:
    """The records of a file that is one JSON value. If it cannot be read, then the whole file is refused."""
    text = "".join(head) + rest.read(LONGEST + 1)
    if len(text) > LONGEST or any(isinstance(line, _TooLong) for line in head):
        message = f"a JSON array of records may have at most {LONGEST:,} characters"
        raise Unreadable(message, "write one record on each line")
    value = _parsed(text)
    if isinstance(value, Unreadable):
        raise value
    return value if isinstance(value, list) else [value]


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    while line := text.readline(LONGEST + 1):
        if len(line) <= LONGEST:
            yield line
            continue
        start = _TooLong(line[:100])
        while line and not line.endswith(("\n", "\r")):
            line = text.readline(LONGEST)
        yield start


def _too_long() -> Unreadable:
    return Unreadable(f"a record may have at most {LONGEST:,} characters")


def _parsed(text: str) -> object:
    if isinstance(text, _TooLong):
        return _too_long()
    try:
        return json.loads(text.strip().removesuffix(","), strict=False)
    except (ValueError, RecursionError) as error:
        return Unreadable(f"this is not JSON ({error}): {text.strip()[:40]}")
    except MemoryError:
        return Unreadable("it was not judged, since the checker ran out of memory")


class _Table:
    """The rows of a CSV file. The header is the first line that names the fields, and it shows the separator."""

    def __init__(self, head: list[str], rest: Iterator[str], fields: Fields) -> None:
        csv.field_size_limit(LONGEST)
        place, self._separator, self._header = _header_in(head, fields)
        names = list(map(plain_name, self._header))
        self._text_column = names.index(plain_name(fields.text))
        self._disks_column = names.index(plain_name(fields.disks)) if fields.disks else None
        self._is_spaced = f"{self._separator} " in head[place]
        self._lines = enumerate(chain(head[place + 1 :], rest), place + 2)
        self._put_back: deque[tuple[int, str]] = deque()
        self._taken: list[tuple[int, str]] = []  # The numbered lines of the row that is being read.

    def records(self) -> Iterator[object]:
        while True:
            self._taken = []
            try:
                row = next(csv.reader(self._take(), delimiter=self._separator, skipinitialspace=True, strict=True))
            except StopIteration:
                return
            except Unreadable as error:
                yield error
                continue
            except csv.Error as error:
                yield self._stray_quote(f"this is not CSV: {error}")
                continue
            if self._has_swallowed_rows(row):
                yield self._stray_quote("a quote opens a cell here, and the cell takes in the rows below")
            elif "".join(row[len(self._header) :]).strip():  # The answer would be cut at its first separator.
                message = f"the row has {len(row)} cells, but the header {len(self._header)}; put its text in quotes"
                yield Unreadable(message)
            elif "".join(row).strip() and row != self._header and not self._is_total(row):
                yield dict(zip(self._header, row, strict=False))

    def _take(self) -> Iterator[str]:
        """The next lines, beginning with those that were put back."""
        put_back = (self._put_back.popleft() for _ in range(len(self._put_back)))
        for number, line in chain(put_back, self._lines):
            if isinstance(line, _TooLong):
                raise _too_long()
            self._taken.append((number, line))
            yield line

    def _stray_quote(self, message: str) -> Unreadable:
        """Refuses the row that is being read. The rows that it has taken in are put back, to be read by themselves."""
        (number, line), *later = self._taken
        first_row = next((place for place, (_, text) in enumerate(later) if self._may_be_a_row(text)), len(later))
        self._put_back.extendleft(reversed(later[first_row:]))
        return Unreadable(message, "look for a stray quote, and remove it or double it", number, line.rstrip())

    def _has_swallowed_rows(self, row: Sequence[str]) -> bool:
        """Whether most lines of a cell are like rows of this file, and the cell is no table of its own."""
        cell = max(row, key=lambda cell: len(cell.splitlines()), default="")
        lines = [line for line in cell.splitlines() if line.strip()]
        later = lines[1:]
        if not later or 2 * sum(map(self._may_be_a_row, later)) < len(later):
            return False
        first_cells = lines[0].split(self._separator)
        is_a_table = len(first_cells) == len(self._header) and all(len(part.split()) == 1 for part in first_cells)
        return not is_a_table

    def _may_be_a_row(self, line: str) -> bool:
        """Prose has a space after its commas, and a move such as `0,2` has no cell as long as an answer."""
        cells = line.strip("\r\n").split(self._separator)
        if len(cells) < max(len(self._header), 2) or cells[1].startswith(" ") != self._is_spaced:
            return False
        if self._disks_column is not None and not _NUMBER.fullmatch(cells[self._disks_column]):
            return False
        answer = cells[self._text_column].strip()
        has_its_cells = len(cells) == len(self._header) and len(answer) > 3
        are_labels = all(_LABEL.fullmatch(cell) for cell in cells[: self._text_column])
        return are_labels and (has_its_cells or answer.startswith('"') or not answer)

    def _is_total(self, row: Sequence[str]) -> bool:
        """Whether it sums up the table: it is labelled so, and has no answer."""
        answer = "".join(row[self._text_column : self._text_column + 1]).strip()
        label = next(cell for cell in row if cell.strip())
        is_labelled = bool(_TOTAL.fullmatch(label.strip()))
        return is_labelled and (answer in ("", label.strip()) or bool(_NUMBER.fullmatch(answer)))


def _header_in(head: Sequence[str], fields: Fields) -> tuple[int, str, list[str]]:
    """The place of the header among these lines, its separator and its cells."""
    wanted = {plain_name(name) for name in (fields.text, fields.disks) if name}
    for place, line in enumerate(head):
        for separator in ",;\t|":
            header = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = list(map(plain_name, header))
            if not wanted <= set(names):
                continue
            if twice := next((name for name in wanted if names.count(name) > 1), None):
                raise Unreadable(f"the header names {twice!r} twice", line=place + 1, text=line.rstrip())
            return place, separator, header
    raise Unreadable(f"no header names {' and '.join(map(repr, sorted(wanted)))}", "the file is read as CSV")
