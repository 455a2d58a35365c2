"""Finds the shape of a phrase that is read alone: its wording, and which of its values is which part of a move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.setting import Wording
from hanoi_proofs.grading.reader.sizes import SIZE_WORDS
from hanoi_proofs.grading.reader.tokens import PEGS, VALUES, Kind, Token

FEW_WORDS = 3


class Form(Enum):
    MOVE = auto()  # It has what a move needs.
    BROKEN = auto()  # It says that something moves, and cannot be read as a move.
    VALUES = auto()  # Bare values that are no move.
    NUMBER = auto()  # One number and nothing else.
    SUMMARY = auto()  # It names pegs, and speaks of the task or of several disks, or is struck out.
    PROSE = auto()
    ELISION = auto()
    TORN = auto()  # A move that breaks off: its bracket stays open, or its row has too few cells.
    EMPTY = auto()  # A list with nothing in it.
    END = auto()  # The edge of a literal, of a table or of a fenced block.
    CODE = auto()
    FINAL = auto()  # The final answer may begin here.
    START_OF_DRAFTS = auto()
    END_OF_DRAFTS = auto()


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
    wording: tuple[str, ...] = ()
    slots: tuple[Kind, ...] = ()  # The kind of each value.
    disks: tuple[int, ...] = ()  # The places of those that a word calls disks.
    is_numbered: bool = False  # The first is the number of a step.
    layout: Layout | None = None
    is_directed: bool = False  # An arrow, or a word for "to", leads to the target.
    is_heading: bool = False  # A move that ends in a colon.
    is_aside: bool = False  # A comment, or a remark after a move.
    is_item: bool = False  # It stands in brackets of its own.
    is_structured: bool = False  # A parser found it.

    @property
    def unknown(self) -> set[str]:
        return set(self.wording) - words.KNOWN

    @property
    def key(self) -> Wording:
        """Its wording, whichever disk it names by size, and whether a word is singular or plural."""
        return tuple(word.removesuffix("s") for word in self.wording if word not in SIZE_WORDS), self.is_directed

    @property
    def is_plain(self) -> bool:
        """It can be nothing but a move."""
        is_said = self.is_directed or set(self.wording) <= words.STEP or not words.MOVE.isdisjoint(self.wording)
        has_two_values = len(self.slots) - self.is_numbered > 1
        return self.form is Form.MOVE and not self.unknown and is_said and has_two_values

    @property
    def is_likely_a_move(self) -> bool:
        return self.form is Form.MOVE and bool(self.disks) and self.is_directed and len(self.unknown) <= FEW_WORDS

    @property
    def is_lone_disk(self) -> bool:
        """Such as "(moving disk 2)", but not "(onto disk 2)"."""
        is_terse = len(self.unknown) <= 2 and (words.TO | words.MANY).isdisjoint(self.wording)
        is_alone = len(self.disks) == len(self.slots) - self.is_numbered == 1
        return is_alone and is_terse and all(len(word) <= 2 for word in self.unknown)

    @property
    def ends(self) -> list[int]:
        """The places of a move's source and target."""
        return [place for place in self.layout[:2] if place is not None] if self.layout else []

    @property
    def ends_on_a_disk(self) -> bool:
        return not set(self.disks).isdisjoint(self.ends)

    @property
    def is_a_bare_pair(self) -> bool:
        is_labelled = (words.FROM | words.PEG | words.DISK) & set(self.wording)
        return self.peg_kind is Kind.NUMBER and len(self.slots) - self.is_numbered == 2 and not is_labelled

    @property
    def peg_kind(self) -> Kind | None:
        """How it names pegs; None if both of its ends are disks."""
        return next((self.slots[place] for place in self.ends if place not in self.disks), None)


Phrase = tuple[Shape, tuple[int, ...]]  # With a value for each slot.


class _Value(NamedTuple):
    token: Token
    lead: set[str]  # The words and arrows between the value before and this one.
    label: str  # The word just before it.
    after: str  # The token just after it.
    direction: str  # "from", "to", "via" or nothing.


def _values(tokens: list[Token]) -> Iterator[_Value]:
    for before, place in pairwise([-1, *(i for i, token in enumerate(tokens) if token.kind in VALUES)]):
        lead = [token.text for token in tokens[before + 1 : place] if token.kind is not Kind.SIGN][::-1]
        label = next((word for word in lead if word not in words.FILLER), "")
        direction = next(filter(None, map(words.DIRECTIONS.get, lead)), "")
        yield _Value(tokens[place], set(lead), label, "".join(x.text for x in tokens[place + 1 : place + 2]), direction)


def _is_step(value: _Value) -> bool:
    is_marked = value.after in {"": (".", ")", "、"), "move": (":", ".", "/", "of")}.get(value.label, ())
    is_worded = value.label in words.STEP or (value.after in words.STEP_AFTER and value.label not in words.DISK)
    return value.token.kind is Kind.NUMBER and (is_marked or is_worded)


def shape_of(tokens: list[Token]) -> Phrase:
    values, wording = list(_values(tokens)), tuple(token.text for token in tokens if token.kind is Kind.WORD)
    slots = tuple(value.token.kind for value in values)
    disks = tuple(i for i, value in enumerate(values) if slots[i] is Kind.NUMBER and value.label in words.DISK)
    shape = Shape(Form.PROSE, wording, slots, disks, len(values) > 2 - bool(wording) and _is_step(values[0]))
    layout, arrows = _layout(values, shape), sum(token.kind is Kind.ARROW for token in tokens)
    is_heading = tokens[-1].text == ":"
    if (layout and not shape.is_numbered and wording[:2] == ("to", "move")) or _speaks_of_many(tokens, values, shape):
        is_order = not words.MOVE.isdisjoint(wording) and any(value.direction == "to" for value in values)
        names_pegs = sum(kind in PEGS for kind in slots) > 1 or is_order or (arrows and layout)
        shape = replace(shape, form=Form.SUMMARY if names_pegs else Form.PROSE)
    elif layout and any(word in words.DISK and after == words.ODD_NUMBER for word, after in pairwise(wording)):
        shape = replace(shape, form=Form.BROKEN)
    elif layout and (layout.source is not None or not shape.unknown) and arrows < len(values):
        is_directed = bool(arrows) or any(value.lead & words.TO for value in values)
        shape = replace(shape, form=Form.MOVE, layout=layout, is_directed=is_directed, is_heading=is_heading)
    elif (arrows and (values or len(wording) > 1)) or (not is_heading and _lacks_a_peg(values, shape)):
        shape = replace(shape, form=Form.BROKEN)
    elif (values and not wording) or wording[:2] == (words.ODD_NUMBER,) * 2:
        shape = replace(shape, form=Form.NUMBER if slots == (Kind.NUMBER,) else Form.VALUES)
    return shape, tuple(value.token.value for value in values)


def _lacks_a_peg(values: list[_Value], shape: Shape) -> bool:
    """It says that something moves, but not all that a move needs."""
    unknown = [word for word in shape.wording if word not in words.KNOWN]
    has_verb, has_to = not words.MOVE.isdisjoint(shape.wording), "to" in shape.wording
    is_led = any(value.direction and i not in shape.disks for i, value in enumerate(values))
    if all(len(word) == 1 and word.isascii() for word in unknown):
        return is_led or bool(shape.disks and has_verb) or (len(unknown) == 2 and has_to)
    return is_led and len(unknown) <= FEW_WORDS and (has_verb or bool(shape.disks and has_to))


def _speaks_of_many(tokens: list[Token], values: list[_Value], shape: Shape) -> bool:
    texts = [token.text for token in tokens]
    if len(values) > 2 and (shape.is_numbered or shape.disks):  # "... to finish the tower" changes no such move.
        last = max(i for i, token in enumerate(tokens) if token.kind in VALUES)
        texts = texts[: last + 1] + [text for text in texts[last:] if text in words.NOT]
    has_third = any(value.direction == "via" for value in values) or bool(shape.unknown)
    counts = (x for i, x in enumerate(values) if x.token.kind is Kind.NUMBER and i not in shape.disks)
    return (
        not words.MANY.isdisjoint(texts)
        or texts[:2] == ["goal", ":"]
        or (len({x.token for x in values if x.token.kind in PEGS}) > 2 and has_third and not shape.disks)
        or sum(text in words.TOWER for text in texts) > sum(bool(words.TOWER & {x.label, x.after}) for x in values)
        or any(value.after in words.COUNT and not _is_step(value) for value in counts)
    )


def _layout(values: Sequence[_Value], shape: Shape) -> Layout | None:
    slots, disks, step = shape.slots, list(shape.disks), 0 if shape.is_numbered else None
    others = [i for i, x in enumerate(values) if i != step and i not in disks and x.direction != "via"]
    ends = named = [i for i in others if slots[i] in PEGS]
    if len(named) < 2 and len(disks) > 1 and len(others + disks) <= 3:  # As in PDDL: a peg, or the disk beneath.
        ends = [i for i in sorted(others + disks) if i > disks[0]]
    elif len(others) == 1 and not disks and not SIZE_WORDS.isdisjoint(shape.wording):  # "The small disk to B."
        return Layout(None, others[0], step=step) if values[others[0]].direction == "to" else None
    elif len(named) == 1 and not disks and (others[1:] != named or values[others[0]].direction):
        ends = []
    elif not named:
        ends = _numbered_ends(values, others)
    free = tuple(i for i in others if i not in ends and slots[i] is Kind.NUMBER)
    disk = disks[0] if disks else None
    match ends:
        case [target] if values[target].direction == "to" and (disks or named):
            return Layout(None, target, disk, step, free) if disks else Layout(None, target, free[0], step)
        case [source, target] if len({slots[i] for i in ends if i not in disks}) <= 1:
            if values[target].direction == "from" != values[source].direction:
                source, target = target, source
            return Layout(source, target, disk, step, free)
    return None


def _numbered_ends(values: Sequence[_Value], places: list[int]) -> list[int]:
    """The numbers at the last arrow; or with a direction; or around "to"; or with one label; or the last two."""
    if arrows := [[before, after] for before, after in pairwise(places) if values[after].lead & {"->", "<-"}]:
        return arrows[-1]
    directed = [i for i in places if values[i].direction]
    if sorted(values[i].direction for i in directed) == ["from", "to"]:
        return directed
    if len(directed) == 1 and values[directed[0]].direction == "to" and (end := places.index(directed[0])):
        return places[end - 1 : end + 1]
    labels = [values[i].label for i in places]
    alike = [i for i, label in zip(places, labels, strict=True) if label and labels.count(label) == 2]
    return alike if len(alike) == 2 else places[-2:]
