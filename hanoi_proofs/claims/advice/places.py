"""Finds where each key and value stands in valid TOML, which `tomllib` does not tell."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.claims.advice.mending import document_error
from hanoi_proofs.claims.files.reader import Key, Offsets
from hanoi_proofs.claims.source import Document, SpecError

_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | "{3}(?>(?:[^"\\]++|\\.|"(?!""))*)"{3,5} | '{3}(?>(?:[^']++|'(?!''))*)'{3,5}
    | "(?>(?:[^"\\]++|\\.)*)" | '[^']*+'
    | [\[\]{},=] | [^\s\[\]{},=\#"']+(?:\ [0-9]{2}:[^\s\]},\#]+)?
    """,
    re.VERBOSE | re.DOTALL,
)
_CHARACTER = re.compile(r"(\\[ \t]*\n\s*)|\\(?:x..|u.{4}|U.{8}|.)|.", re.DOTALL)


class Places:
    """The offsets at which each key and each value of a document starts and ends."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.keys: dict[Key, tuple[int, int]] = {}
        self.values: dict[Key, tuple[int, int]] = {}
        self._tokens = [token for token in _TOKEN.finditer(document.text) if token[0][0] != "#"][::-1]
        table: Key = ()
        while self._tokens:
            if self._skip("["):
                is_array = self._skip("[")
                table = self._key((), "]")
                self._skip("]" if is_array else "")
            else:
                self._value(self._key(table, "="), 0)

    def _skip(self, text: str) -> bool:
        if found := bool(self._tokens) and self._tokens[-1][0] == text:
            self._tokens.pop()
        return found

    def _key(self, table: Key, closer: str) -> Key:
        start = end = self._tokens[-1].start()
        while not self._skip(closer):
            end = self._tokens.pop().end()
        key = table
        nested: Any = tomllib.loads(self.document.text[start:end] + "= 0")
        while nested:
            name, nested = nested.popitem()
            self.keys.setdefault(key := (*key, name), (start, end))
        return key

    def _value(self, key: Key, depth: int) -> None:
        token = self._tokens.pop()
        end = token.end()
        if closer := {"[": "]", "{": "}"}.get(token[0]):
            if depth == limits.BRACKETS:
                raise self.document.error(*token.span(), f"brackets may nest at most {limits.BRACKETS} deep")
            count = 0
            while self._tokens[-1][0] != closer:
                self._value((*key, count) if closer == "]" else self._key(key, "="), depth + 1)
                self._skip(",")
                count += 1
            end = self._tokens.pop().end()
        self.values[key] = token.start(), end

    def written(self, key: Key) -> str:
        return self.document.text[slice(*self.values.get(key, (0, 0)))]

    def key_error(self, key: Key, message: str, hint: str = "", instead: str | None = None) -> SpecError:
        while key and key not in self.keys:
            key = key[:-1]
        start, end = self.keys.get(key, (0, 0))
        name = self.document.text.rfind(str(key[-1]), start, end) if key else -1
        edits = [(name, name + len(str(key[-1])), instead)] if instead and name >= 0 else []
        return document_error(self.document, start, end, message, hint, edits)

    def value_error(self, key: Key, message: str, hint: str = "", instead: str | None = None) -> SpecError:
        if key not in self.values:
            return self.key_error(key, message, hint)
        start, end = self.values[key]
        return document_error(self.document, start, end, message, hint, [(start, end, instead)] if instead else [])

    def offsets(self, data: dict[str, Any]) -> Offsets:
        """Finds where each character of the claim and of the definitions stands. `data` is the document's content."""
        heads = {}
        values = dict(self._value_offsets(("claim",), data["claim"]))
        for head, body in data.get("define", {}).items():
            heads[head] = self._text_offsets(head, self.keys["define", head])
            values.update(self._value_offsets(("define", head), body))
        return Offsets(heads, values)

    def _value_offsets(self, key: Key, value: object) -> Iterator[tuple[Key, Sequence[int]]]:
        start, end = self.values[key]
        if isinstance(value, str):
            yield key, self._text_offsets(value, (start, end))
        elif isinstance(value, list):
            yield key, range(start, start + 2)
            for position, item in enumerate(value):
                yield from self._value_offsets((*key, position), item)
        else:
            yield key, range(start, end + 1)

    def _text_offsets(self, text: str, span: tuple[int, int]) -> Sequence[int]:
        """The offsets of `text`, which was decoded from the string or the bare key at `span`."""
        start, end = span
        if quotes := re.match("\"{3}|'{3}|[\"']", self.document.text[start : start + 3]):
            start, end = start + quotes.end(), end - quotes.end()
            start += self.document.text[start] == "\n"
        if end - start == len(text):
            return range(start, end + 1)
        offsets = [piece.start() for piece in _CHARACTER.finditer(self.document.text, start, end) if not piece[1]]
        offsets += [end] * len(text)
        return (*offsets[: len(text)], end)
