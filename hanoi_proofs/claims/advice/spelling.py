"""Says why the tokenizer refused an expression, and mends the near misses."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.claims.advice.mending import source_error
from hanoi_proofs.claims.language.tokens import (
    EDGE,
    SUPERSCRIPTS,
    Token,
    is_misspelt,
    is_power_of_superscript,
    is_stray_bar,
    lacks_operator,
    split,
    with_neighbours,
)
from hanoi_proofs.claims.source import Source, SpecError

_NAMED_ARGUMENTS = {
    "key": "take the values themselves, as in max(f(x) for x in xs); for the items, [x for x in xs if f(x) == best]",
    "default": "test for an empty list, as in max(xs) if len(xs) > 0 else 0",
    "start": "write enumerate(xs, 1), or 1 + sum(xs)",
    "reverse": "write sorted(xs)[::-1]",
    "strict": "compare the lengths, as in len(xs) == len(ys)",
}
_MENDS = {
    **dict.fromkeys(("=", "===", "= ="), "=="),
    **dict.fromkeys(("<>", "!==", "=!", "! ="), "!="),
    **dict.fromkeys(("=<", "≦", "⩽"), "<="),
    **dict.fromkeys(("≧", "⩾"), ">="),
    **dict.fromkeys("–—‐‑", "-"),
    **dict.fromkeys(("&&", "∧", "AND"), " and "),
    **dict.fromkeys(("||", "∨", "OR"), " or "),
    "NOT": "not",
    **{"¬": "not ", "∈": " in ", "∉": " not in ", "÷": "/", "∗": "*", "> =": ">=", "< =": "<="},
}
_HINTS = {
    **dict.fromkeys(("->", "→", "⇒", "implies"), "write 'p implies q' as 'not p or q'"),
    "=>": "write 'p implies q' as 'not p or q', and 'at least' as >=",
    **dict.fromkeys(("..", "...", "…"), "the numbers from 1 to n are range(1, n + 1)"),
    **dict.fromkeys("\"'", "the closing quote is missing"),
    "mod": "write %, which binds as tightly as *",
    "!": "write 'not', or != for 'differs from'",
    "∀": "write all(... for s in states)",
    "∃": "write any(... for s in states)",
}
OPERATOR_NAMES = {  # People write these as operators. Anywhere else they are names like any other.
    **{name: f"write '{name.lower()}', in lower case" for name in ("AND", "OR", "NOT")},
    **{name: _HINTS[name] for name in ("implies", "mod")},
}


class _Slip(NamedTuple):
    start: int
    end: int
    message: str
    hint: str = ""
    instead: str | None = None


def explain_misspelling(source: Source) -> SpecError:
    """Makes the error for the first slip of a refused expression. Its mended line mends the other slips too."""
    everything = list(split(source.text))
    comments = [token for token in everything if token.kind == "comment"]
    tokens = _with_operator_names_marked([token for token in everything if token.kind != "comment"])
    slips = [*_misspellings([*tokens, *comments], source), *_juxtapositions(tokens, source), *_bars(tokens)]
    slips.sort(key=lambda slip: (slip.start, slip.end))
    edits = [(slip.start, slip.end, slip.instead) for slip in slips if slip.instead is not None]
    first = slips[0]
    return source_error(source, first.start, first.end, first.message, first.hint, edits if first.instead else [])


def _with_operator_names_marked(tokens: list[Token]) -> list[Token]:
    """A name cannot stand beside another value, so there `mod` or `NOT` is meant as an operator."""
    marked = [EDGE]
    for token, after in pairwise([*tokens, EDGE]):
        is_operator = marked[-1].ends_value or (token.text == "NOT" and after.is_value)
        marked.append(token._replace(kind="stray") if is_operator and token.text in OPERATOR_NAMES else token)
    return marked[1:]


def _misspellings(tokens: list[Token], source: Source) -> Iterator[_Slip]:
    quote = _free_quote(source)
    for before, token in pairwise([EDGE, *tokens]):
        if not is_misspelt(token, source):
            continue
        kind, text, start, end = token
        plain = unicodedata.normalize("NFKC", text)
        if kind == "comment":
            yield _Slip(start, end, "this comment swallows the next line", "remove the backslash that joins them")
        elif kind == "smart":
            yield _Slip(start, end, "typographic quotes", "use straight ones", quote + text[1:-1] + quote)
        elif kind == "braced":
            yield _Slip(start, end, "an exponent goes in round brackets", "", f"^({text[2:-1]})")
        elif kind == "state":
            yield _Slip(start, end, "a written state goes inside state(...)", "", f"state({quote}{text}{quote})")
        elif kind == "number":
            yield _Slip(start, end, "a number cannot begin with 0", "group digits with _, as in 1_000")
        elif kind == "name":
            yield _stray(source, start, end, plain if plain.isascii() else None)
        elif text == "=" and before.text in _NAMED_ARGUMENTS:
            yield _Slip(before.start, end, "arguments cannot be given by name", _NAMED_ARGUMENTS[before.text])
        else:
            instead = _MENDS.get(text) or (plain if plain != text and plain.isascii() else None)
            yield _stray(source, start, end, instead)


def _free_quote(source: Source) -> str:
    """A quotation mark that can go inside the expression as it stands in its document."""
    before = source.document.text[: source.offsets[0]]
    return "'" if before.endswith('"') else '"'


def _stray(source: Source, start: int, end: int, instead: str | None) -> _Slip:
    text = source.text[start:end]
    if instead is None:
        return _Slip(start, end, f"{text!r} has no meaning in a claim", _HINTS.get(text, ""))
    if source.text[start - 1 : start].isspace() and source.text[end : end + 1].isspace():
        instead = instead.strip()
    message = "'=' does not compare" if text == "=" else f"{text!r} has no meaning in a claim"
    return _Slip(start, end, message, f"write {instead.strip()}", instead)


def _juxtapositions(tokens: list[Token], source: Source) -> Iterator[_Slip]:
    for before, left, right in zip([None, *tokens], tokens, tokens[1:], strict=False):
        if is_power_of_superscript(left, right):
            yield _Slip(right.start, right.end, "a power of a superscript can be read in two ways", "add brackets")
        if lacks_operator(left, right):
            written = source.text[left.start : right.end]
            gap = source.text[left.end : right.start]
            is_product = left.kind == "number" or (not gap and left.kind != "name")
            # In 2^2n and 1/2n a * alone would bind otherwise than the writer means.
            if is_product and (
                (before and before.text in ("**", "/", "//", "%")) or source.text[right.start] in SUPERSCRIPTS
            ):
                yield _Slip(left.start, right.end, f"{written!r} needs a * to multiply", "bracket it, as in 2^(2*n)")
            elif is_product and right.kind != "number":
                instead = source.text[left.start : left.end] + "*"
                yield _Slip(left.start, right.start, f"{written!r} needs a * to multiply", "write *", instead)
            else:
                yield _Slip(left.start, right.end, f"an operator or a comma is missing in {written!r}")


def _bars(tokens: list[Token]) -> Iterator[_Slip]:
    for before, token, after in with_neighbours(tokens):
        if is_stray_bar(before, token, after):
            hint = "an absolute value is abs(x)"
            yield _Slip(token.start, token.end, "'|' stands between two whole numbers or two sets", hint)
