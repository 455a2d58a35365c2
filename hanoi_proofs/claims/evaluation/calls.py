"""Calls a spec's definitions. Their values are remembered, and a recursion may go far deeper than Python's stack."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.values import Fault, Scope, Value, identity, require_storable

_MOST_NESTING = 300  # How many levels of expression may be under way on Python's stack.


@dataclass(frozen=True)
class CompiledDefinition:
    """A definition that is ready to be called. `nesting` is how deep the operations of its body nest."""

    parameters: tuple[str, ...]
    body: Callable[[Scope], Value]
    nesting: int
    memo: dict[Value, Value] = field(default_factory=dict)  # Its values so far, by the `identity` of the arguments.


class TooDeep(Fault):
    """A recursion has made more nested calls than the limit allows."""


class _Unwind(Exception):
    """Empties Python's stack. Definitions are pure, so the calls that were under way can start again."""


class Calls:
    """Keeps the stack of the calls that are under way.

    When Python's own stack grows too deep, all those calls are abandoned. They start again from the innermost one
    outwards, so that each finds the value that it was waiting for in a memo.
    """

    def __init__(self) -> None:
        self._stack: list[tuple[CompiledDefinition, tuple[Value, ...], Value]] = []
        self._nesting = 0

    def call(self, definition: CompiledDefinition, arguments: tuple[Value, ...]) -> Value:
        """Gives the value of the definition for these arguments. Raises `TooDeep` if it reaches no base case."""
        key = identity(arguments)
        known = definition.memo.get(key)
        if known is not None:
            return known
        if len(self._stack) == limits.CALL_DEPTH:
            raise TooDeep(f"the recursion reaches no base case within {limits.CALL_DEPTH:,} calls")
        self._stack.append((definition, arguments, key))
        if len(self._stack) == 1:
            return self._finish_all()
        if self._nesting > _MOST_NESTING:
            raise _Unwind
        return self._finish_innermost()

    def _finish_all(self) -> Value:
        """Works off the stack, and gives the value of the outermost call."""
        try:
            while True:
                self._nesting = 0
                try:
                    value = self._finish_innermost()
                except _Unwind:
                    continue
                if not self._stack:
                    return value
        finally:
            self._stack.clear()

    def _finish_innermost(self) -> Value:
        definition, arguments, key = self._stack[-1]
        scope = dict(zip(definition.parameters, arguments, strict=True))
        self._nesting += definition.nesting
        value = definition.body(scope)
        self._nesting -= definition.nesting
        self._stack.pop()
        definition.memo[key] = value
        require_storable(len(definition.memo))
        return value
