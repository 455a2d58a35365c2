"""Cuts a recursion. Its calls are sorted by all that they can reach, and each sort is run once, with a size k.

A call is then replaced by a splice on each channel that it writes to. Nothing else that existed before it may change,
except counters, whose values are forgotten, and tables of pegs.
"""

from collections.abc import Callable, Container, Mapping
from typing import NoReturn

from hanoi_proofs.python import stacks, tables, texts
from hanoi_proofs.python.run import Finished, Restart, Run
from hanoi_proofs.python.snapshot import Snapshot, all_that_is_read
from hanoi_proofs.python.terms import SIZE, Facts, Term, names_in
from hanoi_proofs.python.trees import MOVED, PRINTED, RETURNED, Access, Call, Entry, Indent, Leaf, Splice
from hanoi_proofs.python.values import (
    COUNTER,
    LOST,
    Function,
    Instance,
    Reference,
    Stop,
    Text,
    Value,
    is_fixed,
    is_number,
    is_same,
    widened,
)

Body = Callable[[Mapping[str, Value]], Value]  # Runs a function with these arguments.

_MOST_DEFINITIONS = 100
_MOST_VALUES = 6  # A parameter with more is taken for a counter or an indentation.
_LEAST_SIZE = -1  # If the calls do not show this much of their size, nothing is assumed of it.
_FUNCTION: Access = ("<function>",)
_SEQUENCES = (list, tuple, Text)


def is_size(value: Value) -> bool:
    return isinstance(value, Term) and names_in(value) <= {"n", "k"}


def call(run: Run, function: Function, arguments: Mapping[str, Value], body: Body) -> Value:
    """Makes a call whose size depends on a symbol."""
    if run.has_met_a_loop:
        raise Stop("a recursion is not read within a loop whose length depends on n, or after it")
    parameter = run.guesses.sizes[function.node]
    size = arguments[parameter]
    least = run.guesses.least_sizes[function.node]
    if least >= _LEAST_SIZE and not run.facts.show_at_least(size, least):
        run.guesses.least_sizes[function.node] -= 1
        raise Restart
    others = {name: _generalised(run, function, name, x) for name, x in arguments.items() if name != parameter}
    roots: dict[Access, Value] = {(name,): value for name, value in others.items()}
    snapshot = Snapshot(run, function.node, {**roots, _FUNCTION: function, PRINTED: run.printed, MOVED: run.moved})
    views = {access: tables.as_seen_by_call(run, table, size) for access, table in snapshot.tables.items()}
    sort = snapshot.description, tuple(views.values())

    way_in, entered = run.meet_cut()
    definitions = run.exploration.definitions
    if sort not in definitions and len(definitions) == _MOST_DEFINITIONS:
        raise Stop(f"the recursion has more than {_MOST_DEFINITIONS} sorts of call")
    name, _ = definitions.setdefault(sort, (f"{_plain_name(function)}_{len(definitions) + 1}", way_in))
    if entered is not None:
        for access, table in snapshot.tables.items():
            table.limit = views[access][0]
            table.writes = list(views[access][1])
        _run_once(run, function, snapshot, sort, lambda: body({**others, parameter: SIZE}))

    made = Call(name, size)
    run.calls.append(made)
    for access, log in snapshot.logs.items():
        run.append(log, [Splice(made, access)])
    for access, table in snapshot.tables.items():
        if (sort, access) in run.guesses.tables:
            tables.write(run, table, tables.Write(size, run.guesses.tables[sort, access], True))
    return _result(_guessed_kind(run, function, sort), Splice(made, RETURNED), snapshot)


def _plain_name(function: Function) -> str:
    name = function.node.name.strip("_")
    return name if name.isascii() and name.isidentifier() else "call"


def _generalised(run: Run, function: Function, name: str, value: Value) -> Value:
    """Forgets the value of an argument that would make the sorts of call endless."""
    if isinstance(value, Term) and names_in(value) != {"n"}:
        return COUNTER
    pieces = value.pieces if isinstance(value, Text) else [value]
    is_blank = all(piece == Indent() or (type(piece) is str and not piece.strip(" \t")) for piece in pieces)
    if not (is_blank or is_number(value)):
        return value
    seen = run.guesses.arguments[function.node, name]
    if len(seen) > _MOST_VALUES:
        return texts.INDENT if is_blank else COUNTER
    seen.add(value)
    if len(seen) > _MOST_VALUES:
        raise Restart
    return value


def _run_once(run: Run, function: Function, snapshot: Snapshot, sort: object, body: Callable[[], Value]) -> NoReturn:
    """Forgets how this call was reached, and follows one path through it."""
    run.cut = snapshot.cut()
    run.facts = Facts()
    if run.guesses.least_sizes[function.node] >= _LEAST_SIZE:
        run.facts.assume_at_least(SIZE, run.guesses.least_sizes[function.node])
    run.calls = []
    run.may_read_input = False
    for access, log in snapshot.hidden.items():
        log[:] = [Splice(None, access)]
    writes = {access: len(table.writes) for access, table in snapshot.tables.items()}

    result = body()

    stacks.require_empty_hand(run)
    for access, table in snapshot.tables.items():
        _check_table(run, table, (sort, access), has_changed=len(table.writes) > writes[access])
    outputs: dict[Access, tuple[Entry, ...]] = {}
    for access, log in snapshot.logs.items():
        entries = texts.entries_of(run, log)
        outputs[access] = entries[1:] if access in snapshot.hidden else entries
    kind = _checked_kind(run, function, sort, _kind(result, snapshot))
    if kind in _SEQUENCES:
        if id(result) in run.frozen and not function.is_cached:
            raise Stop("it returns a list that has been put out or cached")
        outputs[RETURNED] = tuple(texts.lines_in(result, run.place)) if kind is Text else texts.entries_of(run, result)
    if any(isinstance(entry, Splice) and entry.call is None for entries in outputs.values() for entry in entries):
        raise Stop("it copies the moves that were made before this call")
    raise Finished(Leaf(outputs, tuple(run.calls), run.place))


def _check_table(run: Run, table: tables.Table, key: object, has_changed: bool) -> None:
    guessed = run.guesses.tables
    if key not in guessed and has_changed:
        guessed[key] = tables.look_up(run, table, SIZE + table.offset)
        raise Restart
    if key in guessed and not tables.has_only(run, table, SIZE, guessed[key]):
        raise Stop("a recursion that changes a table must leave all its disks on one peg")


def _kind(result: Value, snapshot: Snapshot) -> Value:
    """What a caller is told of a result: a type of sequence, a collection that it knows, a constant, or less."""
    access = snapshot.access_of(result)
    if access is not None:
        return Reference(access)
    if type(result) in (list, tuple):
        return type(result)
    if texts.is_text(result):
        return Text
    if is_fixed(result):
        return result
    return COUNTER if is_number(result) else LOST


def _guessed_kind(run: Run, function: Function, sort: object) -> Value:
    results = run.guesses.results
    return results.get(sort, results.get(function.node, LOST))


def _checked_kind(run: Run, function: Function, sort: object, found: Value) -> Value:
    """The guessed kind of the result, if this path agrees with it."""
    results = run.guesses.results
    guessed = _guessed_kind(run, function, sort)
    is_untried = sort not in results and found is not LOST
    if is_same(guessed, found) or (guessed is COUNTER and is_number(found)) or (guessed is LOST and not is_untried):
        if is_untried:
            results[sort] = guessed
        return guessed
    if not is_untried and guessed in _SEQUENCES:
        raise Stop("it returns another kind of value here than elsewhere")
    results[sort] = found if is_untried else widened(guessed, found)
    results[function.node] = results[sort]
    raise Restart


def _result(kind: Value, splice: Splice, snapshot: Snapshot) -> Value:
    if isinstance(kind, Reference):
        return snapshot.objects.get(kind.access, LOST)
    if kind is Text:
        return Text((splice,))
    return kind([splice]) if kind in _SEQUENCES else kind


def cached(run: Run, function: Function, arguments: Mapping[str, Value], body: Body, names: Container[str]) -> Value:
    """Makes a call as if it had no cache. That is the same if it changes nothing, and nothing that it reads changes.

    `names` has the variables that any function uses from outside itself.
    """
    roots: dict[Access, Value] = {_FUNCTION: function}
    for name, value in arguments.items():
        if isinstance(value, Instance):
            roots[name,] = value
        elif not _is_a_key(value):
            raise Stop("a cached function is read only with whole numbers and strings for arguments")
    state, collections = all_that_is_read(run, roots, names)
    if run.exploration.cached.setdefault(function.node, state) != state:
        raise Stop("a cached function is read only if nothing that it can read ever changes")
    with run.without_effects(collections):
        result = body(arguments)
    _freeze(run, result)
    return result


def _is_a_key(value: Value) -> bool:
    """A cache takes 1, 1.0 and True for one key, so only the first is allowed."""
    if type(value) is tuple:
        return all(map(_is_a_key, value))
    return value is None or type(value) in (int, str, Term)


def _freeze(run: Run, result: Value) -> None:
    if type(result) in (list, tuple):
        run.freeze(result)
        for item in result:
            _freeze(run, item)
    elif not (is_fixed(result) or is_number(result) or isinstance(result, Text | Splice) or result is LOST):
        raise Stop("a cached function is read only if it returns numbers, strings, tuples or lists")
