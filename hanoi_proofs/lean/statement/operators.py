"""The meaning in Lean of arithmetic, comparisons, indexing and slices, with the conditions under which they have one.

Each function gives only the operation's own condition, such as a divisor that is not 0. Its caller adds the
conditions under which the operands have values.
"""

import ast
from collections.abc import Callable

from hanoi_proofs.claims.language.types import BOOLEAN, NUMBER, PEG, STATE, ListOf, SetOf, TupleOf, Type
from hanoi_proofs.lean.statement.values import (
    Untranslatable,
    Value,
    as_data,
    as_list,
    both,
    common_type,
    comparable_type,
    components,
    converted,
    from_data,
    item_type_of,
)
from hanoi_proofs.lean.terms import TRUE, Lambda, Term, call, for_each, numeral

_ORDERS = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
ZERO = numeral(0)


def whole(*numbers: Term) -> Term:
    return both(*[call("Whole", number) for number in numbers])


def for_all(items: Term, name: str, condition: Callable[[Term], Term]) -> Term:
    """Says that each item meets the condition. It is `True` if the condition is."""
    quantified = for_each("∀", items, name, condition)
    function = quantified.arguments[1]
    assert isinstance(function, Lambda)
    return TRUE if function.body == TRUE else quantified


def same_size(first: Term, *others: Term) -> Term:
    return both(*[call("=", call("len", first), call("len", other)) for other in others])


def binary_operation(operator: ast.operator, left: Value, right: Value) -> Value:
    if left.type is NUMBER:
        term, needs = _arithmetic(operator, left.term, right.term)
        return Value(term, NUMBER, needs)
    if isinstance(left.type, SetOf):
        return _set_operation(operator, left, right)
    joined = common_type([as_list(left).type, as_list(right).type])
    return Value(call("++", converted(left, joined).term, converted(right, joined).term), joined)


def _arithmetic(operator: ast.operator, x: Term, y: Term) -> tuple[Term, Term]:
    """The result, and the condition under which there is one."""
    is_a_divisor = call("≠", y, ZERO)
    can_be_shifted = both(whole(x), call("Natural", y))
    match operator:
        case ast.Add():
            return call("+", x, y), TRUE
        case ast.Sub():
            return call("-", x, y), TRUE
        case ast.Mult():
            return call("*", x, y), TRUE
        case ast.Div():
            return call("/", x, y), is_a_divisor
        case ast.FloorDiv():
            return call("floor", call("/", x, y)), is_a_divisor
        case ast.Mod():
            return call("%", x, y), is_a_divisor
        case ast.Pow():
            return call("^", x, y), both(whole(y), call("∨", call("≠", x, ZERO), call("≤", ZERO, y)))
        case ast.BitAnd():
            return call("bit_and", x, y), whole(x, y)
        case ast.BitOr():
            return call("bit_or", x, y), whole(x, y)
        case ast.LShift():
            return call("*", x, call("^", numeral(2), y)), can_be_shifted
        case ast.RShift():
            return call("floor", call("/", x, call("^", numeral(2), y))), can_be_shifted
    raise Untranslatable("uses an operator that has no definition in Lean")


def _set_operation(operator: ast.operator, left: Value, right: Value) -> Value:
    joined = common_type([left.type, right.type])
    xs = converted(left, joined).term
    ys = converted(right, joined).term
    match operator:
        case ast.BitOr():
            return Value(call("distinct", call("++", xs, ys)), joined)
        case ast.BitAnd():
            return Value(for_each("filter", xs, "x", lambda x: call("∈", x, ys)), joined)
    return Value(for_each("filter", xs, "x", lambda x: call("¬", call("∈", x, ys))), joined)


def comparison(operator: ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(operator, ast.In | ast.NotIn):
        member = _membership(left, right)
        return member if isinstance(operator, ast.In) else Value(call("¬", member.term), BOOLEAN, member.needs)
    joined = common_type([left.type, right.type])
    if isinstance(joined, SetOf):
        return Value(_of_sets(operator, converted(left, joined).term, converted(right, joined).term), BOOLEAN)
    joined = comparable_type(joined)
    x = converted(left, joined).term
    y = converted(right, joined).term
    if type(operator) in _ORDERS:
        return Value(call(_ORDERS[type(operator)], rank(x, joined), rank(y, joined)), BOOLEAN)
    if joined is BOOLEAN:
        same = call("↔", x, y)
        return Value(same if isinstance(operator, ast.Eq) else call("¬", same), BOOLEAN)
    relation = "=" if isinstance(operator, ast.Eq) else "≠"
    return Value(call(relation, x, y), BOOLEAN, _can_be_compared(x, y, joined))


def rank(term: Term, subject: Type) -> Term:
    """The number by which a value is put in order."""
    if subject is PEG:
        return call("index", term)
    if subject is not NUMBER:
        raise Untranslatable("puts sequences in order")
    return term


def with_rank(number: Term, subject: Type) -> Term:
    """The number or the peg that has this rank."""
    return call("item", call("pegs"), number) if subject is PEG else number


def _membership(wanted: Value, collection: Value) -> Value:
    joined = comparable_type(common_type([wanted.type, item_type_of(as_list(collection))]))
    x = as_data(converted(wanted, joined))
    xs = converted(as_list(collection), ListOf(joined)).term
    if isinstance(collection.type, SetOf):
        return Value(call("∈", x, xs), BOOLEAN)  # In a set, states of different sizes are simply different.
    return Value(call("∈", x, xs), BOOLEAN, for_all(xs, "x", lambda other: _can_be_compared(x, other, joined)))


def _of_sets(operator: ast.cmpop, xs: Term, ys: Term) -> Term:
    within = call("⊆", xs, ys)
    around = call("⊆", ys, xs)
    match operator:
        case ast.LtE():
            return within
        case ast.GtE():
            return around
        case ast.Lt():
            return call("∧", within, call("¬", around))
        case ast.Gt():
            return call("∧", around, call("¬", within))
        case ast.Eq():
            return call("∧", within, around)
    return call("¬", call("∧", within, around))


def _can_be_compared(x: Term, y: Term, subject: Type) -> Term:
    """Says that the states at matching places of two values have the same number of disks."""
    match subject:
        case ListOf(item):
            return for_all(
                call("zip", x, y), "pair", lambda pair: _can_be_compared(call(".1", pair), call(".2", pair), item)
            )
        case TupleOf():
            pairs = zip(components(Value(x, subject)), components(Value(y, subject)), strict=True)
            return both(*[_can_be_compared(left.term, right.term, left.type) for left, right in pairs])
    return same_size(x, y) if subject is STATE else TRUE


def indexed(sequence: Value, index: int | Term) -> Value:
    """The item at an index. An index that is written as a literal is given as an `int`, and only it may be negative."""
    if isinstance(sequence.type, TupleOf) and isinstance(index, int):
        parts = components(sequence)
        if -len(parts) <= index < len(parts):
            return parts[index]
    items = as_list(sequence)
    searched = items.term
    if isinstance(index, int) and index < 0:
        searched = call("reverse", searched)
        index = -index - 1
    position = numeral(index) if isinstance(index, int) else index
    found = from_data(call("item", searched, position), item_type_of(items))
    return Value(found.term, found.type, both(call("Natural", position), call("<", position, call("len", items.term))))


def sliced(sequence: Value, start: int | Term | None, stop: int | Term | None, step: int | Term | None) -> Value:
    """A slice. An end that is written as a literal is given as an `int`, and only such an end may be negative."""
    step = 1 if step is None else step
    if not isinstance(step, int) or step == 0:
        raise Untranslatable("is a slice whose step is not a whole number, other than 0, that is written out")
    items = as_list(sequence)
    # A slice that goes backwards takes the item at `start`, and ends before the item at `stop`.
    ends = {"take": stop, "drop": start} if step > 0 else {"take": start, "drop": stop}
    term = items.term
    for word, end in ends.items():
        if end is not None:
            position = _position_of_end(end, items.term)
            term = call(word, term, position if step > 0 else call("+", position, numeral(1)))
    if step < 0:
        term = call("reverse", term)
    if abs(step) > 1:
        term = _every(abs(step), term)
    computed = [end for end in (start, stop) if end is not None and not isinstance(end, int)]
    return Value(term, items.type, both(*[call("Natural", end) for end in computed]))


def _position_of_end(end: int | Term, items: Term) -> Term:
    if not isinstance(end, int):
        return end
    return numeral(end) if end >= 0 else call("-", call("len", items), numeral(-end))


def _every(step: int, items: Term) -> Term:
    """The items at the positions 0, `step`, twice `step` and so on."""
    positions = call("range_by", ZERO, call("len", items), numeral(step))
    return for_each("map", positions, "i", lambda position: call("item", items, position))
