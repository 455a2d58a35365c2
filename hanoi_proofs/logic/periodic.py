"""Eventually periodic sequences: a value for each n, where the values come to repeat."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import lcm
from typing import Any, Generic, TypeVar

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.logic.formula import Unsupported

T = TypeVar("T", covariant=True)
State = TypeVar("State", bound=Hashable)
_LONGEST = 200_000


@dataclass(frozen=True)
class Periodic(Generic[T]):
    """The values are those of `prefix` from n = 0, and then those of `cycle` without end.

    The functions here make both as short as they can be, so two of their results are equal if their values are.
    """

    prefix: tuple[T, ...]
    cycle: tuple[T, ...]

    def __getitem__(self, n: int) -> T:
        if n < len(self.prefix):
            return self.prefix[n]
        return self.cycle[self.phase(n) - len(self.prefix)]

    def phase(self, n: int) -> int:
        """The place of the value for n in the prefix followed by one cycle."""
        start = len(self.prefix)
        if n < start:
            return n
        return start + (n - start) % len(self.cycle)

    def first(self, disks: DiskRange, is_wanted: Callable[[T], object]) -> int | None:
        """The least n of the range whose value is wanted, if there is one. It need look through only one cycle."""
        stop = max(disks.first, len(self.prefix)) + len(self.cycle)
        for n in range(disks.first, stop):
            if n in disks and is_wanted(self[n]):
                return n
        return None

    def within(self, disks: DiskRange) -> "Periodic[bool]":
        """For each n, whether it is in the range and its value is true."""
        settled = disks.first if disks.last is None else disks.last + 1
        prefix = tuple(n in disks for n in range(settled))
        inside = Periodic(prefix, (disks.last is None,))
        return combined(lambda value, is_inside: bool(value) and is_inside, self, inside)


ALWAYS = Periodic((), (True,))


def outputs(
    state: State,
    step: Callable[[State], State],
    output: Callable[[State], T],
) -> Periodic[T]:
    """For each n, the output of a machine with finitely many states after n steps from this state."""
    first_visits: dict[State, int] = {}
    while state not in first_visits:
        _require_short(len(first_visits))
        first_visits[state] = len(first_visits)
        state = step(state)
    return shortest(tuple(map(output, first_visits)), first_visits[state])


def combined(operation: Callable[..., T], *operands: Periodic[Any]) -> Periodic[T]:
    """Applies the operation to the values of the operands at each n."""
    start = max((len(x.prefix) for x in operands), default=0)
    period = lcm(*(len(x.cycle) for x in operands))
    _require_short(period)
    values = [operation(*(x[n] for x in operands)) for n in range(start + period)]
    return shortest(tuple(values), start)


def shortest(values: tuple[T, ...], start: int) -> Periodic[T]:
    """The sequence that begins with these values and then repeats those from `start` on, in its shortest form."""
    cycle = values[start:]
    period = 1
    while len(cycle) % period or cycle[period:] != cycle[:-period]:
        period += 1
    while start and values[start - 1] == values[start - 1 + period]:
        start -= 1
    return Periodic(values[:start], values[start : start + period])


def _require_short(length: int) -> None:
    if length > _LONGEST:
        raise Unsupported(f"the values do not repeat within {_LONGEST:,} steps")
