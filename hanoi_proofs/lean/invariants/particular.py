"""Works out the words about particular states, such as a tower of 64 disks or the states of a counterexample."""

from typing import Any

from hanoi_proofs import limits
from hanoi_proofs.lean.proof.constants import NotConstant, python_value
from hanoi_proofs.lean.terms import FALSE, PEGS, PROP, STATE, TRUE, Call, Term, has_a_variable, numeral
from hanoi_proofs.puzzle import Puzzle, State
from hanoi_proofs.solvers import shortest

_Pegs = list[Term]  # The peg of disk 1, of disk 2, and so on.


class ParticularStates:
    """Gives each word the value that it has in Lean, whose kernel works it out again."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle

    def value_of(self, term: Term) -> Term | None:
        """The value of a number or a condition that reads states. It is None if the term has a variable."""
        if not isinstance(term, Call) or not (term.head == "index" or any(x.type == STATE for x in term.arguments)):
            return None
        if has_a_variable(term):
            return None
        try:
            value = self._value(term)
        except NotConstant:
            return None
        if term.type == PROP:
            return TRUE if value else FALSE
        return numeral(value)

    def _value(self, term: Term) -> Any:
        return python_value(term, self._word)

    def _word(self, term: Call) -> Any:
        match term.head, [self._value(argument) for argument in term.arguments]:
            case "tower", [peg, size] if size <= limits.DISKS:
                return [peg] * int(size)
            case "without_largest", [pegs]:
                return pegs[:-1]
            case "peg", [pegs, disk] if 1 <= disk <= len(pegs):
                return pegs[int(disk) - 1]
            case "CanMoveAlong", [arcs, pegs, source, target]:
                return (source, target) in arcs and _can_move(pegs, source, target)
            case "after_along", [arcs, pegs, source, target]:
                is_legal = (source, target) in arcs and _can_move(pegs, source, target)
                return _after(pegs, source, target) if is_legal else pegs
            case "distance_along", [_, start, goal] if len(start) == len(goal):
                return shortest(self._puzzle, self._state(start), self._state(goal)).count()
        raise NotConstant

    def _state(self, pegs: _Pegs) -> State:
        placements = list(self._puzzle.placements())
        return self._puzzle.assemble([placements[PEGS.index(peg)] for peg in pegs])


def _can_move(pegs: _Pegs, source: Term, target: Term) -> bool:
    return source in pegs and target not in pegs[: pegs.index(source)]


def _after(pegs: _Pegs, source: Term, target: Term) -> _Pegs:
    top = pegs.index(source)
    return [*pegs[:top], target, *pegs[top + 1 :]]
