"""Joins the lines of a move that begins with its disk on one line, and has its pegs on the next."""

import re
from collections.abc import Iterable, Iterator

from hanoi_proofs.grading.reader.shapes import Form, Shape
from hanoi_proofs.grading.reader.splitting import Splitter
from hanoi_proofs.grading.reader.tables import Row

_MARK = re.compile(r"^\s*(?:#+|[-*•]) ")
_MOST_LINES = 3


class Joiner:
    """A lone disk may as well be a remark on the move before it. So the joined text counts only if `is_whole`."""

    def __init__(self, splitter: Splitter) -> None:
        self._splitter = splitter
        self._joined = self._others = 0

    @property
    def is_whole(self) -> bool:
        """Every move of the text was spread over lines, and there were several."""
        return self._joined > 1 and not self._others

    def rows(self, rows: Iterable[Row]) -> Iterator[Row]:
        held: list[Row] = []
        for row in rows:
            shapes = self._shapes(row[2])
            if held and not row[2].strip():
                continue
            if held and shapes and not any(shape.names_a_disk for shape in shapes):
                held.append(row)
                text = " ".join(_MARK.sub("", text).strip().rstrip(":") for _, _, text in held)
                if [shape.form for shape in self._shapes(text)] == [Form.MOVE]:
                    self._joined += 1
                    yield held[0][0], text, text
                    held = []
                elif len(held) == _MOST_LINES:
                    yield from self._apart(held)
                    held = []
                continue
            yield from self._apart(held)
            held = [row] if len(shapes) == 1 and shapes[0].is_lone_disk else []
            yield from self._apart([] if held else [row])
        yield from self._apart(held)

    def _apart(self, rows: list[Row]) -> list[Row]:
        shapes = (shape for _, _, text in rows for shape in self._shapes(text))
        self._others += sum(x.is_plain or x.is_lone_disk or (x.form is Form.BROKEN and x.is_directed) for x in shapes)
        return rows

    def _shapes(self, text: str) -> list[Shape]:
        return [shape for shape, _ in self._splitter.phrases(text) if shape.slots]
