"""Python's operations on lists, with a fault wherever they have no value."""

from collections.abc import Callable, Iterable, Sequence

from hanoi_proofs.claims.meaning.operations import Number, whole
from hanoi_proofs.claims.meaning.values import Fault, Set, Stream, Value, stored, write


def numbered(items: Iterable[Value], start: Number = 0) -> tuple[tuple[int, Value], ...]:
    """Pairs each item with its number, as `enumerate` does."""
    return tuple(enumerate(items, whole(start, "the start of enumerate")))


def length(items: Iterable[Value]) -> int:
    """Counts the items. An iterator is used up by that."""
    if isinstance(items, Stream):
        return items.length
    if isinstance(items, tuple | Set):
        return len(items)
    return sum(1 for _ in items)


def in_order(items: Iterable[Value]) -> tuple[Value, ...]:
    """Gives the items in rising order, as `sorted` does."""
    return tuple(sorted(stored(items)))


def least(*arguments: Value) -> Value:
    """Gives the least item of one argument, or else the least of several arguments."""
    return _extreme(min, arguments)


def greatest(*arguments: Value) -> Value:
    """Gives the greatest item of one argument, or else the greatest of several arguments."""
    return _extreme(max, arguments)


def _extreme(choose: Callable[..., Value], arguments: tuple[Value, ...]) -> Value:
    items = arguments[0] if len(arguments) == 1 else map(stored, arguments)
    found = choose(items, default=None)
    if found is None:
        raise Fault(f"{choose.__name__} of nothing")
    return found


def number_range(*arguments: Number) -> Stream:
    """Gives the numbers of Python's `range`, without storing them."""
    if len(arguments) == 3 and arguments[2] == 0:
        raise Fault("the step of a range cannot be 0")
    numbers = range(*[whole(argument, "an argument of range") for argument in arguments])
    count = 0
    if numbers:
        count = (numbers[-1] - numbers[0]) // numbers.step + 1  # `len` stops at 2^63.
    return Stream(count, numbers.__iter__, lambda x: isinstance(x, int) and x in numbers)


def computed_index(number: Number) -> int:
    """Checks an index that is not a literal. Python would count a negative one from the end, and so hide a slip."""
    if number < 0:
        raise Fault(f"the index comes to {write(number)}, and only a literal index may be negative")
    return whole(number, "an index")


def item_at(items: Sequence[Value], index: int) -> Value:
    """Gives `items[index]`."""
    if not -len(items) <= index < len(items):
        raise Fault(f"there is no index {write(index)} in a sequence of {len(items)} items")
    return items[index]


def sliced(
    items: Sequence[Value],
    start: int | None,
    stop: int | None,
    step: Number | None,
) -> Value:
    """Gives `items[start:stop:step]`. A slice of a path is a plain list of moves."""
    if step == 0:
        raise Fault("the step of a slice cannot be 0")
    if step is not None:
        step = whole(step, "the step of a slice")
    return tuple(items[start:stop:step])
