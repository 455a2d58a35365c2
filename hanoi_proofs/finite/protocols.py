"""What a sweep needs of the evaluator and of the comprehension that it serves, so that it imports neither."""

import ast
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from hanoi_proofs.claims.evaluation.loops import Code
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import AnyComprehension
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.claims.meaning.values import Scope, Value
from hanoi_proofs.finite.surveys import Surveyor
from hanoi_proofs.finite.watch import FreezableWatch
from hanoi_proofs.finite.world import FiniteWorld


class Evaluation(Protocol):
    """A `FiniteEvaluator` at work on one n. That class describes the members."""

    program: Program
    world: FiniteWorld
    watch: FreezableWatch
    compiled: Callable[[ast.expr], Code]
    variables_in: Callable[[ast.expr], tuple[str, ...]]

    def call(self, function: Function, arguments: tuple[Value, ...]) -> Value: ...

    def available_surveyor(self) -> Surveyor | None: ...

    def speculatively(self, frozen: bool = False) -> AbstractContextManager[None]: ...


class SweptComprehension(Protocol):
    """A `SweptLoops`. That class describes the members."""

    evaluator: Evaluation
    node: AnyComprehension
    word: Word | None
    left_out: Number

    def value_for_one(self, item: Value, level: int, scope: Scope) -> Value: ...
