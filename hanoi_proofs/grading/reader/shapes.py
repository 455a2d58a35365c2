"""The shape of a phrase: its wording, and which of its values is which part of a move."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.tokens import Kind

FEW_WORDS = 3


class Form(Enum):
    MOVE = auto()  # It has what a move needs.
    BROKEN = auto()  # It looks like a move, and cannot be read as one.
    SUMMARY = auto()  # It names pegs, and speaks of the task or of several disks.
    STRUCK = auto()  # A move that is struck out.
    PROSE = auto()
    ELISION = auto()
    EMPTY = auto()  # A list with nothing in it.
    FINAL = auto()  # The final answer may begin here.
    START_OF_DRAFTS = auto()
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
    is_item: bool = False  # It stands in brackets of its own.
    is_own: bool = False  # As `solve` prints a move.

    @property
    def unknown(self) -> set[str]:
        return set(self.wording) - words.KNOWN

    @property
    def is_plain(self) -> bool:
        """It can be nothing but a move."""
        is_said = self.is_directed or set(self.wording) <= words.STEP or not words.MOVE.isdisjoint(self.wording)
        return self.form is Form.MOVE and not self.unknown and is_said

    @property
    def is_numbered(self) -> bool:
        return bool(self.slots) and self.slots[0].is_step

    @property
    def names_a_disk(self) -> bool:
        return any(slot.is_disk for slot in self.slots)

    @property
    def is_likely_a_move(self) -> bool:
        return self.form is Form.MOVE and self.names_a_disk and self.is_directed and len(self.unknown) <= FEW_WORDS

    @property
    def is_lone_number(self) -> bool:
        return not (self.wording or self.is_directed) and [slot.kind for slot in self.slots] == [Kind.NUMBER]

    @property
    def is_lone_disk(self) -> bool:
        """Such as "(moving disk 2)", but not "(onto disk 2)"."""
        is_terse = len(self.unknown) <= 2 and (words.TO | words.MANY).isdisjoint(self.wording)
        is_alone = len(self.slots) == 1 + self.is_numbered and self.names_a_disk
        return is_alone and is_terse and all(len(x) <= 2 for x in self.unknown)

    @property
    def has_a_disk_for_a_place(self) -> bool:
        return bool(self.layout and any(self.slots[i].is_disk for i in self.layout[:2] if i is not None))

    @property
    def is_in_the_open(self) -> bool:
        return self.frame is not Frame.ASIDE

    @property
    def peg_kind(self) -> Kind | None:
        """How it names pegs; None if both of its places are disks."""
        places = [self.slots[i] for i in self.layout[:2] if i is not None] if self.layout else []
        return next((slot.kind for slot in places if not slot.is_disk), None)


Phrase = tuple[Shape, tuple[int, ...]]  # With a value for each slot.
