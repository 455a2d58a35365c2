"""Writes a spec as TOML."""

import json
from collections.abc import Mapping

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.puzzle import CLASSIC, Puzzle


def spec_text(title: str, claim: str, disks: DiskRange, puzzle: Puzzle, definitions: Mapping[str, str] = {}) -> str:
    tables: dict[str, Mapping[str, object]] = {
        "": {"title": title, "claim": claim, "disks": str(disks)},
        "\n[puzzle]\n": {
            key: getattr(puzzle, key)
            for key in ("pegs", "moves", "copies", "labelled")
            if getattr(puzzle, key) != getattr(CLASSIC, key)
        },
        "\n[define]\n": {_value(head): body for head, body in definitions.items()},
    }
    lines = (
        heading + "".join(f"{key} = {_value(value)}\n" for key, value in table.items())
        for heading, table in tables.items()
        if table
    )
    return "".join(lines)


def _value(value: object) -> str:
    """TOML reads these values as JSON writes them, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
