"""Leaves to the evaluator each part of a claim that depends neither on n nor on a state."""

import ast
from collections import defaultdict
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


def _varying_parts(program: Program) -> set[ast.AST]:
    """The parts that may reach a word about n or a state, or a quantifier.

    Quantifiers are always lowered, since it matters whether each has an instance.
    """
    users: dict[ast.AST, list[ast.AST]] = defaultdict(list)
    for tree in (program.tree, *(function.body for function in program.functions.values())):
        for node in ast.walk(tree):
            for child in ast.iter_child_nodes(node):
                users[child].append(node)
    pending = []
    for node, meant in program.names.items():
        if isinstance(meant, Function):
            users[meant.body].append(node)
        elif meant.depends is not Depends.NOTHING or meant in (ALL, ANY):
            pending.append(node)
    varying: set[ast.AST] = set()
    while pending:
        node = pending.pop()
        if node not in varying:
            varying.add(node)
            pending += users[node]
    return varying


class Constants:
    def __init__(self, program: Program) -> None:
        self._program = program
        world = cast(Any, _OnlyThePuzzle(program.puzzle))
        self._evaluator = Evaluator(program, world)
        self._evaluator.world = world
        self._radicands: set[int] = set()
        self._varying = _varying_parts(program)
        self.reached_from = cache(self._reached_from)

    def _reached_from(self, node: ast.AST) -> set[Function | Word]:
        """The words and definitions that evaluating a node could call."""
        found: set[Function | Word] = set()
        pending = [node]
        while pending:
            fresh = {meant for part in ast.walk(pending.pop()) if (meant := self._program.names.get(part))} - found
            found |= fresh
            pending += (meant.body for meant in fresh if isinstance(meant, Function))
        return found

    def is_constant(self, node: ast.AST) -> bool:
        """Whether the node's value depends on its variables alone."""
        return node not in self._varying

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
