"""Runs the evaluator at any n on a few states, to explain a counterexample or to see an instance."""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import CLASSIC, Move, State
from hanoi_proofs.solvers import routes

_LONGEST_PATH = 10_000


@dataclass(frozen=True)
class Witness:
    """A size, and the states of that size that a loop over `states` is to take."""

    n: int
    states: tuple[State, ...]

    @staticmethod
    def of(n: int, words: Iterable[Sequence[int]]) -> "Witness":
        placements = list(CLASSIC.placements())
        states = (CLASSIC.assemble([placements[peg] for peg in reversed(word)]) for word in words)
        return Witness(n, tuple(dict.fromkeys(states)))


class _Routes:
    """Distances from the solver `shortest`, which shares no code with the folds."""

    def distance(self, start: State, goal: State) -> int:
        return routes.length(routes.shortest(start, goal))

    def path(self, start: State, goal: State) -> Sequence[Move]:
        if self.distance(start, goal) > _LONGEST_PATH:
            raise OutOfReach("the path is too long to show")
        return list(routes.follow(routes.shortest(start, goal)))


def evaluator_of(program: Program) -> Evaluator:
    return Evaluator(program, _Routes())


def quantifiers_at(program: Program, witnesses: Iterable[Witness]) -> dict[ast.AST, bool]:
    """The universal quantifiers that these witnesses reach, and whether they give each an instance."""
    evaluator = evaluator_of(program)
    for witness in witnesses:
        with suppress(Fault, OutOfReach):
            evaluator.evaluate(witness.n, witness.states)
    return evaluator.watch.had_instance
