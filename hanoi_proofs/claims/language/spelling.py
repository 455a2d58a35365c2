"""Splits a claim, as people type it, into Python's tokens; a near miss gets its cause and its mend."""

import keyword
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs import limits
from hanoi_proofs.claims.source import Source

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_SYMBOLS = {"^": "**", "−": "-", "×": "*", "·": "*", "⋅": "*", "≤": "<=", "≥": ">=", "≠": "!="}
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
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(
    rf"""
      (?P<space>\s+|\\\n) | (?P<comment>\#[^\n]*)
    | (?P<raised>[{_RAISED}][{_RAISED} ]*(?<!\ ))
    | (?P<number>0[xob][0-9a-fA-F_]+
        | (?:[0-9][0-9_]*(?:\.(?!\.)[0-9_]*)?|\.[0-9][0-9_]*)(?:[eE][-+]?[0-9]+)?)
    | (?P<name>[^\W{_RAISED}]+)
    | (?P<text>"[^"]*"|'[^']*')
    | (?P<smart>[“”„‘’][^“”„‘’]*[“”‘’])
    | (?P<braced>\^\{{[^{{}}]*\}})
    | (?P<state><\ *[a-hA-H]\ *:\ *\[[^<>]*>)
    | (?P<stray>===|!==|<>|=<|=!|[<>=!]\ =(?!=)|=>|->|&&|\|\||\.\.\.?)
    | (?P<symbol>\*\*|//|<<|>>|[=!<>]=|[-+*/%&|<>()\[\]{{}},:.{re.escape("".join(_SYMBOLS))}])
    | (?P<other>.)
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int

    @property
    def is_value(self) -> bool:
        return self.kind in ("number", "name", "text")

    @property
    def ends_value(self) -> bool:
        return self.is_value or self.text in _BRACKETS.values()


_EDGE = Token("symbol", "", 0, 0)  # Stands before the first token, and after the last.


class _Slip(NamedTuple):
    start: int
    end: int
    message: str
    hint: str = ""
    instead: str | None = None


def tokenize(source: Source) -> list[Token]:
    if len(source.text) > limits.EXPRESSION_CHARACTERS:
        raise source.error(0, 1, f"an expression may have at most {limits.EXPRESSION_CHARACTERS:,} characters")
    everything = list(_split(source.text, 0))
    comments = [token for token in everything if token.kind == "comment"]
    tokens = _with_operator_names_marked([token for token in everything if token.kind != "comment"])
    found = [*_misspellings([*tokens, *comments], source), *_juxtapositions(tokens, source), *_bars(tokens)]
    if slips := sorted(found, key=lambda slip: slip[:2]):
        edits = [(slip.start, slip.end, slip.instead) for slip in slips if slip.instead is not None]
        first = slips[0]
        raise source.error(first.start, first.end, first.message, first.hint, edits if first.instead else [])
    _require_balanced(tokens, source)
    return tokens


def _split(text: str, shift: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        kind, start, end = str(match.lastgroup), match.start() + shift, match.end() + shift
        if kind == "raised":
            yield from (Token("symbol", "**", start, start), Token("symbol", "(", start, start))
            yield from _split(unicodedata.normalize("NFKC", match[0]), start)
            yield Token("lowered", ")", end, end)
        elif kind == "name" and keyword.iskeyword(match[0]) and match[0] not in ("True", "False"):
            yield Token("keyword", match[0], start, end)
        elif kind != "space":
            yield Token(kind, _SYMBOLS.get(match[0], match[0]), start, end)


def _with_operator_names_marked(tokens: list[Token]) -> list[Token]:
    """A name cannot stand beside another value, so there `mod` or `NOT` is meant as an operator."""
    marked = [_EDGE]
    for token, after in pairwise([*tokens, _EDGE]):
        is_operator = marked[-1].ends_value or (token.text == "NOT" and after.is_value)
        marked.append(token._replace(kind="stray") if is_operator and token.text in OPERATOR_NAMES else token)
    return marked[1:]


def _misspellings(tokens: list[Token], source: Source) -> Iterator[_Slip]:
    for before, (kind, text, start, end) in pairwise([_EDGE, *tokens]):
        plain, quote = unicodedata.normalize("NFKC", text), source.free_quote
        if kind == "comment" and "\n" in source.as_written(start, end):
            yield _Slip(start, end, "this comment swallows the next line", "remove the backslash that joins them")
        elif kind == "smart":
            yield _Slip(start, end, "typographic quotes", "use straight ones", quote + text[1:-1] + quote)
        elif kind == "braced":
            yield _Slip(start, end, "an exponent goes in round brackets", "", f"^({text[2:-1]})")
        elif kind == "state":
            yield _Slip(start, end, "a written state goes inside state(...)", "", f"state({quote}{text}{quote})")
        elif kind == "number" and re.fullmatch("0[0-9_]+", text):
            yield _Slip(start, end, "a number cannot begin with 0", "group digits with _, as in 1_000")
        elif text == "=" and before.text in _NAMED_ARGUMENTS:
            yield _Slip(before.start, end, "arguments cannot be given by name", _NAMED_ARGUMENTS[before.text])
        elif kind in ("stray", "other"):
            instead = _MENDS.get(text) or (plain if plain != text and plain.isascii() else None)
            yield _stray(source, start, end, instead)
        elif kind == "name" and (plain != text or not text.isidentifier()):
            yield _stray(source, start, end, plain if plain.isascii() else None)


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
        if left.kind == "lowered" and right.text == "**":
            yield _Slip(right.start, right.end, "a power of a superscript can be read in two ways", "add brackets")
        if left.ends_value and (right.is_value or (right.text == "(" and left.kind != "name")):
            written = source.text[left.start : right.end]
            gap = source.text[left.end : right.start]
            is_product = left.kind == "number" or (not gap and left.kind != "name")
            # In 2^2n and 1/2n a * alone would bind otherwise than the writer means.
            if is_product and (
                (before and before.text in ("**", "/", "//", "%")) or source.text[right.start] in _RAISED
            ):
                yield _Slip(left.start, right.end, f"{written!r} needs a * to multiply", "bracket it, as in 2^(2*n)")
            elif is_product and right.kind != "number":
                instead = source.text[left.start : left.end] + "*"
                yield _Slip(left.start, right.start, f"{written!r} needs a * to multiply", "write *", instead)
            else:
                yield _Slip(left.start, right.end, f"an operator or a comma is missing in {written!r}")


def _bars(tokens: list[Token]) -> Iterator[_Slip]:
    """The bars of |x|. Python would even accept `2|x| - 1`, as `2 | x | -1`."""
    for before, bar, after in zip([_EDGE, *tokens], tokens, [*tokens[1:], _EDGE], strict=False):
        if bar.text == "|":
            has_sign = after.text in ("+", "-") and not before.end == bar.start < after.start
            if not (before.ends_value and (after.is_value or after.text in _BRACKETS or has_sign)):
                hint = "an absolute value is abs(x)"
                yield _Slip(bar.start, bar.end, "'|' stands between two whole numbers or two sets", hint)


def _require_balanced(tokens: list[Token], source: Source) -> None:
    opened: list[Token] = []
    for token in tokens:
        if token.text in _BRACKETS:
            opened.append(token)
            if len(opened) > limits.BRACKETS:
                raise source.error(token.start, token.end, f"brackets may nest at most {limits.BRACKETS} deep")
        elif token.text in _BRACKETS.values() and (not opened or _BRACKETS[opened.pop().text] != token.text):
            raise source.error(token.start, token.end, f"this '{token.text}' closes no bracket of its kind")
    if opened:
        raise source.error(opened[-1].start, opened[-1].end, f"this '{opened[-1].text}' is never closed")
