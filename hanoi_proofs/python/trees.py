"""What the interpreter finds: a tree of the paths through a program, with what each path puts out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from hanoi_proofs.python.terms import Condition, Number, Term

Access: TypeAlias = tuple[object, ...]  # The names and the keys by which a function reaches a value.

# The channels of a program's output. A recursive function or a loop also has one for each list that it appends to.
PRINTED: Access = ("<printed>",)
RETURNED: Access = ("<returned>",)
APPENDED: Access = ("<appended>",)
MOVED: Access = ("<moved>",)


class Segment:
    """An item of a list that stands for any number of items. An operation must know its kind, or else refuse it."""


@dataclass(frozen=True)
class Call:
    """A call of a recursive function. Its name stands for the function with all its arguments but the size."""

    name: str
    size: Number


@dataclass(frozen=True)
class Splice(Segment):
    """All that a call puts out on a channel. With no call, it is all that was put out before a cut."""

    call: Call | None
    channel: Access


@dataclass(frozen=True)
class Hole:
    """A number in a text, with its format. The value is None where it is not known, as that of a counter is not."""

    value: Term | None
    spec: str = ""


@dataclass(frozen=True)
class Indent:
    """Any number of spaces or tabs."""


@dataclass(frozen=True)
class Opaque:
    """Text of which nothing is known, except that making it raises no exception."""

    what: str


Piece: TypeAlias = str | Hole | Indent | Opaque


@dataclass(frozen=True)
class Line:
    """A line of text, or else an item of a list as JSON. `place` is the line of the program that put it out."""

    pieces: tuple[Piece, ...]
    is_text: bool
    place: int = field(compare=False)


@dataclass(frozen=True)
class Step:
    """A move. If `disk` is None, it is whichever is on top. Of a move on stacks, `top` is the term for that disk."""

    disk: Number | None
    source: int
    target: int
    top: Term | None = field(default=None, compare=False)


Entry: TypeAlias = Line | Step | Splice


@dataclass(frozen=True)
class Leaf:
    """The end of a path: its output, and every recursive call that it made."""

    outputs: Mapping[Access, tuple[Entry, ...]]
    calls: tuple[Call, ...]
    place: int = field(compare=False)
    repeats: bool = False  # It ends a round, and the loop goes on.
    is_the_end: bool = False  # It ends the whole program.


@dataclass(frozen=True)
class Failure:
    """The end of a path that raises an exception, or else that leaves the subset."""

    place: int
    reason: str
    is_crash: bool = False


@dataclass(frozen=True)
class Fork:
    condition: Condition
    yes: "Tree"
    no: "Tree"
    place: int = field(compare=False)


@dataclass(frozen=True)
class Loop:
    """A tree for each round of a lap. A path that leaves the loop goes on to the end of the program."""

    rounds: tuple["Tree", ...]
    place: int


Tree: TypeAlias = Leaf | Failure | Fork | Loop


def nodes(tree: Tree) -> Iterator[Tree]:
    """The tree itself, and every tree within it."""
    yield tree
    if isinstance(tree, Fork):
        yield from nodes(tree.yes)
        yield from nodes(tree.no)
    if isinstance(tree, Loop):
        for part in tree.rounds:
            yield from nodes(part)


def leaves(tree: Tree) -> list[Leaf]:
    return [node for node in nodes(tree) if isinstance(node, Leaf)]
