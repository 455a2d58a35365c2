"""Where the lowering is in a claim, and the faults and quantifiers that it has met."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NoReturn

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.arithmetic import IsWhole, floor
from hanoi_proofs.logic.claim import Event, Quantifier
from hanoi_proofs.logic.formula import FALSE, TRUE, And, Before, Not, Unsupported, conjuncts
from hanoi_proofs.logic.lowering.lists import some
from hanoi_proofs.logic.lowering.symbols import Item, Items, Symbol
from hanoi_proofs.logic.nodes import Node

Scope = dict[str, Symbol]


class _NoValue(Unsupported):
    """A part has a fault whenever it is reached, and that has been noted. It has no symbol of any kind."""


class Context:
    """The present `part` is evaluated for the values of `variables` that pass `guard`."""

    def __init__(self, part: ast.AST) -> None:
        self.part = part
        self.scope: Scope = {}
        self.variables: tuple[Node, ...] = ()
        self.guard = TRUE
        self.positions: list[tuple[Node, ...]] = []
        self.events: list[Event] = []
        self.faults: list[Event] = []
        self.quantifiers: dict[ast.AST, Quantifier] = defaultdict(Quantifier)
        self.counts_paths = False

    @contextmanager
    def given(self, condition: Node, variables: tuple[Node, ...] = ()) -> Iterator[None]:
        """If what is done within has no value, it ends there: the claim then has a fault wherever it is reached."""
        outer = self.guard, self.variables, self.part, self.scope, self.positions
        self.guard, self.variables = And(self.guard, condition), self.variables + variables
        self.positions = list(self.positions)
        with suppress(_NoValue):
            yield
        self.guard, self.variables, self.part, self.scope, self.positions = outer

    def note(self, events: list[Event], condition: Node, message: str = "") -> None:
        if (condition := And(condition, self.guard)) is not FALSE:
            events.append(Event(self.part, self.variables, condition, self.scope, tuple(self.positions), message))
            self.events.append(events[-1])

    def require(self, condition: Node, otherwise: str) -> None:
        """Unless the condition holds, the evaluator has a fault here."""
        self.note(self.faults, Not(condition), otherwise)

    def fail(self, message: str) -> NoReturn:
        """The evaluator has a fault whenever it comes here."""
        self.require(FALSE, message)
        raise _NoValue(message)

    def whole(self, x: Node, role: str) -> Node:
        self.require(IsWhole(x), f"{role} must be a whole number")
        return floor(x)

    def visit(self, quantifier: ast.AST, items: Sequence[Item]) -> None:
        found = self.quantifiers[quantifier]
        self.note(found.reached, TRUE)
        self.note(found.instances, some(items, lambda item: TRUE))
        if not any(map(_is_always_present, items)):
            found.may_be_empty = True

    def cut_short(self, events: Sequence[Event], items: Items, stops: Callable[[Item], Node]) -> None:
        """These events belong to a generator, which is run no further than the first item that stops it."""
        for event in events:
            event.not_cut_short.append(partial(_comes_to, event.positions[len(self.positions)], items, stops))


def _is_always_present(item: Item) -> bool:
    """Whether the item needs only some states of some size, of which there is always one."""
    return all(isinstance(condition, nodes.Within) for condition in conjuncts(item.present))


def _comes_to(key: tuple[Node, ...], items: Items, stops: Callable[[Item], Node]) -> Node:
    return Not(some(items, lambda item: And(stops(item), Before(item.key, key))))
