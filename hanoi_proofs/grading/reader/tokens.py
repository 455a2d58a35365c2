"""Cuts text into numbers, pegs, arrows, words and signs, and decides which letters are pegs."""

import re
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.setting import Setting


class Kind(Enum):
    NUMBER = auto()
    NAME = auto()  # A peg's letter, or a name that the user gave it.
    ROLE = auto()
    SIDE = auto()
    ARROW = auto()
    WORD = auto()
    SIGN = auto()


PEGS = (Kind.NAME, Kind.ROLE, Kind.SIDE)
VALUES = (Kind.NUMBER, *PEGS)


class Token(NamedTuple):
    """A written number has been replaced by its place in the line, which is its `value`. Any other is ~value."""

    kind: Kind
    text: str
    value: int = 0


_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u052fḀ-ỿ"
_TOKEN = (
    r"(?P<number>[0-9]+)"
    r"|(?P<formula>(?<=[0-9]) ?(?:[\^+×=]|\*\*) ?(?=[0-9n]))"
    r"|(?P<forwards>[-=–—−~]{0,9}>{1,3}|[→⟶⇒⟹➔➜➝➞➡⇨↦⭢⮕]|\\(?:to|mapsto|[lL]?o?n?g?[rR]ightarrow)\b|&rarr;|-+&gt;)"
    r"|(?P<backwards><[-=–—]{1,9}|[←⟵⇐⬅]|\\(?:gets|[lL]eftarrow)\b)"
    rf"|(?P<word>[{_LETTER}]+(?:(?<=[a-z])['’][{_LETTER}]+)?|[\u3040-\u9fff]|[^\W\d_{_LETTER}\u3040-\u9fff]+)"
    r"|(?P<sign>[,;:=.!?/#|)。、—–]|(?<= )-(?= ))"
)
_PREFIXES = "|".join(sorted({"from", "to", *words.PEG, *words.ROLES}))
_GLUED = re.compile(rf"(?i:\b(peg)(?=[a-h]\b))|\b(?i:{_PREFIXES})(?<=[a-z])(?=[A-Z])")
_NUMBERED = {"d": "disk", "p": "peg", "t": "peg", "r": "peg"}
_LETTERS = "abcdefgh"


def tokenize(text: str, setting: Setting) -> list[Token]:
    """Any letter that could be a peg is a NAME here."""
    names = setting.hints.names
    given = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    text = text if names and any(len(name) > 1 for name in names) else _GLUED.sub(r"\g<0> ", text)
    tokens = []
    for found in re.finditer(rf"(?<![{_LETTER}])(?P<name>(?i:{given}))(?![{_LETTER}])|{_TOKEN}", text):
        word, lower = found[0], found[0].lower()
        match found.lastgroup:
            case "name":
                tokens.append(Token(Kind.NAME, word, ~next(i for i, x in enumerate(names) if _is_same(x, word))))
            case "number":
                tokens.append(Token(Kind.NUMBER, "", int(word)))
            case "forwards" | "backwards":
                tokens.append(Token(Kind.ARROW, found.lastgroup))
            case "formula":
                tokens.append(Token(Kind.WORD, "formula"))
            case "sign":
                tokens.append(Token(Kind.SIGN, word))
            case _ if lower in _NUMBERED and text[found.end() : found.end() + 1].isdigit():
                tokens.append(Token(Kind.WORD, _NUMBERED[lower]))
            case _ if len(word) == 1 and lower in _LETTERS and not names:
                tokens.append(Token(Kind.NAME, word, ~_LETTERS.index(lower)))
            case _ if lower in words.NUMERALS and tokens and tokens[-1].text in words.DISK | words.PEG:
                tokens.append(Token(Kind.NUMBER, "", ~words.NUMERALS.index(lower)))
            case _:
                tokens.append(Token(Kind.WORD, lower))
    return _with_pairs(tokens, names or tuple(_LETTERS[: setting.puzzle.pegs]))


def _is_same(name: str, word: str) -> bool:
    return bool(re.fullmatch(re.escape(name), word, re.IGNORECASE))


def _with_pairs(tokens: list[Token], names: tuple[str, ...]) -> list[Token]:
    """`AC AB`: where every word is two pegs' letters, each is a move."""
    wording = {token.text for token in tokens if token.kind is Kind.WORD}
    pairs = {word for word in wording if len(word) == 2 and set(word) <= set(names)}
    values = [token for token in tokens if token.kind in VALUES or token.text in pairs]
    is_preposition = pairs <= words.KNOWN and (not values or values[-1].text not in pairs)  # As in "de 1 a 3".
    if wording - pairs - words.KNOWN or is_preposition:
        return tokens
    spelt = []
    for token in tokens:
        if token.kind is Kind.WORD and token.text in pairs:
            source, target = (Token(Kind.NAME, letter, ~names.index(letter)) for letter in token.text)
            spelt += [source, Token(Kind.ARROW, "forwards"), target]
        else:
            spelt.append(token)
    return spelt


def with_pegs(tokens: list[Token], setting: Setting) -> list[Token]:
    """Letters that are words become words, and roles and sides become pegs unless they label another value."""
    articles = _articles(tokens, setting)
    tokens = [Token(Kind.WORD, x.text.lower()) if i in articles else x for i, x in enumerate(tokens)]
    if setting.hints.names or sum(token.kind is Kind.NAME for token in tokens) >= 2:
        return tokens
    for i, token in enumerate(tokens):
        after = (x for x in tokens[i + 1 : i + 4] if x.text not in (":", "=") and x.text not in words.PEG)
        following = next(after, Token(Kind.SIGN, ""))
        is_led = i > 0 and tokens[i - 1].text in words.FROM | words.TO
        is_label = following.kind in VALUES or (is_led and following.text in words.ROLES)
        if token.kind is Kind.WORD and not is_label:
            if token.text in words.ROLES:
                tokens[i] = Token(Kind.ROLE, token.text, ~words.ROLES[token.text])
            elif token.text in words.SIDES:
                tokens[i] = Token(Kind.SIDE, token.text, ~words.SIDES[token.text])
    if any(token.kind is Kind.ROLE for token in tokens):  # Between start and end, the middle is the spare.
        return [x._replace(kind=Kind.ROLE) if (x.kind, ~x.value) == (Kind.SIDE, 1) else x for x in tokens]
    return tokens


def _articles(tokens: list[Token], setting: Setting) -> set[int]:
    """The places of the letters that are words: the English `a`, the Spanish `a`, the `e` and `g` of `e.g.`."""
    padded = [*tokens, Token(Kind.SIGN, "")]
    every = [i for i, token in enumerate(tokens) if token.kind is Kind.NAME]
    is_terse = all(token.kind is not Kind.WORD for token in tokens) and sum(x.kind in VALUES for x in tokens) > 1
    sure = [i for i in every if is_terse or Kind.ARROW in (padded[i - 1].kind, padded[i + 1].kind)]

    def is_a(i: int) -> bool:
        return tokens[i].text in ("a", "A")

    pegs = [
        i
        for i in every
        if i in sure
        or not (
            (tokens[i].text.islower() and ~tokens[i].value >= setting.puzzle.pegs)
            or (is_a(i) and padded[i + 1].text in words.DISK and padded[i - 1].text not in words.TO | words.PEG)
        )
    ]
    if any(tokens[i].text.isupper() for i in pegs):
        pegs = [i for i in pegs if i in sure or tokens[i].text != "a" or padded[i - 1].text in words.FROM | words.PEG]
    if len(pegs) == 3 and not sure:
        if is_a(pegs[1]) and padded[pegs[1] - 1].text not in words.TO | words.FROM | words.PEG:
            del pegs[1]
        elif is_a(pegs[0]) and padded[pegs[0] + 1].kind is Kind.WORD and padded[pegs[1] - 1].text in words.FROM:
            del pegs[0]
    is_close = any(j - i <= 2 for i, j in pairwise(pegs))
    if all(tokens[i].text == "a" for i in pegs) and not is_close:
        pegs = [i for i in pegs if i in sure or padded[i - 1].text in words.FROM | words.TO | words.PEG]
    return set(every) - set(pegs)
