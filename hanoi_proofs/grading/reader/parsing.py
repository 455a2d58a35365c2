"""Finds what one phrase says when it is read alone."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.shapes import FEW_WORDS, Form, Frame, Layout, Phrase, Shape, Slot
from hanoi_proofs.grading.reader.tokens import PEGS, VALUES, Kind, Token


class _Value(NamedTuple):
    token: Token
    lead: list[Token]  # What stands between the value before and this one.
    after: list[str]  # The next few tokens' texts.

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
    def is_named_after(self) -> bool:
        """As in 1号盘."""
        return self.after[0] in words.CLASSIFIER and not words.DISK.isdisjoint(self.after[1:3])

    @property
    def is_disk(self) -> bool:
        return self.token.kind is Kind.NUMBER and (self.label in words.DISK or self.is_named_after)

    @property
    def is_step(self) -> bool:
        """If it is the first value."""
        after, label = self.after[0], self.label
        is_marked = (after in (".", ")", "、") and not label) or (label == "move" and after in (":", ".", "/", "of"))
        is_worded = label in words.STEP or after in words.STEP_AFTER
        return self.token.kind is Kind.NUMBER and not self.is_disk and (is_marked or is_worded)


def shape_of(tokens: list[Token]) -> Phrase:
    values = _values(tokens)
    wording = tuple(token.text for token in tokens if token.kind is Kind.WORD)
    slots = tuple(
        Slot(x.token.kind, x.is_disk, i == 0 and len(values) > 2 - bool(wording) and x.is_step)
        for i, x in enumerate(values)
    )
    layout = _layout(values, slots)
    arrows = sum(token.kind is Kind.ARROW for token in tokens)
    is_known, is_heading = set(wording) <= words.KNOWN, tokens[-1].text == ":"
    is_purpose = layout and layout.step is None and wording[:2] == ("to", "move")
    if is_purpose or _speaks_of_many(tokens, values, is_known):
        pegs = [value for value in values if value.token.kind in PEGS]
        is_order = not words.MOVE.isdisjoint(wording) and any(value.direction == "to" for value in values)
        form = Form.SUMMARY if len(pegs) > 1 or is_order or (arrows and layout) else Form.PROSE
        shape = Shape(form, Frame.OPEN, wording, slots)
    elif layout and _lacks_one_disk(tokens, values, layout):
        shape = Shape(Form.BROKEN, Frame.OPEN, wording, slots, is_directed=True)
    elif layout and (layout.source is not None or is_known) and arrows < len(values):
        is_directed = any(x.kind is Kind.ARROW or x.text in words.TO for value in values for x in value.lead)
        is_own = [token.kind for token in tokens] == [Kind.NUMBER, Kind.NAME, Kind.ARROW, Kind.NAME]
        frame = Frame.HEADING if is_heading else Frame.OPEN
        shape = Shape(Form.MOVE, frame, wording, slots, layout, is_directed, is_own=is_own)
    elif (arrows and (values or len(wording) > 1)) or (not is_heading and _is_half_a_move(wording, values)):
        shape = Shape(Form.BROKEN, Frame.OPEN, wording, slots, is_directed=True)
    else:
        is_bare = (values and not wording) or wording[:2] == (words.ODD_NUMBER,) * 2
        shape = Shape(Form.BROKEN if is_bare else Form.PROSE, Frame.OPEN, wording, slots)
    return shape, tuple(value.token.value for value in values)


def _values(tokens: list[Token]) -> list[_Value]:
    values: list[_Value] = []
    lead: list[Token] = []
    for i, token in enumerate(tokens):
        if token.kind not in VALUES:
            lead.append(token)
            continue
        is_total = len(values) == 1 and token.kind is Kind.NUMBER and [x.text for x in lead] in (["/"], ["of"])
        if not (is_total and any(later.kind in VALUES for later in tokens[i + 1 :])):  # "Move 3 of 7: ..."
            used = 2 * bool(values and values[-1].is_named_after)
            values.append(_Value(token, lead[used:], [later.text for later in tokens[i + 1 : i + 4]] + [""]))
        lead = []
    return values


def _is_half_a_move(wording: tuple[str, ...], values: list[_Value]) -> bool:
    """It says that something moves, but not all that a move needs."""
    unknown = [word for word in wording if word not in words.KNOWN]
    letters = [word for word in unknown if len(word) == 1 and word.isascii()]
    has_disk, has_verb = any(value.is_disk for value in values), not words.MOVE.isdisjoint(wording)
    is_led = any(value.direction and not value.is_disk for value in values)
    if unknown == letters:
        return is_led or (has_disk and has_verb) or (len(letters) == 2 and "to" in wording)
    return is_led and len(unknown) <= FEW_WORDS and (has_verb or (has_disk and "to" in wording))


def _lacks_one_disk(tokens: list[Token], values: list[_Value], layout: Layout) -> bool:
    """As in "disk 0.5", "disk 1 and 2", and "along with disk 2"."""
    texts = (token.text for token in tokens if token.text != ":")
    if any(word in words.DISK and after == words.ODD_NUMBER for word, after in pairwise(texts)):
        return True
    later = range(layout.disk + 1, len(values)) if layout.disk is not None else range(0)
    for place in (i for i in later if i not in layout[:2] and values[i].token.kind is Kind.NUMBER):
        link = {token.text for token in values[place].lead} - (words.DISK - {"size"})
        if (place == later[0] and link <= {"and", ","}) or (values[place].is_disk and link >= {"along", "with"}):
            return True
    return False


def _speaks_of_many(tokens: list[Token], values: list[_Value], is_known: bool) -> bool:
    if len(values) > 2 and (values[0].is_step or any(value.is_disk for value in values)):
        # What comes after such a move, as in "to finish the tower", does not change it.
        last = max(i for i, token in enumerate(tokens) if token.kind in VALUES)
        tokens = tokens[: last + 1] + [token for token in tokens[last:] if token.text in words.NOT]
    texts = [token.text for token in tokens]
    pegs = {value.token for value in values if value.token.kind in PEGS}
    has_third = any(value.direction == "via" for value in values) or not is_known
    labels = sum(value.label in words.TOWER or value.after[0] in words.TOWER for value in values)
    counts = (x for x in values if x.token.kind is Kind.NUMBER and not (x.is_disk or x.is_step))
    return (
        not words.MANY.isdisjoint(texts)
        or texts[:2] == ["goal", ":"]
        or (len(pegs) > 2 and has_third and not any(value.is_disk for value in values))
        or sum(text in words.TOWER for text in texts) > labels
        or any(value.after[0] in words.COUNT for value in counts)
    )


def _layout(values: Sequence[_Value], slots: Sequence[Slot]) -> Layout | None:
    step = 0 if slots and slots[0].is_step else None
    disks = [i for i, slot in enumerate(slots) if slot.is_disk]
    others = [i for i, x in enumerate(values) if i != step and i not in disks and x.direction != "via"]
    named = [i for i in others if slots[i].kind in PEGS]
    if len(named) >= 2:
        ends = named
    elif len(disks) > 1 and len(others + disks) <= 3:  # As in PDDL, a place is a peg or the disk beneath.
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
    """The numbers at the last arrow; or with a direction; or around "to"; or with one label; or the last two."""
    for before, after in reversed(list(pairwise(places))):
        if any(token.kind is Kind.ARROW for token in values[after].lead):
            return [before, after]
    directed = [i for i in places if values[i].direction]
    if sorted(values[i].direction for i in directed) == ["from", "to"]:
        return directed
    if len(directed) == 1 and values[directed[0]].direction == "to" and (end := places.index(directed[0])):
        return places[end - 1 : end + 1]
    labels = [values[i].label for i in places]
    alike = [i for i, label in zip(places, labels, strict=True) if label and labels.count(label) == 2]
    return alike if len(alike) == 2 else places[-2:]
