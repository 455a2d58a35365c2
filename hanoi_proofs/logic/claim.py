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
    is_gap: bool = False  # It is among the faults, but only says that the formulas may be wrong here.
    not_cut_short: list[Callable[[], Node]] = field(default_factory=list)

    @property
    def may_happen(self) -> Node:
        """A formula about n that holds wherever the event happens. It ignores that a loop may end early."""
        return Exists(self.variables, self.condition)

    @property
    def happens_with(self) -> Node:
        """A formula about n and `variables` that holds exactly where the event happens with those values."""
        return And(self.condition, *(condition() for condition in self.not_cut_short))

    @property
    def happens(self) -> Node:
        """A formula about n that holds exactly where the event happens."""
        return Exists(self.variables, self.happens_with)


@dataclass
class Quantifier:
    """An `all`, or an `any` that may be negated: a quantifier that would pass for want of an instance."""

    reached: list[Event] = field(default_factory=list)
    instances: list[Event] = field(default_factory=list)
    may_be_empty: bool = False  # Its form alone does not show that it has an instance whenever it is reached.
    follows_failure: bool = False  # Whether it is reached may depend on a loop over `states` that need not hold.


class Register(NamedTuple):
    """A value of a recurrence, or whether it has one. `start` gives it at n = 0, and `step` at n + 1, in terms of n."""

    start: Number | bool
    step: Node
    name: str  # The invariants in a certificate call it by this name.


class Loop(NamedTuple):
    """One of the `copies` into which a `for` was unrolled. It runs over the values that pass the condition."""

    copies: int
    variables: tuple[Node, ...]
    condition: Node


@dataclass(frozen=True)
class Claim:
    """A lowered claim. `value` is what the evaluator gives at each n with none of the `faults`, in terms of n alone."""

    program: Program
    value: Any
    faults: list[Event]
    quantifiers: dict[ast.AST, Quantifier]
    registers: dict[Node, Register]
    universal_states: list[Node]  # The variables of the loops over `states` that the claim needs true throughout.
    uses_of_states: list[ast.AST]
    counts_paths: bool  # It takes for granted that two shortest paths differ in their first move.
    follows_recursion: bool  # Part of it was decided while it was lowered, by `logic/recursion/`.
    loops: list[tuple[Loop, ...]]  # Each loop, after those around it. They serve only to estimate the work.
    origins: dict[Node, ast.AST]  # The part of the claim that each node came from.

    def place(self, part: ast.AST) -> str:
        """Quotes a part of the claim, and says where it is written."""
        return self.program.spans[part].place
