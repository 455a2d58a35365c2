"""Text as LaTeX that needs no package, stays text, and has balanced braces for BibTeX."""

import re
import unicodedata

_MATH = {
    **{"−": "-", "×": r"\times", "·": r"\cdot", "⋅": r"\cdot", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq"},
    **{"→": r"\rightarrow", "←": r"\leftarrow", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow", "≈": r"\approx"},
    **{"∞": r"\infty", "∈": r"\in", "∀": r"\forall", "∃": r"\exists", "∑": r"\sum", "±": r"\pm", "√": r"\surd"},
    **{"<": "<", ">": ">", "|": "|", "{": r"\lbrace", "}": r"\rbrace", "\\": r"\backslash", "λ": r"\lambda"},
    **{c: "\\" + unicodedata.name(c).split()[-1].lower() for c in "αβγδεζηθικμνξπρστυφχψω"},
    **{c: "\\" + unicodedata.name(c).split()[-1].title() for c in "ΓΔΘΞΠΣΦΨΩ"},
}
_TEXT = {
    **{c: "\\" + c for c in "#$%&_"},
    **{"–": "{--}", "—": "{---}", "…": r"{\dots}", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}", "-": "{-}"},
    **{"ß": r"{\ss}", "æ": r"{\ae}", "Æ": r"{\AE}", "ø": r"{\o}", "Ø": r"{\O}", "ł": r"{\l}", "Ł": r"{\L}"},
    **{c: f"\\texttt{{\\char{ord(c)}}}" for c in '"^~@'},
    "`": r"\texttt{\char18}",
    **{sign: f"\\ensuremath{{{command}}}" for sign, command in _MATH.items()},
}
# The typewriter font has all of ASCII in its usual places, and a comma is a place to break a long state.
_CODE = _TEXT | {c: f"{{\\char{ord(c)}}}" for c in '#$%&_"^~@<>|{}\\'} | {",": r",\allowbreak{}"}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_POWER = re.compile(r"(?<=[\w)])\^(?:\(([^()]*)\)|(\w+(?:\([^()]*\))?))")


def prose(text: str) -> str:
    """A power such as 2^n or 2^(n−1) is raised."""
    before, *rest = _POWER.split(text)
    powers = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    raised = (f"\\textsuperscript{{{_escape(x or y or '', _TEXT)}}}{_escape(after, _TEXT)}" for x, y, after in powers)
    return _escape(before, _TEXT) + "".join(raised)


def code(text: str) -> str:
    return f"\\texttt{{{_escape(text, _CODE)}}}"


def _escape(text: str, table: dict[str, str]) -> str:
    return "".join(_character(c, table) for c in unicodedata.normalize("NFC", text))


def _character(character: str, table: dict[str, str]) -> str:
    if character in table or " " <= character <= "~":
        return table.get(character, character)
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if unicodedata.decomposition(character).startswith("<super>") and not marks:
        return f"\\textsuperscript{{{_character(base, table)}}}"
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"{{\\{_ACCENTS[marks[0]]}{{{base}}}}}"
    return f"{{[U+{ord(character):04X}]}}"  # pdflatex has no glyph for it.
