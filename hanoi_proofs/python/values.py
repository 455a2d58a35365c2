"""The values of the interpreter. Constants, tuples, lists, dicts and sets are Python's own, and the rest are here.

Every operation refuses a value that it does not know. One whose operands are all plain is left to Python itself.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeAlias

from hanoi_proofs.python.terms import Number, Term
from hanoi_proofs.python.trees import Access, Piece, Segment, Splice

Value: TypeAlias = Any
CONSTANTS = (type(None), bool, int, float, str)
LARGEST = 10_000  # The most items of a plain sequence, and the most bits of a plain number.


class Stop(Exception):
    """Ends a path that leaves the subset. The message says what cannot be read."""


class Crash(Stop):
    """Ends a path on which Python raises an exception. The message is that of the exception."""


class Vague(Enum):
    COUNTER = "a counter"  # A whole number of which nothing else is known.
    LOST = "a value that changes in a way that cannot be followed"


COUNTER = Vague.COUNTER
LOST = Vague.LOST


@dataclass(frozen=True)
class Text:
    """A string that is not known in full."""

    pieces: tuple[Piece | Splice, ...]


@dataclass(frozen=True)
class Range:
    """A range with an end that depends on a symbol."""

    start: Number
    stop: Number
    step: int


@dataclass(frozen=True, eq=False)
class Lazy:
    """An iterator over values of the interpreter, such as `zip` or a generator expression gives."""

    items: Iterator[Value]


@dataclass(frozen=True)
class Library:
    """An object of Python's own, such as `print` or `sys.stdout`. It is only ever used as `library` says."""

    name: str


class Variables(dict[str, Value]):
    """The variables of a scope, or the attributes of an object or of a class."""


@dataclass(frozen=True, eq=False)
class Scope:
    """`own` has the names that are local to it. The scope of the module has no parent, and owns all other names."""

    parent: "Scope | None"
    own: frozenset[str] = frozenset()
    declared_global: frozenset[str] = frozenset()
    is_class: bool = False
    variables: Variables = field(default_factory=Variables)
    yielded: list[Value] = field(default_factory=list)

    def owner_of(self, name: str) -> "Scope":
        scope = self
        is_global = False
        while scope.parent and (is_global or name not in scope.own):
            is_global = is_global or name in scope.declared_global
            scope = scope.parent
        return scope

    def enclosing(self) -> "Scope":
        """The parent of a scope that is made in this one. The names of a class are hidden from its functions."""
        return self.parent if self.is_class and self.parent else self


@dataclass(frozen=True, eq=False)
class Function:
    node: ast.FunctionDef
    scope: Scope
    defaults: tuple[tuple[str, Value], ...]
    is_cached: bool = False
    is_static: bool = False


@dataclass(frozen=True, eq=False)
class Method:
    """A function with its first argument, or the name of a method of a built-in value."""

    function: Function | str
    owner: Value


@dataclass(eq=False)
class Generator:
    """A call of a generator function. Its body runs at one go, when it is first used."""

    body: Callable[[], list[Value]]
    state: Callable[[], tuple[object, list[Value]]] | None = None  # Gives all that the body can read.
    is_used: bool = False


@dataclass(frozen=True)
class Unwound:
    """A generator that may yield others, for its caller to run. It can only be yielded, or be the program's result."""

    generator: Generator


@dataclass(frozen=True)
class Reference:
    """Stands in a guess for the collection that has this access."""

    access: Access


@dataclass(frozen=True, eq=False)
class Class:
    variables: Variables


@dataclass(frozen=True, eq=False)
class Instance:
    kind: Class
    variables: Variables = field(default_factory=Variables)


def is_number(value: Value) -> bool:
    """Whether it is surely an `int`, whether or not it is known."""
    return type(value) in (int, Term) or value is COUNTER


def is_plain(value: Value) -> bool:
    """Whether it is an ordinary value that is known in full. A set is not, if its order could matter."""
    if type(value) in (tuple, list):
        return all(map(is_plain, value))
    if type(value) is dict:
        return all(map(is_plain, value.items()))
    if type(value) is set:
        return len(value) <= 1
    if type(value) is range:
        return not value[LARGEST:]
    return type(value) in CONSTANTS


def is_fixed(value: Value) -> bool:
    """Whether it is a constant, or a tuple of such values."""
    return type(value) in CONSTANTS or (type(value) is tuple and all(map(is_fixed, value)))


def is_same(first: Value, second: Value) -> bool:
    """Whether no program can tell them apart. Python takes 1, 1.0 and True for equal, but prints them differently."""
    if is_fixed(first) and is_fixed(second):
        return repr(first) == repr(second)
    return first is second or (isinstance(first, Term | Reference) and first == second)


def is_listed(value: Value) -> bool:
    """Whether it is a string, a range or a collection of which each item is at hand."""
    return type(value) in (str, range, tuple, list, dict, set) and not has_segment(value)


def has_segment(value: Value) -> bool:
    return type(value) in (tuple, list, dict) and any(isinstance(item, Segment) for item in value)


def described(value: Value) -> str:
    """Names the kind of a value, for a message."""
    if isinstance(value, Vague):
        return value.value
    if isinstance(value, Library):
        return value.name
    if has_segment(value):
        return f"a {type(value).__name__} that grows with n"
    names = {Term: "a number that depends on n", Text: "a string that depends on n", Range: "a range that grows with n"}
    return names.get(type(value), f"this {type(value).__name__.lower()}")


def natively(operation: Callable[..., Value], /, *operands: Value, **options: Value) -> Value:
    """Has Python do an operation. The caller has made sure that it meets only what it treats as the program would."""
    try:
        result = operation(*operands, **options)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise Crash(f"{type(error).__name__}: {error}") from None
    is_long = type(result) in (str, tuple, list) and len(result) > LARGEST
    if is_long or (type(result) is int and result.bit_length() > LARGEST):
        raise Stop("this constant is too large to follow")
    return result


def widened(first: Value, second: Value) -> Vague:
    """What can still be said of a variable that may have either value."""
    return COUNTER if is_number(first) and is_number(second) else LOST
