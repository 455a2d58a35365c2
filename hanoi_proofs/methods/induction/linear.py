"""Rational numbers as linear combinations of integer terms, with Python's meaning for `//` and `%`."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from hanoi_proofs.methods.induction.terms import Term, make


@dataclass(frozen=True)
class Linear:
    """The constant, plus each term of `parts` times its factor."""

    parts: tuple[tuple[Term, Fraction], ...] = ()
    constant: Fraction = Fraction(0)

    @staticmethod
    def of(term: Term | Fraction, denominator: int = 1) -> "Linear":
        """The term divided by the denominator."""
        if isinstance(term, int | Fraction):
            return Linear((), Fraction(term, denominator))
        return Linear(((term, Fraction(1, denominator)),))

    def __add__(self, other: "Linear") -> "Linear":
        factors = dict(self.parts)
        for term, factor in other.parts:
            factors[term] = factors.get(term, 0) + factor
        parts = tuple((term, factor) for term, factor in factors.items() if factor)
        return Linear(parts, self.constant + other.constant)

    def __mul__(self, factor: Fraction | int) -> "Linear":
        parts = tuple((term, own * factor) for term, own in self.parts if factor)
        return Linear(parts, self.constant * factor)

    def denominator(self) -> int:
        """The least positive number by which all the factors and the constant become whole."""
        return lcm(self.constant.denominator, *(factor.denominator for _, factor in self.parts))

    def times(self, multiple: int) -> Term:
        """The number times a multiple of its denominator, as an integer term."""
        terms = [make("*", int(factor * multiple), term) for term, factor in self.parts]
        return make("+", *terms, int(self.constant * multiple))

    def floor(self) -> "Linear":
        """The number, rounded down."""
        denominator = self.denominator()
        if denominator == 1:
            return self
        return Linear.of(make("div", self.times(denominator), denominator))

    def fractional_part(self) -> "Linear":
        """The number minus its floor."""
        denominator = self.denominator()
        if denominator == 1:
            return Linear()
        return Linear.of(make("mod", self.times(denominator), denominator), denominator)

    def compared_with_zero(self, sign: str) -> Term:
        """The number is at most zero if the sign is `<=`, and is zero if the sign is `=`."""
        return make(sign, self.times(self.denominator()), 0)


def combine(sign: str, x: Linear, y: Linear, *condition: Term) -> Linear:
    """Applies an operation that commutes with scaling: `min`, `max`, or `ite` with its condition."""
    denominator = lcm(x.denominator(), y.denominator())
    scaled = make(sign, *condition, x.times(denominator), y.times(denominator))
    return Linear.of(scaled, denominator)
