"""Splits text that has no brackets into phrases, so that each has at most one move."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.parsing import shape_of
from hanoi_proofs.grading.reader.setting import Setting
from hanoi_proofs.grading.reader.shapes import Form, Layout, Phrase, Shape
from hanoi_proofs.grading.reader.tokens import PEGS, VALUES, Kind, Token, tokenize, with_pegs

_MOST_CLAUSES = 6
_DENIED = re.compile(r"\?(?=\W*(?:no|nope|not)\b)", re.IGNORECASE)  # "A to C? No."


def phrases_of(text: str, setting: Setting) -> list[Phrase]:
    """Dots leave moves out, unless they end a sentence such as `Solving...`."""
    found: list[Phrase] = []
    pieces = re.split(r"\.{3,}|[⋮⋯]", _DENIED.sub(" not?", text))
    for number, piece in enumerate(pieces, 1):
        phrases = [_as_told(shape_of(tokens), setting) for tokens in _split(tokenize(piece, setting), setting)]
        is_prose = bool(phrases) and phrases[-1][0].form is not Form.MOVE
        found += phrases
        if words.ELISION.search(piece) or (number < len(pieces) and not is_prose):
            found.append((Shape(Form.ELISION), ()))
    return found


def _as_told(phrase: Phrase, setting: Setting) -> Phrase:
    """Bare values are a move if --columns names as many. That then gives their layout."""
    shape, values = phrase
    if shape.form is Form.BROKEN and not shape.wording and 0 < len(values) == len(setting.hints.column_names):
        return replace(shape, form=Form.MOVE, layout=Layout(None, setting.hints.column_names.index("to"))), values
    return phrase


def _split(tokens: list[Token], setting: Setting) -> Iterator[list[Token]]:
    for sentence in _sentences(tokens):
        for clause in _clauses(with_pegs(sentence, setting)):
            parts = [part for piece in _after_label(clause) for part in _pairs(with_pegs(piece, setting))]
            parts = [piece for part in parts for piece in _before_remark(part)]
            yield from (part for part in parts if any(token.kind is not Kind.SIGN for token in part))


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
    left = len(_ends(tokens))
    parts = _cut(tokens, ",、|" + ":" * bool(left))
    if not left:
        patterns = {tuple(x.kind for x in part if x.kind in VALUES or x.text in words.TO) for part in parts}
        yield from parts if len(patterns) == 1 and _count(parts[0]) > 1 else [tokens]
        return
    clause: list[Token] = []
    for part in parts:
        clause += part
        if 2 <= (here := len(_ends(clause))) <= left - 2:
            yield clause
            clause, left = [], left - here
    yield clause


def _after_label(tokens: list[Token]) -> list[list[Token]]:
    """A prompt or a caption, up to its colon, is no part of the move that follows. The name of the task is."""
    label, *rest = _cut(tokens, ":") or [[]]
    texts = {token.text for token in label}
    is_about_all = bool(texts & (words.MANY | words.COUNT))
    is_caption = is_about_all or not (_count(label) or texts & (words.KNOWN | words.ROLES.keys()))
    is_legend = texts - {":"} <= words.MANY and not _count(tokens, (Kind.ARROW,))
    is_task = (
        bool(texts & (words.TASK | words.PHASE))
        or is_legend
        or (bool(texts & words.MANY and _count(label)) and label[0].kind is Kind.NUMBER)
    )
    if not rest or not is_caption or is_task or _count(label, PEGS) or texts & (words.STEP | words.STEP_AFTER):
        return [tokens]
    return [label, tokens[len(label) :]]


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
        if shape.is_plain and (shape.is_numbered or shape.names_a_disk or not shape.wording) and shape.is_directed:
            assert shape.layout
            unknown = {token.text for token in tail if token.kind is Kind.WORD} - words.KNOWN
            if shape.layout.source is not None and len(unknown) > 1:
                return [part, tail]
    return [tokens]
