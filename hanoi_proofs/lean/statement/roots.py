"""The meaning in Lean of numbers with a square root. They lie in the field `Surd k` of the numbers x + y√k."""

import ast
from dataclasses import replace
from fractions import Fraction

from hanoi_proofs.claims.language.types import BOOLEAN, NUMBER
from hanoi_proofs.claims.meaning.roots import Surd, square_root
from hanoi_proofs.lean.statement.values import Untranslatable, Value
from hanoi_proofs.lean.terms import Call, LeanType, Numeral, Term, call, numeral

ONLY_IN_EQUATIONS = "has a square root, which Lean takes only with +, -, *, /, ^, if, == and !="
_FIELD = "Surd "
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def radicand_of(term: Term) -> int | None:
    """The k of the term's type `Surd k`, or None if it has another type."""
    name = term.type.name
    return int(name.removeprefix(_FIELD)) if name.startswith(_FIELD) else None


def has_root(*values: Value) -> bool:
    return any(radicand_of(value.term) for value in values)


def square_root_of(argument: Term) -> Value:
    """Translates `sqrt` of a numeral. Square factors are taken out, so the root of 48 is 4 times the root of 3."""
    if not isinstance(argument, Numeral) or argument.value < 0:
        raise Untranslatable("is the root of a number that is not written out, or is negative")
    found = square_root(argument.value)
    if not isinstance(found, Surd):
        return Value(numeral(Fraction(found)), NUMBER)
    root = Call("root", (numeral(found.radicand),), LeanType(f"{_FIELD}{found.radicand}"))
    if found.coefficient == 1:
        return Value(root, NUMBER)
    return Value(call("*", _as_surd(numeral(found.coefficient), found.radicand), root), NUMBER)


def in_one_field(left: Value, right: Value) -> tuple[Value, Value]:
    """If one of two numbers has a root, the other is put into the same field."""
    first = radicand_of(left.term)
    second = radicand_of(right.term)
    if first and second and first != second:
        raise Untranslatable(f"joins the roots of {first} and of {second}, and a field in Lean has only one root")
    if first and not second:
        return left, replace(right, term=_as_surd(right.term, first))
    if second and not first:
        return replace(left, term=_as_surd(left.term, second)), right
    return left, right


def binary_operation(operator: ast.operator, left: Value, right: Value) -> Value:
    if isinstance(operator, ast.Pow):
        if has_root(right):
            raise Untranslatable("has a square root in an exponent")
        return Value(call("^", left.term, right.term), NUMBER, call("Natural", right.term))
    if type(operator) not in _OPERATORS:
        raise Untranslatable(ONLY_IN_EQUATIONS)
    x, y = [operand.term for operand in in_one_field(left, right)]
    result = Value(call(_OPERATORS[type(operator)], x, y), NUMBER)
    if not isinstance(operator, ast.Div):
        return result
    radicand = radicand_of(right.term)
    zero = _as_surd(numeral(0), radicand) if radicand else numeral(0)
    return replace(result, needs=call("≠", right.term, zero))


def comparison(operator: ast.cmpop, left: Value, right: Value) -> Value:
    if not isinstance(operator, ast.Eq | ast.NotEq):
        raise Untranslatable(ONLY_IN_EQUATIONS)
    x, y = [operand.term for operand in in_one_field(left, right)]
    return Value(call("=" if isinstance(operator, ast.Eq) else "≠", x, y), BOOLEAN)


def _as_surd(fraction: Term, radicand: int) -> Term:
    return Call("as_surd", (numeral(radicand), fraction), LeanType(f"{_FIELD}{radicand}"))
