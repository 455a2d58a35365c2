"""The puzzle as folds. A state is a track with one letter for each disk, largest first: its peg, 0 to 2.

The two folds for distance are only candidates until `lemmas.py` ties them to `move`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from hanoi_proofs.methods.induction.terms import And, Eq, If, Not, Or, Term, make

PEG_PAIRS = ((0, 1), (0, 2), (1, 2))
_NO_PEG = 3


@dataclass(frozen=True)
class Fold:
    """`step` takes the registers, then one letter of each track, and gives the new registers."""

    name: str
    start: dict[str, int]
    step: Callable[..., tuple[Term, ...]]
    value: Callable[..., Term] = lambda only: only
    unbounded: tuple[str, ...] = ()  # For the finders: the registers that grow.


def move(p: int, q: int, letter: Term) -> tuple[Term, Term]:
    """The move rule. Between two pegs there is at most one move: the smallest disk on either goes to the other.

    That disk is the last letter that is p or q. This gives whether a letter could be it, and where it would go.
    """
    return Or(Eq(letter, p), Eq(letter, q)), If(Eq(letter, p), q, p)


EQUAL = Fold("equal", {"so_far": True}, lambda so_far, x, y: (And(so_far, Eq(x, y)),))
SMALLEST = Fold("smallest", {"peg": _NO_PEG}, lambda peg, x: (x,))
LARGEST = Fold("largest", {"peg": _NO_PEG}, lambda peg, x: (If(Eq(peg, _NO_PEG), x, peg),))


def _third(p: Term, q: Term) -> Term:
    return If(Or(Eq(p, 0), Eq(q, 0)), If(Or(Eq(p, 1), Eq(q, 1)), 2, 1), 0)


def _towards(target: Term, letter: Term) -> tuple[Term, Term]:
    """A disk off its target gives the binary digit 1, and sends the smaller disks to the third peg."""
    there = Eq(letter, target)
    return If(there, 0, 1), If(there, target, _third(letter, target))


def _doubled(number: Term, digit: Term) -> Term:
    return make("+", make("*", 2, number), digit)


def to_tower(peg: int) -> Fold:
    def step(target: Term, moves: Term, x: Term) -> tuple[Term, ...]:
        digit, following = _towards(target, x)
        return following, _doubled(moves, digit)

    return Fold(f"to_{'abc'[peg]}", {"target": peg, "moves": 0}, step, lambda target, moves: moves, ("moves",))


def _between(
    split: Term, s1: Term, t1: Term, once: Term, s2: Term, t2: Term, twice: Term, x: Term, y: Term
) -> tuple[Term, ...]:
    """The largest disk that differs goes from x to y in one move or in two.

    For one move, the smaller disks of both states head for the third peg. For two, those of the start head
    for y and those of the goal for x, and between the two moves their whole tower crosses over.
    """
    splits = And(Not(split), Not(Eq(x, y)))

    def route(s: Term, t: Term, moves: Term, s_first: Term, t_first: Term, first_digit: int) -> tuple[Term, ...]:
        (s_digit, s_next), (t_digit, t_next) = _towards(s, x), _towards(t, y)
        return (
            If(split, s_next, If(splits, s_first, 0)),
            If(split, t_next, If(splits, t_first, 0)),
            _doubled(moves, If(split, make("+", s_digit, t_digit), If(splits, first_digit, 0))),
        )

    return Or(split, splits), *route(s1, t1, once, _third(x, y), _third(x, y), 0), *route(s2, t2, twice, y, x, 1)


BETWEEN = Fold(
    "between",
    {"split": False, "s1": 0, "t1": 0, "once": 0, "s2": 0, "t2": 0, "twice": 0},
    _between,
    lambda split, s1, t1, once, s2, t2, twice: make("+", If(split, 1, 0), make("min", once, twice)),
    ("once", "twice"),
)
