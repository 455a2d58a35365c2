"""Formulas of linear integer arithmetic. Equal terms are one object, and constants are folded."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary


class Variable(NamedTuple):
    """A register or a letter. It is a truth value or a whole number."""

    name: str
    is_bool: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Operation:
    """One of the signs of `MEANINGS`, applied to its operands. Build it with `make`."""

    sign: str
    operands: tuple["Term", ...]
    is_bool: bool


Term: TypeAlias = int | bool | Variable | Operation

# `*` has a constant first, and `div` and `mod` have a positive constant second. There Python and SMT-LIB agree.
MEANINGS: dict[str, Callable[..., Any]] = {
    "+": lambda *numbers: sum(numbers),
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "min": min,
    "max": max,
    "<=": operator.le,
    "=": operator.eq,
    "not": operator.not_,
    "and": lambda *conditions: all(conditions),
    "or": lambda *conditions: any(conditions),
    "ite": lambda condition, then, otherwise: then if condition else otherwise,
}
_MADE: WeakValueDictionary[tuple[object, ...], Operation] = WeakValueDictionary()


def is_bool(term: Term) -> bool:
    """Whether the term is a truth value, and not a number."""
    return isinstance(term, bool) if isinstance(term, int) else term.is_bool


def is_constant_for(variable: Variable, value: object) -> bool:
    """Whether the value is a constant of the variable's sort."""
    return type(value) is (bool if variable.is_bool else int)


def make(sign: str, *operands: Term) -> Term:
    """Builds an operation, or a simpler term with its value. Raises `ValueError` if it is ill-sorted or not linear."""
    gives_bool = _gives_bool(sign, operands)
    if all(isinstance(x, int) for x in operands):
        constant: int = MEANINGS[sign](*operands)
        return constant
    match sign, operands:
        case "ite", (bool(condition), then, otherwise):
            return then if condition else otherwise
        case "ite", (_, then, otherwise) if then == otherwise:
            return then
        case "not", (Operation("not", (inner,)),):
            return inner
        case "*", (1, inner):
            return inner
        case "and", _ if False in operands:
            return False
        case "or", _ if True in operands:
            return True
        case (("and" | "or"), _):
            operands = tuple(dict.fromkeys(x for x in operands if not isinstance(x, bool)))
        case "+", _:
            operands = tuple(x for x in operands if x != 0)
    if sign in ("and", "or", "+") and len(operands) == 1:
        return operands[0]
    return _MADE.setdefault((sign, gives_bool, *operands), Operation(sign, operands, gives_bool))


def _gives_bool(sign: str, operands: tuple[Term, ...]) -> bool:
    """Whether the result is a truth value. Raises `ValueError` if the sign does not take these operands."""
    are_bool = [is_bool(x) for x in operands]
    match sign, are_bool:
        case (("and" | "or"), _) if all(are_bool):
            return True
        case ("not", [True]) | ("<=", [False, False]):
            return True
        case "=", [left, right] if left == right:
            return True
        case "ite", [True, then, otherwise] if then == otherwise:
            return then
        case "+", _ if not any(are_bool):
            return False
        case (("min" | "max"), [False, False]):
            return False
        case "*", [False, False] if isinstance(operands[0], int):
            return False
        case (("div" | "mod"), [False, False]):
            divisor = operands[1]
            if isinstance(divisor, int) and divisor > 0:
                return False
    raise ValueError(f"{sign!r} is not an operation on these operands")


def And(*conditions: Term) -> Term:
    """All of the conditions hold."""
    return make("and", *conditions)


def Or(*conditions: Term) -> Term:
    """At least one of the conditions holds."""
    return make("or", *conditions)


def Not(condition: Term) -> Term:
    """The condition does not hold."""
    return make("not", condition)


def Eq(x: Term, y: Term) -> Term:
    """Two numbers, or two truth values, are equal."""
    return make("=", x, y)


def If(condition: Term, then: Term, otherwise: Term) -> Term:
    """`then` if the condition holds, and `otherwise` if it does not."""
    return make("ite", condition, then, otherwise)


def operations(terms: Iterable[Term]) -> list[Operation]:
    """Lists every operation within the terms once, after its operands. Terms may be too deep for recursion."""
    done: dict[Operation, None] = {}
    stack = [term for term in terms if isinstance(term, Operation)]
    stack.reverse()
    while stack:
        operands = stack[-1].operands
        waiting = [x for x in operands if isinstance(x, Operation) and x not in done]
        if waiting:
            stack += reversed(waiting)
        else:
            done[stack.pop()] = None
    return list(done)


def variables(*terms: Term) -> list[Variable]:
    """Lists every variable within the terms once."""
    parts = list(terms)
    for operation in operations(terms):
        parts += operation.operands
    return list(dict.fromkeys(x for x in parts if isinstance(x, Variable)))


def substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    """Replaces these variables by their values, all at once."""
    replaced: dict[Term, Term] = dict(values.items())
    for operation in operations([term]):
        operands = [replaced.get(x, x) for x in operation.operands]
        replaced[operation] = make(operation.sign, *operands)
    return replaced.get(term, term)
