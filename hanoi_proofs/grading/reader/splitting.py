"""Turns a line into phrases with their values, without the states and the comments that it has."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.lines import CODE, END, TORN
from hanoi_proofs.grading.reader.phrases import asides, phrases_of
from hanoi_proofs.grading.reader.setting import Setting
from hanoi_proofs.grading.reader.shapes import Form, Phrase, Shape
from hanoi_proofs.grading.reader.states import States
from hanoi_proofs.grading.reader.tokens import Kind

_KEPT, _SHORT, _LONGEST_NUMBER = 256, 200, 18
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*[A-Za-z]|[\ufeff\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f]"
    r"|</?(?:[biu](?=>.*</)|(?<=/)[biu]|s|p|br|li|ol|ul|strong|em|code|pre|td|tr) ?/?>"
)
_NUMBER = re.compile(r"([-−\d](?:(?<=\d)|(?<=[\s,(\[:=>].)\d(?!\d*-+>))\d*(?:\.\d+)?)")
_COMMENT = re.compile(r"^\s*(?:;|#+ |//|%)|(?<=[\s,\])])(?:#(?! ?\d)|//|e\.g\.(?=,? ?[\"'`“]))")
_STRUCK = re.compile(r"(?<!~)~~(?![~>\s])(.{1,200}?)~~|<del>(.{1,200}?)</del>")
_MARKERS = {
    Form.END_OF_DRAFTS: re.compile(f"(?i)</{words.DRAFTS}>"),
    Form.START_OF_DRAFTS: re.compile(rf"(?i)^\s*<{words.DRAFTS}>"),
    Form.FINAL: words.FINAL,
    Form.END: re.compile(rf"{END}|^\s*(?:```|~~~)"),
    Form.CODE: re.compile(CODE),
    Form.TORN: re.compile(rf"{TORN}|[\[(] ?\d[\d, ]*$"),
}
_CONSTANTS = list(range(10, -1, -1))  # Item ~k is k.


class Labelled(int):
    """A size that was written with its copy's label, as in 2.1."""

    label: int


class Splitter:
    """Lines that differ only in their numbers are split once."""

    def __init__(self, setting: Setting, is_structured: bool) -> None:
        self.setting, self.states = setting, States(setting)
        self._interned: Callable[[Shape], Shape] = lru_cache(_KEPT)(partial(replace, is_structured=is_structured))
        self._plan, self._kept = lru_cache(_KEPT)(self._plan_line), lru_cache(_KEPT)(self._read_line)

    def phrases(self, line: str) -> list[Phrase]:
        return self._kept(line) if len(line) < _SHORT else self._read_line(line)

    def _read_line(self, line: str) -> list[Phrase]:
        if not (line.isascii() and line.isprintable() and "<" not in line):
            line = unicodedata.normalize("NFKC", _INVISIBLE.sub("", line.replace("</td>", " ")))
        rest = self.states.without_lists(line) if "[" in line or "(" in line else line
        parts = _NUMBER.split(rest)
        if (digits := "".join(parts[1::2])).isdigit() and len(digits) <= _LONGEST_NUMBER:
            skeleton, numbers = parts[::2], list(map(int, parts[1::2]))
        else:
            skeleton, numbers = self._with_odd_numbers(parts)
        numbers += _CONSTANTS
        plan = self._plan(tuple(skeleton), rest != line)
        return [(shape, tuple([numbers[place] for place in places])) for shape, places in plan]

    def _with_odd_numbers(self, parts: list[str]) -> tuple[list[str], list[int]]:
        """A number that can be no part of a move becomes a word."""
        skeleton, numbers = parts[:1], list[int]()
        for number, after in zip(parts[1::2], parts[2::2], strict=True):
            whole, _, label = number.replace("−", "-").partition(".")
            if len(number) > _LONGEST_NUMBER or (label and not self.setting.puzzle.labelled):
                skeleton[-1] += f" {words.ODD_NUMBER} {after}"
                continue
            skeleton.append(after)
            numbers.append(value := Labelled(whole) if label else int(whole))
            if isinstance(value, Labelled):
                value.label = int(label)
        return skeleton, numbers

    def _plan_line(self, skeleton: tuple[str, ...], has_state: bool) -> list[Phrase]:
        """The phrases, with each number's place in the line for its value."""
        whole = "".join(f"{part}{place}" for place, part in enumerate(skeleton[:-1])) + skeleton[-1]
        for pattern, spelling in words.SPELLINGS.items():
            whole = re.sub(pattern, spelling, whole)
        text = self.states.without_named(whole)
        planned = []
        for shape, places in _with_its_disk(list(self._marked(text))):
            if (has_state or text != whole) and shape.form in (Form.PROSE, Form.EMPTY):
                shape = replace(shape, form=Form.PROSE, is_aside=True)  # It is the caption of a state.
            planned.append((self._interned(shape), places if shape.layout else ()))
        return planned

    def _marked(self, text: str) -> Iterator[Phrase]:
        for form, marker in _MARKERS.items():
            if found := list(marker.finditer(text)):
                yield from (*self._commented(text[: found[-1].start()]), (Shape(form), ()))
                text = text[found[-1].end() :]
        yield from self._commented(text)

    def _commented(self, text: str) -> list[Phrase]:
        """What follows the last move of a line, with other words and no direction, is a comment too."""
        struck = [x for found in _STRUCK.finditer(text) for x, _ in phrases_of(found[1] or found[2], self.setting)]
        phrases, *comment = (phrases_of(x, self.setting) for x in _COMMENT.split(_STRUCK.sub(" ", text), 1))
        first, end = next((shape for shape, _ in phrases if shape.layout), None), len(phrases)
        while first and (last := phrases[end - 1][0]).unknown and last.wording != first.wording:
            if last.is_directed or last.is_item or last.form is Form.BROKEN:
                break
            end -= 1
        gone: list[Phrase] = [(Shape(Form.SUMMARY), ()) for shape in struck if shape.layout]
        return phrases[:end] + asides(phrases[end:] + (comment[0] if comment else []) + gone)


def _with_its_disk(phrases: list[Phrase]) -> list[Phrase]:
    """A move gets the disk that its line names apart, or in a restatement. A number after a prompt is prose."""
    if not any(shape.layout and not shape.is_aside for shape, _ in phrases):
        is_prose = any(shape.wording for shape, _ in phrases)
        return [(replace(x, form=Form.PROSE) if is_prose and x.form is Form.NUMBER else x, y) for x, y in phrases]
    if len(said := sorted((x for x in phrases if x[0].slots), key=lambda x: not x[0].layout)) != 2:
        return phrases
    (move, values), (other, more) = said
    is_restated = move.is_heading and [values[i] for i in move.ends] == [more[i] for i in other.ends]
    if move.disks or not move.layout or not (is_restated or (other.is_lone_disk and not move.layout.free)):
        return phrases
    if (disk := other.layout.disk if other.layout else -1) is not None:
        layout, slots = move.layout._replace(disk=len(values)), (*move.slots, Kind.NUMBER)
        move, values = replace(move, slots=slots, disks=(len(values),), layout=layout), (*values, more[disk])
    merged = replace(move, is_heading=move.is_heading and not is_restated), values
    return [merged if phrase is said[0] else phrase for phrase in phrases if phrase is not said[1]]


splitter_for = lru_cache(16)(Splitter)  # Texts that are judged one after another have most lines in common.
