"""Runs the evaluator at any n on a few states, to explain a counterexample or to see an instance."""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.routes import Routes
from hanoi_proofs.puzzle import CLASSIC, Puzzle, State


@dataclass(frozen=True)
class Witness:
    """A size, and the states of that size that a loop over `states` is to take."""

    n: int
    states: tuple[State, ...]

    @staticmethod
    def of(n: int, tracks: Iterable[Sequence[int]], puzzle: Puzzle = CLASSIC) -> "Witness":
        """A track of the classic puzzle begins with its largest disk, and any other with its smallest."""
        placements, order = list(puzzle.placements()), -1 if puzzle == CLASSIC else 1
        states = (puzzle.assemble([placements[letter] for letter in track[::order]]) for track in tracks)
        return Witness(n, tuple(dict.fromkeys(states)))


def evaluator_of(program: Program) -> Evaluator:
    return Evaluator(program, Routes(program.puzzle))


def quantifiers_at(program: Program, witnesses: Iterable[Witness]) -> dict[ast.AST, bool]:
    """The universal quantifiers that these witnesses reach, and whether they give each an instance."""
    evaluator = evaluator_of(program)
    for witness in witnesses:
        with suppress(Fault, OutOfReach):
            evaluator.evaluate(witness.n, witness.states)
    return evaluator.watch.had_instance
