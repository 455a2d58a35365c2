"""Calls definitions with a memo, far deeper than Python's stack would allow."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi_proofs import limits
from hanoi_proofs.claims.meaning.values import Fault, Scope, Value, identity, require_storable

_NESTING = 300  # How many levels of expression may be under way on Python's stack.


class Routine(NamedTuple):
    """A compiled definition."""

    parameters: tuple[str, ...]
    body: Callable[[Scope], Value]
    nesting: int
    memo: dict[Value, Value]


class TooDeep(Fault):
    """A recursion has met its limit."""


class _Unwind(Exception):
    """Empties Python's stack. Definitions are pure, so the calls that were under way can start again."""


class Calls:
    def __init__(self) -> None:
        self._stack: list[tuple[Routine, tuple[Value, ...], Value]] = []
        self._nesting = 0

    def call(self, routine: Routine, arguments: tuple[Value, ...]) -> Value:
        key = identity(arguments)
        if (known := routine.memo.get(key)) is not None:
            return known
        if len(self._stack) == limits.CALL_DEPTH:
            raise TooDeep(f"the recursion reaches no base case within {limits.CALL_DEPTH:,} calls")
        self._stack.append((routine, arguments, key))
        if len(self._stack) == 1:
            return self._finish_all()
        if self._nesting > _NESTING:
            raise _Unwind
        return self._finish_innermost()

    def _finish_all(self) -> Value:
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
        routine, arguments, key = self._stack[-1]
        self._nesting += routine.nesting
        value = routine.memo[key] = routine.body(dict(zip(routine.parameters, arguments, strict=True)))
        self._nesting -= routine.nesting
        self._stack.pop()
        require_storable(len(routine.memo))
        return value
