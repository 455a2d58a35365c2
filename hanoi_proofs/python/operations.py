"""Truth, operators, comparisons, items and iteration, for the values of the interpreter."""

import operator
from collections.abc import Callable, Iterator

from hanoi_proofs.python import numbers, stacks, tables, texts
from hanoi_proofs.python.run import Run
from hanoi_proofs.python.terms import SIZE, N, Number, Term
from hanoi_proofs.python.trees import Opaque, Segment, Splice
from hanoi_proofs.python.values import (
    CONSTANTS,
    COUNTER,
    LARGEST,
    LOST,
    Class,
    Crash,
    Function,
    Generator,
    Instance,
    Lazy,
    Library,
    Range,
    Stop,
    Text,
    Value,
    described,
    has_segment,
    is_fixed,
    is_listed,
    is_number,
    is_plain,
    natively,
)

_NATIVE: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))


def truth(run: Run, value: Value) -> bool:
    if isinstance(value, Term):
        return not run.equal(value, 0)
    if stacks.peg_of(value) is not None:
        return run.at_least(_known(length(run, value)), 1)
    if is_fixed(value) or is_listed(value) or isinstance(value, Function | Class | Instance):
        return bool(value)
    raise Stop(f"a condition depends on {described(value)}")


def _known(value: Value) -> Number:
    if type(value) not in (bool, int, Term):
        raise Stop(f"a condition or an index depends on {described(value)}")
    return value if isinstance(value, Term) else int(value)


def length(run: Run, value: Value) -> Value:
    peg = stacks.peg_of(value)
    table = tables.table_in(value)
    if peg is not None:
        return stacks.height(run, peg)
    if table:
        return tables.length(table)
    if is_listed(value):
        return natively(len, value)
    if _has_moves(value):
        return COUNTER
    raise Stop(f"the length of {described(value)} is not read")


def _has_moves(value: Value) -> bool:
    """Whether it is a list or a tuple whose only segments are splices."""
    return type(value) in (list, tuple) and all(isinstance(x, Splice) for x in value if isinstance(x, Segment))


def _is_native(value: Value) -> bool:
    return is_plain(value) or type(value) is set


def binary(run: Run, sign: str, left: Value, right: Value) -> Value:
    if sign == "%" and type(left) is str:
        return texts.with_percent(left, right)
    if _is_native(left) and _is_native(right):
        _require_small(sign, left, right)
        return natively(_NATIVE[sign], left, right)
    if all(is_number(operand) or type(operand) is bool for operand in (left, right)):
        return numbers.calculate(run, sign, *(int(x) if type(x) is bool else x for x in (left, right)))
    if sign == "+" and texts.is_text(left) and texts.is_text(right):
        return texts.joined([left, right])
    if sign == "+" and type(left) is type(right) and _has_moves(left) and _has_moves(right):
        return natively(operator.add, left, right)
    sequence, count = (right, left) if is_number(left) else (left, right)
    if sign == "*" and isinstance(count, Term) and not _grows_slowly(count):
        raise Stop("this count of repetitions may be too large for Python, even if it is negative")
    if sign == "*" and type(sequence) is str and is_number(count):
        return Text((Opaque("a string whose length depends on n"),)) if sequence.strip(" \t") else texts.INDENT
    if sign == "*" and type(sequence) is list and len(sequence) == 1 and is_plain(sequence) and type(count) is Term:
        return [tables.Filler(count)]
    raise Stop(f"{sign} is not read between {described(left)} and {described(right)}")


def _grows_slowly(count: Term) -> bool:
    """Whether it is a small multiple of n and of a recursion's size, plus a small constant."""
    is_linear = all(part.text in (str(N), str(SIZE)) and abs(factor) <= LARGEST for part, factor in count.parts)
    return is_linear and abs(count.constant) <= LARGEST


def _require_small(sign: str, left: Value, right: Value) -> None:
    is_repetition = sign == "*" and not all(isinstance(operand, int | float) for operand in (left, right))
    counts = [left, right] if is_repetition else [right] if sign in ("**", "<<") else []
    if any(isinstance(count, int) and count > LARGEST for count in counts):
        raise Stop("this constant is too large to follow")


def compare(run: Run, sign: str, left: Value, right: Value) -> bool:
    """The sign is `is`, `in`, `==` or one of the four of order."""
    if sign == "is":
        return _is_identical(left, right)
    if sign == "in":
        return _contains(run, right, left)
    if _is_native(left) and _is_native(right):
        return bool(natively(_NATIVE[sign], left, right))
    if sign == "==":
        for one, other in ((left, right), (right, left)):
            if is_number(one) and (other is None or type(other) is str):
                return False
            if stacks.peg_of(one) is not None and type(other) is list and not other:
                return not truth(run, one)
    return numbers.compare(run, sign, _known(left), _known(right))


def _is_identical(left: Value, right: Value) -> bool:
    is_clear = not any(operand is LOST or isinstance(operand, Library) for operand in (left, right))
    has_singleton = any(operand is None or type(operand) is bool for operand in (left, right))
    are_stacks = stacks.peg_of(left) is not None and stacks.peg_of(right) is not None
    if not (is_clear and (has_singleton or are_stacks)):
        raise Stop("`is` is read only with None, True or False, and between stacks")
    return left is right


def _contains(run: Run, collection: Value, item: Value) -> bool:
    peg = stacks.peg_of(collection)
    if peg is not None:
        if run.moved or run.in_hand:
            raise Stop("a disk is looked for on the stacks after a move")
        return stacks.start_peg(run, _known(item)) == peg
    if is_fixed(item) and (_is_native(collection) or (type(collection) is dict and is_listed(collection))):
        return bool(natively(operator.contains, collection, item))
    if isinstance(item, Term) and type(collection) not in CONSTANTS and _is_native(collection):
        return any(compare(run, "==", item, member) for member in sorted(collection, key=repr))
    raise Stop(f"`in` is not read between {described(item)} and {described(collection)}")


def _key(run: Run, collection: Value, key: Value) -> Value:
    """Splits a key that depends on a symbol into the cases that the collection has."""
    if not is_listed(collection):
        raise Stop(f"an item of {described(collection)} is not read")
    if is_fixed(key) or (isinstance(key, slice) and is_fixed((key.start, key.stop, key.step))):
        return key
    number = _known(key)
    if type(collection) is dict and all(type(known) in (int, str) for known in collection):
        for known in collection:
            if type(known) is int and run.equal(number, known):
                return known
        raise Stop("this dict has no such key")
    if type(collection) not in (str, tuple, list):
        raise Stop(f"an item of {described(collection)} is not read")
    if run.at_least(number, len(collection)) or not run.at_least(number, -len(collection)):
        raise Crash(f"IndexError: {type(collection).__name__} index out of range")
    return run.one_of(number, range(-len(collection), len(collection))[::-1])


def item(run: Run, collection: Value, key: Value) -> Value:
    peg = stacks.peg_of(collection)
    table = tables.table_in(collection)
    if peg is not None and type(key) is int and key == -1:
        return stacks.top(run, peg)
    if table:
        return tables.look_up(run, table, key)
    return natively(operator.getitem, collection, _key(run, collection, key))


def set_item(run: Run, collection: Value, key: Value, value: Value) -> None:
    table = tables.table_in(collection)
    if table:
        tables.store(run, table, key, value)
        return
    if type(collection) not in (list, dict) or isinstance(key, slice):
        raise Stop(f"setting this part of {described(collection)} is not read")
    key = _key(run, collection, key)
    if type(collection) is list:
        natively(operator.getitem, collection, key)
        key %= len(collection)
    run.store(collection, key, value)


def items(run: Run, value: Value) -> Iterator[Value]:
    """Iterates as Python does, so a list that changes meanwhile is seen to change."""
    if isinstance(value, Generator) and value.state:
        return _checked(run, _run_ahead(run, value, value.state))
    is_ordered = type(value) in (str, range, tuple, list, dict, *_VIEWS) or (type(value) is set and len(value) <= 1)
    if not (is_ordered or isinstance(value, Lazy)) or has_segment(value):
        raise Stop(f"a loop over {described(value)} is not read")
    if isinstance(value, Lazy):
        run.require_new(value)
    return _checked(run, value.items if isinstance(value, Lazy) else iter(value))


def _run_ahead(run: Run, generator: Generator, state: Callable[[], tuple[object, list[Value]]]) -> Iterator[Value]:
    """Runs a generator to its end before the loop over it. That is the same if neither affects the other."""
    before, collections = state()
    try:
        with run.without_effects(collections), run.unseen_by_runs():
            values = collected(run, generator)
    finally:
        if not run.is_on_every_path:
            run.exploration.is_exact = False  # The loop might end before the generator comes to a crash.
    for value in values:
        yield value
        if state()[0] != before:
            raise Stop("this loop changes something that its generator reads")


def _checked(run: Run, values: Iterator[Value]) -> Iterator[Value]:
    for value in values:
        run.count_step()
        if isinstance(value, Segment):
            raise Stop("a loop over a list that grows with n is not read")
        yield value


def collected(run: Run, value: Value) -> list[Value]:
    """What `list(value)` gives."""
    if isinstance(value, Generator):
        run.require_new(value)
        if value.is_used:
            raise Stop("this generator is used twice")
        value.is_used = True
        value = value.body()
        if stacks.peg_of(value) is not None:
            return list(value)
    if isinstance(value, Range):
        return stacks.tower(run, value)
    return list(value if _has_moves(value) else items(run, value))


def append(run: Run, target: list[Value], value: Value) -> None:
    is_a_disk = isinstance(value, Term) and value in run.in_hand.values()
    if is_a_disk or stacks.peg_of(target) is not None:
        stacks.push(run, target, value)
    else:
        run.append(target, [value])


def extend(run: Run, target: list[Value], value: Value) -> None:
    if isinstance(value, Range) and not target:
        run.require_new(target)
        target += stacks.tower(run, value)
    elif _has_moves(value):
        run.append(target, list(value))
    else:
        for each in items(run, value):
            run.append(target, [each])
