"""Runs the evaluator at any n on a few states, to confirm a counterexample or to see an instance of a quantifier."""

import ast
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.values import Fault, Value
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.induction.exact_distances import ExactDistances
from hanoi_proofs.puzzle import CLASSIC, Puzzle, State

_SETTLED_BY_ONE_ITEM = [WORDS[name] for name in ("all", "any", "max", "min")]


@dataclass(frozen=True)
class Witness:
    """A value of n, and the states of that size that a loop over `states` is to take."""

    n: int
    states: tuple[State, ...]

    def evaluated_by(self, evaluator: Evaluator) -> Value:
        """Evaluates the claim. Raises `ValueError` if one of the states is not a state of the puzzle at this n."""
        puzzle = evaluator.program.puzzle
        if not all(_is_state(state, puzzle, self.n) for state in self.states):
            raise ValueError(f"a witness for n = {self.n} has a state that the puzzle does not have at that n")
        states = list(self.states)
        # A variant needs the towers for the loops of `extremes.py`. They also keep `states` from being empty.
        if puzzle != CLASSIC or not states:
            states += [puzzle.tower(peg, self.n) for peg in puzzle.all_pegs]
        return evaluator.evaluate(self.n, tuple(dict.fromkeys(states)))


def _is_state(state: State, puzzle: Puzzle, n: int) -> bool:
    if len(state.stacks) != puzzle.pegs:
        return False
    placements = puzzle.take_apart(state)
    if len(placements) != n or not set(placements) <= set(puzzle.placements()):
        return False
    return puzzle.assemble(placements) == state


def evaluator_of(program: Program) -> Evaluator:
    """Makes an evaluator whose distances are quick at any n, and rest on no hint."""
    return Evaluator(program, ExactDistances(program.puzzle))


def may_be_sampled(program: Program) -> set[ast.AST]:
    """Finds the parts of a claim at which `states` may stand, if the evaluator is to take only a witness's states.

    Those are the collections of `all`, `any`, `max`, `min`, `len` and `in`. In a list or a sum, every state counts.
    """
    found: set[ast.AST] = set()
    for node in program.spans:
        word = program.names.get(node)
        match node:
            case ast.Call(_, [ast.GeneratorExp() | ast.ListComp() as loop]) if word in _SETTLED_BY_ONE_ITEM:
                found.update(clause.iter for clause in loop.generators)
            case ast.Call(_, [collection]) if word is WORDS["len"]:
                found.add(collection)
            case ast.Compare(ops=[*_, ast.In() | ast.NotIn()]):
                found.add(node.comparators[-1])
    return found


def quantifiers_at(evaluator: Evaluator, witnesses: Iterable[Witness]) -> dict[ast.AST, bool]:
    """For each universal quantifier that the witnesses reach, whether it has an instance. Pass a new evaluator."""
    for witness in witnesses:
        with suppress(Fault, OutOfReach):
            witness.evaluated_by(evaluator)
    return evaluator.watch.had_instance
