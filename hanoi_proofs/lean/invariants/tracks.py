"""The terms that stand for n and for free states, and the states that the registers can read."""

from dataclasses import dataclass

from hanoi_proofs.lean.terms import NUMBER, PEGS, STATE, Call, Term, Variable, subterms
from hanoi_proofs.methods.induction import terms as smt

DISKS = Variable("(k : Number)", NUMBER)  # It takes the place of n.


@dataclass(frozen=True)
class FreeState(Variable):
    """The first `k` letters of the word at this position."""

    position: int = 0


def free_state(position: int, letter: smt.Variable) -> FreeState:
    return FreeState(f"(Folds.first k {letter.name})", STATE, 0, position)


def positions_of_words(*terms: Term) -> list[int]:
    return sorted({part.position for term in terms for part in subterms(term) if isinstance(part, FreeState)})


def is_a_track(term: Term) -> bool:
    """Whether the term is a free state or a tower, and then moves, where every peg is written out."""
    match term:
        case FreeState():
            return True
        case Call("tower", (peg, _)):
            return peg in PEGS
        case Call("without_largest", (state,)):
            return is_a_track(state)
        case Call("after_along", (_, state, source, target)):
            return is_a_track(state) and source in PEGS and target in PEGS
    return False
