"""Accented Latin letters and the letters of modern Greek, as LaTeX that needs no package.

Biber turns the commands that it knows back into characters, and pdflatex cannot read all of those. So all but the
commonest accented letters are spelt with `\\csname`.
"""

import unicodedata


def _command(name: str) -> str:
    """A command in a spelling that Biber leaves alone."""
    return rf"\csname\string {name}\endcsname"


def _in_t1(text: str) -> str:
    """LaTeX's default font encoding lacks some letters and the ogonek. T1 has them, and is always loaded."""
    return rf"\textrm{{\fontencoding{{T1}}\selectfont{text}}}"


def _overlaid(letter: str, mark: str, height: float) -> str:
    """The mark, raised by `height` ex, is centred on the letter."""
    raised = rf"\hidewidth\raisebox{{{height:.2f}ex}}{{{mark}}}\hidewidth"
    return rf"\textrm{{\ooalign{{{letter}\crcr{raised}\crcr}}}}"


def _accent_alone(name: str) -> str:
    return _command(name) + "{}"


def _greek() -> dict[str, str]:
    """TeX has Greek letters only in mathematics, and none that look like a Latin one."""
    names = {"λ": "lambda", "Λ": "Lambda", "ς": "varsigma", "ϑ": "vartheta", "ϖ": "varpi", "ϱ": "varrho"}
    names |= {"ϕ": "phi", "ϵ": "epsilon", "ϒ": "Upsilon", "ο": "mathit{o}"}
    for letter in "αβγδεζηθικμνξπρστυφχψω":
        names[letter] = unicodedata.name(letter).split()[-1].lower()
    for letter in "ΓΔΘΞΠΣΥΦΨΩ":
        names[letter] = unicodedata.name(letter).split()[-1].title()
    for letter, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True):
        names[letter] = f"mathrm{{{latin}}}"
    return {letter: f"\\ensuremath{{\\{name}}}" for letter, name in names.items()}


_IN_EVERY_FONT = {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ı": "i"}
_IN_T1 = {"ð": "dh", "Ð": "DH", "đ": "dj", "Đ": "DJ", "þ": "th", "Þ": "TH", "ŋ": "ng", "Ŋ": "NG"}
_STROKE = r"\rule{.35em}{.04em}"
# The letters that Unicode does not split into a plainer one and its accents.
_PLAIN_LETTERS = {
    **{letter: f"{{\\{name}}}" for letter, name in _IN_EVERY_FONT.items()},
    **{letter: _in_t1(_command(name)) for letter, name in _IN_T1.items()},
    "ŧ": _overlaid("t", _STROKE, 0.5),
    "Ŧ": _overlaid("T", _STROKE, 0.7),
    "ħ": _overlaid("h", _STROKE, 1.2),
    "Ħ": _overlaid("H", r"\rule{.7em}{.04em}", 1.15),
    "ł": r"\textrm{\l}",  # The typewriter font lacks the stroke.
    "Ł": r"\textrm{\L}",
    **_greek(),
}

# The accents for which LaTeX has a command, by their combining characters.
_ACCENTS_ABOVE = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv", strict=True)
)
_ACCENTS_BELOW = {"\u0323": "d", "\u0326": "textcommabelow", "\u0327": "c", "\u0331": "b"}
_OGONEK = "\u0328"
_HORN = "\u031b"
_LAST_COMMON_LETTER = "ž"

# How each accent is drawn on its own, at the height that it has over a small letter.
_MARKS_ABOVE = {
    **{mark: _accent_alone(name) for mark, name in _ACCENTS_ABOVE.items()},
    "\u0309": r"\raisebox{1.05ex}{\tiny\ensuremath{\rhook}}",  # The hook of Vietnamese.
    "\u030f": _accent_alone("`") + r"\kern-.35em" + _accent_alone("`"),
    "\u0311": r"\raisebox{1.05ex}{\tiny\ensuremath{\frown}}",
}
_MARKS_BELOW = {
    "\u0324": _accent_alone('"'),
    "\u0325": _accent_alone("r"),
    "\u032d": _accent_alone("^"),
    "\u032e": _accent_alone("u"),
    "\u0330": _accent_alone("~"),
}
# Heights, in ex.
_BELOW = -1.8
_OVER_A_TALL_LETTER = 0.58
_OVER_AN_ACCENT = 0.5
_TALL_SMALL_LETTERS = "bdfhklt"


def as_latex(character: str) -> str | None:
    """The LaTeX for a letter, or None if it cannot be set without a package."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    is_ascii = base.isascii() and base.isalpha()
    if not is_ascii and base not in _PLAIN_LETTERS:
        return None
    if is_ascii and base not in "ij" and character <= _LAST_COMMON_LETTER:
        name = (_ACCENTS_ABOVE | _ACCENTS_BELOW).get("".join(marks))
        if name:
            return f"\\textrm{{\\{name}{{{base}}}}}"
    return _built(base, marks)


def _built(base: str, marks: list[str]) -> str | None:
    """Puts the accents on the letter one by one. LaTeX's own commands cannot stack them, nor put them on Greek."""
    above = [mark for mark in marks if mark in _MARKS_ABOVE]
    others = [mark for mark in marks if mark not in _MARKS_ABOVE]
    height = _OVER_A_TALL_LETTER if base.isupper() or base in _TALL_SMALL_LETTERS else 0.0

    text = _PLAIN_LETTERS.get(base, base)
    if above and base in "ij":
        text = _command(base)  # It loses its dot.
    if base.isascii() and above and above[0] in _ACCENTS_ABOVE:
        text = _accented(_ACCENTS_ABOVE[above.pop(0)], text)
        height += _OVER_AN_ACCENT
    for mark in above:
        text = _overlaid(text, _MARKS_ABOVE[mark], height)
        height += _OVER_AN_ACCENT
    for mark in others:
        if mark in _ACCENTS_BELOW:
            text = _accented(_ACCENTS_BELOW[mark], text)
        elif mark in _MARKS_BELOW:
            text = _overlaid(text, _MARKS_BELOW[mark], _BELOW)
        elif mark == _OGONEK:
            text = _in_t1(f"{_command('k')}{{{text}}}")
        elif mark == _HORN:
            text += _horn(base)
        else:
            return None
    return text


def _accented(name: str, text: str) -> str:
    return rf"\textrm{{{_command(name)}{{{text}}}}}"  # The typewriter font lacks some accents.


def _horn(base: str) -> str:
    height = 0.3 if base.isupper() else -0.25
    return rf"\textrm{{\kern-.17em\raisebox{{{height}ex}}{{'}}\kern-.05em}}"
