"""Splits text into phrases, so that each has at most one move."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.setting import Setting
from hanoi_proofs.grading.reader.shapes import Form, Layout, Phrase, Shape, shape_of
from hanoi_proofs.grading.reader.tokens import PEGS, VALUES, Kind, Token, tokenize, with_pegs

_MOST_CLAUSES, _DISKS = 6, re.compile(r"(?i)dis[ck]s[ *`]*$")  # `The disks (1 and 2)` has no move.
_FLAT, _OPEN, _CLOSE = r"[^()\[\]{}]*", r"[(\[{]", r"[)\]}]"
# The innermost brackets; or those around them, where they add one number, as in `(1, (A, C))`.
_GROUP = re.compile(rf"{_OPEN}((?:[^()\[\]{{}}\d]*\d+[^()\[\]{{}}\d]*{_OPEN}{_FLAT}{_CLOSE})|{_FLAT}){_CLOSE}")


def asides(phrases: list[Phrase]) -> list[Phrase]:
    return [(replace(shape, is_aside=True), places) for shape, places in phrases]


def phrases_of(text: str, setting: Setting) -> list[Phrase]:
    """The moves of a line are in its brackets or outside them. What stands in the other place is a remark."""
    groups = [group for group in _GROUP.finditer(text) if not _is_one_value(group[1], setting)]
    edges = [0, *(edge for group in groups for edge in group.span()), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    inside = [[(replace(x, is_item=True), places) for x, places in _plain(group[1], setting)] for group in groups]
    outside, bracketed = _plain(" ".join(gaps), setting), [phrase for phrases in inside for phrase in phrases]
    items, own = ([shape for shape, _ in phrases if shape.layout] for phrases in (bracketed, outside))
    wording, is_lone = tuple(word for shape, _ in outside for word in shape.wording), len(groups) == len(items) == 1
    has_own = any(x.is_directed or x.peg_kind in PEGS or (is_lone and not x.wording) for x in own)
    if not items or (has_own and len(items) <= len(groups)) or (is_lone and _DISKS.search(gaps[0])):
        is_empty = "[]" in text and not any(shape.slots for shape, _ in outside + bracketed)
        return outside + (asides(bracketed) if wording or own else bracketed) + [(Shape(Form.EMPTY), ())] * is_empty
    if is_lone and len(set(wording) - words.KNOWN) <= 1 and not any(Kind.NAME in x.slots for x, _ in outside):
        whole = _plain(f"{gaps[0]} {groups[0][1]} {gaps[1]}", setting)  # `3. (A, C)`, or `hop(1, A, C)`.
        if len(whole) == 1 and whole[0][0].layout:
            return [(replace(whole[0][0], is_item=True), whole[0][1])]
    found: list[Phrase] = []
    for gap, phrases in zip(gaps, [*inside, []], strict=True):
        for shape, places in _plain(gap, setting):
            if shape.layout and not (found and shape.is_plain):
                found.append((replace(shape, form=Form.SUMMARY, layout=None), ()))
            elif shape.unknown or len(shape.slots) > 1 or shape.form is Form.ELISION:  # Not "and then", or a step.
                found.append((shape, places))
        # One move in a sentence is worded as that is.
        found += [(replace(x, wording=x.wording + wording * (len(items) == 1)), places) for x, places in phrases]
    return found


def _is_one_value(text: str, setting: Setting) -> bool:
    """`(disk 1)`, `[A]` and `(3)` are part of the phrase around them."""
    tokens = [token for token in tokenize(text, setting) if token.kind is not Kind.SIGN]
    others = {token.text for token in tokens if token.kind not in VALUES}
    return _count(tokens) == 1 and others <= words.DISK | words.PEG | words.STEP


@lru_cache(256)
def _plain(text: str, setting: Setting) -> list[Phrase]:
    """Of text without brackets. Dots leave moves out, unless they end a sentence such as `Solving...`."""
    found: list[Phrase] = []
    pieces, told = re.split(r"\.{3,}|[⋮⋯]", text), setting.hints.column_names
    for number, piece in enumerate(pieces, 1):
        phrases = [shape_of(tokens) for tokens in _split(tokenize(piece, setting), setting)]
        for shape, values in phrases:
            if not (shape.wording or shape.layout) and 0 < len(values) == len(told):  # As many as --columns names.
                shape = replace(shape, form=Form.MOVE, layout=Layout(None, told.index("to")))
            found.append((shape, values))
        if words.ELISION.search(piece) or (number < len(pieces) and (not phrases or found[-1][0].layout)):
            found.append((Shape(Form.ELISION), ()))
    return found


def _split(tokens: list[Token], setting: Setting) -> Iterator[list[Token]]:
    clauses = (clause for sentence in _sentences(tokens) for clause in _clauses(with_pegs(sentence, setting)))
    moves = (move for clause in clauses for part in _after_label(clause) for move in _pairs(with_pegs(part, setting)))
    return (part for move in moves for part in _before_remark(move) if any(x.kind is not Kind.SIGN for x in part))


def _count(tokens: list[Token], kinds: tuple[Kind, ...] = VALUES) -> int:
    return sum(token.kind in kinds for token in tokens)


def _cut(tokens: list[Token], signs: str) -> list[list[Token]]:
    ends = [i + 1 for i, token in enumerate(tokens) if token.kind is Kind.SIGN and token.text in signs]
    return [tokens[start:end] for start, end in pairwise([0, *ends, len(tokens)]) if start < end]


def _sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """The full stop after a step's number ends no sentence, and neither do semicolons between single values."""
    signs = ".!?。" + ";" * any(_count(part) > 1 for part in _cut(tokens, ";"))
    sentence: list[Token] = []
    for part in _cut(tokens, signs):
        sentence += part
        has_number_and_stop = part[-1].text == "." and _count(part[-2:], (Kind.NUMBER,))
        if not has_number_and_stop or (_count(sentence) > 1 and _count(part[-3:], (Kind.WORD, Kind.ARROW))):
            yield sentence
            sentence = []
    yield sentence


def _ends(tokens: list[Token]) -> list[int]:
    """The places of the pegs that have names, or else of the numbers on either side of an arrow."""
    if named := [i for i, token in enumerate(tokens) if token.kind in PEGS]:
        return named
    arrows = [i for i, token in enumerate(tokens[1:-1], 1) if token.kind is Kind.ARROW]
    return sorted({j for i in arrows for j in (i - 1, i + 1) if tokens[j].kind is Kind.NUMBER})


def _clauses(tokens: list[Token]) -> Iterator[list[Token]]:
    """A comma parts two moves, and not the values of one."""
    left, parts = len(_ends(tokens)), _cut(tokens, ",、|")
    patterns = {tuple(x.kind for x in part if x.kind in VALUES or x.text in words.TO) for part in parts}
    is_alike = len(patterns) == 1 and _count(parts[0]) > 1
    if not left or (is_alike and left == len(parts) and words.TO & {x.text for x in parts[0]}):
        yield from parts if is_alike else [tokens]
        return
    clause: list[Token] = []
    for part in _cut(tokens, ",、|:"):
        clause += part
        if 2 <= (here := len(_ends(clause))) <= left - 2:
            yield clause
            clause, left = [], left - here
    yield clause


def _after_label(tokens: list[Token]) -> list[list[Token]]:
    """A prompt or a caption, up to its colon, is no part of the move that follows. The name of the task is."""
    label, *rest = _cut(tokens, ":") or [[]]
    texts = {token.text for token in label}
    is_caption = texts & (words.MANY | words.COUNT) or not (_count(label) or texts & (words.KNOWN | words.ROLES.keys()))
    is_legend = texts - {":"} <= words.MANY and not _count(tokens, (Kind.ARROW,))
    is_item = texts & words.MANY and _count(label) and label[0].kind is Kind.NUMBER
    is_task = texts & (words.TASK | words.PHASE) or is_legend or is_item
    is_part = not is_caption or is_task or _count(label, PEGS) or texts & (words.STEP | words.STEP_AFTER)
    return [label, tokens[len(label) :]] if rest and not is_part else [tokens]


def _pairs(tokens: list[Token]) -> list[list[Token]]:
    """`A->C A->B`: with nothing else to go by, a move ends at its second peg."""
    ends = _ends(tokens)
    pairs = list(zip(ends[::2], ends[1::2], strict=False))
    links = {tuple(token.text for token in tokens[i + 1 : j]) for i, j in pairs}
    gaps = (tokens[j + 1 : i] for j, i in zip(ends[1::2], ends[2::2], strict=False))
    is_chain = any(token.kind is Kind.ARROW for gap in gaps for token in gap)
    if len(ends) < 4 or len(ends) % 2 or len(links) > 1 or is_chain:
        return [tokens]
    return [tokens[start:end] for start, end in pairwise([0, *(j + 1 for _, j in pairs[:-1]), len(tokens)])]


def _before_remark(tokens: list[Token]) -> list[list[Token]]:
    """`3. B to C, and all are home`: a clause after a move that is beyond doubt does not change it."""
    for part in accumulate(_cut(tokens, ",:-–—")[:-1][:_MOST_CLAUSES]):
        shape, tail = shape_of(part)[0], tokens[len(part) :]
        is_sure = shape.is_plain and (shape.is_numbered or shape.disks or not shape.wording) and shape.is_directed
        if is_sure and len(shape.ends) == 2 and len({x.text for x in tail if x.kind is Kind.WORD} - words.KNOWN) > 1:
            return [part, tail]
    return [tokens]
