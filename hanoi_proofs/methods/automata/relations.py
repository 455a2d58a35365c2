"""An automaton for each basic relation: the move rule, and the arithmetic of words.

`logic/reduction/basic.py` says what each relation means. Values are spelled on their tracks like this:

| Value | Digits | Example |
|---|---|---|
| a whole number | two's complement | 5 is 0101, and −3 is 101 |
| a state | a 0, and then the peg of each disk, the largest first | 021 has disk 2 on peg 2, and disk 1 on peg 1 |
| a unary number e | those of 2^e; the 1 is called the mark | 2 is 0100, so the digit after the mark is at disk e |

A word that spells no value, such as one with two marks, is improper. An automaton may accept it or reject it.
"""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable
from itertools import compress, product
from typing import Any, assert_never

from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.arithmetic import BITWISE
from hanoi_proofs.logic.formula import N
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.methods.automata.dfa import START, Automaton, build
from hanoi_proofs.methods.automata.room import require_room

BIT = 2
PEG = 3


def bases(variables: Iterable[Node]) -> list[int]:
    """For each variable, how many different digits its track has."""
    return [PEG if x.kind == "state" else BIT for x in variables]


def automaton_of(relation: basic.Relation) -> Automaton:
    """The automaton of any basic relation but `Distance`. Its track i reads the relation's variable i."""
    match relation:
        case basic.Moved(pegs):
            return moved(*pegs)
        case basic.Same():
            return build([PEG, PEG], _while_equal, bool)
        case basic.Earlier():
            return build([PEG, PEG], _first_difference, lambda difference: difference < 0, start=0)
        case basic.Within():
            return _disks_on(range(PEG))
        case basic.Tower(peg):
            return _disks_on([peg])
        case basic.OnPeg(peg):
            return _on_peg(peg)
        case basic.UnaryRemainder(modulus, remainder):
            cycle = tuple(e == remainder for e in range(modulus))
            return unary_numbers(Periodic((), cycle))
        case basic.ShiftedRemainder(modulus, remainder):
            return _shifted_remainder(modulus, remainder)
        case basic.Bitwise(operation):
            return _bitwise(BITWISE[operation])
        case basic.Linear():
            return _linear(relation)
        case basic.IsProper(is_state):
            return build([PEG], _begins_with_zero, bool) if is_state else unary_numbers(periodic.ALWAYS)
        case basic.Distance():
            raise ValueError("the automaton for distance is a hint, which the kernel is given")
        case _:
            assert_never(relation)


def moved(p: int, q: int) -> Automaton:
    """The move rule. It reads the state before a move between the pegs p and q, and the state after it.

    Exactly one disk changes its peg, from one of p and q to the other. The disks that are read after it are smaller,
    so they must all be on the third peg: then the disk was on top, and does not land on a smaller one.
    """

    def step(phase: str, before: int, after: int) -> str | None:
        if phase == "moved":
            stays_clear = before == after and before not in (p, q)
            return "moved" if stays_clear else None
        if before == after:
            return "waiting"
        # The first letter stands for endlessly many disks, so it cannot be the one that moves.
        if phase == "waiting" and {before, after} == {p, q}:
            return "moved"
        return None

    return build([PEG, PEG], step, lambda phase: phase == "moved")


def unary_numbers(wanted: Periodic[bool | None]) -> Automaton:
    """Accepts the unary numbers e for which `wanted[e]` is true, and no improper word.

    After the mark, its state counts the digits, as far as they matter to `wanted`.
    """

    def step(state: int | str, mark: int) -> int | str | None:
        if isinstance(state, int):
            return None if mark else wanted.phase(state + 1)
        if mark:
            return None if state == START else 0
        return "before the mark"

    def accepts(state: int | str) -> bool:
        return isinstance(state, int) and bool(wanted[state])

    return build([BIT], step, accepts)


def accepted_sizes(automaton: Automaton) -> Periodic[bool]:
    """For each n, whether an automaton that reads no other track accepts it. Its word is a 0, a 1, and n zeros."""
    assert all(x is N for x in automaton.tracks)
    after_zero = automaton.table[:, automaton.columns.flat[0]].tolist()
    after_one = automaton.table[:, automaton.columns.flat[-1]].tolist()
    accepts = automaton.accepts.tolist()
    after_mark = after_one[after_zero[0]]
    return periodic.outputs(after_mark, after_zero.__getitem__, accepts.__getitem__)


def _while_equal(state: object, x: int, y: int) -> str | None:
    return "equal" if x == y else None


def _first_difference(difference: int, x: int, y: int) -> int:
    return difference or x - y


def _begins_with_zero(phase: str, digit: int) -> str | None:
    return None if phase == START and digit else "begun"


def _disks_on(pegs: Container[int]) -> Automaton:
    """Reads a state and a unary number e. The disks up to e are on these pegs, and all larger ones are on peg 0."""

    def step(phase: str, peg: int, mark: int) -> str | None:
        if phase == "after the mark":
            return phase if peg in pegs and not mark else None
        if peg != 0 or (mark and phase == START):
            return None
        return "after the mark" if mark else "before the mark"

    return build([PEG, BIT], step, lambda phase: phase == "after the mark")


def _on_peg(wanted: int) -> Automaton:
    """Reads a state and a disk, which must be on the wanted peg."""

    def step(phase: str, peg: int, mark: int) -> str | None:
        if phase == "found":
            return phase
        if phase == "at the disk":
            return "found" if peg == wanted else None
        if mark:
            return None if phase == START else "at the disk"
        return "before the mark"

    return build([PEG, BIT], step, lambda phase: phase == "found")


def _shifted_remainder(modulus: int, remainder: int) -> Automaton:
    """Reads a number x and a unary number e. The digits of x down to the mark spell the floor of x/2^e."""

    def step(state: Any, digit: int, mark: int) -> object:
        if state == START:  # The first digit of a number is its sign, and counts as negative.
            return None if mark else (-digit % modulus, 0)
        so_far, has_passed_mark = state
        if has_passed_mark:
            return state
        return (2 * so_far + digit) % modulus, mark

    return build([BIT, BIT], step, lambda state: state == (remainder, 1))


def _bitwise(operation: Callable[[int, int], int]) -> Automaton:
    """Reads three whole numbers. Each digit of the third is the operation on those of the first two."""

    def step(state: str, x: int, y: int, z: int) -> str | None:
        return _while_equal(state, operation(x, y), z)

    return build([BIT] * 3, step, bool)


def _linear(relation: basic.Linear) -> Automaton:
    """Reads whole numbers, and keeps the weighted sum of their digits so far, rounded up to the next threshold.

    A letter whose weighted digits add up to d turns a sum v into 2v + d. That is at most t exactly if v is at most
    (t − d) // 2. So if (t − d) // 2 is a threshold whenever t is, rounding never changes a comparison with a threshold.
    """
    coefficients = relation.coefficients
    sums = {}
    for letter in product(range(BIT), repeat=len(coefficients)):
        sums[letter] = sum(compress(coefficients, letter))
    newest = {relation.bound}
    if relation.is_equation:
        newest.add(relation.bound - 1)
    found: set[int] = set()
    while newest:
        found |= newest
        require_room(len(found), len(sums))
        newest = {(t - d) // 2 for d in set(sums.values()) for t in newest} - found
    thresholds = [*sorted(found), max(found) + 1]  # The last stands for every larger sum.

    def step(so_far: int | str, *letter: int) -> int:
        # The first digit of a number is its sign, and counts as negative.
        exact = -sums[letter] if isinstance(so_far, str) else 2 * so_far + sums[letter]
        return thresholds[bisect_left(thresholds, exact, hi=len(found))]

    def accepts(total: int) -> bool:
        return total == relation.bound if relation.is_equation else total <= relation.bound

    return build([BIT] * len(coefficients), step, accepts)
