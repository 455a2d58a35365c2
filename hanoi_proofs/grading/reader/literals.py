"""Parses JSON and Python literals one item at a time, so that a list of any length takes constant memory."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.lines import END, LONG, Lines, Row, remembered
from hanoi_proofs.grading.reader.shapes import Form
from hanoi_proofs.grading.reader.splitting import Splitter
from hanoi_proofs.grading.reader.tables import Tables

_MOST_OPENERS = 12  # Tried in one line.
_STRING = r""""(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\\\n]++|\\.)*)'"""
_FLAT = rf"""(?>(?:[^][(){{}}"']++|{_STRING})*)"""
_GROUP = rf"[\[({{]{_FLAT}(?>(?:[\[({{]{_FLAT}[\])}}]{_FLAT})*)[\])}}]"
_OBJECT = rf"\{{{_FLAT}(?>(?:{_GROUP}{_FLAT})*)\}}"
_ITEM = rf"[\[(]{_FLAT}(?:(?<![\[(\s])\s*[\[({{]{_FLAT}[\])}}]{_FLAT})?[\])]|{_OBJECT}|{_STRING}"
_COMMENT = r"(?:#|//)[^\n]*"
_LIST = re.compile(rf"(?!\((?:{_ITEM})\))[\[({{](?>(?:\s++|{_COMMENT})*)({_ITEM})(?= *[^\w ])")
_LONE = re.compile(rf"{_OBJECT}|[\[(]\s*\n(?:\s*+[^][(){{}}\s]++ *\n){{1,6}}\s*[\])]")
_PIECE = re.compile(rf"[\s,;]*+(?:({_ITEM})(,? *{_COMMENT})?|([\])}}]|(?=```)|\Z)|({_COMMENT}|.[^][(){{}}\n]*))")
_HIDES = re.compile(r"(?:^|\s)(?:#|//)|~~[^~]*$|<del>|^\W*(?:\w+ )?[Ss]tate\W*$")
OPENER = re.compile(rf"""[\[({{](?=\s*(?:[\[({{"']|{_COMMENT}|$))""")


class Literals:
    def __init__(self, splitter: Splitter, tables: Tables) -> None:
        self._splitter, self._tables = splitter, tables
        self._spelt, self._find = remembered(self._spell), lru_cache(256)(self._first_literal)

    def rows(self, number: int, line: str, lines: Lines) -> Iterable[Row] | None:
        """The line and those that it continues on, if it has a list of moves, or one move or state as a literal."""
        if line.rfind("{") == 0 and line.endswith("}") and (spelt := self._spelt(line)) != line:  # JSON Lines.
            return [(number, line, spelt, True)]
        text = lines.extended(number, line, lambda x: sum(map(x.count, "[({")) > sum(map(x.count, "])}")))
        if found := self._find(line, text):
            return (self._list if found.re is _LIST else self._lone)(number, found, lines)
        lines.put_back(number, text[len(line) :])
        return None

    def _first_literal(self, line: str, text: str) -> re.Match[str] | None:
        for opener in islice(OPENER.finditer(line), _MOST_OPENERS):
            head = line[: opener.start()]
            if _HIDES.search(head) or any(shape.is_plain for shape, _ in self._splitter.phrases(head)):
                return None
            state = self._splitter.states.match(text, len(head))  # Its stacks are no moves, however they are laid out.
            found = state if state and "\n" in state[0].strip() else _LONE.match(text, len(head))
            if found and self._spelt(found[0]) != found[0]:
                return found
            if (found := _LIST.match(text, len(head))) and not state:
                shapes = (x for x, _ in self._splitter.phrases(self._spelt(found[1])) if len(x.slots) > 1)
                if self._tables.header_in(found[1]) or any(x.form not in (Form.PROSE, Form.SUMMARY) for x in shapes):
                    return found
        return None

    def _lone(self, number: int, found: re.Match[str], lines: Lines) -> Iterator[Row]:
        head = found.string[: found.start()]
        yield number, head + " ".join(found[0].split()), head + self._spelt(found[0]), len(head.split()) <= 1
        lines.put_back(number + found[0].count("\n"), found.string[found.end() :].lstrip(",; "))

    def _list(self, number: int, found: re.Match[str], lines: Lines) -> Iterator[Row]:
        text, is_headed = found.string, self._tables.begin(number, found[1], lines)  # Its first item may be a header.
        at, refill, spell = found.end() if is_headed else found.start() + 1, 0, self._tables.with_legend(self._spelt)
        yield from ((number, head, head, False) for head in (text[: found.start()], END))
        while True:
            if at >= refill:  # An item must not be cut short by the end of what has been taken.
                text, at = lines.extended(number, text[at:], lambda _: True, 2 * LONG), 0
                refill = len(text) - LONG if len(text) >= 2 * LONG else len(text) + 1
            piece = _PIECE.match(text, at)
            assert piece
            item, comment, closer, other = piece.groups()
            comment = comment and comment.replace("#", " //", 1)  # Elsewhere `# 8` is the number of a step.
            breaks, at = piece[0].count("\n"), piece.end()
            number += breaks
            if item:
                line, shown = (number - item.count("\n"), " ".join(item.split())) if "\n" in item else (number, item)
                yield line, shown, spell(item) + comment if comment and breaks else spell(item), True
            if other := other or (None if breaks else comment):
                yield number, other, other, False
            elif closer is not None:
                yield number, END, END, False
                return lines.put_back(number, text[at:])

    def _spell(self, item: str) -> str:
        """An item that is no literal, such as `(A, C)`, stays as it is."""
        match value := _parsed(item):
            case dict() if all(_may_be_in_a_move(str(key), field) for key, field in value.items()):
                return self._tables.record(value) or item
            case list() | tuple():
                return f"[{', '.join(str(x).removesuffix('.0') for x in value)}]"
        return value if isinstance(value, str) else item


def _parsed(item: str) -> object:
    with suppress(ValueError):
        return json.loads(item)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError), warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(item)
    return None


def _may_be_in_a_move(key: str, field: object) -> bool:
    """An object that holds the list may have "from" and "to" as well, for the task."""
    parts = field.values() if isinstance(field, dict) else field if isinstance(field, list | tuple) else ()
    is_nested = any(isinstance(part, dict | list | tuple) or len(str(part)) > 3 for part in parts)
    return not words.LIST_KEY.match(key) and (not is_nested or bool(words.STATE & set(words.words_of(key))))
