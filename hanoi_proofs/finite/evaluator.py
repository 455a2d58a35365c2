"""The evaluator of the methods for one n at a time. It runs solvers, and sweeps loops over `states` in bulk."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from hanoi_proofs.claims.evaluation.calls import Calls, TooDeep
from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.evaluation.loops import Code, Loops
from hanoi_proofs.claims.language.names import Function, variables_in
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import AnyComprehension, Comprehension
from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.values import Fault, Scope, Value
from hanoi_proofs.claims.meaning.world import Distances
from hanoi_proofs.finite.aggregates import AGGREGATES, SUM
from hanoi_proofs.finite.loops import SweptLoops
from hanoi_proofs.finite.surveys import Surveyor
from hanoi_proofs.finite.watch import FreezableWatch
from hanoi_proofs.finite.world import FiniteWorld

_MOST_NESTED_SWEEPS = 3  # Each takes room on Python's stack.


class FiniteEvaluator(Evaluator):
    """Gives the values, faults and empty quantifiers that the plain evaluator gives, and the paths of solvers too.

    It sweeps a loop over `states` only if it has a `surveyor`, and that offers to survey the states.
    """

    world: FiniteWorld
    watch: FreezableWatch

    def __init__(self, program: Program, method: Distances, surveyor: Surveyor | None = None) -> None:
        self._surveyor = surveyor
        self._nested_sweeps = 0
        super().__init__(program, method)
        self.world = FiniteWorld(program.puzzle, 0, method)
        self.watch = FreezableWatch(program)
        # A sweep asks for these again with each batch of states.
        self.compiled: Callable[[ast.expr], Code] = cache(self.compile)
        self.variables_in: Callable[[ast.expr], tuple[str, ...]] = cache(self._variables_in)

    def available_surveyor(self) -> Surveyor | None:
        """Gives the surveyor if a loop over `states` that begins now is to be swept."""
        if self.world.sample is not None or self._nested_sweeps >= _MOST_NESTED_SWEEPS:
            return None
        if self._surveyor is None or not self._surveyor.offers(self.world.n):
            return None
        return self._surveyor

    @contextmanager
    def speculatively(self, frozen: bool = False) -> Iterator[None]:
        """Gives work that may be abandoned half done a stack of calls of its own. It can freeze the watch too."""
        calls = self._calls
        was_frozen = self.watch.frozen
        self._calls = Calls()
        self.watch.frozen = was_frozen or frozen
        self._nested_sweeps += 1
        try:
            yield
        except TooDeep:
            self._surveyor = None  # Otherwise each level of the recursion would sweep, and go all the way down again.
            raise
        finally:
            self._calls = calls
            self.watch.frozen = was_frozen
            self._nested_sweeps -= 1

    def loops(self, node: AnyComprehension) -> Loops:
        """Compiles a comprehension, as `SweptLoops` if one of its loops may be swept."""
        if self._levels_to_sweep(node):
            return self._swept_loops(node)
        return super().loops(node)

    def _levels_to_sweep(self, node: AnyComprehension) -> list[int]:
        if self._surveyor is None:
            return []
        levels = []
        for level, clause in enumerate(node.generators):
            is_over_states = self.program.names.get(clause.iter) is WORDS["states"]
            if is_over_states and isinstance(clause.target, ast.Name):
                levels.append(level)
        return levels

    def _swept_loops(self, node: AnyComprehension) -> SweptLoops:
        plain = super().loops(node)
        return SweptLoops(node, plain.clauses, plain.element, self, self._levels_to_sweep(node))

    def _application(self, node: ast.expr, meant: Function | Word) -> Code:
        match node:
            case ast.Call(_, [loop]) if isinstance(loop, Comprehension) and self._levels_to_sweep(loop):
                if isinstance(meant, Word) and meant in AGGREGATES:
                    return self._aggregate(node, meant, self._swept_loops(loop))
                if meant is WORDS["mean"]:
                    return self._mean(node, self._swept_loops(loop))
        return super()._application(node, meant)

    def _aggregate(self, node: ast.expr, word: Word, loops: SweptLoops) -> Code:
        def run(scope: Scope) -> Value:
            taken = loops.taken_by(word)
            try:
                elements = self.watch.over(node, taken.elements(scope))
                return taken.completed(word.meaning(self.world, elements))
            except Fault as fault:
                raise fault.passing(node, scope) from None

        return run

    def _mean(self, node: ast.expr, loops: SweptLoops) -> Code:
        """Compiles a `mean`. A sweep adds up the elements without giving them, so a second sum then counts them."""
        node_of_ones = ast.GeneratorExp(ast.Constant(1), loops.node.generators)
        ones = replace(loops, node=node_of_ones, element=lambda scope: 1)

        def run(scope: Scope) -> Value:
            adding = loops.taken_by(SUM)
            try:
                total, count = operations.total_and_count(adding.elements(scope))
                if adding.was_swept:
                    counting = ones.taken_by(SUM)
                    count = counting.completed(sum(counting.elements(scope)))
                return operations.mean_from(adding.completed(total), count)
            except Fault as fault:
                raise fault.passing(node, scope) from None

        return run

    def _variables_in(self, node: ast.expr) -> tuple[str, ...]:
        return tuple({name.id for name in variables_in(node, self.program.names)})
