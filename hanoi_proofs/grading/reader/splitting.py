"""Turns a line into phrases with their values, without the states and the comments that it has."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.brackets import BOUNDARY, Brackets, framed
from hanoi_proofs.grading.reader.phrases import phrases_of
from hanoi_proofs.grading.reader.pictures import States
from hanoi_proofs.grading.reader.remarks import tidied, with_remarks
from hanoi_proofs.grading.reader.setting import Setting
from hanoi_proofs.grading.reader.shapes import Form, Frame, Phrase, Shape
from hanoi_proofs.grading.reader.tables import with_fields_aside

_KEPT, _SHORT = 256, 200
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\ufeff\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f]"
    r"|</?(?:[biu](?=>.*</)|(?<=/)[biu]|s|p|br|li|ol|ul|strong|em|code|pre|td|tr) ?/?>"
)
_NUMBER = re.compile(r"([-−\d](?:(?<=\d)|(?<=[\s,(\[:=>].)\d)\d*(?:\.\d+)?)")
_LONGEST_NUMBER = 18
_TEX = re.compile(r"\\(?:text|mathrm|mathbf|textbf)\{([^{}]*)\}")
_COMMENT = re.compile(r"^\s*(?:;|#+ |//|%)|(?<=[\s,\])])(?:#(?! ?\d)|//|e\.g\.(?=,? ?[\"'`“]))")
_STRUCK = re.compile(r"(?<!~)~~(?![~>\s])(.{1,200}?)~~|<del>(.{1,200}?)</del>")
_NO_NUMBER = re.compile(
    r"""(?i)(dis[ck](?: |["']: ?["']?))(?:\{\w*\}|(?:%[ds]|none|null|nan|n/a|infinity|undefined)\b)"""
)
_MARKERS = (
    (words.END_OF_DRAFTS, Form.END_OF_DRAFTS),
    (words.START_OF_DRAFTS, Form.START_OF_DRAFTS),
    (words.FINAL, Form.FINAL),
)
_CONSTANTS = list(range(10, -1, -1))  # Item ~k is k.


class Labelled(int):
    """A size that was written with its copy's label, as in 2.1."""

    label: int

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.label == getattr(other, "label", None)

    __hash__ = int.__hash__


class Splitter:
    """Lines that differ only in their numbers are split once."""

    def __init__(self, setting: Setting) -> None:
        self._setting, self._states = setting, States(setting)
        self._brackets = Brackets(setting, lru_cache(_KEPT)(partial(phrases_of, setting=setting)))
        self._interned: Callable[[Shape], Shape] = lru_cache(_KEPT)(lambda shape: shape)
        self._plan = lru_cache(_KEPT)(self._plan_line)
        self._kept = lru_cache(_KEPT)(self._read_line)

    def phrases(self, line: str) -> list[Phrase]:
        return self._kept(line) if len(line) < _SHORT else self._read_line(line)

    def _read_line(self, line: str) -> list[Phrase]:
        if not (line.isascii() and line.isprintable() and "<" not in line):
            line = unicodedata.normalize("NFKC", _INVISIBLE.sub("", line))
        has_state = False
        if "[" in line or "(" in line:
            line, whole = self._states.without_lists(line), line
            has_state = line != whole
        parts = _NUMBER.split(line)
        if (digits := "".join(parts[1::2])).isdigit() and len(digits) <= _LONGEST_NUMBER:
            skeleton, numbers = parts[::2], list(map(int, parts[1::2]))
        else:
            skeleton, numbers = self._with_odd_numbers(parts)
        numbers += _CONSTANTS
        plan = self._plan(tuple(skeleton), has_state)
        return [(shape, tuple([numbers[place] for place in places])) for shape, places in plan]

    def _with_odd_numbers(self, parts: list[str]) -> tuple[list[str], list[int]]:
        """A number that can be no part of a move becomes a word."""
        skeleton, numbers = parts[:1], []
        for number, after in zip(parts[1::2], parts[2::2], strict=True):
            whole, _, label = number.replace("−", "-").partition(".")
            if len(number) > _LONGEST_NUMBER or (label and not self._setting.puzzle.labelled):
                skeleton[-1] += f" {words.ODD_NUMBER} {after}"
                continue
            value = int(whole)
            if label:
                value = Labelled(value)
                value.label = int(label)
            numbers.append(value)
            skeleton.append(after)
        return skeleton, numbers

    def _plan_line(self, skeleton: tuple[str, ...], has_state: bool) -> list[Phrase]:
        """The phrases, with each number's place in the line for its value."""
        text = "".join(f"{part}{place}" for place, part in enumerate(skeleton[:-1])) + skeleton[-1]
        whole = _NO_NUMBER.sub(rf"\1{words.ODD_NUMBER}", _TEX.sub(r" \1 ", text))
        text = self._states.without_named(whole)
        has_state |= text != whole
        return [
            (self._interned(shape), places if shape.form is Form.MOVE else ())
            for shape, places in tidied(list(self._around_markers(text)))
            if not (has_state and shape.form in (Form.PROSE, Form.EMPTY))
        ]

    def _around_markers(self, text: str) -> Iterator[Phrase]:
        for marker, form in _MARKERS:
            if found := list(marker.finditer(text)):
                yield from self._around_comment(text[: found[-1].start()])
                yield Shape(form), ()
                text = text[found[-1].end() :]
        yield from self._around_comment(text)

    def _around_comment(self, text: str) -> Iterator[Phrase]:
        yield from [BOUNDARY] * text.lstrip().startswith(("```", "~~~"))
        struck = [found[1] or found[2] for found in _STRUCK.finditer(text)]
        comment = _COMMENT.search(text := with_fields_aside(_STRUCK.sub(" ", text)))
        phrases = self._brackets.phrases(text[: comment.start()] if comment else text)
        yield from with_remarks(phrases)
        if comment:
            yield from framed(self._brackets.phrases(text[comment.end() :]), Frame.ASIDE)
        for part in struck:
            yield from ((Shape(Form.STRUCK), ()) for shape, _ in self._brackets.phrases(part) if shape.layout)
