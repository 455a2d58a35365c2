"""The one invariant that proves the lemmas about distance on folds that read the smallest size first."""

from collections.abc import Iterator
from itertools import permutations

from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.smallest_first import TOWERS, SmallestFirst
from hanoi_proofs.methods.induction.system import Track
from hanoi_proofs.methods.induction.terms import And, Eq, Not, Or, Term, make


def lemma_proof(folds: SmallestFirst) -> Proof:
    """The folds are a lemma's: they read a free state, and perhaps a free goal."""
    state, *goal = map(Track, folds.system.letters)
    return Proof((And(*(fact for end in (*TOWERS, *goal) for fact in distance_facts(folds, state, end))),))


def distance_facts(folds: SmallestFirst, state: Track, goal: Track) -> Iterator[Term]:
    """They are inductive together with the same facts for each tower as the goal."""
    distance, left = folds.distance, folds.distance(state, goal)
    for start in (state, *TOWERS):
        yield make("<=", 0, distance(start, goal))
    yield Eq(Eq(left, 0), folds.is_same(state, goal))
    for p, q in permutations(TOWERS, 2):
        yield make("<=", distance(p, goal), make("+", distance(p, q), distance(q, goal)))
    for tower in TOWERS:
        yield Or(Not(folds.is_same(state, tower)), Eq(left, distance(tower, goal)))
    lowers = []
    for source, target in folds.puzzle.arcs:
        following = Track(state.letter, (*state.moves, (int(source), int(target))))
        pending, then = folds.is_pending(following), distance(following, goal)
        yield Eq(pending, folds.is_same(state, TOWERS[3 - source - target]))
        yield Or(Not(pending), And(Not(folds.has_moved(following)), Eq(then, left)))
        yield make("<=", left, make("+", then, 1))
        lowers.append(And(folds.has_moved(following), Not(make("<=", left, then))))
    yield Or(folds.is_same(state, goal), *lowers)
