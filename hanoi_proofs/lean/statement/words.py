"""The meaning in Lean of each word of the vocabulary, with the condition under which it has one."""

from collections.abc import Callable, Sequence
from functools import reduce

from hanoi_proofs.claims.language.types import BOOLEAN, MOVE, NOTHING, NUMBER, PATH, PEG, STATE, ListOf, TupleOf
from hanoi_proofs.lean.statement.operators import ZERO, rank, same_size, whole, with_rank
from hanoi_proofs.lean.statement.roots import square_root_of
from hanoi_proofs.lean.statement.values import (
    Untranslatable,
    Value,
    as_list,
    both,
    converted,
    from_data,
    item_type_of,
    set_of,
)
from hanoi_proofs.lean.terms import Term, Variable, call, for_each, item_type, listed, numeral

ONE = numeral(1)


def meaning(name: str, arguments: Sequence[Value], n: Term) -> Value:
    """The value of a word. Its condition is the word's own, and the caller adds those of the arguments."""
    found = _of_the_puzzle(name, arguments, n) or _of_numbers(name, arguments) or _of_collections(name, arguments)
    if found is None:
        raise Untranslatable(f"uses the word '{name}', which has no definition in Lean")
    return found


def _of_the_puzzle(name: str, arguments: Sequence[Value], n: Term) -> Value | None:
    match name, [argument.term for argument in arguments]:
        case "n", []:
            return Value(n, NUMBER)
        case "a" | "b" | "c" | "A" | "B" | "C", []:
            return Value(call(name.lower()), PEG)
        case "pegs", []:
            return Value(call("pegs"), ListOf(PEG))
        case "disks", []:
            return Value(call("disks", n), ListOf(NUMBER))
        case "states", []:
            return Value(call("states", n), ListOf(STATE))
        case "index", [p]:
            return Value(call("index", p), NUMBER)
        case "tower", [p]:
            return Value(call("tower", p, n), STATE)
        case "tower", [p, size]:
            return Value(call("tower", p, size), STATE, call("Natural", size))
        case "state", [_]:
            return Value(converted(arguments[0], ListOf(PEG)).term, STATE)
        case "without_largest", [s]:
            return Value(call(name, s), STATE, call("≤", ONE, call("len", s)))
        case "peg", [s, d]:
            return Value(call(name, s, d), PEG, call("∈", d, call("disks", call("len", s))))
        case "stack", [s, p]:
            return Value(call(name, s, p), ListOf(NUMBER))
        case "top", [s, p]:
            return Value(call(name, s, p), NUMBER)
        case "after", [s, p, q]:
            return Value(call(name, s, p, q), STATE, call("CanMove", s, p, q))
        case "neighbours", [s]:
            return Value(call(name, s), ListOf(STATE))
        case "distance" | "count_shortest_paths", [s, t]:
            return Value(call(name, s, t), NUMBER, same_size(s, t))
        case "on_shortest_path", [x, s, t]:
            return Value(call(name, x, s, t), BOOLEAN, same_size(x, s, t))
        case "solves", [_, s, t]:
            moves = as_list(arguments[0])
            if item_type_of(moves) is NOTHING:
                moves = converted(moves, ListOf(MOVE))
            return Value(call(name, moves.term, s, t), BOOLEAN, same_size(s, t))
        case "shortest_paths", [s, t]:
            return Value(call(name, s, t), ListOf(PATH), same_size(s, t))
        case "shortest_path", [s, t]:
            is_unique = call("=", call("count_shortest_paths", s, t), ONE)
            return Value(call(name, s, t), PATH, both(same_size(s, t), is_unique))
    return None


def _of_numbers(name: str, arguments: Sequence[Value]) -> Value | None:
    match name, [argument.term for argument in arguments]:
        case "abs" | "floor" | "ceil", [x]:
            return Value(call(name, x), NUMBER)
        case "sqrt", [x]:
            return square_root_of(x)
        case "binomial", [m, k]:
            return Value(call(name, m, k), NUMBER, both(call("Natural", m), whole(k)))
        case "trailing_zeros", [x]:
            return Value(call(name, x), NUMBER, both(whole(x), call("≠", x, ZERO)))
        case "popcount", [x]:
            return Value(call(name, x), NUMBER, call("Natural", x))
        case "xor", [x, y]:
            return Value(call(name, x, y), NUMBER, whole(x, y))
        case "range", [stop]:
            return Value(call("range", ZERO, stop), ListOf(NUMBER), whole(stop))
        case "range", [start, stop]:
            return Value(call("range", start, stop), ListOf(NUMBER), whole(start, stop))
        case "range", [start, stop, step]:
            needs = both(whole(start, stop, step), call("≠", step, ZERO))
            return Value(call("range_by", start, stop, step), ListOf(NUMBER), needs)
        case "min" | "max", [_, _, *_] as candidates:
            subject = arguments[0].type
            ranks = [rank(candidate, subject) for candidate in candidates]
            return Value(with_rank(reduce(lambda x, y: call(name, x, y), ranks), subject), subject)
    return None


def _of_collections(name: str, arguments: Sequence[Value]) -> Value | None:
    match name, arguments:
        case "len", [Value(_, TupleOf(items))]:
            return Value(numeral(len(items)), NUMBER)
        case "enumerate", [sequence, *given]:
            numbered = as_list(sequence)
            start = given[0].term if given else ZERO
            pair = TupleOf((NUMBER, item_type_of(numbered)))
            return Value(call(name, numbered.term, start), ListOf(pair), whole(start))
        case "zip", [_, _, *_]:
            return _zipped([as_list(argument) for argument in arguments])
        case "len" | "set" | "all" | "any" | "sum" | "mean" | "min" | "max" | "sorted", [sequence]:
            return _of_one_list(name, as_list(sequence))
    return None


def _zipped(lists: Sequence[Value]) -> Value:
    term = lists[-1].term
    for items in reversed(lists[:-1]):
        term = call("zip", items.term, term)
    return Value(term, ListOf(TupleOf(tuple(item_type_of(items) for items in lists))))


def _of_one_list(name: str, items: Value) -> Value:
    xs = items.term
    is_not_empty = call("≠", xs, listed([], item_type(xs)))
    match name:
        case "len":
            return Value(call("len", xs), NUMBER)
        case "set":
            return set_of(items)
        case "all" | "any":
            truths = converted(items, ListOf(BOOLEAN)).term
            quantifier = "∀" if name == "all" else "∃"
            return Value(for_each(quantifier, truths, "x", lambda x: from_data(x, BOOLEAN).term), BOOLEAN)
        case "sum":
            return Value(call("sum", _summands(items)), NUMBER)
        case "mean":
            return Value(call("mean", _summands(items)), NUMBER, is_not_empty)
    subject = item_type_of(items)
    ranks = _mapped(xs, lambda x: rank(x, subject))
    if name == "sorted":
        return Value(_mapped(call("sorted", ranks), lambda x: with_rank(x, subject)), items.type)
    extreme = call("minimum" if name == "min" else "maximum", ranks)
    return Value(with_rank(extreme, subject), subject, is_not_empty)


def counted(truth: Value) -> Value:
    """The number 1 if the truth value is true, and otherwise 0."""
    return Value(call("if", truth.term, ONE, ZERO), NUMBER, truth.needs)


def _summands(items: Value) -> Term:
    if item_type_of(items) is BOOLEAN:
        return for_each("map", items.term, "x", lambda x: counted(from_data(x, BOOLEAN)).term)
    return items.term


def _mapped(items: Term, change: Callable[[Term], Term]) -> Term:
    """The list of the changed items, or the same list if the change does nothing."""
    some_item = Variable("x", item_type(items))
    return items if change(some_item) == some_item else for_each("map", items, "x", change)
