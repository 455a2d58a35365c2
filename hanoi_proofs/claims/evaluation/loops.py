"""Runs the nested loops of a comprehension."""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hanoi_proofs.claims.language.syntax import AnyComprehension
from hanoi_proofs.claims.meaning.values import Fault, Scope, Value, stored

Code = Callable[[Scope], Value]  # A compiled expression.


class Clause(NamedTuple):
    """One compiled `for target in items if condition` of a comprehension."""

    target: ast.expr
    items: Code
    condition: Code


@dataclass(eq=False)
class Loops:
    """A compiled comprehension. The place of a clause is called its level, and the outermost has level 0.

    An instance is a scope that gives each clause's target an item, and in which all the conditions hold.
    """

    node: AnyComprehension
    clauses: list[Clause]
    element: Code

    def elements(self, scope: Scope) -> Iterable[Value]:
        """Gives the value of the element in each instance."""
        return self.elements_in(self.instances(scope))

    def elements_in(self, instances: Iterator[Scope]) -> Iterable[Value]:
        """Evaluates the elements of a list all at once, and those of a generator only as they are taken."""
        element = self.element
        elements: Iterable[Value] = (element(instance) for instance in instances)
        if isinstance(self.node, ast.ListComp):
            elements = stored(elements)
        return elements

    def instances(self, scope: Scope, level: int = 0) -> Iterator[Scope]:
        """Gives the instances of the clauses from `level` on. Each is valid only until the next is taken.

        As in Python, the items of the first clause are evaluated at once, even if no instance is ever taken.
        """
        return self.instances_over(self.items(level, scope), level, dict(scope))

    def items(self, level: int, scope: Scope) -> Iterable[Value]:
        """Gives the items that the clause at `level` loops over."""
        items: Iterable[Value] = self.clauses[level].items(scope)
        return items

    def instances_over(self, items: Iterable[Value], level: int, scope: Scope) -> Iterator[Scope]:
        """Gives the instances in which the clause at `level` takes these items. It binds them in `scope` itself."""
        target, _, condition = self.clauses[level]
        is_innermost = level + 1 == len(self.clauses)
        for item in items:
            bind(target, item, scope)
            if not condition(scope):
                continue
            if is_innermost:
                yield scope
            else:
                yield from self.instances(scope, level + 1)


def bind(target: ast.expr, value: Value, scope: Scope) -> None:
    """Assigns a value to a variable of the scope, or unpacks it into a pattern of variables such as `(p, q)`."""
    if isinstance(target, ast.Name):
        scope[target.id] = value
    elif isinstance(target, ast.Tuple | ast.List):
        if len(value) != len(target.elts):
            fault = Fault(f"{len(value)} items do not unpack into {len(target.elts)} variables")
            raise fault.passing(target, scope)
        for part, item in zip(target.elts, value, strict=True):
            bind(part, item, scope)
