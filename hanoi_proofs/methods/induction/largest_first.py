"""The classic puzzle as folds that read a state from its largest disk down. A letter is the peg of one disk.

`smallest_first.py` could describe this puzzle too. These folds are kept for two reasons. Stored certificates name
their registers. And their distances double at each disk, so the finders reach claims that they miss on the other
folds, such as those with large constants or with `neighbours` within `neighbours`.
"""

import re
from collections.abc import Iterator
from itertools import product

from hanoi_proofs.logic import formula
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.methods.induction.hints import DistanceHints, Fold, X, Y
from hanoi_proofs.methods.induction.smtlib import write
from hanoi_proofs.methods.induction.system import System, Track
from hanoi_proofs.methods.induction.terms import (
    And,
    Eq,
    If,
    Not,
    Or,
    Term,
    Variable,
    is_constant_for,
    substitute,
    variables,
)

_NO_PEG = 3
_SO_FAR = Variable("so_far", is_bool=True)
_PEG = Variable("peg")


def _with_one_register(register: Variable, start: int, step: Term) -> Fold:
    return Fold((register,), (start,), (step,), register)


_EQUAL = _with_one_register(_SO_FAR, True, And(_SO_FAR, Eq(X, Y)))
_LAST_LETTER = _with_one_register(_PEG, _NO_PEG, X)
_FIRST_LETTER = _with_one_register(_PEG, _NO_PEG, If(Eq(_PEG, _NO_PEG), X, _PEG))


def move(p: int, q: int, letter: Term) -> tuple[Term, Term]:
    """The move rule. Between two pegs there is at most one move: the smallest disk on either goes to the other.

    That disk is the last letter that is p or q. This gives whether a letter could be it, and where it would go.
    """
    is_on_either = Or(Eq(letter, p), Eq(letter, q))
    return is_on_either, If(Eq(letter, p), q, p)


class LargestFirst:
    """Adds folds to a system. `lemmas` collects the kinds of lemma that the distances among them need."""

    def __init__(self, system: System, hints: DistanceHints) -> None:
        self._system = system
        self._to_tower = tuple(map(_checked_copy, hints.to_tower))
        self._between = _checked_copy(hints.between)
        self.lemmas: dict[str, None] = {}

    def is_same(self, s: Track, t: Track) -> Term:
        """The two states are equal."""
        return self._value("equal", _EQUAL, s, t)

    def peg_of(self, disk: Node, track: Track) -> Term:
        """The peg of the smallest disk or of the largest."""
        if disk is formula.ONE:
            return self._value("smallest", _LAST_LETTER, track)
        if disk is formula.N:
            return self._value("largest", _FIRST_LETTER, track)
        raise Unsupported("it follows the pegs of the disks 1 and n only")

    def distance(self, start: Track, goal: Track) -> Term:
        """The distance, according to the hints. The fold for a tower has far fewer registers."""
        if isinstance(goal.letter, int) and not goal.moves:
            self.lemmas["tower"] = None
            return self._value(f"to_{goal}", self._to_tower[goal.letter], start)
        if isinstance(start.letter, int) and not start.moves:
            self.lemmas.update(tower=None, reversible=None)
            return self._value(f"to_{start}", self._to_tower[start.letter], goal)
        self.lemmas["pair"] = None
        return self._value("between", self._between, start, goal)

    def hints_as_text(self, lemma: str) -> str:
        """Writes out the hints that a lemma of this kind is about."""
        folds = [self._between] if lemma == "pair" else self._to_tower
        parts: list[object] = []
        for fold in folds:
            parts += [fold.registers, fold.start, *map(write, fold.step), write(fold.value)]
        return repr(parts)

    def _value(self, name: str, fold: Fold, *tracks: Track) -> Term:
        """Gives the value of a fold on these tracks. Raises `ValueError` if the fold reads what is not its own."""
        # A fold that read any other register could mean one thing in a lemma, and another in a claim.
        for variable in variables(*fold.step):
            if variable not in fold.registers + (X, Y)[: len(tracks)]:
                raise ValueError(f"a step of the fold {name} reads {variable.name}")
        if not set(variables(fold.value)) <= set(fold.registers):
            raise ValueError(f"the value of the fold {name} reads more than its registers")
        return substitute(fold.value, self._registers(name, fold, tracks))

    def _registers(self, name: str, fold: Fold, tracks: tuple[Track, ...]) -> dict[Variable, Variable]:
        """Gives the system's copy of each register of the fold on these tracks, and adds them if they are new."""
        system = self._system
        prefix = "_".join([name, *map(str, tracks)])
        copies = {x: Variable(f"{prefix}.{x.name}", x.is_bool) for x in fold.registers}
        if copies[fold.registers[0]] in system.start:
            return copies
        system.start.update(zip(copies.values(), fold.start, strict=True))
        system.unbounded.update(copies[x] for x in fold.unbounded)
        for case in product(*map(_endings, tracks)):
            conditions, earlier_tracks, letters = zip(*case, strict=True)
            inputs = self._registers(name, fold, earlier_tracks) | dict(zip((X, Y), letters, strict=False))
            for register, step in zip(copies.values(), fold.step, strict=True):
                value = substitute(step, inputs)
                # Exactly one case holds, so the first needs no condition.
                in_other_cases = system.step.get(register, value)
                system.step[register] = If(And(*conditions), value, in_other_cases)
        return copies


def _checked_copy(hint: Fold) -> Fold:
    """Copies a hinted fold, so that it cannot change between its use and its hash.

    Raises `ValueError` unless each register has a name of its own and a constant start.
    """
    fold = Fold(tuple(hint.registers), tuple(hint.start), tuple(hint.step), hint.value, tuple(hint.unbounded))
    taken = {"true", "false"}  # In the text that is hashed, no register may look like a constant.
    for register, start in zip(fold.registers, fold.start, strict=True):
        has_own_name = re.fullmatch("[a-z][a-z0-9_]*", register.name) and register.name not in taken
        if not (has_own_name and is_constant_for(register, start)):
            raise ValueError(f"{register.name!r} cannot be a register of a fold")
        taken.add(register.name)
    return fold


def _endings(track: Track) -> Iterator[tuple[Term, Track, Term]]:
    """Gives the cases for a track with one more disk: a condition, the track of the earlier disks, and the new letter.

    If the new disk can make a move then it is the smallest that can, and the earlier disks have not made that move.
    """
    if not track.moves:
        yield True, track, track.letter
        return
    last_move = track.moves[-1]
    for condition, earlier, letter in _endings(track.before_last_move()):
        can_move, moved_letter = move(*last_move, letter)
        earlier_with_move = Track(earlier.letter, (*earlier.moves, last_move))
        yield And(condition, Not(can_move)), earlier_with_move, letter
        yield And(condition, can_move), earlier, moved_letter
