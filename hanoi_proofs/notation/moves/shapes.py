"""What one phrase says when it is read alone: its wording, and which of its values is which part of a move."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.notation.moves import words
from hanoi_proofs.notation.moves.tokens import PEGS, VALUES, Kind, Token

FEW_WORDS = 3


class Form(Enum):
    MOVE = auto()  # It has what a move needs.
    BROKEN = auto()  # It looks like a move, and cannot be read as one.
    SUMMARY = auto()  # It names pegs, and speaks of the task or of several disks.
    PROSE = auto()
    ELISION = auto()
    FINAL = auto()  # The final answer may begin here.
    END_OF_DRAFTS = auto()


class Frame(Enum):
    """How a phrase stands in its line."""

    OPEN = auto()
    HEADING = auto()  # It ends in a colon.
    ASIDE = auto()  # A comment, or a remark after a move.
    QUOTED = auto()  # A bracket in a sentence.


class Slot(NamedTuple):
    kind: Kind
    is_disk: bool = False  # A word before it says so.
    is_step: bool = False


class Layout(NamedTuple):
    """Places among a phrase's values. `free` has the numbers that the phrase alone does not explain."""

    source: int | None
    target: int
    disk: int | None = None
    step: int | None = None
    free: tuple[int, ...] = ()


@dataclass(frozen=True)
class Shape:
    form: Form
    frame: Frame = Frame.OPEN
    wording: tuple[str, ...] = ()
    slots: tuple[Slot, ...] = ()
    layout: Layout | None = None
    is_directed: bool = False  # An arrow, or a word for "to", leads to the target.
    is_own: bool = False  # As `solve` prints a move.

    @property
    def unknown(self) -> set[str]:
        return set(self.wording) - words.KNOWN

    @property
    def is_plain(self) -> bool:
        """It can be nothing but a move."""
        return (
            self.form is Form.MOVE
            and not self.unknown
            and (self.is_directed or not set(self.wording) - words.STEP - words.MOVE)
        )

    @property
    def is_numbered(self) -> bool:
        return bool(self.slots) and self.slots[0].is_step

    @property
    def names_a_disk(self) -> bool:
        return any(slot.is_disk for slot in self.slots)

    @property
    def is_likely_a_move(self) -> bool:
        return self.names_a_disk and self.is_directed and len(self.unknown) <= FEW_WORDS

    @property
    def is_in_the_open(self) -> bool:
        return self.frame is not Frame.ASIDE

    @property
    def peg_kind(self) -> Kind | None:
        """How it names pegs; None if both of its places are disks."""
        places = [self.slots[i] for i in self.layout[:2] if i is not None] if self.layout else []
        return next((slot.kind for slot in places if not slot.is_disk), None)


Phrase = tuple[Shape, tuple[int, ...]]  # With a value for each slot, if it has the form of a move.


class _Value(NamedTuple):
    token: Token
    lead: list[Token]  # What stands between the value before and this one.
    after: list[Token]

    def follows(self, wanted: frozenset[str]) -> bool:
        return any(token.text in wanted for token in self.lead)

    @property
    def label(self) -> str:
        """The word just before it."""
        before = (x for x in reversed(self.lead) if x.kind is not Kind.SIGN and x.text not in words.FILLER)
        return next((token.text for token in before), "")

    @property
    def direction(self) -> str:
        for token in reversed(self.lead):
            if token.text in words.FROM | words.SOURCE or token.text == "backwards":
                return "from"
            if token.text in words.TO | words.TARGET or token.text == "forwards":
                return "to"
            if token.text in words.THIRD | words.SPARE:
                return "via"
        return ""

    @property
    def is_disk(self) -> bool:
        return self.token.kind is Kind.NUMBER and self.label in words.DISK


def shape_of(tokens: list[Token]) -> Phrase:
    values = _values(tokens)
    wording = tuple(token.text for token in tokens if token.kind is Kind.WORD)
    slots = tuple(Slot(x.token.kind, x.is_disk, i == 0 and _is_step(x, len(values))) for i, x in enumerate(values))
    layout = _layout(values, slots)
    arrows = sum(token.kind is Kind.ARROW for token in tokens)
    is_known = set(wording) <= words.KNOWN
    if _speaks_of_many(tokens, values, is_known):
        form = Form.SUMMARY if sum(slot.kind in PEGS for slot in slots) > 1 or (arrows and layout) else Form.PROSE
    elif layout and (layout.source is not None or is_known) and arrows < len(values):
        form = Form.MOVE
    elif (
        (arrows and (values or len(wording) > 1)) or (values and not wording) or wording[:2] == (words.ODD_NUMBER,) * 2
    ):
        form = Form.BROKEN
    else:
        is_nearly_known = all(word in words.KNOWN or (len(word) == 1 and word.isascii()) for word in wording)
        form = Form.BROKEN if is_nearly_known and any(x.direction for x in values) else Form.PROSE
    if form is not Form.MOVE:
        return Shape(form, Frame.OPEN, wording, slots, is_directed=form is Form.BROKEN and bool(arrows or wording)), ()
    frame = Frame.HEADING if tokens[-1].text == ":" else Frame.OPEN
    leads = (token for x in values for token in x.lead)
    is_directed = any(token.kind is Kind.ARROW or token.text in words.TO for token in leads)
    is_own = [token.kind for token in tokens] == [Kind.NUMBER, Kind.NAME, Kind.ARROW, Kind.NAME]
    return Shape(form, frame, wording, slots, layout, is_directed, is_own), tuple(x.token.value for x in values)


def _values(tokens: list[Token]) -> list[_Value]:
    values: list[_Value] = []
    lead: list[Token] = []
    for i, token in enumerate(tokens):
        if token.kind not in VALUES:
            lead.append(token)
            continue
        is_total = len(values) == 1 and token.kind is Kind.NUMBER and [x.text for x in lead] in (["/"], ["of"])
        if not (is_total and any(later.kind in VALUES for later in tokens[i + 1 :])):  # "Move 3 of 7: ..."
            values.append(_Value(token, lead, tokens[i + 1 : i + 2]))
        lead = []
    return values


def _is_step(value: _Value, count: int) -> bool:
    if value.token.kind is not Kind.NUMBER or value.is_disk or count < 3:
        return False
    after = value.after[0].text if value.after else ""
    is_listed = after in (".", ")", "、") and not value.label
    return is_listed or value.label in words.STEP or (value.label == "move" and after in (":", ".", "/", "of"))


def _speaks_of_many(tokens: list[Token], values: list[_Value], is_known: bool) -> bool:
    texts = [token.text for token in tokens]
    pegs = {value.token for value in values if value.token.kind in PEGS}
    names_a_disk = any(value.is_disk for value in values)
    has_third = any(value.direction == "via" for value in values) or not is_known
    return (
        not words.MANY.isdisjoint(texts)
        or texts[:2] == ["goal", ":"]
        or (len(pegs) > 2 and has_third and not names_a_disk)
        or any(word in ("tower", "stack") and after in words.FROM | {"of"} for word, after in pairwise(texts))
        or any(
            i and value.after and value.after[0].text in words.COUNT and value.token.kind is Kind.NUMBER
            for i, value in enumerate(values, not names_a_disk and not pegs)
            if not value.is_disk and value.label not in words.STEP
        )
    )


def _layout(values: Sequence[_Value], slots: Sequence[Slot]) -> Layout | None:
    step = 0 if slots and slots[0].is_step else None
    disks = [i for i, slot in enumerate(slots) if slot.is_disk]
    others = [i for i, x in enumerate(values) if i != step and i not in disks and x.direction != "via"]
    named = [i for i in others if slots[i].kind in PEGS]
    if len(named) >= 2:
        ends = named
    elif len(disks) > 1:  # As in PDDL, a place is a peg or the disk beneath.
        ends = [i for i in sorted(others + disks) if i > disks[0]]
    elif named:
        has_disk = bool(disks) or (len(others) == 2 and others[1] == named[0] and not values[others[0]].direction)
        ends = named if has_disk else []
    else:
        ends = _numbered_ends(values, others)
    free = tuple(i for i in others if i not in ends and slots[i].kind is Kind.NUMBER)
    disk = disks[0] if disks else None
    match ends:
        case [target] if values[target].direction == "to" and (disks or named):
            return Layout(None, target, disk, step, free) if disks else Layout(None, target, free[0], step)
        case [source, target] if len({slots[i].kind for i in ends if i not in disks}) <= 1:
            if values[target].direction == "from" != values[source].direction:
                source, target = target, source
            return Layout(source, target, disk, step, free)
    return None


def _numbered_ends(values: Sequence[_Value], places: list[int]) -> list[int]:
    """The numbers at the ends of the last arrow; or the two with a direction; or with one label; or the last two."""
    for before, after in reversed(list(pairwise(places))):
        if any(token.kind is Kind.ARROW for token in values[after].lead):
            return [before, after]
    directed = [i for i in places if values[i].direction]
    if sorted(values[i].direction for i in directed) == ["from", "to"]:
        return directed
    labels = [values[i].label for i in places]
    alike = [i for i, label in zip(places, labels, strict=True) if label and labels.count(label) == 2]
    return alike if len(alike) == 2 else places[-2:]
