"""Collects the definitions and theorems of a Lean file."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"\w+")


class Script:
    """Lean declarations, in the order in which they were made. Equal declarations share one name."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}
        self._declarations: dict[str, str] = {}

    def define(self, prefix: str, type_text: str, body: str) -> str:
        """Adds a definition, and returns its name: the prefix and a number."""
        return self._add("noncomputable def", prefix, f": {type_text} :=\n  {body}")

    def prove(self, prefix: str, binders_text: str, statement: str, proof: str) -> str:
        """Adds a theorem, and returns its name: the prefix and a number."""
        return self._add("theorem", prefix, f"{binders_text} : {statement} :=\n  {proof}".lstrip())

    def text(self, roots: Iterable[str]) -> str:
        """The declarations that the roots need, directly or not. A root is a name, or any Lean text."""
        needed: set[str] = set()
        unread = list(roots)
        while unread:
            for word in _WORD.findall(unread.pop()):
                if word in self._declarations and word not in needed:
                    needed.add(word)
                    unread.append(self._declarations[word])
        return "".join(f"{text}\n\n" for name, text in self._declarations.items() if name in needed)

    def _add(self, keyword: str, prefix: str, rest: str) -> str:
        if (keyword, rest) not in self._names:
            # Without the underscore, "x1" with the number 2 would be the same as "x" with the number 12.
            separator = "_" if prefix[-1].isdigit() else ""
            name = f"{prefix}{separator}{len(self._declarations) + 1}"
            self._names[keyword, rest] = name
            self._declarations[name] = f"{keyword} {name} {rest}"
        return self._names[keyword, rest]
