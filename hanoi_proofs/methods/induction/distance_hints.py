"""Untrusted hints for `distance`: the folds of the classic puzzle, and the routes of the others."""

from collections.abc import Iterator

from hanoi_proofs.methods.induction.hints import Counts, DistanceHints, Fold, Route, X, Y
from hanoi_proofs.methods.induction.terms import And, Eq, If, Not, Or, Term, Variable, make
from hanoi_proofs.puzzle import Puzzle
from hanoi_proofs.solvers import largest


def distance_hints() -> DistanceHints:
    """Makes the hints. Stored certificates speak of the registers of these folds, so their names and steps stay."""
    return DistanceHints(tuple(map(to_tower, range(3))), between(), _routes)


def to_tower(peg: int) -> Fold:
    """The distance to the tower on a peg, as a binary number with one digit for each disk."""
    target = Variable("target")
    moves = Variable("moves")
    digit, next_target = _towards(target, X)
    return Fold((target, moves), (peg, 0), (next_target, _doubled(moves, digit)), moves, (moves,))


def between() -> Fold:
    """The distance between two states. The largest disk that differs goes from x to y in one move or in two.

    For one move, the smaller disks of both states head for the third peg. For two, those of the start head
    for y and those of the goal for x, and between the two moves their whole tower crosses over.
    """
    split = Variable("split", is_bool=True)
    s1, t1, once, s2, t2, twice = map(Variable, ["s1", "t1", "once", "s2", "t2", "twice"])
    splits = And(Not(split), Not(Eq(X, Y)))

    def way(s: Term, t: Term, moves: Term, s_first: Term, t_first: Term, first_digit: int) -> tuple[Term, ...]:
        s_digit, s_next = _towards(s, X)
        t_digit, t_next = _towards(t, Y)
        return (
            If(split, s_next, If(splits, s_first, 0)),
            If(split, t_next, If(splits, t_first, 0)),
            _doubled(moves, If(split, make("+", s_digit, t_digit), If(splits, first_digit, 0))),
        )

    third = _third(X, Y)
    return Fold(
        registers=(split, s1, t1, once, s2, t2, twice),
        start=(False, 0, 0, 0, 0, 0, 0),
        step=(Or(split, splits), *way(s1, t1, once, third, third, 0), *way(s2, t2, twice, Y, X, 1)),
        value=make("+", If(split, 1, 0), make("min", once, twice)),
        unbounded=(once, twice),
    )


def _third(p: Term, q: Term) -> Term:
    return If(Or(Eq(p, 0), Eq(q, 0)), If(Or(Eq(p, 1), Eq(q, 1)), 2, 1), 0)


def _towards(target: Term, letter: Term) -> tuple[Term, Term]:
    """A disk off its target gives the binary digit 1, and sends the smaller disks to the third peg."""
    there = Eq(letter, target)
    return If(there, 0, 1), If(there, target, _third(letter, target))


def _doubled(number: Term, digit: Term) -> Term:
    return make("+", make("*", 2, number), digit)


def _routes(puzzle: Puzzle, start: Counts, goal: Counts) -> Iterator[Route]:
    for route in largest.routes(puzzle, start, goal):
        yield Route(len(route.arcs), route.stops)
