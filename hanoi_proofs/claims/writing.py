"""Writes a spec as TOML, and its definitions as lines for people to read."""

import json
from collections.abc import Mapping

from hanoi_proofs.claims.source import Source
from hanoi_proofs.claims.spec import Body, Definition, DiskRange
from hanoi_proofs.puzzle import CLASSIC, Puzzle


def spec_text(
    title: str, claim: str, disks: DiskRange, puzzle: Puzzle, definitions: Mapping[str, str] = {}, notes: str = ""
) -> str:
    keys = {"title": title, "claim": claim, "disks": str(disks)}
    if notes:
        keys["notes"] = notes
    tables: dict[str, Mapping[str, object]] = {
        "": keys,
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


def definition_line(definition: Definition) -> str:
    """Writes a definition on one line, as `head = body`."""
    return f"{definition.head.line} = {body_line(definition.body)}"


def body_line(body: Body) -> str:
    """Writes the body of a definition on one line."""
    if isinstance(body, Source):
        return body.line
    _, items = body
    return f"[{', '.join(map(body_line, items))}]"
