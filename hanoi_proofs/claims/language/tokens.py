"""Splits a claim, as people type it, into Python's tokens, and refuses any that Python could misread."""

import keyword
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hanoi_proofs import limits
from hanoi_proofs.claims.language.errors import Misspelt
from hanoi_proofs.claims.source import Source

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
# The signs that people type for Python's operators.
_SYMBOLS = {
    "^": "**",
    "−": "-",
    "×": "*",
    "·": "*",
    "⋅": "*",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}
BRACKETS = {"(": ")", "[": "]", "{": "}"}
_FOREIGN_KINDS = ("smart", "braced", "state", "stray", "other")  # These groups of `_TOKEN` are never allowed.
_TOKEN = re.compile(
    rf"""
      (?P<space>\s+|\\\n) | (?P<comment>\#[^\n]*)
    | (?P<superscript>[{SUPERSCRIPTS}][{SUPERSCRIPTS} ]*(?<!\ ))
    | (?P<number>0[xob][0-9a-fA-F_]+
        | (?:[0-9][0-9_]*(?:\.(?!\.)[0-9_]*)?|\.[0-9][0-9_]*)(?:[eE][-+]?[0-9]+)?)
    | (?P<name>[^\W{SUPERSCRIPTS}]+)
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
    """A token in Python's spelling, with the offsets of what the user wrote for it."""

    kind: str
    text: str
    start: int
    end: int

    @property
    def is_value(self) -> bool:
        """Whether the token is an operand on its own."""
        return self.kind in ("number", "name", "text")

    @property
    def ends_value(self) -> bool:
        """Whether an operand can end with the token."""
        return self.is_value or self.text in BRACKETS.values()


EDGE = Token("symbol", "", 0, 0)  # Stands before the first token, and after the last.


def tokenize(source: Source) -> list[Token]:
    """Gives the tokens of an expression without its comments, or raises `SpecError`."""
    if len(source.text) > limits.EXPRESSION_CHARACTERS:
        raise source.error(0, 1, f"an expression may have at most {limits.EXPRESSION_CHARACTERS:,} characters")
    tokens = []
    for token in split(source.text):
        if is_misspelt(token, source):
            raise _refusal(token, source)
        if token.kind != "comment":
            tokens.append(token)
    for before, token, after in with_neighbours(tokens):
        if lacks_operator(before, token) or is_power_of_superscript(before, token):
            raise _refusal(token, source)
        if is_stray_bar(before, token, after):
            raise _refusal(token, source)
    _require_balanced(tokens, source)
    return tokens


def split(text: str, offset: int = 0) -> Iterator[Token]:
    """Splits text into tokens, and checks nothing. A superscript becomes a power, so `2ⁿ⁻¹` gives `2**(n-1)`."""
    for match in _TOKEN.finditer(text):
        kind = str(match.lastgroup)
        written = match[0]
        start = offset + match.start()
        end = offset + match.end()
        if kind == "superscript":
            yield Token("symbol", "**", start, start)
            yield Token("symbol", "(", start, start)
            yield from split(unicodedata.normalize("NFKC", written), start)
            yield Token("end of superscript", ")", end, end)
        elif keyword.iskeyword(written) and written not in ("True", "False"):
            yield Token("keyword", written, start, end)
        elif kind != "space":
            yield Token(kind, _SYMBOLS.get(written, written), start, end)


def with_neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Gives each token between the one before it and the one after it."""
    padded = [EDGE, *tokens, EDGE]
    return zip(padded, padded[1:], padded[2:], strict=False)


def is_misspelt(token: Token, source: Source) -> bool:
    """Whether a token is refused wherever it stands."""
    match token.kind:
        case "comment":
            # If a backslash in TOML has joined two lines, the second looks like code but is part of the comment.
            return "\n" in source.as_written(token.start, token.end)
        case "number":
            # Otherwise `1,000` would be read as the pair of 1 and 0.
            return re.fullmatch("0[0-9_]+", token.text) is not None
        case "name":
            return not (token.text.isidentifier() and unicodedata.is_normalized("NFKC", token.text))
    return token.kind in _FOREIGN_KINDS


def lacks_operator(left: Token, right: Token) -> bool:
    """Whether two operands stand side by side, as in `2n` or `2(n + 1)`. A name before a bracket is a call."""
    if right.text == "(":
        return left.ends_value and left.kind != "name"
    return left.ends_value and right.is_value


def is_power_of_superscript(left: Token, right: Token) -> bool:
    """Whether a power follows a superscript, as in `2ⁿ^2`, which can be read in two ways."""
    return left.kind == "end of superscript" and right.text == "**"


def is_stray_bar(before: Token, token: Token, after: Token) -> bool:
    """Whether a token is a bar that does not stand between two operands, such as a bar of `|x|`."""
    if token.text != "|":
        return False
    if not before.ends_value:
        return True
    if after.text in ("+", "-"):
        # Python would read `2|x| - 1` as `2 | x | -1`. Only the spaces show that the second bar closes.
        return before.end == token.start and token.start < after.start
    return not (after.is_value or after.text in BRACKETS)


def _refusal(token: Token, source: Source) -> Misspelt:
    error = source.error(token.start, token.end, f"the expression cannot be read at {token.text!r}")
    return Misspelt(error.problem, source)


def _require_balanced(tokens: list[Token], source: Source) -> None:
    opened: list[Token] = []
    for token in tokens:
        if token.text in BRACKETS:
            opened.append(token)
            if len(opened) > limits.BRACKETS:
                raise source.error(token.start, token.end, f"brackets may nest at most {limits.BRACKETS} deep")
        elif token.text in BRACKETS.values():
            if not opened or BRACKETS[opened[-1].text] != token.text:
                raise source.error(token.start, token.end, f"this '{token.text}' closes no bracket of its kind")
            opened.pop()
    if opened:
        unclosed = opened[-1]
        raise source.error(unclosed.start, unclosed.end, f"this '{unclosed.text}' is never closed")
