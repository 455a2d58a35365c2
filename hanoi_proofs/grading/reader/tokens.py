"""Cuts text into numbers, pegs, arrows, words and signs, and decides which letters are pegs."""

import re
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.setting import Setting

# A NAME is a peg's letter, or a name that the user gave it. A ROLE is such as "source", and a SIDE "left".
Kind = Enum("Kind", "NUMBER NAME ROLE SIDE ARROW WORD SIGN")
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
_PREFIX = words.any_of({"from", "to", *words.PEG, *words.ROLES})
_GLUED = re.compile(rf"(?i:\b(peg)(?=[a-h]\b))|\b(?i:{_PREFIX})(?<=[a-z])(?=[A-Z])")
_LETTERS = "abcdefgh"


def tokenize(text: str, setting: Setting) -> list[Token]:
    """Any letter that could be a peg is a NAME here."""
    names = setting.hints.names
    given = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    text = text if any(len(name) > 1 for name in names) else _GLUED.sub(r"\g<0> ", text)
    text = _with_arrows(text, set(names or _LETTERS[: setting.puzzle.pegs]))
    tokens: list[Token] = []
    for found in re.finditer(rf"(?<![{_LETTER}])(?P<name>(?i:{given}))(?![{_LETTER}])|{_TOKEN}", text):
        word, lower = found[0], found[0].lower()
        match found.lastgroup:
            case "name":
                place = next(i for i, name in enumerate(names) if re.fullmatch(re.escape(name), word, re.IGNORECASE))
                tokens.append(Token(Kind.NAME, word, ~place))
            case "number":
                tokens.append(Token(Kind.NUMBER, "", int(word)))
            case "forwards" | "backwards":
                tokens.append(Token(Kind.ARROW, "->" if found["forwards"] else "<-"))
            case "sign":
                tokens.append(Token(Kind.SIGN, word))
            case _ if len(word) == 1 and lower in _LETTERS and not names:
                tokens.append(Token(Kind.NAME, word, ~_LETTERS.index(lower)))
            case _ if lower in words.NUMERALS and tokens and tokens[-1].text in words.DISK | words.PEG:
                tokens.append(Token(Kind.NUMBER, "", ~words.NUMERALS.index(lower)))
            case _:
                tokens.append(Token(Kind.WORD, "formula" if found["formula"] else lower))
    return tokens


def _with_arrows(text: str, letters: set[str]) -> str:
    """`AC AB`: where every unknown word is two pegs' letters, each is a move. In "de 1 a 3", none is."""
    said = re.findall(r"[^\W\d_]+|\d+", text.lower())
    pairs = {word for word in said if len(word) == 2 and set(word) <= letters}
    has_others = any(word not in words.KNOWN | pairs | letters and not word.isdigit() for word in said)
    if not pairs or has_others or (pairs <= words.KNOWN and said[-1] not in pairs):
        return text
    return re.sub(r"[^\W\d_]+", lambda word: "->".join(word[0]) if word[0].lower() in pairs else word[0], text)


def with_pegs(tokens: list[Token], setting: Setting) -> list[Token]:
    """Letters that are words become words, and roles and sides become pegs unless they label another value."""
    pegs = _letters_of_pegs(tokens, setting)
    others = {i for i, token in enumerate(tokens) if token.kind is Kind.NAME}.difference(pegs)
    tokens = [Token(Kind.WORD, token.text.lower()) if i in others else token for i, token in enumerate(tokens)]
    if setting.hints.names or len(pegs) >= 2:
        return tokens
    for i, token in enumerate(tokens):
        after = (x for x in tokens[i + 1 : i + 4] if x.text not in (":", "=") and x.text not in words.PEG)
        following = next(after, Token(Kind.SIGN, ""))
        is_led = i > 0 and tokens[i - 1].text in words.FROM | words.TO
        if not (following.kind in VALUES or (is_led and following.text in words.ROLES)):
            for kind, places in ((Kind.ROLE, words.ROLES), (Kind.SIDE, words.SIDES)):
                tokens[i] = Token(kind, token.text, ~places[token.text]) if token.text in places else tokens[i]
    if any(token.kind is Kind.ROLE for token in tokens):  # Between start and end, the middle is the spare.
        return [x._replace(kind=Kind.ROLE) if (x.kind, ~x.value) == (Kind.SIDE, 1) else x for x in tokens]
    return tokens


def _letters_of_pegs(tokens: list[Token], setting: Setting) -> list[int]:
    """Their places. Other letters are words: the English `a`, the Spanish `a`, the `e` and `g` of `e.g.`."""
    texts, pegs = [*(token.text for token in tokens), ""], [i for i, x in enumerate(tokens) if x.kind is Kind.NAME]
    if all(token.kind is not Kind.WORD for token in tokens) and sum(token.kind in VALUES for token in tokens) > 1:
        return pegs
    sure = {i for i in pegs if {texts[i - 1], texts[i + 1]} & {"->", "<-"}}
    pegs = [i for i in pegs if i in sure or not (texts[i].islower() and ~tokens[i].value >= setting.puzzle.pegs)]
    doubtful = {i for i in pegs if texts[i] in "aA" and texts[i - 1] not in words.FROM | words.PEG} - sure
    unled = {i for i in doubtful if texts[i - 1] not in words.TO}
    pegs = [i for i in pegs if not (i in unled and texts[i + 1] in words.DISK)]
    if any(texts[i].isupper() for i in pegs):
        pegs = [i for i in pegs if not (i in doubtful and texts[i] == "a")]
    if len(pegs) == 3 and not sure:
        opens = tokens[pegs[0] + 1].kind is Kind.WORD and texts[pegs[1] - 1] in words.FROM
        article = pegs[1] if pegs[1] in unled else pegs[0] if pegs[0] in unled and opens else None
        pegs = [i for i in pegs if i != article]
    is_only_a = all(texts[i] == "a" for i in pegs) and all(j - i > 2 for i, j in pairwise(pegs))
    return [i for i in pegs if not (is_only_a and i in unled)]
