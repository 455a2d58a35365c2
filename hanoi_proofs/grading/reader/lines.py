"""The lines of a text, read as often as needed and never held whole."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import IO, NamedTuple

from hanoi_proofs.grading.reader.setting import Unreadable

Line = tuple[int, str]  # Its number, from 1, and its text.
Row = tuple[int, str, str, bool]  # A line's number, the text to show, the text to read, and whether a parser made that.
END, CODE, TORN = "\0end", "\0code", "\0torn"  # Texts to read that stand for those forms. No file has them.

LONG = 4_000
# A long line comes in parts, cut after the first of these that it has often: items, sentences, commas, words.
_ITEMS = r"(?<=[\])}],)(?= ?[\[({])", r"(?<=[\])}])(?= ?[\[({])"
_SENTENCES = r"(?<=[;。；])", r"(?<=..\D\. |[^\W\d] \d\. )", r"(?<=[\])}][, ])", "(?<=[,，、])"
_WORDS = r"(?<=\w )(?=[A-Z][a-z])", r"(?<=[>→]\w )", r"(?<=[^\W\d]{2} )(?=[^\W\d]{2} )"
_CUTS = [re.compile(cut) for cut in (*_ITEMS, *_SENTENCES, *_WORDS)]
_WIDE_GAP = re.compile(r"([^\S\n]{40})[^\S\n]+")  # It is narrowed, since many patterns are slow on long gaps.
_UNDECODED = re.compile("[\udc80-\udcff\0]")
_LONG_NUMBER, _ANY, _FEW_CUTS = re.compile(r"(?<![\w.\\])[1-9][0-9]{2,}"), "918273645", 20


class Text(NamedTuple):
    """The bytes of a file that can be rewound."""

    file: IO[bytes]
    is_source: bool = False  # Its name is that of a program's source.

    def chunks(self) -> Iterator[Iterable[Line]]:
        self.file.seek(0)
        encoding = json.detect_encoding(self.file.read(4))
        self.file.seek(0)
        stream = io.TextIOWrapper(self.file, encoding, "surrogateescape")
        number, rest, cut = 1, "", None
        try:
            while block := stream.read(LONG):
                if odd := _UNDECODED.search(block):
                    number += block.count("\n", 0, odd.start())
                    raise Unreadable("this is not text in UTF-8", "save the file as UTF-8", number)
                *whole, rest = _WIDE_GAP.sub(r"\1", rest + block).lstrip("\ufeff").split("\n")
                yield enumerate(whole, number)
                number, cut = number + len(whole), None if whole else cut
                if cut or len(rest) > LONG:
                    cut = cut or max(_CUTS, key=lambda cut: len(cut.findall(rest)) > _FEW_CUTS)
                    *parts, rest = cut.split(rest)
                    if len(rest) > LONG:
                        head, _, rest = rest.rpartition(" ") if " " in rest[-LONG:] else (rest, "", "")
                        parts, cut = [*parts, head], None
                    yield zip(repeat(number), parts)
            yield [(number, rest)]
        except UnicodeError:
            raise Unreadable(f"this is not text in {encoding.upper()}", "save the file as UTF-8") from None
        finally:
            if not self.file.closed:
                stream.detach()


def remembered(spell: Callable[..., str]) -> Callable[..., str]:
    """Texts that differ only in one long number, which is most often their step's, are spelt once."""
    known = lru_cache(256)(spell)

    def spelt(text: str, *rest: object) -> str:
        found = _LONG_NUMBER.search(text)
        return known(text.replace(found[0], _ANY, 1), *rest).replace(_ANY, found[0]) if found else known(text, *rest)

    return lru_cache(256)(spelt)


class Lines:
    """The lines that are wanted, for parsers that look ahead. The parts of a long line have the same number."""

    def __init__(self, text: Text, wanted: Sequence[range]) -> None:
        lines = chain.from_iterable(text.chunks())
        self._rest = (line for line in lines if any(line[0] in x for x in wanted)) if wanted else lines
        self._held: list[Line] = []

    def __iter__(self) -> Iterator[Line]:
        while line := self._held.pop() if self._held else next(self._rest, None):
            yield line

    def extended(self, number: int, text: str, needs_more: Callable[[str], object], most: int = LONG) -> str:
        """A text that begins on this line, with as many of the next lines as it needs. Those are taken."""
        last, lines = number + text.count("\n"), iter(self)
        while len(text) < most and needs_more(text) and (line := next(lines, None)):
            text, last = text + "\n" * (line[0] - last) + line[1], line[0]
        return text

    def put_back(self, number: int, text: str) -> None:
        self._held += reversed([line for line in enumerate(text.split("\n"), number) if line[1]])
