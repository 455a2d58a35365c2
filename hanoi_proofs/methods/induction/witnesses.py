"""Runs the evaluator at any n on a few states, to explain a counterexample or to see an instance."""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.values import Fault, Value
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.routes import Routes
from hanoi_proofs.puzzle import CLASSIC, Puzzle, State

_SETTLED = [WORDS[name] for name in ("all", "any", "max", "min")]  # One item settles each of these.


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

    def evaluated_by(self, evaluator: Evaluator) -> Value:
        """The towers are added where a loop may need them: they settle each that is not universal."""
        puzzle = evaluator.program.puzzle
        if not all(_is_state(state, puzzle, self.n) for state in self.states):
            raise ValueError(f"a witness for n = {self.n} has a state that the puzzle does not have at that n")
        towers = [] if puzzle == CLASSIC and self.states else [puzzle.tower(peg, self.n) for peg in puzzle.all_pegs]
        return evaluator.evaluate(self.n, tuple(dict.fromkeys([*self.states, *towers])))


def _is_state(state: State, puzzle: Puzzle, n: int) -> bool:
    if len(state.stacks) != puzzle.pegs:
        return False
    placements = puzzle.take_apart(state)
    if len(placements) != n or not set(placements) <= set(puzzle.placements()):
        return False
    return puzzle.assemble(placements) == state


def evaluator_of(program: Program) -> Evaluator:
    return Evaluator(program, Routes(program.puzzle))


def may_be_sampled(program: Program) -> set[ast.AST]:
    """The places at which `states` keeps its meaning on a witness. In a list or a sum, the states left out count."""
    found: set[ast.AST] = set()
    for node in program.spans:
        match node:
            case ast.Call(_, [ast.GeneratorExp() | ast.ListComp() as loop]) if program.names.get(node) in _SETTLED:
                found.update(clause.iter for clause in loop.generators)
            case ast.Call(_, [whole]) if program.names.get(node) is WORDS["len"]:
                found.add(whole)
            case ast.Compare(_, [*_, ast.In() | ast.NotIn()], [*_, whole]):
                found.add(whole)
    return found


def quantifiers_at(program: Program, witnesses: Iterable[Witness]) -> dict[ast.AST, bool]:
    """The universal quantifiers that these witnesses reach, and whether they give each an instance."""
    evaluator = evaluator_of(program)
    for witness in witnesses:
        with suppress(Fault, OutOfReach):
            witness.evaluated_by(evaluator)
    return evaluator.watch.had_instance
