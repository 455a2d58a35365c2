"""Parses an expression with `ast`, keeping exact numbers and each node's place. Nothing is executed."""

import ast
import sys
import threading
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

from hanoi_proofs import limits
from hanoi_proofs.claims.language.tokens import Token, tokenize
from hanoi_proofs.claims.source import Source, Span, SpecError
from hanoi_proofs.claims.spec import Body

Spans = dict[ast.AST, Span]
Comprehension = ast.GeneratorExp | ast.ListComp  # It has one item for each instance of its loops.
AnyComprehension = Comprehension | ast.SetComp
_LARGEST_EXPONENT = 1_000  # A literal is computed as it is read, before any time-out applies.
_RECURSION_LIMIT_LOCK = threading.RLock()  # Threads share Python's limit.


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """Lets a walk over the deepest permitted expression finish.

    Since Python 3.12, this helps only calls from Python to Python. So a walk must not call itself through code in C,
    such as `map`, `partial`, `cache`, a generator or an object's `__call__`, which has a low limit of its own.
    """
    with _RECURSION_LIMIT_LOCK:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(usual + 10 * limits.EXPRESSION_DEPTH)
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)


def parse(body: Body, spans: Spans) -> ast.expr:
    """Gives the tree of an expression or of a TOML array. The place of each of its nodes goes into `spans`."""
    if isinstance(body, Source):
        return _parse_expression(body, spans)
    bracket, items = body
    tree = ast.List([parse(item, spans) for item in items], ast.Load())
    spans[tree] = Span(bracket, 0, 1)
    return tree


def _parse_expression(source: Source, spans: Spans) -> ast.expr:
    tokens = tokenize(source)
    if not tokens:
        raise source.error(0, 0, "the expression is empty")
    # Python sees one line of ASCII, so it neither rounds a number, changes a name, nor counts columns in bytes.
    words = [_stand_in(token) for token in tokens]
    widths = [len(word) + 1 for word in words]
    starts = list(accumulate(widths[:-1], initial=0))

    def token_at(column: int) -> Token:
        return tokens[bisect_right(starts, column) - 1]

    try:
        tree = ast.parse(" ".join(words), mode="eval").body
    except SyntaxError as error:
        token = token_at((error.offset or 0) - 1)
        hint = "" if error.msg.startswith("invalid syntax") else error.msg
        raise source.error(token.start, token.end, f"the expression breaks off at {token.text!r}", hint) from None
    except (RecursionError, MemoryError):
        raise _too_deep(source) from None
    if depth(tree) > limits.EXPRESSION_DEPTH:
        raise _too_deep(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.expr):
            first = token_at(node.col_offset)
            last = token_at((node.end_col_offset or 1) - 1)
            spans[node] = Span(source, first.start, last.end)
            _restore(node, first, last, spans[node])
    return tree


def _too_deep(source: Source) -> SpecError:
    message = f"operations may nest at most {limits.EXPRESSION_DEPTH:,} deep"
    return source.error(0, 1, message, "write a long sum as sum([...])")


def _stand_in(token: Token) -> str:
    """The ASCII that Python's parser is given in place of a token."""
    match token.kind:
        case "number":
            return "0"
        case "text":
            return "''"
        case "name" if not token.text.isascii():
            return "x"
    return token.text


def _restore(node: ast.expr, first: Token, last: Token, span: Span) -> None:
    """Replaces the stand-in in a node by what the user wrote. `first` and `last` are the node's outermost tokens."""
    match node:
        case ast.Name():
            node.id = first.text
        case ast.Attribute():
            node.attr = last.text
        case ast.Constant() if first.kind == "text":
            node.value = first.text[1:-1]
        case ast.Constant() if first.kind == "number":
            node.value = _number(first.text, span)  # type: ignore[assignment]  # A fraction, too.


def _number(text: str, span: Span) -> int | Fraction:
    """The exact value of a written number."""
    try:
        if text[:2] in ("0x", "0o", "0b"):
            return int(text, 0)
        decimal = Decimal(text)
    except (ValueError, ArithmeticError):
        raise span.error(f"{text!r} is not a number that can be read") from None
    if abs(decimal.adjusted()) > len(text) + _LARGEST_EXPONENT:
        raise span.error(f"the exponent after e may be at most {_LARGEST_EXPONENT:,}", "write a power, as in 10^5000")
    exact = Fraction(decimal)
    return exact.numerator if exact.denominator == 1 else exact


def depth(tree: ast.AST) -> int:
    """How deep operations nest. Each clause of a comprehension is a loop inside the one before."""
    deepest = 0
    pending = [(tree, 1)]
    while pending:
        node, level = pending.pop()
        deepest = max(deepest, level)
        step = len(node.generators) if isinstance(node, AnyComprehension) else 1
        for child in ast.iter_child_nodes(node):
            pending.append((child, level + step))
    return deepest


def quoted_text(node: ast.expr) -> str | None:
    """The text, if the node is text in quotes."""
    match node:
        case ast.Constant(str(text)):
            return text
    return None


def whole_literal(node: ast.expr | None) -> int | None:
    """The value of a written whole number, such as `2` or `-1`."""
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return -value
    return None
