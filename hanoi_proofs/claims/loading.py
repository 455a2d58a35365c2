"""Reads a spec and checks all that can be checked before solving."""

import os
from pathlib import Path

from hanoi_proofs.claims.files.decoding import read_document
from hanoi_proofs.claims.files.places import Key, Places
from hanoi_proofs.claims.files.schema import PuzzleTable, SpecFile, require_no_slipped_key, validate
from hanoi_proofs.claims.files.toml import parse_toml
from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.source import Document, Source, closest
from hanoi_proofs.claims.spec import FOR_EVERY_N, Body, Definition, Spec
from hanoi_proofs.puzzle import BadPuzzle, Puzzle
from hanoi_proofs.puzzle.variant import MOVE_GRAPHS


def load_spec(path: str | os.PathLike[str]) -> Spec:
    """The spec in a file. Raises `SpecError`, with a place, if it cannot be used."""
    return read_spec(read_document(Path(path)))


def read_spec(document: Document, file_name: str | None = None) -> Spec:
    data = parse_toml(document)
    places = Places(document)
    file = validate(data, places)
    _require_consistent(file, places)
    spec = Spec(
        name=document.name,
        title=(file.title or "").strip() or Path(file_name or document.name).stem,
        statement=places.source(file.claim, places.values["claim",]),
        disks=file.disks,
        puzzle=_puzzle(file.puzzle, places),
        definitions=tuple(
            Definition(places.source(head, places.keys["define", head]), _body(value, ("define", head), places))
            for head, value in file.define.items()
        ),
        confirm={method: disks for method, disks in file.confirm if disks},
        expect=file.expect,
        fails_at=file.fails_at,
        source=file.source,
        notes=file.notes,
        timeout=file.timeout,
        text=document.text,
    )
    require_no_slipped_key(check_claim(spec).unused, places)
    return spec


def _require_consistent(file: SpecFile, places: Places) -> None:
    if file.fails_at is not None:
        if file.expect != "refuted":
            raise places.key_error(("fails_at",), "'fails_at' is for a claim that fails", 'add expect = "refuted"')
        if file.fails_at not in file.disks:
            raise places.value_error(("fails_at",), f"this n is outside disks = {file.disks}")
    for method, disks in file.confirm:
        if disks and not file.disks.covers(disks):
            message = f"a range to confirm must lie within disks = {file.disks}"
            raise places.value_error(("confirm", method), message)
        if disks and disks.last is None and method not in FOR_EVERY_N:
            raise places.value_error(("confirm", method), f"{method} takes one n at a time, so its range needs an end")


def _puzzle(table: PuzzleTable, places: Places) -> Puzzle:
    try:
        return Puzzle(table.pegs, table.moves, table.copies, table.labelled)
    except BadPuzzle as error:
        word = closest(table.moves, MOVE_GRAPHS) if error.key == "moves" and isinstance(table.moves, str) else None
        raise places.value_error(("puzzle", error.key), str(error), instead=word and f'"{word}"') from None


def _body(value: object, key: Key, places: Places) -> Body:
    if key not in places.values or not isinstance(value, str | int | float | list):
        raise places.value_error(key, "a definition is a number, true or false, an expression in quotes, or a list")
    span = places.values[key]
    if isinstance(value, list):
        bracket = Source("[", places.document, range(span[0], span[0] + 2))
        return bracket, [_body(item, (*key, i), places) for i, item in enumerate(value)]
    # A number is read again from its digits, so that 0.1 is exactly a tenth.
    return places.source(str(value) if isinstance(value, str | bool) else places.written(key), span)
