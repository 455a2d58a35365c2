"""Text as LaTeX that needs no package, stays text, and comes through BibTeX and Biber unharmed.

BibTeX needs balanced braces. Biber turns `\\char94`, `\\S` and accents into the characters themselves.
"""

import unicodedata

from hanoi_proofs.publish.citations import letters
from hanoi_proofs.publish.powers import split_powers

_MATH = {
    **{"−": "-", "×": r"\times", "·": r"\cdot", "⋅": r"\cdot", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq"},
    **{"→": r"\rightarrow", "←": r"\leftarrow", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow", "≈": r"\approx"},
    **{"∞": r"\infty", "∈": r"\in", "∀": r"\forall", "∃": r"\exists", "∑": r"\sum", "±": r"\pm", "√": r"\surd"},
    **{"⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "≡": r"\equiv", "°": r"^\circ"},
    **{"¬": r"\neg", "∧": r"\wedge", "∨": r"\vee", "⊆": r"\subseteq", "∉": r"\notin"},
    **{"«": r"\ll", "»": r"\gg"},  # The default fonts have no guillemets.
    **{"½": r"\frac12", "§": r"\mathsection", **{chr(0x2080 + k): f"_{k}" for k in range(10)}},
    **{"<": "<", ">": ">", "|": "|", "{": r"\lbrace", "}": r"\rbrace", "\\": r"\backslash"},
}
_TEXT = {
    **{c: "\\" + c for c in "#$%&_"},
    **{"–": "{--}", "—": "{---}", "…": r"{\dots}", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}", "-": "{-}"},
    **{c: f"\\texttt{{\\symbol{{{ord(c)}}}}}" for c in '"^~@'},
    "`": r"\texttt{\fontencoding{OT1}\selectfont\symbol{18}}",
    **{sign: f"\\ensuremath{{{command}}}" for sign, command in _MATH.items()},
}
# The typewriter font has all of ASCII in its usual places, and a comma is a place to break a long state.
_CODE = _TEXT | {c: f"{{\\symbol{{{ord(c)}}}}}" for c in '#$%&_"^~@<>|{}\\'} | {",": r",\allowbreak{}"}
_CODE |= {"'": r"{\fontencoding{OT1}\selectfont\symbol{13}}", **{c: f"\\textrm{_TEXT[c]}" for c in "–—‘’“”"}}
_LONG_WORD = 52  # An identifier of a spec still fits on a line.


def prose(text: str) -> str:
    """A power such as 2^n or 2^(n−1) is raised."""
    return "".join(
        _escape(base, _TEXT) + f"\\textsuperscript{{{_escape(exponent, _TEXT)}}}" * bool(exponent)
        for base, exponent in split_powers(text)
    )


def code(text: str) -> str:
    def word(part: str) -> str:
        size = 8 if len(part) > _LONG_WORD else _LONG_WORD
        return r"\allowbreak{}".join(_escape(part[i : i + size], _CODE) for i in range(0, len(part), size))

    return f"\\texttt{{{' '.join(word(part) or '{}' for part in text.split(' '))}}}"


def loose_code(text: str) -> str:
    """For a justified paragraph: its spaces stretch, and the line before it may end short."""
    return r"\hfil\allowbreak\hfilneg" + code(text).replace("{", r"{\spaceskip=.5em plus 1em\relax ", 1)


def _escape(text: str, table: dict[str, str]) -> str:
    return "".join(_character(c, table) for c in unicodedata.normalize("NFC", text)).replace(",,", ",{},")


def _character(character: str, table: dict[str, str]) -> str:
    if character in table or " " <= character <= "~":
        return table.get(character, character)
    letter = letters.as_latex(character)
    if letter:
        return letter
    decomposition = unicodedata.decomposition(character)
    parts = unicodedata.normalize("NFKC", character)
    if decomposition.startswith("<super>") and len(parts) == 1:
        return f"\\textsuperscript{{{_character(parts, table)}}}"
    if decomposition.startswith("<compat>") and character.isalpha() and "[U+" not in _escape(parts, table):
        return _escape(parts, table)  # A ligature such as ĳ, or another form of a letter.
    return f"{{[U+{ord(character):04X}]}}"  # Any other character would need a package, or stop pdflatex.
