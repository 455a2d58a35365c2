"""The moves of a line are in its brackets or outside them. What stands in the other place is a remark."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.setting import Setting
from hanoi_proofs.grading.reader.shapes import Form, Frame, Phrase, Shape
from hanoi_proofs.grading.reader.tokens import PEGS, VALUES, Kind, tokenize

BOUNDARY: Phrase = (Shape(Form.PROSE), ())  # The end of a list, or of a block of code.

_FLAT, _OPEN, _CLOSE = r"[^()\[\]{}]*", r"[(\[{]", r"[)\]}]"
_GROUP = re.compile(rf"{_OPEN}({_FLAT}(?:{_OPEN}{_FLAT}{_CLOSE}{_FLAT})?){_CLOSE}")
_INNER = re.compile(rf"{_OPEN}({_FLAT}){_CLOSE}")


def framed(phrases: Iterable[Phrase], frame: Frame) -> list[Phrase]:
    return [(replace(shape, frame=frame), places) for shape, places in phrases]


def _items(phrases: list[Phrase]) -> list[Phrase]:
    return [(replace(shape, is_item=True), places) for shape, places in phrases]


def _moves(phrases: Iterable[Phrase]) -> list[Shape]:
    return [shape for shape, _ in phrases if shape.form is Form.MOVE]


class Brackets:
    def __init__(self, setting: Setting, phrases_of: Callable[[str], list[Phrase]]) -> None:
        self._setting, self._phrases_of = setting, phrases_of

    def phrases(self, text: str) -> list[Phrase]:
        groups = [group for group in _groups(text) if not self._is_one_value(group[1])]
        edges = [0, *(edge for group in groups for edge in group.span()), len(text)]
        gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        inside, outside = [_items(self._phrases_of(group[1])) for group in groups], self._phrases_of(" ".join(gaps))
        bracketed = [phrase for phrases in inside for phrase in phrases]
        is_list = gaps[0].rstrip().endswith(("[", "(", "{")) or any(len(_moves(phrases)) > 1 for phrases in inside)
        is_lone = len(groups) == len(_moves(bracketed)) == 1
        has_own = any(x.is_directed or x.peg_kind in PEGS or (is_lone and not x.wording) for x in _moves(outside))
        if _moves(bracketed) and (is_list or not has_own):
            is_quoted = len(_moves(bracketed)) == 1 and not is_list and any(shape.wording for shape, _ in outside)
            found = self._with_label(groups[0][1], *gaps) if is_lone and not is_list else []
            found = found or [*self._in_order(gaps, inside, is_quoted)]
        else:
            is_remark = any(shape.wording or shape.form is Form.MOVE for shape, _ in outside)
            found = outside + (framed(bracketed, Frame.ASIDE) if is_remark else bracketed)
            found += [(Shape(Form.EMPTY), ())] * ("[]" in text and not any(x.slots for x, _ in outside + bracketed))
        return found + [BOUNDARY] * (gaps[-1].count("]") > gaps[-1].count("["))

    def _is_one_value(self, text: str) -> bool:
        """`(disk 1)`, `[A]` and `(3)` are part of the phrase around them."""
        tokens = [token for token in tokenize(text, self._setting) if token.kind is not Kind.SIGN]
        others = {token.text for token in tokens if token.kind not in VALUES}
        return sum(token.kind in VALUES for token in tokens) == 1 and others <= words.DISK | words.PEG | words.STEP

    def _with_label(self, move: str, before: str, after: str) -> list[Phrase]:
        """`3. (A, C)`, or `hop(1, A, C)`: a bracket with no more than a label is one phrase with it."""
        phrases, label = self._phrases_of(f"{before} {move} {after}"), tokenize(f"{before} {after}", self._setting)
        is_label = len({token.text for token in label if token.kind is Kind.WORD} - words.KNOWN) <= 1
        is_label = is_label and all(token.kind is not Kind.NAME for token in label)
        return _items(phrases) if is_label and len(phrases) == len(_moves(phrases)) == 1 else []

    def _in_order(self, gaps: list[str], inside: list[list[Phrase]], is_quoted: bool) -> Iterator[Phrase]:
        for i, gap in enumerate(gaps):
            for shape, places in self._phrases_of(gap):
                is_link = shape.form in (Form.PROSE, Form.BROKEN) and not shape.unknown and len(shape.slots) <= 1
                if shape.form is Form.MOVE and (i == 0 or not shape.is_plain):
                    yield replace(shape, form=Form.SUMMARY, layout=None), ()
                elif shape.is_lone_number and re.search(rf",\s*{_OPEN}\d", gap):  # An item that lacks values.
                    yield replace(shape, is_directed=True), places
                elif not is_link:  # Such as "and then", or a step's number.
                    yield shape, places
            if i < len(inside):
                yield from [BOUNDARY] * bool(re.search(_CLOSE, gap) if i else gap.count("[") > gap.count("]"))
                yield from framed(inside[i], Frame.QUOTED) if is_quoted else inside[i]


def _groups(text: str) -> Iterator[re.Match[str]]:
    """The innermost brackets; or those around them, where they add one number, as in `(1, (A, C))`."""
    for group in _GROUP.finditer(text):
        inner = _INNER.search(text, group.start(1), group.end(1))
        rest = text[group.start(1) : inner.start()] + " " + text[inner.end() : group.end(1)] if inner else ""
        yield inner if inner and len(re.findall(r"\d+", rest)) != 1 else group
