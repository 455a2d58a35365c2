"""Linear arithmetic as `Folds/Expressions.lean` has it. As a condition, an expression holds if it is not negative.

A certificate follows the shape of an expression, so nothing here simplifies one.
"""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from hanoi_proofs.methods.induction.terms import Term, Variable, is_bool, operations


@dataclass(frozen=True)
class Expression:
    """`kind` is a constructor of `Expr`, and `parts` are its arguments: expressions, numbers, or one register."""

    kind: str
    parts: tuple[Any, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.kind, self.parts))

    @cached_property
    def size(self) -> int:
        """The number of its nodes, if it were written out."""
        return 1 + sum(part.size for part in self.parts if isinstance(part, Expression))


def constant(value: int) -> Expression:
    return Expression("constant", (value,))


def register(variable: Variable) -> Expression:
    return Expression("register", (variable,))


def add(x: Expression, y: Expression) -> Expression:
    return Expression("add", (x, y))


def scale(factor: int, x: Expression) -> Expression:
    return Expression("scale", (factor, x))


def quotient(x: Expression, divisor: int) -> Expression:
    return Expression("div", (x, divisor))


def minimum(x: Expression, y: Expression) -> Expression:
    return Expression("min", (x, y))


def choice(test: Expression, yes: Expression, no: Expression) -> Expression:
    return Expression("choice", (test, yes, no))


def is_zero(x: Expression) -> Expression:
    return Expression("zero", (x,))


YES = constant(0)
NO = constant(-1)


def difference(x: Expression, y: Expression) -> Expression:
    return add(x, scale(-1, y))


def maximum(x: Expression, y: Expression) -> Expression:
    return scale(-1, minimum(scale(-1, x), scale(-1, y)))


def negation(x: Expression) -> Expression:
    return Expression("not", (x,))


def both(x: Expression, y: Expression) -> Expression:
    return choice(x, y, NO)


def either(x: Expression, y: Expression) -> Expression:
    return choice(x, YES, y)


def equivalence(x: Expression, y: Expression) -> Expression:
    return choice(x, y, negation(y))


def branches(x: Expression) -> tuple[Expression, ...] | None:
    """The test and the two branches, if the expression is a choice or the negation of one."""
    if x.kind == "not":
        inner = branches(x.parts[0])
        return inner and (inner[0], negation(inner[1]), negation(inner[2]))
    return x.parts if x.kind == "choice" else None


def known_truth(x: Expression) -> bool | None:
    """Whether the condition holds, if it is a constant or the negation of one."""
    if x.kind == "not":
        inner = known_truth(x.parts[0])
        return None if inner is None else not inner
    return x.parts[0] >= 0 if x.kind == "constant" else None


def expression_of(term: Term) -> Expression:
    """The expression for a term of `induction`."""
    done: dict[Term, Expression] = {}

    def converted(part: Term) -> Expression:
        if isinstance(part, bool):
            return YES if part else NO
        if isinstance(part, int):
            return constant(part)
        return register(part) if isinstance(part, Variable) else done[part]

    for operation in operations([term]):
        operands = [converted(operand) for operand in operation.operands]
        sign = "iff" if operation.sign == "=" and is_bool(operation.operands[0]) else operation.sign
        done[operation] = _operation(sign, operands)
    return converted(term)


def _operation(sign: str, operands: list[Expression]) -> Expression:
    first = operands[0]
    last = operands[-1]
    match sign:
        case "+":
            return reduce(add, operands)
        case "*":
            return scale(first.parts[0], last)
        case "div":
            return quotient(first, last.parts[0])
        case "mod":
            return difference(first, scale(last.parts[0], quotient(first, last.parts[0])))
        case "<=":
            return difference(last, first)
        case "=":
            return is_zero(difference(first, last))
        case "not":
            return negation(first)
        case "ite":
            return choice(*operands)
    join = {"min": minimum, "max": maximum, "iff": equivalence, "and": both, "or": either}[sign]
    return reduce(lambda right, left: join(left, right), reversed(operands))
