"""Finds the clauses of a line that may be moves, however loosely they are worded."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.grading.reader import Habits, Setting, words
from hanoi_proofs.grading.reader.sizes import SIZE_WORDS, named_disk


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CHANGES = _set("swap exchange undo reverse repeat")
_IMPERATIVES = _CHANGES | _set("move put place take transfer shift bring send carry pick lift drop slide set return")
_VERBS = words.MOVE | _IMPERATIVES | _set("go went placed puts returns returned lands ends hops jumps slides travels")
_DISKS = words.DISK | SIZE_WORDS | _set("piece it")
_BACK = _set("back return returns returned zurück retour vuelta")
_AGAIN = _BACK | _set("again then extra more afterwards dann luego")
# These words say that a clause is a further step, and no description of a step that the list has.
_FURTHER = _AGAIN | _set("next finally lastly also")
_OPENERS = (_FURTHER - _IMPERATIVES) | _set(
    "now first last and so but we i you let's just please should must will after that"
)
_SEVERAL = words.PLURALS | _set("all both them entire whole subtower sequence solution everything rest")
_GENERAL = words.NOT | _set("always every each any if no alternates")
_ARTICLES = _set("the top of empty der den die das dem la le el il")
_ORDINALS = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3}
_SIDES = {"leftmost": "left", "rightmost": "right"}

_STRUCK_OUT = r"~~.{1,200}?~~|<del>.{1,200}?</del>|[^.?]{0,200}\? ?(?:no|nope)\b"
_EXAMPLE = r"\be\.g\..*|for example.*"
_IDIOM = r"\b(?:of|after) all\b|\b(?:do not|don't) forget to\b"
_IGNORED = re.compile(f"(?i){_STRUCK_OUT}|{_EXAMPLE}|{_IDIOM}")
_PAIR = re.compile(r"""[(\[]['"]?([A-Za-z])['"]?, ?['"]?([A-Za-z])['"]?[)\]]""")
_ARROW = re.compile(r"[-=–—]{1,9}>|[→⟶⇒➔➜]")
_CLAUSE_END = re.compile(r"[.;,!?|#。]|//| [-–—] |\b(?:and|but|while|which|where|so that|because)\b")
_TOKEN = re.compile(r"->|[^\W\d_]+(?:'[^\W\d_]+)?|\d{1,9}(?:st|nd|rd|th)?")
_STEP = re.compile(r"(?i)^\W*(\d{1,9})[.):]|\b(?:move|step) #?(\d{1,9})\b")


@dataclass(frozen=True)
class Mention:
    """What a clause says of a move. A part that it does not give, or gives in words that are not known, is None."""

    sizes: range | None
    source: int | None
    target: int | None
    has_target: bool  # It names a peg to go to, even if it is not known which.
    is_several: bool  # It speaks of several disks.
    is_further: bool  # It is an order, or has a word such as "then".
    is_repeated: bool  # It has a word such as "again" or "back".
    steps: tuple[int, ...]  # The numbers of the steps that its line names.


class _NamedPeg(NamedTuple):
    place: int  # Among the words of the clause.
    peg: int | None  # None if its name is not known.


def speaks_of_a_tower(line: str) -> bool:
    """Whether the line moves several disks, as an item of a plan does."""
    said = set(_TOKEN.findall(line.lower()))
    is_several = bool(said & _SEVERAL) or bool(re.search(r"\bn ?[-−] ?1\b", line))
    return is_several and bool(said & (words.TO | _VERBS))


class Mentions:
    """Finds mentions of moves, with pegs and disks counted as they are in the list."""

    def __init__(self, setting: Setting, habits: Habits) -> None:
        self._setting = setting
        self._habits = habits

    def in_line(self, line: str) -> Iterator[Mention]:
        line = unicodedata.normalize("NFKC", line).replace("’", "'")
        line = _IGNORED.sub(" ", line)
        line = _PAIR.sub(r" \1 -> \2 ", line)
        line = _ARROW.sub(" -> ", line)
        steps = tuple(int(first or second) for first, second in _STEP.findall(line))
        for clause in _CLAUSE_END.split(line):
            if mention := self._in_clause(_TOKEN.findall(clause), steps):
                yield mention

    def _in_clause(self, tokens: Sequence[str], steps: tuple[int, ...]) -> Mention | None:
        said = [token.lower() for token in tokens]
        to = self._last_peg_after(words.TO | {"->"}, tokens)
        is_a_cycle = said.count("->") > 2
        if is_a_cycle or _GENERAL.intersection(said):
            return None
        origin = self._last_peg_after(words.FROM, tokens)
        if to and not origin and to.place > 0:
            origin = self._peg_at(tokens[: to.place], to.place - 1)
        verb = next((word for word in said if word not in _OPENERS and not word.isdigit()), "")
        has_verb = bool(_VERBS.intersection(said))
        has_disk = bool(_DISKS.intersection(said))
        goes_back = bool(_BACK.intersection(said))
        if to is None:
            is_definite = {"the", "it"}.intersection(said) or self._sizes(said)
            is_move = verb in _CHANGES or (has_disk and bool(is_definite) and (verb in _IMPERATIVES or goes_back))
        elif said[to.place] == "on":
            is_move = has_verb or goes_back
        else:
            is_move = has_verb or has_disk or origin is not None
        if not is_move:
            return None
        subject = said if to is None else said[: to.place]
        sizes = self._sizes(said)
        has_spare_peg = sizes is None and self._last_peg_after(words.THIRD, tokens) is not None
        return Mention(
            sizes=sizes,
            source=origin and origin.peg,
            target=to and to.peg,
            has_target=to is not None,
            is_several=has_spare_peg or bool(_SEVERAL.intersection(subject)),
            is_further=verb in _IMPERATIVES or bool(_FURTHER.intersection(said)),
            is_repeated=verb in _CHANGES or bool(_AGAIN.intersection(said)),
            steps=steps,
        )

    def _sizes(self, said: Sequence[str]) -> range | None:
        """The sizes that the disk which moves may have."""
        for word, following in pairwise(said):
            if word in words.TO:
                break
            if word in words.DISK and following.isdigit():
                size = self._setting.size_of(int(following), self._habits.first_disk)
                return range(size, size + 1)
        named = named_disk(said, self._setting.sizes)
        return named and named.sizes

    def _last_peg_after(self, leads: frozenset[str], tokens: Sequence[str]) -> _NamedPeg | None:
        """The place of the last of these words that leads to a peg, with that peg if it is known."""
        for place in reversed(range(len(tokens))):
            if tokens[place].lower() in leads and (found := self._peg_at(tokens, place + 1)):
                return found._replace(place=place)
        return None

    def _peg_at(self, tokens: Sequence[str], place: int) -> _NamedPeg | None:
        """The peg that is named at this place, if there is one."""
        phrase = [token for token in tokens[place : place + 6] if token.lower() not in _ARTICLES][:3]
        said = [token.lower() for token in phrase]
        if not said or (place > 0 and tokens[place - 1].lower() in words.DISK | words.STEP):
            return None
        if len(said) > 1 and said[0] in words.PEG and said[1] not in words.KNOWN - {"a"}:
            return _NamedPeg(place, self._peg_named(said[1]))
        if len(said) > 1 and said[1] in words.PEG | {"one"}:
            return _NamedPeg(place, self._peg_named(said[0]))
        is_article = phrase[0] == "a" and len(said) > 1 and said[1] not in words.TO | {"->", "again"}
        is_count = said[0].isdigit() and (self._habits.first_peg is None or bool(words.COUNT.intersection(said)))
        peg = self._peg_named(said[0])
        if peg is None or is_article or is_count or said[0] in ("first", "last", "final"):
            return None
        return _NamedPeg(place, peg)

    def _peg_named(self, word: str) -> int | None:
        setting = self._setting
        pegs = setting.puzzle.pegs
        names = setting.hints.names or tuple("abcdefgh"[:pegs])
        word = _SIDES.get(word, word)
        if word in names:
            return names.index(word)
        if word.isdigit():
            peg = int(word) - (1 if self._habits.first_peg is None else self._habits.first_peg)
            return peg if 0 <= peg < pegs else None
        if word in words.ROLES and setting.roles:
            return setting.roles[words.ROLES[word]]
        if word in words.SIDES and pegs == 3:
            return words.SIDES[word]
        return pegs - 1 if word in ("last", "final") else _ORDINALS.get(word)
