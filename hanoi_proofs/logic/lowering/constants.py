"""Leaves to the evaluator each part of a claim that depends neither on n nor on a state."""

import ast
from functools import cache
from typing import Any, NoReturn, cast

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.names import Function, variables_in
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import Depends, Word
from hanoi_proofs.claims.meaning.roots import Surd
from hanoi_proofs.claims.meaning.values import Fault, Set, Value
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.context import Scope
from hanoi_proofs.logic.lowering.symbols import Symbol, symbol_of, value_of
from hanoi_proofs.puzzle import Puzzle


class _OnlyThePuzzle:
    """Takes the place of the `World`, so that a word whose entry is wrong still cannot read n."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def __getattr__(self, name: str) -> NoReturn:
        raise Unsupported("this word is only evaluated, one n at a time")


class Constants:
    def __init__(self, program: Program) -> None:
        self._program = program
        world = cast(Any, _OnlyThePuzzle(program.puzzle))
        self._evaluator = Evaluator(program, world)
        self._evaluator.world = world
        self._radicands: set[int] = set()
        self.reached_from, self.is_constant = cache(self._reached_from), cache(self._is_constant)

    def _reached_from(self, node: ast.AST) -> set[Function | Word]:
        """The words and definitions that evaluating a node could call."""
        found: set[Function | Word] = set()
        pending = [node]
        while pending:
            fresh = {meant for part in ast.walk(pending.pop()) if (meant := self._program.names.get(part))} - found
            found |= fresh
            pending += (meant.body for meant in fresh if isinstance(meant, Function))
        return found

    def _is_constant(self, node: ast.AST) -> bool:
        """Given its variables. Quantifiers are always lowered, since it matters whether each has an instance."""
        words = (meant for meant in self.reached_from(node) if isinstance(meant, Word))
        return all(word.depends is Depends.NOTHING and word not in (ALL, ANY) for word in words)

    def symbol(self, node: ast.expr, scope: Scope) -> Symbol | None:
        """The node's value as a symbol, or None if it is not a constant or has a fault."""
        if not self.is_constant(node):
            return None
        values = {
            name.id: value_of(scope[name.id]) for name in variables_in(node, self._program.names) if name.id in scope
        }
        if any(value is None for value in values.values()):
            return None
        value = self.value(node, values)
        return None if value is None else symbol_of(value)

    def value(self, node: ast.expr, scope: dict[str, Value]) -> Value | None:
        try:
            return self._with_like_roots(self._evaluator.compile(node)(scope))
        except Fault:
            return None
        except OutOfReach as error:
            raise Unsupported(str(error)) from None

    def applied(self, word: Word, values: list[Value]) -> Value | None:
        try:
            return self._with_like_roots(word.meaning(self._evaluator.world, *values))
        except Fault:
            return None

    def _with_like_roots(self, value: Value) -> Value:
        """Every root enters a formula here. The sum of unlike ones is a fault, which could cancel there unseen."""
        if isinstance(value, Surd):
            self._radicands.add(value.radicand)
            if len(self._radicands) > 1:
                raise Unsupported("all square roots must be alike, as those of 3 and 48 are")
        for item in value if isinstance(value, tuple | Set) else ():
            self._with_like_roots(item)
        return value
