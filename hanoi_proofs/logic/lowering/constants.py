"""Leaves to the evaluator each part of a claim that depends neither on n nor on a state."""

import ast
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.names import Function, variables_in
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import WORDS, Depends, Word
from hanoi_proofs.claims.meaning.roots import Surd
from hanoi_proofs.claims.meaning.values import Fault, Set, Value
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.symbols import Scope, Symbol, symbol_of, value_of
from hanoi_proofs.puzzle import Puzzle


class _OnlyThePuzzle:
    """Takes the place of the `World`, so that a word whose entry is wrong still cannot read n."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def __getattr__(self, name: str) -> NoReturn:
        raise Unsupported("this word is only evaluated, one n at a time")


class Constants:
    """Finds the parts of a program that are constant once their variables are, and evaluates them."""

    def __init__(self, program: Program) -> None:
        self._names = program.names
        world: Any = _OnlyThePuzzle(program.puzzle)
        self._evaluator = Evaluator(program, world)
        self._evaluator.world = world
        self._radicands: set[int] = set()
        self._users = _users_in(program)
        varying_words = [node for node, meant in program.names.items() if _is_varying_word(meant)]
        self._varying = self._leading_to(varying_words)
        self.is_recursive = cache(self._is_recursive)

    def _leading_to(self, parts: list[ast.AST]) -> set[ast.AST]:
        """These parts, and all those whose evaluation may lead to one of them."""
        found = set(parts)
        pending = list(parts)
        while pending:
            for user in self._users[pending.pop()]:
                if user not in found:
                    found.add(user)
                    pending.append(user)
        return found

    def _is_recursive(self, function: Function) -> bool:
        """Whether the body of the definition may lead to a call of that definition."""
        calls = self._users[function.body]
        return function.body in self._leading_to(calls)

    def is_constant(self, node: ast.AST) -> bool:
        """Whether the node's value depends on its variables alone."""
        return node not in self._varying

    def symbol(self, node: ast.expr, scope: Scope) -> Symbol | None:
        """The symbol of the node's value, or None if it must be lowered step by step.

        That goes for a constant with a fault too, so that the fault is noted at the right part.
        """
        is_range = self._names.get(node) is WORDS["range"]  # It may be far too long to store.
        if is_range or not self.is_constant(node):
            return None
        names = [name.id for name in variables_in(node, self._names)]
        values = {name: value_of(scope[name]) for name in names if name in scope}
        if None in values.values():
            return None
        value = self.value(node, values)
        return None if value is None else symbol_of(value)

    def value(self, node: ast.expr, scope: dict[str, Value]) -> Value | None:
        """The value of a constant node with these values of its variables, or None if it has a fault."""
        return self._outcome(lambda: self._evaluator.compile(node)(scope))

    def applied(self, word: Word, values: list[Value]) -> Value | None:
        """The value of the word on these arguments, or None if it has a fault."""
        return self._outcome(lambda: word.meaning(self._evaluator.world, *values))

    def _outcome(self, evaluate: Callable[[], Value]) -> Value | None:
        try:
            value = evaluate()
        except Fault:
            return None
        except OutOfReach as error:
            raise Unsupported(str(error)) from None
        self._require_like_roots(value)
        return value

    def _require_like_roots(self, value: Value) -> None:
        """Declines a claim with unlike square roots. Every root enters a formula through this check.

        For the evaluator their sum is a fault. In a formula one of them could cancel, and the fault would be missed.
        """
        if isinstance(value, Surd):
            self._radicands.add(value.radicand)
            if len(self._radicands) > 1:
                raise Unsupported("all square roots must be alike, as those of 3 and 48 are")
        elif isinstance(value, tuple | Set):
            for item in value:
                self._require_like_roots(item)


def _is_varying_word(meant: Function | Word) -> bool:
    """Whether it is a word about n or a state. A quantifier counts too, since it matters whether it has an instance."""
    return isinstance(meant, Word) and (meant.depends is not Depends.NOTHING or meant in (ALL, ANY))


def _users_in(program: Program) -> dict[ast.AST, list[ast.AST]]:
    """For each part, the parts that evaluate it directly: its parent, or the calls if it is a definition's body."""
    users: dict[ast.AST, list[ast.AST]] = defaultdict(list)
    bodies = [function.body for function in program.functions.values()]
    for tree in (program.tree, *bodies):
        for node in ast.walk(tree):
            for child in ast.iter_child_nodes(node):
                users[child].append(node)
    for node, meant in program.names.items():
        if isinstance(meant, Function):
            users[meant.body].append(node)
    return users
