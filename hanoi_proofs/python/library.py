"""The built-in functions and methods that are read, and the few parts of the standard library."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hanoi_proofs.python import numbers, operations, stacks, texts
from hanoi_proofs.python.run import Run
from hanoi_proofs.python.terms import N, Term
from hanoi_proofs.python.trees import Hole
from hanoi_proofs.python.values import (
    COUNTER,
    LARGEST,
    Function,
    Generator,
    Lazy,
    Library,
    Range,
    Stop,
    Text,
    Value,
    described,
    is_fixed,
    is_listed,
    is_number,
    is_plain,
    natively,
)

_USUAL_RECURSION_LIMIT = 1000
_PURE: dict[str, Callable[..., Value]] = {
    function.__name__: function
    for function in (abs, bin, bool, chr, divmod, float, int, max, min, ord, repr, set, sorted, str)
}
_PURE_METHODS: dict[type, set[str]] = {
    str: {
        "capitalize",
        "center",
        "count",
        "index",
        "ljust",
        "lower",
        "replace",
        "rjust",
        "split",
        "strip",
        "title",
        "upper",
    },
    int: {"bit_length"},
    tuple: {"count", "index"},
    list: {"count", "index"},
    dict: {"get"},
}
_CHANGING_METHODS: dict[type, set[str]] = {
    list: {"insert", "pop", "remove", "reverse"},
    set: {"pop", "remove", "discard"},
}


def _print(
    run: Run, /, *values: Value, sep: Value = " ", end: Value = "\n", file: Value = None, flush: Value = 0
) -> None:
    if file not in (None, Library("sys.stdout"), Library("sys.stderr")) or not is_fixed(flush):
        raise Stop("printing to a file is not read")
    if not texts.is_text(sep):
        raise Stop("sep is read only if it is a string")
    text = texts.joined([texts.joined(map(texts.formatted, values), sep), end])
    if file != Library("sys.stderr"):
        texts.write(run, text)


def _write(run: Run, text: Value, /) -> Value:
    texts.write(run, texts.joined([text]))
    return COUNTER


def _read_line(run: Run, /) -> Value:
    if not run.may_read_input:
        raise Stop("input is read only once, as the number of disks, and outside any recursion or loop")
    run.may_read_input = False
    return Text((Hole(N), "\n"))


def _input(run: Run, prompt: Value = "", /) -> Value:
    """On a terminal, the line of the prompt ends where the user presses Enter."""
    _read_line(run)
    if prompt != "":
        _print(run, prompt)
    return Text((Hole(N),))


def _number_in(text: Value) -> Term | None:
    """The number that a text has, if it has nothing else but a line end."""
    match text:
        case Text(pieces=(Hole(value=number, spec=""),) | (Hole(value=number, spec=""), "\n")):
            return number
    return None


def _int(run: Run, value: Value, /) -> Value:
    number = value if is_number(value) else _number_in(value)
    if number is None:
        raise Stop(f"int is not read for {described(value)}")
    return number


def _range(run: Run, /, *ends: Value) -> Value:
    if all(map(is_fixed, ends)):
        return natively(range, *ends)
    match (0, *ends, 1) if len(ends) == 1 else (*ends, 1) if len(ends) == 2 else ends:
        case (int() | Term() as start, int() | Term() as stop, int() as step) if step and bool not in map(type, ends):
            return Range(start, stop, step)
    raise Stop("a range is read only with known ends and a constant step")


def _reversed(run: Run, value: Value, /) -> Value:
    if isinstance(value, Range) and value.step == 1:
        return Generator(lambda: stacks.tower(run, Range(value.stop - 1, value.start - 1, -1)))
    if not is_listed(value):
        raise Stop(f"reversed is not read for {described(value)}")
    return Lazy(natively(reversed, value))


def _tuple(run: Run, value: Value = (), /) -> Value:
    items = operations.collected(run, value)
    if stacks.peg_of(items) is not None:
        raise Stop("a tuple of the disks is not read")
    return tuple(items)


def _enumerate(run: Run, value: Value, /, start: Value = 0) -> Value:
    if type(start) is not int:
        raise Stop("enumerate is read only with a constant start")
    return Lazy(enumerate(operations.items(run, value), start))


def _map(run: Run, function: Value, value: Value, /) -> Value:
    if not isinstance(function, Library):
        raise Stop("map is read only with a built-in function")
    return Lazy(call(run, function.name, [item], {}) for item in operations.items(run, value))


def _sum(run: Run, value: Value, /) -> Value:
    total = 0
    for item in operations.items(run, value):
        total = operations.binary(run, "+", total, item)
    return total


def _next(run: Run, value: Value, /) -> Value:
    if isinstance(value, Lazy):
        for item in operations.items(run, value):
            return item
    raise Stop("next is read only for an iterator that has an item")


def _isinstance(run: Run, value: Value, kind: Value, /) -> bool:
    if kind != Library("int") or not (is_number(value) or is_fixed(value)):
        raise Stop("isinstance is read only with int")
    return is_number(value) or isinstance(value, int)


def _cache(run: Run, function: Value, /) -> Value:
    if not isinstance(function, Function) or function.is_static:
        raise Stop("only a function can be cached")
    return replace(function, is_cached=True)


def _lru_cache(run: Run, /, maxsize: Value = None) -> Value:
    return Library("functools.cache") if maxsize is None or type(maxsize) is int else _cache(run, maxsize)


def _static(run: Run, function: Value, /) -> Value:
    if not isinstance(function, Function):
        raise Stop("only a function can be a static method")
    return replace(function, is_static=True)


def _set_recursion_limit(run: Run, limit: Value, /) -> None:
    if type(limit) is not int or not _USUAL_RECURSION_LIMIT <= limit < 2**31:
        raise Stop("the limit on recursion may only be raised, to a constant")


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "all": lambda run, value, /: all(operations.truth(run, item) for item in operations.items(run, value)),
    "any": lambda run, value, /: any(operations.truth(run, item) for item in operations.items(run, value)),
    "bool": lambda run, value, /: operations.truth(run, value),
    "enumerate": _enumerate,
    "input": _input,
    "int": _int,
    "isinstance": _isinstance,
    "len": lambda run, value, /: operations.length(run, value),
    "list": lambda run, value=(), /: operations.collected(run, value),
    "map": _map,
    "next": _next,
    "pow": lambda run, base, exponent, /: operations.binary(run, "**", base, exponent),
    "print": _print,
    "range": _range,
    "reversed": _reversed,
    "staticmethod": _static,
    "str": lambda run, value, /: texts.formatted(value),
    "sum": _sum,
    "tuple": _tuple,
    "zip": lambda run, /, *values: Lazy(zip(*(operations.items(run, value) for value in values), strict=False)),
    "functools.cache": _cache,
    "functools.lru_cache": _lru_cache,
    "sys.setrecursionlimit": _set_recursion_limit,
    "sys.stdin.readline": _read_line,
    "sys.stdout.write": _write,
}


def is_known(name: str) -> bool:
    """Whether this module, or this part of one, surely exists."""
    return any(f"{known}.".startswith(f"{name}.") for known in (*_FUNCTIONS, "sys.stderr") if "." in known)


def _are_small(values: Sequence[Value]) -> bool:
    """Whether they are plain, and none could ask for a huge result."""
    return all(is_plain(value) and not (type(value) is int and value > LARGEST) for value in values)


def call(run: Run, name: str, arguments: Sequence[Value], named: Mapping[str, Value]) -> Value:
    if name in _PURE and all(map(is_plain, arguments)) and not named:
        if name == "set" and not all(is_fixed(item) for value in arguments for item in operations.items(run, value)):
            raise Stop("a set is read only if its items are constants")
        return natively(_PURE[name], *arguments)
    if name not in _FUNCTIONS:
        raise Stop(f"{name} is read only for constants" if name in _PURE else f"{name} is not read")
    try:
        inspect.signature(_FUNCTIONS[name]).bind(run, *arguments, **named)
    except TypeError:
        raise Stop(f"{name} is not read with these arguments") from None
    return _FUNCTIONS[name](run, *arguments, **named)


def has_method(owner: Value, name: str) -> bool:
    """Whether the owner is a built-in value that surely has this method."""
    kind = {Text: str, Term: int}.get(type(owner), type(owner))
    return kind in (str, int, tuple, list, dict, set) and callable(getattr(kind, name, None))


def call_method(run: Run, owner: Value, name: str, arguments: Sequence[Value], named: Mapping[str, Value]) -> Value:
    if type(owner) is str and name == "format":
        return texts.with_braces(owner, *arguments, **named)
    if named:
        raise Stop(f".{name} is not read with named arguments")
    peg = stacks.peg_of(owner)
    match owner, name, arguments:
        case list(), "append", [value]:
            return operations.append(run, owner, value)
        case list(), "extend", [value]:
            return operations.extend(run, owner, value)
        case list(), "pop", [] if peg is not None:
            return stacks.pop(run, peg)
        case str(), "join", [values]:
            return texts.joined(list(operations.items(run, values)), owner)
        case Text(), "strip", [] if _number_in(owner) is not None:
            return Text(owner.pieces[:1])
        case Term(), "bit_length", []:
            return numbers.bit_length(owner)
        case dict(), "keys" | "values" | "items", [] if is_listed(owner):
            return getattr(owner, name)()
    if name in _CHANGING_METHODS.get(type(owner), ()) and _are_small(arguments):
        is_arbitrary = type(owner) is set and name == "pop"
        if is_plain(owner) or (is_listed(owner) and not is_arbitrary and (name != "remove" or type(owner) is set)):
            run.require_new(owner)
            return natively(getattr(owner, name), *arguments)
    if name in _PURE_METHODS.get(type(owner), ()) and is_plain(owner) and _are_small(arguments):
        return natively(getattr(owner, name), *arguments)
    raise Stop(f".{name} is not read for {described(owner)} with these arguments")
