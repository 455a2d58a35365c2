"""Sets a claim that compares a quantity with a formula in n as mathematics.

It is set from the claim that was decided, so it cannot differ from it. Each stretch can break across lines.
"""

import ast
import re
from enum import IntEnum
from typing import Literal, NamedTuple

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.source import on_one_line
from hanoi_proofs.claims.writing import definition_line

_RELATIONS = {ast.Eq: "=", ast.NotEq: r"\neq", ast.Lt: "<", ast.LtE: r"\leq", ast.Gt: ">", ast.GtE: r"\geq"}
_FUNCTIONS = {
    WORDS["sqrt"]: r"\sqrt{%s}",
    WORDS["floor"]: r"\lfloor %s \rfloor",
    WORDS["ceil"]: r"\lceil %s \rceil",
    WORDS["binomial"]: r"{%s \choose %s}",
}
_NAME = re.compile("[A-Za-z][A-Za-z0-9]*")
_LONGEST_STACKED, _MOST_DIGITS = 60, 40  # A fraction and a number cannot break across lines.


class Piece(NamedTuple):
    kind: Literal["prose", "code", "math"]
    text: str  # Mathematics is LaTeX that needs no package.


Line = tuple[Piece, ...]


class _Binding(IntEnum):
    """How tightly the outermost operation holds its operands."""

    REMAINDER = 0
    SUM = 1
    PRODUCT = 2
    FRACTION = 3
    POWER = 4
    ATOM = 5


class _NotArithmetic(Exception):
    """The expression is left as code."""


def equation(program: Program) -> tuple[Line, ...]:
    """The comparison, and a line for each definition; or nothing, if no side is a formula."""
    tree, setter = program.tree, _Setter(program)
    if not isinstance(tree, ast.Compare) or any(type(sign) not in _RELATIONS for sign in tree.ops):
        return ()
    with room_to_recurse():
        nodes = [tree.left, *tree.comparators]
        sides = [setter.side(node) for node in nodes]
        formulas = [node for node, side in zip(nodes, sides, strict=True) if side[0].kind != "code"]
        if not any(program.names.get(part) is WORDS["n"] for node in formulas for part in ast.walk(node)):
            return ()
        line = sides[0]
        for sign, side in zip(tree.ops, sides[1:], strict=True):
            line = _spaced(_spaced(line, (Piece("math", _RELATIONS[type(sign)]),)), side)
        meanings = [program.names.get(part) for node in formulas for part in ast.walk(node)]
        used = {meant.name: setter.definition(meant) for meant in meanings if isinstance(meant, Function)}
    lines = [line]
    for definition in program.definitions:
        name = definition.head.line.partition("(")[0].strip()
        lines.append(used.get(name) or where(definition_line(definition)))
    return tuple(lines)


def where(definition: str) -> Line:
    """The line for a definition that is left as code."""
    return (Piece("prose", "where "), Piece("code", definition))


def _spaced(first: Line, second: Line) -> Line:
    if first[-1].kind == second[0].kind == "math":
        return (*first[:-1], Piece("math", f"{first[-1].text} {second[0].text}"), *second[1:])
    return (*first, Piece("prose", " "), *second)


class _Setter:
    def __init__(self, program: Program) -> None:
        self._program = program

    def side(self, node: ast.expr) -> Line:
        try:
            line = self._cases(node)
        except _NotArithmetic:
            text = on_one_line(self._program.spans[node].text)
            is_loose = isinstance(node, ast.IfExp | ast.BoolOp | ast.Compare | ast.UnaryOp)
            return (Piece("code", f"({text})" if is_loose else text),)
        return (Piece("prose", "("), *line, Piece("prose", ")")) if isinstance(node, ast.IfExp) else line

    def definition(self, function: Function) -> Line:
        """Sets a definition as mathematics, or gives nothing if it is no arithmetic."""
        try:
            head = _name(function.name)
            if function.parameters is not None:
                head += f"({', '.join(map(_name, function.parameters))})"
            return _spaced((Piece("prose", "where "), Piece("math", f"{head} =")), self._cases(function.body))
        except _NotArithmetic:
            return ()

    def _cases(self, node: ast.expr) -> Line:
        match node:
            case ast.IfExp(ast.Compare(left, [sign], [right]), then, otherwise) if type(sign) in _RELATIONS:
                condition = f"{self._math(left)} {_RELATIONS[type(sign)]} {self._math(right)}"
                case = (Piece("math", self._math(then)), Piece("prose", " if "), Piece("math", condition))
                return (*case, Piece("prose", ", else "), *self._cases(otherwise))
        return (Piece("math", self._math(node)),)

    def _math(self, node: ast.expr, least: _Binding = _Binding.REMAINDER) -> str:
        """In brackets, unless it binds at least so tightly."""
        text, binding = self._bare(node)
        if binding >= least:
            return text
        return rf"\bigl({text}\bigr)" if "{" in text else f"({text})"

    def _bare(self, node: ast.expr) -> tuple[str, _Binding]:
        meant = self._program.names.get(node)
        match node:
            case ast.Constant(int(value)) if type(value) is int and value < 10**_MOST_DIGITS:
                return str(value), _Binding.ATOM
            case ast.Name(name) if meant is None or meant is WORDS["n"] or isinstance(meant, Function):
                return _name(name), _Binding.ATOM
            case ast.Call(_, arguments) if isinstance(meant, Function):
                return f"{_name(meant.name)}({', '.join(map(self._math, arguments))})", _Binding.ATOM
            case ast.Call(_, arguments) if meant in _FUNCTIONS:
                return _FUNCTIONS[meant] % tuple(map(self._math, arguments)), _Binding.POWER
            case ast.UnaryOp(ast.USub(), operand):
                return "-" + self._math(operand, _Binding.PRODUCT), _Binding.SUM
            case ast.BinOp(left, sign, right):
                return self._operation(left, sign, right)
        raise _NotArithmetic

    def _operation(self, left: ast.expr, sign: ast.operator, right: ast.expr) -> tuple[str, _Binding]:
        match sign:
            case ast.Add() | ast.Sub():
                symbol = "+" if isinstance(sign, ast.Add) else "-"
                return f"{self._math(left, _Binding.SUM)} {symbol} {self._math(right, _Binding.PRODUCT)}", _Binding.SUM
            case ast.Mult():
                first, second = self._math(left, _Binding.PRODUCT), self._math(right, _Binding.FRACTION)
                needs_no_dot = isinstance(left, ast.Constant) and second[0].isalpha()
                return first + (" " if needs_no_dot else r" \cdot ") + second, _Binding.PRODUCT
            case ast.Div() | ast.FloorDiv():
                if max(len(self._program.spans[part].text) for part in (left, right)) <= _LONGEST_STACKED:
                    text, binding = rf"\frac{{{self._math(left)}}}{{{self._math(right)}}}", _Binding.FRACTION
                else:
                    text, binding = (
                        f"{self._math(left, _Binding.POWER)} / {self._math(right, _Binding.POWER)}",
                        _Binding.SUM,
                    )
                return (text, binding) if isinstance(sign, ast.Div) else (rf"\lfloor {text} \rfloor", _Binding.POWER)
            case ast.Mod():
                return (
                    rf"{self._math(left, _Binding.POWER)} \bmod {self._math(right, _Binding.POWER)}",
                    _Binding.REMAINDER,
                )
            case ast.Pow():
                return f"{self._math(left, _Binding.ATOM)}^{{{self._math(right)}}}", _Binding.POWER
        raise _NotArithmetic


def _name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise _NotArithmetic
    return name if len(name) == 1 else rf"\mathit{{{name}}}"
