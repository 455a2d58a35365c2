"""Leaves to the evaluator each part of a claim that depends neither on n nor on a state."""

import ast
from functools import cache
from typing import NoReturn

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.language.names import Function, variables_of
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.claims.meaning.values import Fault, Scope, Value
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.induction.translation.symbols import Outside, Symbol, symbol_of, value_of

# Quantifiers stay in the translation, which must know whether each has an instance.
_NOT_CONSTANT = {WORDS[name] for name in ("n", "disks", "states", "tower", "state", "all", "any")}


class _NoMethod:
    def distance(self, *states: object) -> NoReturn:
        raise Outside("every state must have n disks")

    path = distance


class Constants:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._evaluator = Evaluator(program, _NoMethod())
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

    def symbol(self, node: ast.expr, scope: dict[str, Symbol]) -> Symbol | None:
        """The node's value as a symbol, or None if it is not a constant."""
        if self.reached_from(node) & _NOT_CONSTANT:
            return None
        values = {name.id: value_of(scope[name.id]) for name in variables_of(node) if name.id in scope}
        if None in values.values():
            return None
        try:
            return symbol_of(self._evaluate(node, values))
        except Fault as fault:
            raise Outside(f"it may have no value: {fault}") from None

    def at(self, function: Function, argument: int) -> Value | None:
        try:
            return self._evaluate(function.body, dict.fromkeys(function.parameters or (), argument))
        except Fault:
            return None

    def _evaluate(self, node: ast.expr, scope: Scope) -> Value:
        try:
            return self._evaluator.compile(node)(scope)
        except OutOfReach as error:
            raise Outside(str(error)) from None
