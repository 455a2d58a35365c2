"""Gives a checker the registers that an invariant speaks of although the claim does not. None of this is trusted."""

import re
from functools import cached_property

from hanoi_proofs.logic.formula import ONE, N
from hanoi_proofs.methods.induction.checker import Auxiliary, Checker
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.largest_first import LargestFirst
from hanoi_proofs.methods.induction.smallest_first import SmallestFirst
from hanoi_proofs.methods.induction.system import System, Table, Track
from hanoi_proofs.methods.induction.terms import Term, Variable
from hanoi_proofs.methods.induction.translation import MOST_MOVES, Folds, folds_for
from hanoi_proofs.puzzle import CLASSIC, Puzzle


def add_registers(checker: Checker, system: System, term: Term) -> None:
    """Copies from the system those registers of the term that the checker does not have."""
    known = set(checker.registers_and_letters()[0])
    registers, _ = system.cone(term)
    auxiliaries = []
    for register in registers:
        if register not in known:
            table = system.tables.get(register) or Table((), (system.step[register],))
            auxiliaries.append(Auxiliary(register, system.start[register], table))
    checker.add(auxiliaries)


class RegisterNames:
    """Finds the registers that a certificate names. A name says which fold it is, and on which tracks."""

    def __init__(self, checker: Checker, puzzle: Puzzle) -> None:
        self._checker = checker
        self._puzzle = puzzle
        self._system = System(puzzle.count_states(1))
        for _ in checker.registers_and_letters()[1]:
            self._system.any_state()

    @cached_property
    def _folds(self) -> Folds:
        return folds_for(self._puzzle, self._system, distance_hints())

    def register(self, name: str) -> Variable | None:
        """Gives the checker's register of this name, after adding it if need be. It gives None if there is none."""
        for register in self._checker.registers_and_letters()[0]:
            if register.name == name:
                return register
        add_fold(name, self._system, self._folds, self._puzzle)
        for register in self._system.start:
            if register.name == name:
                add_registers(self._checker, self._system, register)
                return register
        return None


def add_fold(name: str, system: System, folds: Folds, puzzle: Puzzle) -> None:
    """Adds the fold that has a name such as `power_3`, `between_s1~ab_c.once` or `distance_s1~ab_c`."""
    power = re.fullmatch("power_(-?[0-9a-f]+)", name)
    if power:
        system.power(int(power[1], 16))
        return
    fold, *names = name.partition(".")[0].split("_")
    match folds, fold, _tracks(names, system, puzzle):
        case _, "equal", [one, other]:
            folds.is_same(one, other)
        case (LargestFirst(), "to", [goal, start]) | (_, "between" | "distance", [start, goal]):
            folds.distance(start, goal)
        case LargestFirst(), "smallest" | "largest", [track]:
            folds.peg_of(ONE if fold == "smallest" else N, track)
        case SmallestFirst() as with_arcs, "pending", [track] if track.moves:
            with_arcs.is_pending(track)
        case SmallestFirst() as with_arcs, "moved", [track] if track.moves:
            with_arcs.has_moved(track)


def _tracks(names: list[str], system: System, puzzle: Puzzle) -> list[Track]:
    """Reads tracks such as `s1~ab`. It gives none at all if one of the names is no track of the system."""
    # On the classic puzzle a move is named by its two pegs in order, and goes whichever way is legal.
    arcs = [(p, q) for p, q in puzzle.arcs if p < q or puzzle != CLASSIC]
    moves = {f"{p}{q}": (int(p), int(q)) for p, q in arcs}
    letters: dict[str, Variable | int] = {"a": 0, "b": 1, "c": 2}
    letters |= {letter.name: letter for letter in system.letters}
    tracks = []
    for name in names:
        letter, *made = name.split("~")
        if letter not in letters or len(made) > MOST_MOVES or not moves.keys() >= set(made):
            return []
        tracks.append(Track(letters[letter], tuple(moves[move] for move in made)))
    return tracks
