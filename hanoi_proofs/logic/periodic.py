"""A value for each n, where the values come to repeat."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import lcm
from typing import Any, Generic, TypeVar

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.formula import Unsupported

T = TypeVar("T")
State = TypeVar("State", bound=Hashable)
_LONGEST = 200_000


@dataclass(frozen=True)
class Periodic(Generic[T]):
    """The values are those of `prefix` from n = 0, and then those of `cycle` without end."""

    prefix: tuple[T, ...]
    cycle: tuple[T, ...]

    def __getitem__(self, n: int) -> T:
        return self.prefix[n] if n < len(self.prefix) else self.cycle[self.phase(n) - len(self.prefix)]

    def phase(self, n: int) -> int:
        """The least n from which the values go on in the same way."""
        return n if n < len(self.prefix) else len(self.prefix) + (n - len(self.prefix)) % len(self.cycle)

    def first(self, disks: DiskRange, is_wanted: Callable[[T], object]) -> int | None:
        """The least n of the range with such a value."""
        stop = max(disks.first, len(self.prefix)) + len(self.cycle)
        return next((n for n in range(disks.first, stop) if n in disks and is_wanted(self[n])), None)

    def within(self, disks: DiskRange) -> "Periodic[bool]":
        """Where the value is true and n is in the range."""
        end = disks.first if disks.last is None else disks.last + 1
        inside = Periodic(tuple(n >= disks.first for n in range(end)), (disks.last is None,))
        return combined(lambda value, is_inside: bool(value) and is_inside, self, inside)


ALWAYS = Periodic((), (True,))


def run(start: State, step: Callable[[State], State], value: Callable[[State], T]) -> Periodic[T]:
    """The values of a machine with finitely many states."""
    seen: dict[State, int] = {}
    while start not in seen:
        _require_short(len(seen))
        seen[start], start = len(seen), step(start)
    values = tuple(map(value, seen))
    return _shortest(values[: seen[start]], values[seen[start] :])


def combined(operation: Callable[..., T], *operands: Periodic[Any]) -> Periodic[T]:
    start, period = max((len(x.prefix) for x in operands), default=0), lcm(*(len(x.cycle) for x in operands))
    _require_short(period)
    values = tuple(operation(*(x[n] for x in operands)) for n in range(start + period))
    return _shortest(values[:start], values[start:])


def _require_short(length: int) -> None:
    if length > _LONGEST:
        raise Unsupported(f"the values do not repeat within {_LONGEST:,} steps")


def _shortest(prefix: tuple[T, ...], cycle: tuple[T, ...]) -> Periodic[T]:
    period = next(p for p in range(1, len(cycle) + 1) if len(cycle) % p == 0 and cycle[p:] == cycle[:-p])
    values, start = prefix + cycle[:period], len(prefix)
    while start and values[start - 1] == values[start - 1 + period]:
        start -= 1
    return Periodic(values[:start], values[start : start + period])
