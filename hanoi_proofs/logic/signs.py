"""The sign of a sequence at every n. No way is known that always works, so it takes hints, and checks them.

Let g0 be the sequence, and g(i+1)(n) = gi(n + 1) − ri·gi(n) for some ratios ri > 0, one for each of its k coefficients.
Suppose that the recurrence makes gk a sum of the earlier gi with no negative factor. Then, once g0 is positive and no
other gi is negative, that stays so for every larger n.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, chain, pairwise
from math import lcm
from typing import Protocol

from hanoi_proofs.claims.meaning.operations import Number, multiply
from hanoi_proofs.logic import periodic
from hanoi_proofs.logic.periodic import Periodic
from hanoi_proofs.logic.sequences import Sequence

_FARTHEST, _LISTED = 16_384, 300


class Hints(Protocol):
    """A source of hints. It is shown only the coefficients of a recurrence, and what it answers is checked."""

    def strides(self, coefficients: tuple[Number, ...]) -> Iterable[int]:
        """Positive steps at which the terms may come to keep one sign."""

    def ratios(self, coefficients: tuple[Number, ...]) -> Iterable[Fraction]:
        """The ratios ri, one for each coefficient."""


def signs(x: Sequence, hints: Hints) -> Periodic[int | None]:
    """−1, 0 or 1; None where it is not known."""
    x = _without_fractions(x)
    for stride in hints.strides(x.coefficients):
        if stride < 1:
            continue
        parts, steps = [], 0
        for first in range(x.start, x.start + stride):
            parts.append(x.every(stride, first))
            if (steady := _steady_from(parts[-1], hints, _FARTHEST // stride)) is None:
                break
            steps = max(steps, steady)
        else:
            rows = [tuple(_sign(part[i]) for part in parts) for i in range(steps + 1)]
            earlier = tuple(chain((_sign(x[n]) for n in range(x.start)), *rows[:-1]))
            return periodic.combined(lambda sign: sign, Periodic(earlier, rows[-1]))
    return Periodic(tuple(_sign(x[n]) for n in range(x.start + x.order + _LISTED)), (None,))


def _without_fractions(x: Sequence) -> Sequence:
    """It has the same signs, and is far quicker to work out."""
    growth = lcm(*(c.denominator for c in x.coefficients if isinstance(c, Fraction)))
    scale = lcm(*(term.denominator for n in range(x.start + x.order) if isinstance(term := x[n], Fraction)))
    return Sequence(lambda n: multiply(x[n], scale * growth**n), x.order, x.start)


def _sign(value: Number) -> int:
    return (value > 0) - (value < 0)


def _steady_from(x: Sequence, hints: Hints, farthest: int) -> int | None:
    """An n from which the sign stays as it is."""
    if not x.order:
        return x.start
    ratios = [Fraction(ratio) for ratio in hints.ratios(x.coefficients)]
    if len(ratios) != x.order or min(ratios) <= 0:
        return None
    polynomial: list[Number] = [1, *(-c for c in x.coefficients)]
    for ratio in ratios:  # The remainder of each division is minus the factor of one gi in gk.
        *polynomial, remainder = accumulate(polynomial, lambda so_far, c: so_far * ratio + c)  # noqa: B023
        if remainder > 0:
            return None
    for n in (x.start + (1 << k) - 1 for k in range(farthest.bit_length())):
        row, sign = [x[n + i] for i in range(x.order)], _sign(x[n])
        for ratio in ratios:
            if not sign or row[0] * sign < 0:
                break
            row = [later - ratio * earlier for earlier, later in pairwise(row)]
        else:
            return n
    return None
