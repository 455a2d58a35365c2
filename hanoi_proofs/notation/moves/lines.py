"""The lines of a text, read as often as needed and never held whole."""

import io
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO

from hanoi_proofs.notation.encoding import encoding_of
from hanoi_proofs.notation.moves.setting import Unreadable

Line = tuple[int, str]  # Its number, from 1, and its text.

_PART = 4_000  # A longer line comes in parts, cut between moves.
_CUTS = [
    re.compile(f"(?s).*{cut}")
    for cut in (r"[\])}],", r"[\])}]", "[;。；]", r"(?:\D|[^\W\d] \d+)\. ", "[,，、]", r"\w (?=\w)")
]
_UNDECODED = re.compile("[\udc80-\udcff\0]")
_ONE_VALUE = re.compile(r"""\s*(["']?\w+["']?\s*[:=]\s*)?["']?-?\w+["']?,?\s*""")
_MOST_VALUES = 6


@dataclass(frozen=True)
class Text:
    """The bytes of a file that can be rewound."""

    file: IO[bytes]

    def lines(self) -> Iterator[Line]:
        return _joined(self._parts())

    def _parts(self) -> Iterator[Line]:
        self.file.seek(0)
        encoding = encoding_of(self.file.read(4))
        self.file.seek(0)
        stream = io.TextIOWrapper(self.file, encoding, "surrogateescape" if encoding == "utf-8" else "strict")
        number, rest = 1, ""
        try:
            while part := stream.readline(_PART):
                if _UNDECODED.search(part):
                    raise Unreadable("this is not text in UTF-8", "save the file as UTF-8", number)
                if part[-1] == "\n" or len(part) < _PART:
                    yield number, rest + part.rstrip("\n")
                    number, rest = number + 1, ""
                else:
                    rest += part
                    end = next((found.end() for cut in _CUTS if (found := cut.match(rest, len(rest) - _PART))), None)
                    yield number, rest[:end]
                    rest = rest[end or len(rest) :]
            if rest:
                yield number, rest
        except UnicodeError:
            raise Unreadable(f"this is not text in {encoding.upper()}", "save the file as UTF-8") from None
        finally:
            if not self.file.closed:
                stream.detach()


def _joined(lines: Iterator[Line]) -> Iterator[Line]:
    """A bracket that is printed with one value a line becomes one line."""
    held: deque[Line] = deque()
    for line in chain(lines, [(0, "")]):
        if held and line[1].lstrip()[:1] in ("]", ")", "}") and len(held) > 1:
            line = held[0][0], " ".join(text.strip() for _, text in (*held, line))
            held.clear()
        elif held and len(held) <= _MOST_VALUES and _ONE_VALUE.fullmatch(line[1]):
            held.append(line)
            continue
        while held:
            yield held.popleft()
        if line[1].rstrip().endswith(("[", "(", "{")) and len(line[1]) < _PART:
            held.append(line)
        elif line[0]:
            yield line
