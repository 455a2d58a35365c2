"""The keys of a spec file, and a located error for a wrong one."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from hanoi_proofs.claims.files.places import Key, Places
from hanoi_proofs.claims.source import SpecError, closest
from hanoi_proofs.claims.spec import DEFAULT_TIMEOUT, METHODS, DiskRange
from hanoi_proofs.puzzle.variant import MOVE_GRAPHS

_Range = Annotated[DiskRange, PlainValidator(DiskRange.read)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class PuzzleTable(_Table):
    pegs: int = 3
    moves: str | list[str] = "any"
    copies: int = 1
    labelled: bool = False


class ConfirmTable(_Table):
    bounded: _Range | None = None
    search: _Range | None = None
    automata: _Range | None = None
    induction: _Range | None = None


class SpecFile(_Table):
    title: str | None = None
    claim: str
    disks: _Range
    expect: Literal["proved", "refuted"] = "proved"
    fails_at: int | None = None
    source: str = ""
    notes: str = ""
    timeout: float = Field(DEFAULT_TIMEOUT, gt=0)
    puzzle: PuzzleTable = PuzzleTable()
    define: dict[str, Any] = {}
    confirm: ConfirmTable = ConfirmTable()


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


def validate(data: dict[str, Any], places: Places) -> SpecFile:
    for name, value in data["define"].items() if isinstance(data.get("define"), dict) else ():
        # A key of [puzzle] that slipped under [define] would leave the claim about the classic puzzle.
        is_for_puzzle = name in ("pegs", "copies", "labelled") or (name == "moves" and value in MOVE_GRAPHS)
        if name in _KEYS[()] or (is_for_puzzle and ("puzzle", name) not in places.keys):
            raise _unknown_key(("define", name), places)
    try:
        return SpecFile.model_validate(data)
    except ValidationError as error:
        # A misspelt key also leaves a key missing, and the misspelling is the cause.
        order = {"extra_forbidden": 0, "missing": 2}
        raise _explain(min(error.errors(), key=lambda e: order.get(e["type"], 1)), places) from None


def require_no_slipped_key(unused: Iterable[str], places: Places) -> None:
    """A definition that nothing uses, and that is spelt much like a key, was meant as that key."""
    for name in sorted(unused):
        if ("define", name) in places.keys and (word := closest(name, chain(*_KEYS.values()), likeness=0.85)):
            hint = f"did you mean the key '{word}', which does not go under [define]?"
            raise places.key_error(("define", name), f"'{name}' is defined but never used", hint)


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
