"""Refuses a spec file whose keys or values are wrong, and says where and why."""

import re
from collections.abc import Mapping
from itertools import chain
from typing import Any

from pydantic import ValidationError

from hanoi_proofs.claims.advice.mending import closest
from hanoi_proofs.claims.advice.places import Places
from hanoi_proofs.claims.files.reader import Key
from hanoi_proofs.claims.files.schema import PuzzleTable, SpecFile
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.claims.spec import FOR_EVERY_N, METHODS
from hanoi_proofs.puzzle import BadPuzzle, Puzzle
from hanoi_proofs.puzzle.variant import MOVE_GRAPHS

_KEYS: dict[Key, tuple[str, ...]] = {
    (): tuple(SpecFile.model_fields),
    ("puzzle",): tuple(PuzzleTable.model_fields),
    ("confirm",): METHODS,
}
_WANTED = {
    "claim": 'an expression in quotes, such as "distance(tower(a), tower(c)) == 2^n - 1"',
    "expect": '"proved" or "refuted"',
    "timeout": "a number of seconds above 0",
    "moves": 'a name in quotes, or a list of arcs such as ["a>b", "b>c", "c>a"]',
    "labelled": "true or false",
    **dict.fromkeys(("title", "source", "notes"), "text in quotes"),
    **dict.fromkeys(("fails_at", "pegs", "copies"), "a whole number"),
    **{table: f"a table, headed [{table}]" for table in ("puzzle", "define", "confirm")},
}


def require_valid_keys(data: dict[str, Any], places: Places) -> None:
    """Raises `SpecError` at the first key or value that is wrong. It does not look inside expressions."""
    if isinstance(data.get("define"), dict):
        _require_no_key_under_define(data["define"], places)
    try:
        file = SpecFile.model_validate(data)
    except ValidationError as error:
        # A misspelt key also leaves a key missing, and the misspelling is the cause.
        order = {"extra_forbidden": 0, "missing": 2}
        raise _explain(min(error.errors(), key=lambda e: order.get(e["type"], 1)), places) from None
    _require_consistent(file, places)
    _require_puzzle(file.puzzle, places)
    for head, value in file.define.items():
        _require_body(value, ("define", head), places)


def require_no_slipped_key(program: Program, places: Places) -> None:
    """Refuses a definition that nothing uses and that is spelt much like a key, since it was meant as that key."""
    used = {meant.name for meant in program.names.values() if isinstance(meant, Function)}
    for name in sorted(program.functions.keys() - used):
        word = closest(name, chain(*_KEYS.values()), likeness=0.85)
        if word and ("define", name) in places.keys:
            hint = f"did you mean the key '{word}', which does not go under [define]?"
            raise places.key_error(("define", name), f"'{name}' is defined but never used", hint)


def _require_no_key_under_define(definitions: dict[str, Any], places: Places) -> None:
    for name, value in definitions.items():
        # A key of [puzzle] that slipped under [define] would leave the claim about the classic puzzle.
        is_for_puzzle = name in ("pegs", "copies", "labelled") or (name == "moves" and value in MOVE_GRAPHS)
        if name in _KEYS[()] or (is_for_puzzle and ("puzzle", name) not in places.keys):
            raise _unknown_key(("define", name), places)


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


def _require_puzzle(table: PuzzleTable, places: Places) -> None:
    try:
        Puzzle(table.pegs, table.moves, table.copies, table.labelled)
    except BadPuzzle as error:
        word = closest(table.moves, MOVE_GRAPHS) if error.key == "moves" and isinstance(table.moves, str) else None
        raise places.value_error(("puzzle", error.key), str(error), instead=word and f'"{word}"') from None


def _require_body(value: object, key: Key, places: Places) -> None:
    if key not in places.values or not isinstance(value, str | int | float | list):
        raise places.value_error(key, "a definition is a number, true or false, an expression in quotes, or a list")
    if isinstance(value, list):
        for position, item in enumerate(value):
            _require_body(item, (*key, position), places)


def _explain(error: Mapping[str, Any], places: Places) -> SpecError:
    key: Key = error["loc"][:2]
    name, written = str(key[-1]), places.written(key)
    match error["type"]:
        case "extra_forbidden":
            return _unknown_key(key, places)
        case "missing":
            example = '"1..5"' if name == "disks" else '"distance(tower(a), tower(c)) == 2^n - 1"'
            return places.key_error((), f"the spec has no '{name}'", f"add a line such as {name} = {example}")
        case "value_error":
            ends = re.fullmatch(r"\W?([0-9]{1,5}) *(?:[-–—…:,]|\.{2,3}|to) *([0-9]{1,5})\W?", written)
            guess = ends and f'"{"..".join(sorted(ends.groups(), key=int))}"'
            return places.value_error(key, str(error["ctx"]["error"]), instead=guess)
    bare = written.strip("\"'")
    if name == "expect":
        # By the beginning, since "disproved" and "unproved" are spelt much like their opposite.
        instead = {"pro": '"proved"', "ref": '"refuted"', "dis": '"refuted"'}.get(bare[:3].lower())
    elif "in quotes" in _WANTED[name]:
        instead = f'"{bare}"' if bare == written and bare[:1].isalnum() else None
    else:
        instead = bare.lower() if re.fullmatch("[0-9]+|true|false", bare.lower()) else None
    return places.value_error(key, f"'{name}' must be {_WANTED[name]}", instead=instead)


def _unknown_key(key: Key, places: Places) -> SpecError:
    table, name = key[:-1], str(key[-1])
    for home, names in _KEYS.items():
        if name in names and home != table:
            where = f"under [{home[0]}]" if home else "at the top, before the first [table]"
            return places.key_error(key, f"'{name}' is in the wrong place", f"it belongs {where}")
    word = closest(name, _KEYS[table])
    hint = f"did you mean '{word}'?" if word else f"the keys here are {', '.join(_KEYS[table])}"
    return places.key_error(key, f"unknown key '{name}'", hint, word)
