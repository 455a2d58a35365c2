"""A claim as formulas: when it holds, when it has a fault, and when its quantifiers have instances."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.logic.formula import And, Exists
from hanoi_proofs.logic.nodes import Node


@dataclass
class Event:
    """Something that happens when the evaluator comes to `part` with values of `variables` that pass `condition`.

    A loop such as `all` may end before it gets there. Each of `not_cut_short` gives the condition that one does not.
    """

    part: ast.AST
    variables: tuple[Node, ...]
    condition: Node
    scope: Mapping[str, Any]
    positions: tuple[tuple[Node, ...], ...]  # How far each enclosing comprehension has come.
    message: str = ""
    not_cut_short: list[Callable[[], Node]] = field(default_factory=list)

    @property
    def may_happen(self) -> Node:
        return Exists(self.variables, self.condition)

    @property
    def happens_with(self) -> Node:
        return And(self.condition, *(condition() for condition in self.not_cut_short))

    @property
    def happens(self) -> Node:
        return Exists(self.variables, self.happens_with)


@dataclass
class Quantifier:
    """An `all`, or an `any` that may be negated. It would pass for want of an instance."""

    reached: list[Event] = field(default_factory=list)
    instances: list[Event] = field(default_factory=list)
    may_be_empty: bool = False
    follows_failure: bool = False  # Whether it is reached may depend on a loop over `states` that need not hold.


class Register(NamedTuple):
    """A value of a recurrence, or whether it has one: at n = 0, and at n + 1 as a formula about n."""

    start: Number | bool
    step: Node
    name: str  # The invariants in a certificate call it by this name.


class Work(NamedTuple):
    """About how many instances some nested loops have: factor × base^n."""

    factor: float = 1
    base: float = 1


@dataclass(frozen=True)
class Claim:
    """`value` is what the evaluator gives at each n that has none of the `faults`. Its only free variable is n."""

    program: Program
    value: Any
    faults: list[Event]
    quantifiers: dict[ast.AST, Quantifier]
    registers: dict[Node, Register]
    universal_states: list[Node]  # The variables of the loops over `states` that the claim needs true throughout.
    uses_of_states: list[ast.AST]
    counts_paths: bool  # It takes for granted that two shortest paths differ in their first move.
    work: set[Work]
    origins: dict[Node, ast.AST]  # The part of the claim that each node came from.

    def place(self, part: ast.AST) -> str:
        return self.program.spans[part].place
