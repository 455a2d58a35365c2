"""Formats values as Python does, with a hole for each number that is not known, and cuts output into lines."""

import json
import re
import string
from collections.abc import Iterable, Iterator, Sequence

from hanoi_proofs.python.run import Run
from hanoi_proofs.python.terms import Term
from hanoi_proofs.python.trees import Entry, Hole, Indent, Line, Opaque, Piece, Segment, Splice, Step
from hanoi_proofs.python.values import COUNTER, Stop, Text, Value, described, has_segment, is_number, is_plain, natively

_NUMBER_SPEC = re.compile(r"[<>^]?0?[1-9]?,?d?")
_PERCENT = re.compile(r"%(-?)(0?[1-9]?)([dis])")
_WIDE = re.compile(r"\d{5}|\*")
INDENT = Text((Indent(),))


def is_text(value: Value) -> bool:
    return isinstance(value, str | Text)


def joined(texts: Iterable[Value], separator: Value = "") -> str | Text:
    pieces: list[Piece | Splice] = []
    for place, text in enumerate(texts):
        for part in (separator, text) if place else (text,):
            if not is_text(part):
                raise Stop(f"{described(part)} is not read as a string")
            pieces += part.pieces if isinstance(part, Text) else [part]
    strings = [piece for piece in pieces if isinstance(piece, str)]
    return natively("".join, strings) if len(strings) == len(pieces) else Text(tuple(pieces))


def formatted(value: Value, spec: Value = "", conversion: str | None = None) -> Value:
    """The text of a field, as in `f"{value!conversion:spec}"`."""
    if conversion not in (None, "s", "r") or not isinstance(spec, str) or _WIDE.search(spec):
        raise Stop("this format is not read")
    if conversion:
        value = formatted(value) if conversion == "s" else representation(value)
    if is_plain(value):
        return natively(format, value, spec)
    if is_number(value) and _NUMBER_SPEC.fullmatch(spec):
        return Text((Hole(None if value is COUNTER else value, spec),))
    if spec:
        raise Stop(f"the format {spec!r} is not read for {described(value)}")
    return value if isinstance(value, Text) else representation(value)


def representation(value: Value) -> Value:
    if is_plain(value):
        return natively(repr, value)
    if is_number(value):
        return formatted(value)
    if isinstance(value, Text | Segment | set):
        return Text((Opaque("a collection or a string whose items are not known"),))
    if type(value) is dict:
        return joined(["{", joined((joined(map(representation, pair), ": ") for pair in value.items()), ", "), "}"])
    if type(value) is list:
        return joined(["[", joined(map(representation, value), ", "), "]"])
    if type(value) is tuple:
        return joined(["(", joined(map(representation, value), ", "), ",)" if len(value) == 1 else ")"])
    raise Stop(f"{described(value)} is not read as text")


def with_braces(form: str, /, *values: Value, **named: Value) -> Value:
    """What `form.format` gives."""
    fields = natively(list, string.Formatter().parse(form))
    names = [name for _, name, _, _ in fields if name is not None]
    if "" in names and any(map(str.isdigit, names)):
        raise Stop("this format both numbers its fields and leaves them blank")
    known = {**named, **{str(place): value for place, value in enumerate(values)}}
    places = iter(range(len(names)))
    texts = []
    for literal, name, spec, conversion in fields:
        texts.append(literal)
        if name is not None:
            key = name or str(next(places))
            if key not in known or "{" in spec or not all(map(str.isidentifier, named)):
                raise Stop(f"the field {{{name}}} of this format is not read")
            texts.append(formatted(known[key], spec, conversion))
    return joined(texts)


def with_percent(form: str, operand: Value) -> Value:
    """What `form % operand` gives."""
    if is_plain(operand) and not _WIDE.search(form.partition("%")[2]):
        return natively(form.__mod__, operand)
    values = operand if type(operand) is tuple else (operand,)
    literals = _PERCENT.split(form)[::4]
    if has_segment(values) or len(literals) != len(values) + 1 or "%" in "".join(literals) or type(operand) is dict:
        raise Stop("only %d and %s are read, with one value for each")
    texts = [literals[0]]
    for field, value, literal in zip(_PERCENT.finditer(form), values, literals[1:], strict=True):
        left, width, kind = field.groups()
        if is_plain(value):
            texts.append(natively(field[0].__mod__, (value,)))
        elif is_number(value) and not (width.startswith("0") and (left or kind == "s")):
            texts.append(formatted(value, f"<{width}" if left else width))
        elif field[0] == "%s":
            texts.append(formatted(value))
        else:
            raise Stop(f"{field[0]} is not read for {described(value)}")
        texts.append(literal)
    return joined(texts)


def write(run: Run, text: Value) -> None:
    """Prints a text. Each piece is kept with the line of the program that prints it."""
    pieces = text.pieces if isinstance(text, Text) else (text,)
    for piece in pieces:
        if isinstance(piece, str):
            natively(piece.encode)
    run.append(run.printed, [piece if isinstance(piece, Splice) else (piece, run.place) for piece in pieces])


def lines_of(printed: Iterable[Value], may_stay_open: bool = False) -> Iterator[Entry]:
    """Cuts what `write` has kept into lines. A line must end before a splice, and before the end of a cut."""
    line: list[Piece] = []
    unended = Opaque("a line that does not end where the call or the round does")
    place = 0
    for entry in printed:
        if isinstance(entry, Splice):
            if line:
                yield Line((*line, unended), True, place)
            yield entry
            line = []
            continue
        piece, place = entry
        first, *others = piece.split("\n") if isinstance(piece, str) else [piece]
        if first:
            line.append(first)
        for other in others:
            yield Line(tuple(line), True, place)
            line = [other] if other else []
    if line:
        yield Line(tuple(line) if may_stay_open else (*line, unended), True, place)


def lines_in(text: Value, place: int, may_stay_open: bool = False) -> Iterator[Entry]:
    pieces = text.pieces if isinstance(text, Text) else (text,)
    return lines_of((piece if isinstance(piece, Splice) else (piece, place) for piece in pieces), may_stay_open)


def entries_of(run: Run, log: Sequence[Value], may_stay_open: bool = False) -> tuple[Entry, ...]:
    """What a list holds at the end of a path, in the form in which the reader of move lists would get it."""
    if log is run.printed:
        return tuple(lines_of(log, may_stay_open))
    entries: list[Entry] = []
    for item in log:
        if isinstance(item, Splice | Step):
            entries.append(item)
        elif is_text(item):
            entries += lines_in(joined([item, "\n"]), run.place)
        else:
            entries.append(Line(tuple(_as_json(run, item)), False, run.place))
    return tuple(entries)


def _as_json(run: Run, value: Value) -> Iterator[Piece]:
    if run.is_older(value):
        raise Stop("a move is put out in a list or a dict that may change later")
    if type(value) in (list, dict):
        run.freeze(value)
    if isinstance(value, Term) or value is COUNTER:
        yield Hole(value if isinstance(value, Term) else None)
    elif type(value) in (int, str):
        yield json.dumps(value, ensure_ascii=False)
    elif type(value) in (tuple, list) or (type(value) is dict and all(type(key) is str for key in value)):
        brackets = "{}" if type(value) is dict else "[]"
        yield brackets[0]
        for place, item in enumerate(value):
            if place:
                yield ", "
            yield from _as_json(run, item)
            if type(value) is dict:
                yield ": "
                yield from _as_json(run, value[item])
        yield brackets[1]
    else:
        raise Stop(f"{described(value)} is not read as a part of a move")
