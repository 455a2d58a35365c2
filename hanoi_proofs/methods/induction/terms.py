"""Formulas of linear integer arithmetic. Equal terms are one object, and constants are folded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias
from weakref import WeakValueDictionary


@dataclass(frozen=True)
class Variable:
    name: str
    is_bool: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Operation:
    sign: str
    operands: tuple["Term", ...]
    is_bool: bool


Term: TypeAlias = int | bool | Variable | Operation

# Each sign with its meaning. `*` has a constant first, and `div` and `mod` a positive constant second;
# there Python and SMT-LIB agree.
MEANINGS: dict[str, Callable[..., Any]] = {
    "+": lambda *xs: sum(xs),
    "*": lambda k, x: k * x,
    "div": lambda x, k: x // k,
    "mod": lambda x, k: x % k,
    "min": min,
    "max": max,
    "<=": lambda x, y: x <= y,
    "=": lambda x, y: x == y,
    "not": lambda x: not x,
    "and": lambda *xs: all(xs),
    "or": lambda *xs: any(xs),
    "ite": lambda c, x, y: x if c else y,
}
_MADE: WeakValueDictionary[tuple[object, ...], Operation] = WeakValueDictionary()


def is_bool(term: Term) -> bool:
    return isinstance(term, bool) if isinstance(term, int) else term.is_bool


def make(sign: str, *operands: Term) -> Term:
    """The only way to build an operation. Raises `ValueError` if it is ill-sorted or not linear."""
    gives_bool = _sort(sign, operands)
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
        case (("and" | "or"), _):
            if (sign == "or") in operands:
                return sign == "or"
            operands = tuple(dict.fromkeys(x for x in operands if not isinstance(x, bool)))
        case "+", _:
            operands = tuple(x for x in operands if x != 0)
    if sign in ("and", "or", "+") and len(operands) == 1:
        return operands[0]
    return _MADE.setdefault((sign, gives_bool, *operands), Operation(sign, operands, gives_bool))


def _sort(sign: str, operands: tuple[Term, ...]) -> bool:
    sorts = [is_bool(x) for x in operands]
    match sign, sorts:
        case (("and" | "or"), _) if all(sorts):
            return True
        case ("not", [True]) | ("<=", [False, False]) | ("=", [False, False] | [True, True]):
            return True
        case "ite", [True, then, otherwise] if then == otherwise:
            return then
        case "+", _ if not any(sorts):
            return False
        case (("min" | "max"), [False, False]):
            return False
        case "*", [False, False] if isinstance(operands[0], int):
            return False
        case (("div" | "mod"), [False, False]) if isinstance(operands[1], int) and operands[1] > 0:
            return False
    raise ValueError(f"{sign!r} is not an operation on these operands")


def And(*conditions: Term) -> Term:
    return make("and", *conditions)


def Or(*conditions: Term) -> Term:
    return make("or", *conditions)


def Not(condition: Term) -> Term:
    return make("not", condition)


def Eq(x: Term, y: Term) -> Term:
    return make("=", x, y)


def If(condition: Term, then: Term, otherwise: Term) -> Term:
    return make("ite", condition, then, otherwise)


def operations(terms: Iterable[Term]) -> list[Operation]:
    """Every operation within the terms, once, and after its operands."""
    done: dict[Operation, None] = {}
    pending = [term for term in terms if isinstance(term, Operation)][::-1]
    while pending:
        waiting = [x for x in pending[-1].operands if isinstance(x, Operation) and x not in done]
        if waiting and pending[-1] not in done:
            pending += waiting[::-1]
        else:
            done[pending.pop()] = None
    return list(done)


def variables(*terms: Term) -> list[Variable]:
    parts = [*terms, *(x for operation in operations(terms) for x in operation.operands)]
    return list(dict.fromkeys(x for x in parts if isinstance(x, Variable)))


def substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    known: dict[Term, Term] = dict(values.items())
    for operation in operations([term]):
        known[operation] = make(operation.sign, *(known.get(x, x) for x in operation.operands))
    return known.get(term, term)
