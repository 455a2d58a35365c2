"""Describes all that a function or a loop can reach. Two calls with the same description behave alike."""

import ast
from collections.abc import Container, Mapping

from hanoi_proofs.python import stacks
from hanoi_proofs.python.run import Cut, Run
from hanoi_proofs.python.tables import Filler, Table
from hanoi_proofs.python.terms import Term, names_in
from hanoi_proofs.python.trees import MOVED, PRINTED, Access, Hole, Indent, Opaque, Splice
from hanoi_proofs.python.values import (
    CONSTANTS,
    COUNTER,
    Class,
    Function,
    Generator,
    Instance,
    Lazy,
    Library,
    Method,
    Range,
    Scope,
    Stop,
    Text,
    Vague,
    Value,
    described,
    is_number,
)


def slots(collection: Value) -> list[tuple[Value, Value]]:
    """The keys and the values of a list or a dict."""
    return list(collection.items() if isinstance(collection, dict) else enumerate(collection))


class Snapshot:
    """`node` is the function or the loop whose guesses apply. Taking a snapshot forgets the values of its counters.

    If `names` is given, the other variables of a scope are left out.
    """

    def __init__(
        self, run: Run, node: ast.AST | None, roots: Mapping[Access, Value], names: Container[str] | None = None
    ) -> None:
        stacks.require_empty_hand(run)
        self._run = run
        self._node = node
        self._names = names
        self._accesses: dict[int, Access] = {}
        self.objects: dict[Access, Value] = {}  # All that can change.
        self.hidden: dict[Access, list[Value]] = {}  # The lists whose items are left out of the description.
        self.logs: dict[Access, list[Value]] = {}  # The lists that may be appended to.
        self.tables: dict[Access, Table] = {}
        self.description = tuple((access, self._describe(value, access)) for access, value in roots.items())

    def access_of(self, value: Value) -> Access | None:
        return self._accesses.get(id(value))

    def cut(self) -> Cut:
        assert self._node
        return Cut(self._node, self._accesses, {id(log) for log in self.logs.values()})

    def _describe(self, value: Value, access: Access) -> object:
        self._run.count_step()
        if type(value) in (*CONSTANTS, range):
            return repr(value)
        match value:
            case Term() if names_in(value) <= {"n"}:
                return value
            case Vague() | Library() | stacks.Pile() | Indent() | Opaque():
                return value
            case tuple():
                return tuple(self._describe(item, (*access, place)) for place, item in enumerate(value))
            case Scope() if self._names is not None:
                named = [(name, item) for name, item in value.variables.items() if name in self._names]
                if id(value) in self._accesses:
                    return "the same as", self._accesses[id(value)]
                self._accesses[id(value)] = access
                self.objects[access] = value.variables
                return Scope, self._describe((value.parent, tuple(named)), access)
            case Scope():
                parts = value.parent, value.variables
                return Scope, value.own, value.declared_global, self._describe(parts, access)
            case Function():
                flags = value.node, value.is_cached, value.is_static
                return flags, self._describe((value.defaults, value.scope), access)
            case Method() | Class() | Instance() | Range() | Text() | Hole() | Filler():
                return type(value), self._describe(tuple(vars(value).values()), access)
            case list() | dict() | set() | Table() | Lazy() | Generator():
                if id(value) in self._accesses:
                    return "the same as", self._accesses[id(value)]
                self._accesses[id(value)] = access
                self.objects[access] = value
                return type(value), self._contents(value, access)
        raise Stop(f"{described(value)} is within reach of a recursion or a loop, and cannot be followed into it")

    def _contents(self, value: Value, access: Access) -> object:
        if isinstance(value, Lazy | Generator):
            return None  # It cannot be used within a cut.
        if isinstance(value, set):
            return frozenset(map(repr, value))
        if isinstance(value, Table):
            self.tables[access] = value
            return self._describe((value.length, value.offset, tuple(value.labels.items())), access)
        if isinstance(value, list) and (self._node, access) in self._run.guesses.logs and stacks.peg_of(value) is None:
            self.logs[access] = value
        if isinstance(value, list) and self._is_hidden(value, access):
            self.hidden[access] = value
            return "hidden"
        for key, item in slots(value):
            if (self._node, (access, key)) in self._run.guesses.counters and is_number(item):
                self._run.store(value, key, COUNTER)
        return tuple(
            (self._describe(key, (*access, "key")), self._describe(item, (*access, _name(key))))
            for key, item in slots(value)
        )

    def _is_hidden(self, value: list[Value], access: Access) -> bool:
        if access == MOVED and self._run.start.peg is None:
            return bool(value)  # A recursion on the start may look at the stacks as long as nothing has moved.
        has_output = access == PRINTED or (access == MOVED and bool(value))
        return has_output or access in self.logs or any(isinstance(item, Splice) for item in value)


def _name(key: Value) -> object:
    return "table" if isinstance(key, Table) else key


def all_that_is_read(run: Run, roots: Mapping[Access, Value], names: Container[str]) -> tuple[object, list[Value]]:
    """A full description of what a function can read, and the collections that hold it."""
    snapshot = Snapshot(run, None, roots, names)
    objects = list(snapshot.objects.values())
    has_state = any(isinstance(x, Lazy | Generator | Table) or stacks.peg_of(x) is not None for x in objects)
    if snapshot.hidden or has_state:
        raise Stop("a cached function, or a generator in a loop, is not read if it can reach the moves or the stacks")
    return snapshot.description, objects
