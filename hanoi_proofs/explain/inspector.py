"""Evaluates single parts of a claim, for the code that explains a counterexample."""

import ast
from collections.abc import Callable

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.syntax import Comprehension
from hanoi_proofs.claims.meaning.values import Path, Scope, Value
from hanoi_proofs.finite.loops import SweptLoops


class Inspector:
    """Gives the values of the parts of a claim, at the n that the evaluator has just had."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, self.program = evaluator, evaluator.program

    def value(self, node: ast.expr, scope: Scope) -> Value:
        return self.evaluator.compile(node)(scope)

    def instance(self, items: Comprehension, scope: Scope, truth: bool) -> Scope:
        """One in which the element has this truth value."""
        loops = self.evaluator.loops(items)
        if isinstance(loops, SweptLoops):
            loops = loops.taken_by(ANY if truth else ALL)
        return next(inner for inner in loops.instances(scope) if loops.element(inner) == truth)

    def path(self, call: ast.expr, shows: Callable[..., Path], scope: Scope) -> Path | None:
        """The path that explains the value of a word."""
        return shows(self.evaluator.world, *(code(scope) for code in self.evaluator.arguments(call)))
