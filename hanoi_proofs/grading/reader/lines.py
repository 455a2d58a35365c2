"""The lines of a text, read as often as needed and never held whole."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import IO

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.setting import Unreadable

Line = tuple[int, str]  # Its number, from 1, and its text.

_LONG = 4_000
# A long line comes in parts, cut wherever the first of these signs stands that it has.
_CUTS = [
    re.compile(f"(?<={before})(?={after})")
    for before, after in (
        (r"[\])}],", r" ?[\[({]"),
        (r"[\])}]", r" ?[\[({]"),
        ("[;。；]", ""),
        (r"..\D\. |[^\W\d] \d\. ", ""),
        (r"[\])}],|[\])}] ", ""),
        ("[,，、]", ""),
        (r"\w ", "[A-Z][a-z]"),
        (r"[>→]\w ", ""),
        (r"[^\W\d]{2} ", r"[^\W\d]{2} "),
    )
]
_UNDECODED = re.compile("[\udc80-\udcff\0]")
_ONE_VALUE = re.compile(rf"""\s*(?:(?:["']?\w+["']?\s*[:=]\s*)?["']?-?\w[\w.]*["']?,?|{words.TEXT_FIELD})\s*""")
_YAML_ITEM = re.compile(r"""\s*- \w+: ["']?\w+["']?\s*""")
_MOST_VALUES = 6
_FEW_CUTS = 20


@dataclass(frozen=True)
class Text:
    """The bytes of a file that can be rewound."""

    file: IO[bytes]

    def lines(self) -> Iterator[Line]:
        return _joined(chain.from_iterable(self._blocks()))

    def _blocks(self) -> Iterator[Iterable[Line]]:
        self.file.seek(0)
        encoding = json.detect_encoding(self.file.read(4))
        self.file.seek(0)
        stream = io.TextIOWrapper(self.file, encoding, "surrogateescape" if encoding.startswith("utf-8") else "strict")
        number, rest, cut = 1, "", None
        try:
            while block := stream.read(_LONG):
                if odd := _UNDECODED.search(block):
                    number += block.count("\n", 0, odd.start())
                    raise Unreadable("this is not text in UTF-8", "save the file as UTF-8", number)
                *whole, rest = (rest + block).lstrip("\ufeff").split("\n")
                yield enumerate(whole, number)
                number, cut = number + len(whole), None if whole else cut
                if cut or len(rest) > _LONG:
                    cut = cut or max(_CUTS, key=lambda cut: len(cut.findall(rest)) > _FEW_CUTS)
                    *parts, rest = cut.split(rest)
                    if len(rest) > _LONG:
                        head, _, rest = rest.rpartition(" ") if " " in rest[-_LONG:] else (rest, "", "")
                        parts, cut = [*parts, head], None
                    yield zip(repeat(number), parts)
            yield [(number, rest)]
        except UnicodeError:
            raise Unreadable(f"this is not text in {encoding.upper()}", "save the file as UTF-8") from None
        finally:
            if not self.file.closed:
                stream.detach()


def _joined(lines: Iterator[Line]) -> Iterator[Line]:
    """A bracket that is printed with one value a line becomes one line, and so does such an item of YAML."""
    held: list[Line] = []
    for line in chain(lines, [(0, "")]):
        if held:
            is_yaml = _YAML_ITEM.fullmatch(held[0][1])
            if len(held) <= _MOST_VALUES and _ONE_VALUE.fullmatch(line[1]) and (not is_yaml or line[1][0] == " "):
                held.append(line)
                continue
            if is_yaml:
                held = [_as_one(held)]
            elif len(held) > 1 and line[1].lstrip()[:1] in ("]", ")", "}"):
                line, held = _as_one([*held, line]), []
            yield from held
            held = []
        if (line[1].rstrip().endswith(("[", "(", "{")) and len(line[1]) < _LONG) or (
            "- " in line[1] and _YAML_ITEM.fullmatch(line[1])
        ):
            held.append(line)
        elif line[0]:
            yield line


def _as_one(lines: list[Line]) -> Line:
    return lines[0][0], " ".join(text.strip() for _, text in lines)
