"""Exact numbers as linear combinations of integer terms, with Python's meaning for `//` and `%`."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from hanoi_proofs.methods.induction.terms import Term, make


@dataclass(frozen=True)
class Linear:
    parts: tuple[tuple[Term, Fraction], ...] = ()
    constant: Fraction = Fraction(0)

    @staticmethod
    def of(term: Term | Fraction, denominator: int = 1) -> "Linear":
        if isinstance(term, int | Fraction):
            return Linear((), Fraction(term, denominator))
        return Linear(((term, Fraction(1, denominator)),))

    def __add__(self, other: "Linear") -> "Linear":
        total = dict(self.parts)
        for term, factor in other.parts:
            total[term] = total.get(term, 0) + factor
        return Linear(tuple(part for part in total.items() if part[1]), self.constant + other.constant)

    def __mul__(self, factor: Fraction | int) -> "Linear":
        return Linear(tuple((term, own * factor) for term, own in self.parts if factor), self.constant * factor)

    def __sub__(self, other: "Linear") -> "Linear":
        return self + other * -1

    def floor(self) -> "Linear":
        (whole,), denominator = over_common_denominator(self)
        return self if denominator == 1 else Linear.of(make("div", whole, denominator))

    def fractional_part(self) -> "Linear":
        (whole,), denominator = over_common_denominator(self)
        return Linear() if denominator == 1 else Linear.of(make("mod", whole, denominator), denominator)


def over_common_denominator(*numbers: Linear) -> tuple[list[Term], int]:
    denominator = lcm(*(f.denominator for x in numbers for f in (x.constant, *(factor for _, factor in x.parts))))
    scaled = [number * denominator for number in numbers]
    terms = [make("+", *(make("*", int(f), term) for term, f in x.parts), int(x.constant)) for x in scaled]
    return terms, denominator


def combine(sign: str, x: Linear, y: Linear, *before: Term) -> Linear:
    """An operation that commutes with scaling: `min`, `max`, or `ite` after its condition."""
    terms, denominator = over_common_denominator(x, y)
    return Linear.of(make(sign, *before, *terms), denominator)


def compare(sign: str, x: Linear, y: Linear) -> Term:
    (difference,), _ = over_common_denominator(x - y)
    return make(sign, difference, 0)
