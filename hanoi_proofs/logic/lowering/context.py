"""Keeps track of where the lowering is in a claim, and of the faults and other facts that it has noted."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, NoReturn

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.logic.arithmetic import IsWhole, floor
from hanoi_proofs.logic.claim import Event, Loop, Quantifier
from hanoi_proofs.logic.formula import FALSE, TRUE, And, Eq, Not, Unsupported
from hanoi_proofs.logic.lowering.symbols import Scope, StateSymbol, Symbol
from hanoi_proofs.logic.nodes import Node

# The rule of each word, by name. It takes the `Context` and the symbols of the arguments, and gives that of the result.
Rules = dict[str, Callable[..., Symbol]]


class _NoValue(Unsupported):
    """A part has a fault whenever it is reached, and that has been noted. It has no symbol of any kind."""


class Location(NamedTuple):
    """The evaluator comes to `part` for the values of the `variables` that pass the `guard`.

    The guard ignores that a loop may end early. `loops.cut_short` makes up for that.
    """

    part: ast.AST
    scope: Scope
    variables: tuple[Node, ...] = ()
    guard: Node = TRUE
    positions: tuple[tuple[Node, ...], ...] = ()  # For each enclosing comprehension, the key that it has come to.
    loops: tuple[Loop, ...] = ()


class Context:
    """The present location, and the notes that go into the `Claim`, which describes them."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.location = Location(program.tree, {})
        self.events: list[Event] = []  # The faults and the events of the quantifiers, in the order of their noting.
        self.faults: list[Event] = []
        self.quantifiers: dict[ast.AST, Quantifier] = defaultdict(Quantifier)
        self.visits: list[Quantifier] = []  # A quantifier is listed again each time that it is lowered.
        self.universal_states: list[Node] = []
        self.uses_of_states: list[ast.AST] = []
        self.counts_paths = False
        self.follows_recursion = False
        self.loops: list[tuple[Loop, ...]] = []
        self.origins: dict[Node, ast.AST] = {}

    @contextmanager
    def at(self, **changes: Any) -> Iterator[None]:
        """Changes these fields of the location for the length of the block."""
        outer = self.location
        self.location = outer._replace(**changes)
        try:
            yield
        finally:
            self.location = outer

    @contextmanager
    def given(self, condition: Node) -> Iterator[None]:
        """Marks a block that the evaluator comes to only if the condition holds.

        A call of `fail` skips the rest of the block. The claim then has a fault wherever the block is reached, so the
        caller may go on with any value.
        """
        with self.at(guard=And(self.location.guard, condition)), suppress(_NoValue):
            yield

    @contextmanager
    def detached(self) -> Iterator[list[Event]]:
        """Marks a block that is lowered as if nothing enclosed it. Its faults go to the list that this gives."""
        outer = self.events, self.faults
        self.events = []
        self.faults = []
        with self.at(variables=(), guard=TRUE, positions=()):
            yield self.faults
        self.events, self.faults = outer

    def note(self, events: list[Event], condition: Node, message: str = "", is_gap: bool = False) -> None:
        """Adds to the list the event that the evaluator comes here while the condition holds, if that can happen."""
        here = self.location
        condition = And(condition, here.guard)
        if condition is not FALSE:
            event = Event(here.part, here.variables, condition, here.scope, here.positions, message, is_gap)
            events.append(event)
            self.events.append(event)

    def require(self, condition: Node, otherwise: str) -> None:
        """Notes that the evaluator has a fault here unless the condition holds."""
        self.note(self.faults, Not(condition), otherwise)

    def rely_on(self, condition: Node, otherwise: str) -> None:
        """Notes a gap unless the condition holds. Like a fault, a gap keeps the claim from being proved or refuted."""
        self.note(self.faults, Not(condition), otherwise, is_gap=True)

    def require_one_size(self, x: StateSymbol, y: StateSymbol) -> None:
        """Notes that the evaluator has a fault here if the two states differ in size."""
        self.require(Eq(x.size, y.size), "states of different sizes are compared")

    def fail(self, message: str) -> NoReturn:
        """Notes that the evaluator has a fault whenever it comes here, and leaves the innermost `given` block."""
        self.require(FALSE, message)
        raise _NoValue(message)

    def whole(self, x: Node, role: str) -> Node:
        """Notes a fault unless x is whole. The result is equal to x without that fault, and is whole even with it."""
        self.require(IsWhole(x), f"{role} must be a whole number")
        return floor(x)
