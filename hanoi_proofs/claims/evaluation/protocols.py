"""What a sweep needs of the evaluator and of the comprehension that it serves, so that it imports neither."""

import ast
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from hanoi_proofs.claims.evaluation.loops import Code, Loops
from hanoi_proofs.claims.evaluation.vacuity import Watch
from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.claims.meaning.surveys import Surveyor
from hanoi_proofs.claims.meaning.values import Scope, Value
from hanoi_proofs.claims.meaning.world import World


class Evaluation(Protocol):
    """An `Evaluator` at work on one n."""

    program: Program
    world: World
    watch: Watch
    compiled: Callable[[ast.expr], Code]
    variables_in: Callable[[ast.expr], tuple[str, ...]]

    def call(self, function: Function, arguments: tuple[Value, ...]) -> Value: ...

    def bulk_distances(self) -> Surveyor | None: ...

    def aside(self, frozen: bool = False) -> AbstractContextManager[None]: ...


class Run(Protocol):
    """A `ComprehensionRun`."""

    evaluator: Evaluation
    loops: Loops
    word: Word | None
    total: Number

    def value_for_one(self, item: Value, level: int, scope: Scope) -> Value: ...
