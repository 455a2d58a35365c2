"""The nested loops of a comprehension, compiled."""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi_proofs.claims.language.syntax import AnyComprehension
from hanoi_proofs.claims.meaning.values import Fault, Scope, Value

Code = Callable[[Scope], Value]
Candidates = Callable[[int, Scope, Iterable[Value]], Iterable[Value]]  # The states that a clause has to take.


class Clause(NamedTuple):
    target: ast.expr
    items: Code
    passes: Code
    over_states: bool


@dataclass(frozen=True, eq=False)
class Loops:
    node: AnyComprehension
    clauses: list[Clause]
    element: Code
    stops_soon: set[int] = field(default_factory=set)  # The clauses whose last sweep ended in its first states.

    def instances(self, scope: Scope, candidates: Candidates) -> Iterator[Scope]:
        """The scope of each instance that passes the conditions. It is valid until the next is taken."""
        return self._enter(0, scope, candidates)

    def _enter(self, level: int, scope: Scope, candidates: Candidates) -> Iterator[Scope]:
        clause = self.clauses[level]
        items = clause.items(scope)
        return self.over(
            candidates(level, dict(scope), items) if clause.over_states else items, level, dict(scope), candidates
        )

    def over(self, items: Iterable[Value], level: int, scope: Scope, candidates: Candidates) -> Iterator[Scope]:
        """The instances in which the clause at `level` takes these items."""
        target, _, passes, _ = self.clauses[level]
        is_last = level + 1 == len(self.clauses)
        for value in items:
            bind(target, value, scope)
            if not passes(scope):
                continue
            if is_last:
                yield scope
            else:
                yield from self._enter(level + 1, dict(scope), candidates)


def bind(target: ast.expr, value: Value, scope: Scope) -> None:
    if isinstance(target, ast.Name):
        scope[target.id] = value
    elif isinstance(target, ast.Tuple | ast.List):
        if len(value) != len(target.elts):
            raise Fault(f"{len(value)} items do not unpack into {len(target.elts)} variables").passing(target, scope)
        for part, item in zip(target.elts, value, strict=True):
            bind(part, item, scope)
