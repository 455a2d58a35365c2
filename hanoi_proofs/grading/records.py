"""Judges each record of a JSON Lines, JSON or CSV file. A bad record is refused alone."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.grading.failures import own_failure, refusal
from hanoi_proofs.grading.judgement import Judgement
from hanoi_proofs.grading.lists import judge_string
from hanoi_proofs.grading.reader import Hints, Unreadable
from hanoi_proofs.grading.record_files import Fields, plain_name, records_in
from hanoi_proofs.grading.task import Task


def judge_records(
    path: Path | None, fields: Fields, usual: Task, task_for: Callable[[int], Task], hints: Hints
) -> Iterator[Judgement]:
    """Judges each record of a file, or of standard input if `path` is None.

    `usual` is the task where no field gives the number of disks.
    """
    name, number = str(path or "<stdin>"), 0
    try:
        with path.open("rb") if path else open(sys.stdin.fileno(), "rb", closefd=False) as file:
            encoding = json.detect_encoding(file.peek(4)[:4])
            text = io.TextIOWrapper(file, encoding, "surrogateescape", newline="")
            for number, record in enumerate(records_in(text, path.suffix.lower() if path else "", fields), 1):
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
        cause = error if isinstance(error, Unreadable) else Unreadable(message)
        return replace(refusal(name, task or usual, cause), has_task=task is not None)
    try:
        return judge_string(name, text if isinstance(text, str) else json.dumps(text, ensure_ascii=False), task, hints)
    except Exception as error:
        return own_failure(name, task, error)


def _disks(record: object, name: str) -> int:
    value = _field(record, name)
    with suppress(ValueError):
        if (number := float(re.sub(",00?$", "", str(value)))).is_integer() and 0 <= number < 10**9:
            return int(number)
    raise Unreadable(f"the field {name!r} is no number of disks: {json.dumps(value, ensure_ascii=False)[:40]}")


def _field(record: object, name: str) -> object:
    """A name with dots, such as `choices.0.text`, leads into nested fields."""
    fields = dict(enumerate(record)) if isinstance(record, list) else record if isinstance(record, dict) else {}
    first, _, rest = name.partition(".")
    if name in fields:
        return fields[name]
    for wanted in (name, first):
        if len(keys := [key for key in fields if plain_name(str(key)) == plain_name(wanted)]) == 1:
            return fields[keys[0]] if wanted == name else _field(fields[keys[0]], rest)
    message = f"the record has no field {first!r}"
    if fields:
        message += f"; it has {', '.join(map(str, islice(fields, 10)))}"
    raise Unreadable(message)
