"""The basic relations as automata: the move rule, and the arithmetic of words. All others are defined from these.

A unary number e is written as 2^e: a track with one mark. The digit after the mark belongs to disk e.
"""

from bisect import bisect_left
from collections.abc import Callable
from itertools import product
from typing import assert_never

from hanoi_proofs.logic.arithmetic import BITWISE
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.methods.automata.dfa import Automaton, build, require_room

BIT, PEG = 2, 3


def moved(p: int, q: int) -> Automaton:
    """The move rule, of two states: the smallest disk on p or q goes to the other of the two, and no other moves."""

    def step(phase: str, before: int, after: int) -> str | None:
        if phase == "moved":
            return "moved" if before == after and before not in (p, q) else None
        if before == after:
            return "waiting"
        return "moved" if phase == "waiting" and {before, after} == {p, q} else None

    return build([PEG, PEG], step, lambda phase: phase == "moved")


def same() -> Automaton:
    return build([PEG, PEG], lambda _, x, y: x == y or None, bool)


def before() -> Automaton:
    """The largest disk on which two states differ is on an earlier peg in the first."""
    return build([PEG, PEG], lambda order, x, y: order or (x > y) - (x < y), lambda order: order < 0, start=0)


def finite() -> Automaton:
    """All but finitely many disks of a state are on peg 0."""
    return build([PEG], lambda phase, x: None if phase == "start" and x else True, bool)


def _marked(base: int, fits: Callable[[int], bool]) -> Automaton:
    """Of a value and a unary number: its digits are 0 down to the mark, and fit after it."""

    def step(phase: str, x: int, mark: int) -> str | None:
        if phase == "after":
            return "after" if fits(x) and not mark else None
        return None if x or (mark and phase == "start") else "after" if mark else "before"

    return build([base, BIT], step, lambda phase: phase == "after")


def within() -> Automaton:
    return _marked(PEG, lambda x: True)


def tower(peg: int) -> Automaton:
    return _marked(PEG, lambda x: x == peg)


def unary() -> Automaton:
    def step(marks: int | str, mark: int) -> int | None:
        return (None if mark else 0) if marks == "start" else min(2, int(marks) + mark)

    return build([BIT], step, lambda marks: marks == 1)


def on_peg(peg: int) -> Automaton:
    """Of a state and a disk."""

    def step(phase: str, x: int, mark: int) -> str | None:
        if phase in ("next", "found"):
            return "found" if phase == "found" or x == peg else None
        return "before" if not mark else "next" if phase == "before" else None

    return build([PEG, BIT], step, lambda phase: phase == "found")


def unary_remainder(modulus: int, remainder: int) -> Automaton:
    def step(later: int | str, mark: int) -> int | str | None:
        if isinstance(later, int):
            return (later + 1) % modulus
        return "before" if not mark else 0 if later == "before" else None

    return build([BIT], step, lambda later: later == remainder)


def shifted_remainder(modulus: int, remainder: int) -> Automaton:
    """Of a number x and a unary number e: the remainder of the floor of x/2^e."""

    def step(state: tuple[int, int] | str, digit: int, mark: int) -> tuple[int, int] | None:
        if isinstance(state, str):
            return None if mark else (-digit % modulus, 0)
        return state if state[1] else ((2 * state[0] + digit) % modulus, mark)

    return build([BIT, BIT], step, lambda state: state == (remainder, 1))


def bitwise(name: str) -> Automaton:
    return build([BIT] * 3, lambda _, x, y, z: BITWISE[name](x, y) == z or None, bool)


def linear(factors: tuple[int, ...], bound: int, is_equation: bool) -> Automaton:
    """The sum of the numbers, each times its factor, is at most the bound, or equal to it.

    A sum v so far becomes 2v + d, which is at most t exactly if v is at most (t − d) // 2. So it is enough to know
    how v compares with the thresholds that come from the bound in that way: it can be rounded up to the next.
    """
    sums = {digits: sum(map(int.__mul__, factors, digits)) for digits in product(range(BIT), repeat=len(factors))}
    found, newest = set[int](), {bound, bound - is_equation}
    while newest:
        found |= newest
        require_room(len(found), len(sums))
        newest = {(threshold - d) // 2 for d in set(sums.values()) for threshold in newest} - found
    thresholds = [*sorted(found), max(found) + 1]

    def step(so_far: int | str, *digits: int) -> int:
        exact = -sums[digits] if isinstance(so_far, str) else 2 * so_far + sums[digits]
        return thresholds[bisect_left(thresholds, exact, hi=len(found))]

    return build([BIT] * len(factors), step, lambda total: total == bound or (total < bound and not is_equation))


def automaton_of(relation: basic.Relation) -> Automaton:
    """The automaton of any basic relation but `Distance`. Its track i reads the relation's variable i."""
    match relation:
        case basic.Moved(pegs):
            return moved(*pegs)
        case basic.Same():
            return same()
        case basic.Earlier():
            return before()
        case basic.Within():
            return within()
        case basic.Tower(peg):
            return tower(peg)
        case basic.OnPeg(peg):
            return on_peg(peg)
        case basic.UnaryRemainder(modulus, remainder):
            return unary_remainder(modulus, remainder)
        case basic.ShiftedRemainder(modulus, remainder):
            return shifted_remainder(modulus, remainder)
        case basic.Bitwise(operation):
            return bitwise(operation)
        case basic.Linear(coefficients, bound, is_equation):
            return linear(coefficients, bound, is_equation)
        case basic.IsProper(is_state):
            return finite() if is_state else unary()
        case basic.Distance():
            raise ValueError("the automaton for distance is a hint, which the kernel is given")
        case _:
            assert_never(relation)
