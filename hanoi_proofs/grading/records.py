"""Judges each record of a JSON Lines, JSON or CSV file. A bad record is refused alone."""

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.grading.judgement import Judgement
from hanoi_proofs.grading.lists import judge_string, refusal
from hanoi_proofs.grading.reader import Hints, Unreadable
from hanoi_proofs.grading.task import Task

_LONGEST = 100_000_000  # Characters in a record, or in a file of JSON that is not one record a line.
_LINES_ABOVE_THE_HEADER = 20


@dataclass(frozen=True)
class Fields:
    text: str
    disks: str | None


def judge_records(
    path: Path | None, fields: Fields, usual: Task, task_for: Callable[[int], Task], hints: Hints
) -> Iterator[Judgement]:
    """None is standard input. `usual` is the task where no field gives the number of disks."""
    name, number = str(path or "<stdin>"), 0
    try:
        with path.open("rb") if path else open(sys.stdin.fileno(), "rb", closefd=False) as file:
            encoding = json.detect_encoding(file.peek(4)[:4])
            text = io.TextIOWrapper(file, encoding, "surrogateescape", newline="")
            for number, record in enumerate(_records(text, path.suffix.lower() if path else "", fields), 1):
                result = _judge(f"{name}, record {number}", record, fields, usual, task_for, hints)
                yield replace(result, name=name, record=number)
        if not number:
            raise Unreadable("there are no records")
    except (OSError, UnicodeError, Unreadable) as error:
        cause = Unreadable(f"cannot read the file: {getattr(error, 'strerror', error)}")
        yield replace(
            refusal(name, usual, error if isinstance(error, Unreadable) else cause), has_task=not fields.disks
        )


def _judge(
    name: str, record: object, fields: Fields, usual: Task, task_for: Callable[[int], Task], hints: Hints
) -> Judgement:
    task = None if fields.disks else usual
    try:
        if isinstance(record, Unreadable):
            raise record
        task = task or task_for(_disks(record, fields.disks or ""))
        if (text := _field(record, fields.text)) is None:
            raise Unreadable(f"the field {fields.text!r} is null")
    except (ValueError, SpecError) as error:
        message = error.problem.message if isinstance(error, SpecError) else str(error)
        return replace(refusal(name, task or usual, Unreadable(message)), has_task=task is not None)
    return judge_string(name, text if isinstance(text, str) else json.dumps(text, ensure_ascii=False), task, hints)


def _disks(record: object, name: str) -> int:
    value = _field(record, name)
    with suppress(ValueError):
        if (number := float(re.sub(",00?$", "", str(value)))).is_integer() and 0 <= number < 10**9:
            return int(number)
    raise Unreadable(f"the field {name!r} is no number of disks: {json.dumps(value, ensure_ascii=False)[:40]}")


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()


def _field(record: object, name: str) -> object:
    """A name with dots, such as `choices.0.text`, leads into nested fields."""
    fields = dict(enumerate(record)) if isinstance(record, list) else record if isinstance(record, dict) else {}
    first, _, rest = name.partition(".")
    if name in fields:
        return fields[name]
    for wanted in (name, first):
        if len(keys := [key for key in fields if _plain(str(key)) == _plain(wanted)]) == 1:
            return fields[keys[0]] if wanted == name else _field(fields[keys[0]], rest)
    others = f"; it has {', '.join(map(str, islice(fields, 10)))}" * bool(fields)
    raise Unreadable(f"the record has no field {first!r}{others}")


def _records(text: io.TextIOWrapper, suffix: str, fields: Fields) -> Iterator[object]:
    """Each record, or why it cannot be read."""
    lines = _lines(text)
    head = list(islice(lines, _LINES_ABOVE_THE_HEADER))
    first = next(filter(None, map(str.strip, head)), "{}")
    if first not in ("[", "{") and (suffix in (".jsonl", ".ndjson") or first.startswith("{")):
        return (_parsed(line) for line in chain(head, lines) if line.strip())
    if first.startswith(("[", "{")) and suffix not in (".csv", ".tsv"):
        whole = _parsed(_limited("".join(head) + text.read(_LONGEST + 1)))
        return iter(whole if isinstance(whole, list) else [whole])
    return _rows(head, lines, fields)


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    return map(_limited, iter(lambda: text.readline(_LONGEST + 1), ""))


def _limited(text: str) -> str:
    if len(text) > _LONGEST:
        raise Unreadable(f"a record, or a JSON array of records, may have at most {_LONGEST:,} characters")
    return text


def _parsed(text: str) -> object:
    try:
        return json.loads(text.strip().removesuffix(","), strict=False)
    except (ValueError, RecursionError) as error:
        return Unreadable(f"this is not JSON ({error}): {text.strip()[:40]}")


def _rows(head: list[str], rest: Iterator[str], fields: Fields) -> Iterator[object]:
    """The header is the first line that names the fields, and it shows the separator."""
    csv.field_size_limit(_LONGEST)
    wanted = {_plain(name) for name in (fields.text, fields.disks) if name}
    for place, separator in ((place, separator) for place in range(len(head)) for separator in ",;\t|"):
        header = next(csv.reader([head[place]], delimiter=separator, skipinitialspace=True), [])
        if wanted <= set(map(_plain, header)):
            break
    else:
        raise Unreadable(f"no header names {' and '.join(map(repr, sorted(wanted)))}", "the file is read as CSV")
    if twice := next((name for name in wanted if list(map(_plain, header)).count(name) > 1), None):
        raise Unreadable(f"the header names {twice!r} twice", line=place + 1, text=head[place].rstrip())
    rows = csv.reader(chain(head[place + 1 :], rest), delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(StopIteration):
        while True:
            try:
                row = next(rows)
            except csv.Error as error:
                yield Unreadable(f"line {place + 1 + rows.line_num} is not CSV: {error}; look for a stray quote")
                continue
            if "".join(row[len(header) :]).strip():  # The answer would be cut at its first separator.
                yield Unreadable(f"the row has {len(row)} cells, but the header {len(header)}; put its text in quotes")
            elif "".join(row).strip() and row != header:
                yield dict(zip(header, row, strict=False))
