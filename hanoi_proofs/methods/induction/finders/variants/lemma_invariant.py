"""The one invariant that proves the lemmas about distance, whatever the arcs and the copies."""

from collections.abc import Iterator
from itertools import permutations

from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.system import Track
from hanoi_proofs.methods.induction.terms import And, Eq, Not, Or, Term, make
from hanoi_proofs.methods.induction.variants.folds import TOWERS, VariantSystem


def lemma_proof(system: VariantSystem) -> Proof:
    """The system is a lemma's: it has a free state, and perhaps a free goal."""
    state, *goal = map(Track, system.letters)
    return Proof((And(*(fact for end in (*TOWERS, *goal) for fact in distance_facts(system, state, end))),))


def distance_facts(system: VariantSystem, state: Track, goal: Track) -> Iterator[Term]:
    """They are inductive together with the same facts for each tower as the goal."""
    distance, left = system.distance, system.distance(state, goal)
    for start in (state, *TOWERS):
        yield make("<=", 0, distance(start, goal))
    yield Eq(Eq(left, 0), system.is_same(state, goal))
    for p, q in permutations(TOWERS, 2):
        yield make("<=", distance(p, goal), make("+", distance(p, q), distance(q, goal)))
    for tower in TOWERS:
        yield Or(Not(system.is_same(state, tower)), Eq(left, distance(tower, goal)))
    lowers = []
    for source, target in system.puzzle.arcs:
        following = Track(state.letter, (*state.moves, (int(source), int(target))))
        pending, then = system.is_pending(following), distance(following, goal)
        yield Eq(pending, system.is_same(state, TOWERS[3 - source - target]))
        yield Or(Not(pending), And(Not(system.has_moved(following)), Eq(then, left)))
        yield make("<=", left, make("+", then, 1))
        lowers.append(And(system.has_moved(following), Not(make("<=", left, then))))
    yield Or(system.is_same(state, goal), *lowers)
