"""Parses TOML with `tomllib`, and explains the mistakes that people make in it."""

import re
import sys
import tomllib
from collections.abc import Iterator
from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.claims.advice.mending import document_error
from hanoi_proofs.claims.source import Document, SpecError

# `tomllib` takes quadratic time over the parts of a dotted key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?>(?:[^"\\\n]|\\.){0,200})"|'[^'\n]{0,200}+')[ \t]*+){100}""")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_ASSIGNMENT = re.compile(r"""(\s*(?:"[^"]*"|'[^']*'|[^=:"']+?)\s*)([=:])(=?)\s*(.*?)(\s+#.*|\s*)""")
_STRAIGHT = str.maketrans("“”„‟«»‘’‚`", '""""""\'\'\'\'')


def parse_toml(document: Document) -> dict[str, Any]:
    text = document.text
    if endless := _ENDLESS_KEY.search(text):
        raise document.error(*endless.span(), "a key has too many dots")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explain(document, str(error)) from None
    except RecursionError:
        deep = re.search(r"[\[{][^\]}]{100}", text)
        offset = deep.start() if deep else 0
        raise document.error(offset, offset + 1, f"brackets may nest at most {limits.BRACKETS} deep") from None
    except ValueError:
        longest = max(re.finditer(r"[0-9_]+", text), key=lambda digits: len(digits[0]))
        hint = f"put a number of over {sys.get_int_max_str_digits():,} digits in quotes"
        raise document.error(*longest.span(), "this number is too long for TOML", hint) from None


def _explain(document: Document, complaint: str) -> SpecError:
    text, parts = document.text, _PLACE.fullmatch(complaint)
    cause = parts[1] if parts else complaint
    offset = len(text.rstrip("\n"))
    if parts and parts[2]:
        offset = sum(len(line) + 1 for line in text.split("\n")[: int(parts[2]) - 1]) + int(parts[3]) - 1
    first, last = document.line_around(offset)
    line = text[first:last]
    if len(line) < 2000 and not _parses(line) and _parses(text[:first]):
        for reason, mended in _repairs(line, text[last:]):
            if mended != line and (_parses(mended) or _parses(mended + '"""')):
                start = first + next((i for i, (x, y) in enumerate(zip(line, mended, strict=False)) if x != y), 0)
                return document_error(document, start, start + 1, reason, edits=[(first, last, mended)])
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        return document.error(first, last, "this key or table is given twice")
    return document.error(offset, offset + 1, f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}")


def _repairs(line: str, following: str) -> Iterator[tuple[str, str]]:
    """Likely causes, each with the line mended. The first that yields valid TOML is reported."""
    smart = "typographic quotes are not TOML's quotes: use straight ones"
    yield "this line has an invisible or non-breaking space", re.sub(r"[^\S\t]|[\u200b\ufeff]", " ", line)
    yield smart, (straight := line.translate(_STRAIGHT))
    yield "this fence belongs to the Markdown that the spec was copied from", re.sub(r"^\s*```", "# ```", line)
    yield "a comment begins with #", re.sub(r"^(\s*)(//|;|--)", r"\1#", line)
    if not (parts := _ASSIGNMENT.fullmatch(straight)):
        return
    key, sign, doubled, value, rest = parts.groups()
    causes = [smart] * (straight != line) + ["a key and its value are joined by one ="] * (sign + doubled != "=")
    if not _parses(f"{key}= 0"):
        key = _quoted(key.strip())
        causes.append("a key with brackets or spaces needs quotes")
    if not _parses(f"key = {value}"):
        cause, value = _repair_value(value, following)
        causes.append(cause)
    if causes:
        yield causes[0], f"{key.rstrip()} = {value}{rest}"


def _repair_value(value: str, following: str) -> tuple[str, str]:
    if value in ("True", "False"):
        return "TOML writes true and false in lower case", value.lower()
    if not value.startswith(("'", '"')):
        if value.startswith("["):
            return "each item that is not a number needs quotes", re.sub(r"[^\[\],\s][^\[\],]*", r'"\g<0>"', value)
        return "a value that is not a number needs quotes", _quoted(value) if value else "?"
    if len(value) > 1 and value.endswith(value[0]):
        return "this text cannot stand inside these quotes", _quoted(value[1:-1])
    if re.match(r"\n(?!\s*(\[|#|[\w\"'(), ]+\s*=[^=]))[^\n]*\S", following):
        return 'text over several lines begins and ends with """', '"""' + value[1:]
    return "the closing quote is missing", value + value[0]


def _quoted(text: str) -> str:
    quote = '"' if not {'"', "\\"} & set(text) else "'" if "'" not in text else "'''"
    return quote + text + quote


def _parses(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
