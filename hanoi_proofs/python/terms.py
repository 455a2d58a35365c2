"""Whole numbers that depend on symbols, conditions on them, and what a path knows of them.

Each is written as text that means the same in the claim language as in Python.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import TypeAlias


@dataclass(frozen=True, order=True)
class Atom:
    """A number that is no sum, with the names of the symbols in it. Its text needs no brackets around it."""

    text: str
    names: frozenset[str] = field(compare=False)


@dataclass(frozen=True)
class Term:
    """A sum of multiples of atoms, and a constant. It has at least one atom: without any, a number is an `int`."""

    parts: tuple[tuple[Atom, int], ...]
    constant: int = 0

    def __add__(self, other: "Number") -> "Number":
        if isinstance(other, int):
            return Term(self.parts, self.constant + other)
        factors = Counter(dict(self.parts))
        factors.update(dict(other.parts))
        parts = tuple(sorted((part, factor) for part, factor in factors.items() if factor))
        constant = self.constant + other.constant
        return Term(parts, constant) if parts else constant

    def __mul__(self, other: int) -> "Number":
        parts = tuple((part, factor * other) for part, factor in self.parts)
        return Term(parts, self.constant * other) if other else 0

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: "Number") -> "Number":
        return self + other * -1

    def __rsub__(self, other: int) -> "Number":
        return self * -1 + other

    def __str__(self) -> str:
        pieces = [
            (factor, part.text if abs(factor) == 1 else f"{abs(factor)}*{part.text}") for part, factor in self.parts
        ]
        if self.constant:
            pieces.append((self.constant, str(abs(self.constant))))
        pieces.sort(key=lambda piece: piece[0] < 0)
        text = "".join(f" {'-' if sign < 0 else '+'} {piece}" for sign, piece in pieces)
        return text[3:] if pieces[0][0] > 0 else f"-{text[3:]}"


Number: TypeAlias = int | Term


def symbol(name: str) -> Term:
    return Term(((Atom(name, frozenset([name])), 1),))


def atom(form: str, *operands: Number) -> Term:
    """The number that the form gives, with an operand for each `{}` in it."""
    return Term(((Atom(form.format(*map(_as_operand, operands)), names_in(*operands)), 1),))


def _as_operand(number: Number) -> str:
    is_bare = number >= 0 if isinstance(number, int) else number == Term(((number.parts[0][0], 1),))
    return str(number) if is_bare else f"({number})"


def names_in(*numbers: Number) -> frozenset[str]:
    terms = [number for number in numbers if isinstance(number, Term)]
    return frozenset(name for term in terms for part, _ in term.parts for name in part.names)


N = symbol("n")
SIZE = symbol("k")  # The argument on which a function recurs.
START = symbol("s")  # The start, where that is any state. It only stands inside atoms.
LAP = symbol("t")  # How many laps of a loop have been run.
MADE = symbol("j")  # How many moves were made before this round of a loop.


@dataclass(frozen=True)
class Condition:
    """`left == right`, or else `left >= right`. The left side has no constant, and its first factor is positive."""

    left: Term
    right: int
    is_equality: bool

    def __str__(self) -> str:
        larger = Term(tuple(part for part in self.left.parts if part[1] > 0))
        return f"{larger} {'==' if self.is_equality else '>='} {larger - self.left + self.right}"


def condition(difference: Term, is_equality: bool) -> tuple[Condition, bool]:
    """A condition, and the truth value that it has just if the difference is 0, or else is at least 0."""
    left = Term(difference.parts)
    if left.parts[0][1] > 0:
        return Condition(left, -difference.constant, is_equality), True
    left = Term(tuple((part, -factor) for part, factor in left.parts))
    if is_equality:
        return Condition(left, difference.constant, True), True
    return Condition(left, difference.constant + 1, False), False


@dataclass(frozen=True)
class _Bounds:
    least: float = -math.inf
    most: float = math.inf
    excluded: frozenset[int] = frozenset()


class Facts:
    """What the conditions of a path say of each left side. It only saves paths that cannot be taken."""

    def __init__(self) -> None:
        self._bounds: dict[Term, _Bounds] = {}

    def truth(self, asked: Condition) -> bool | None:
        bounds = self._bounds.get(asked.left, _Bounds())
        if asked.right > bounds.most:
            return False
        if not asked.is_equality:
            return True if asked.right <= bounds.least else None
        if asked.right < bounds.least or asked.right in bounds.excluded:
            return False
        return True if bounds.least == bounds.most else None

    def assume(self, known: Condition, truth: bool) -> None:
        bounds = self._bounds.get(known.left, _Bounds())
        if known.is_equality and truth:
            bounds = _Bounds(known.right, known.right)
        elif known.is_equality:
            bounds = replace(bounds, excluded=bounds.excluded | {known.right})
        elif truth:
            bounds = replace(bounds, least=max(bounds.least, known.right))
        else:
            bounds = replace(bounds, most=min(bounds.most, known.right - 1))
        while bounds.least in bounds.excluded:
            bounds = replace(bounds, least=bounds.least + 1)
        self._bounds[known.left] = bounds

    def show_at_least(self, number: Term, least: int) -> bool:
        asked, wanted = condition(Term(number.parts, number.constant - least), is_equality=False)
        return self.truth(asked) == wanted

    def assume_at_least(self, number: Number, least: Number) -> None:
        difference = number - least
        if isinstance(difference, Term):
            self.assume(*condition(difference, is_equality=False))
