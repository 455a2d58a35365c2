"""Routines, which are recursive definitions with their arguments fixed, and the rules that they follow."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import lcm
from typing import NamedTuple

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.meaning.values import Value
from hanoi_proofs.logic.formula import N, Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.puzzle import Peg

LEVEL = N  # A body may not name n. So in a rule that variable can stand for the level, as it does in a sequence.
REACH = 4  # How far from its level a rule may look: at a smaller level, at a disk, or for a size.
MOST_ROUTINES = 300
_LONGEST_PERIOD = 200


@dataclass(frozen=True)
class Size:
    """An argument that is the level plus this offset."""

    offset: int


@dataclass(frozen=True)
class Disks:
    """A state with at least as many disks as the level. It is a tower, or else the one state that the claim gives."""

    tower: Peg | None


@dataclass(frozen=True)
class Fixed:
    """An argument that is a constant. Its key keeps apart 1, True and the peg b, which Python takes for equal."""

    value: Value = field(compare=False)
    key: Value


Argument = Size | Disks | Fixed


@dataclass(frozen=True)
class Routine:
    """A definition with its arguments. It has a value for each level from 0 on, and for each given state."""

    function: Function
    arguments: tuple[Argument, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.function, self.arguments))

    @cached_property
    def reads_state(self) -> bool:
        """Whether the value may depend on the given state."""
        return Disks(None) in self.arguments

    @property
    def offset(self) -> int:
        """How far its first size is above the level."""
        return next(x.offset for x in self.arguments if isinstance(x, Size))

    def shifted(self, change: int) -> "Routine":
        """The routine whose sizes are larger by so much."""
        arguments = [Size(x.offset + change) if isinstance(x, Size) else x for x in self.arguments]
        return replace(self, arguments=tuple(arguments))


@dataclass(frozen=True)
class Call:
    """A call of a routine, so many levels below that of the caller."""

    routine: Routine
    depth: int

    def at(self, level: int) -> tuple[Routine, int] | None:
        """The routine and the level that a caller at this level reaches.

        No level is negative, so the sizes are lowered instead. It gives None if the recursion seems to have no end.
        """
        below = level - self.depth
        if below >= 0:
            return self.routine, below
        routine = self.routine.shifted(below)
        return None if routine.offset < -2 * REACH else (routine, 0)

    def call_at(self, index: str) -> str:
        """Writes the call, for a message."""
        return f"{self.routine.function.name}({index}, ...)"


class Step(NamedTuple):
    """A written move. If it names its disk, `disk` is a constant, or the level plus a constant."""

    disk: Node | None
    source: Peg
    target: Peg


Piece = Call | Step | None  # A part of a list. None is an item that is not known to be a move.


class Rule(NamedTuple):
    """What the body of a routine does at some levels, once its conditions are settled.

    It makes the `calls`, and has a value if all of them have one and it has no fault of its own. A list consists of
    the `pieces`. The number, or the length of the list, is `rest` plus the amount of each call times its factor.
    """

    has_fault: bool
    calls: tuple[Call, ...]
    pieces: tuple[Piece, ...]
    factors: tuple[tuple[Call, Value], ...]
    rest: Node


Letters = tuple[Peg, ...]  # The pegs of disk k, disk k − 1 and so on in the given state. A disk below 1 is on a.
Cases = dict[Letters, Periodic[Rule | None]]  # Any state has the letters of one case. A rule of None is not known.
RuleBook = Callable[[Routine], Cases]


def rule_at(cases: Cases, level: int, letter: Callable[[int], Peg]) -> Rule | None:
    """The rule that applies at a level. `letter` gives the peg of the disk that is so far below that level."""
    letters: Letters = ()
    while letters not in cases:
        letters += (letter(len(letters)),)
    return cases[letters][level]


def reachable(book: RuleBook, first: Iterable[Routine]) -> dict[Routine, Cases]:
    """These routines and all that they may call, with their rules."""
    found: dict[Routine, Cases] = {}
    pending = list(first)
    while pending:
        routine = pending.pop()
        if routine in found:
            continue
        if len(found) == MOST_ROUTINES:
            raise Unsupported(f"besides the size, the arguments of a recursion may take at most {MOST_ROUTINES} values")
        found[routine] = book(routine)
        for rule in rules_in([found[routine]]):
            pending += [call.routine for call in rule.calls]
    return found


def rules_in(all_cases: Iterable[Cases]) -> list[Rule]:
    """Each rule that applies in some case at some level."""
    rules = [rule for cases in all_cases for each in cases.values() for rule in each.prefix + each.cycle]
    return [rule for rule in dict.fromkeys(rules) if rule]


def repetition(all_cases: Iterable[Cases]) -> tuple[int, int]:
    """A level from which all the rules repeat, and a period with which they do."""
    schedules = [each for cases in all_cases for each in cases.values()]
    start = max((len(each.prefix) for each in schedules), default=0)
    period = lcm(*(len(each.cycle) for each in schedules))
    if period > _LONGEST_PERIOD:
        raise Unsupported(f"the cases of a recursion must repeat within {_LONGEST_PERIOD} sizes")
    return start, period
