"""Finds the sign at every n of a sequence that obeys a linear recurrence. It takes hints, and checks them.

No way is known that always works. This one shows that the sign stays the same from some n on.

Let g0 be the sequence, and g(i+1)(n) = gi(n + 1) − ri·gi(n) for some ratios ri > 0, one for each of its k coefficients.
Suppose that the recurrence makes gk a sum of the earlier gi with no negative factor. Then, once g0 is positive and no
other gi is negative, that stays so for every larger n, because gi(n + 1) = ri·gi(n) + g(i+1)(n). The same holds with
all signs reversed. A sequence whose signs repeat is first split into one sequence for each phase.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import Protocol

from hanoi_proofs.claims.meaning.operations import Number, multiply
from hanoi_proofs.logic.periodic import Periodic, shortest
from hanoi_proofs.logic.sequences import Sequence

_FARTHEST = 16_384  # A sign must settle within about so many terms.
_LISTED = 300  # If it is not shown to settle, the signs of so many terms are given.


class Hints(Protocol):
    """A source of hints. It is shown only the coefficients of a recurrence, and what it answers is checked."""

    def strides(self, coefficients: tuple[Number, ...]) -> Iterable[int]:
        """Gives positive steps at which the terms may come to keep one sign."""

    def ratios(self, coefficients: tuple[Number, ...]) -> Iterable[Fraction]:
        """Gives the ratios ri, one for each coefficient."""


def signs(x: Sequence, hints: Hints) -> Periodic[int | None]:
    """The sign of each term: −1, 0 or 1, or None where it is not known."""
    x = _without_fractions(x)
    for stride in hints.strides(x.coefficients):
        found = _signs_by_phase(x, stride, hints) if stride > 0 else None
        if found:
            return found
    listed = range(x.start + x.order + _LISTED)
    return Periodic(tuple(_sign(x[n]) for n in listed), (None,))


def _without_fractions(x: Sequence) -> Sequence:
    """Multiplies x by a positive geometric sequence. The result has the same signs, and is far quicker to work out."""
    growth = _common_denominator(x.coefficients)
    scale = _common_denominator(x[n] for n in range(x.start + x.order))
    return Sequence(lambda n: multiply(x[n], scale * growth**n), x.order, x.start)


def _common_denominator(numbers: Iterable[Number]) -> int:
    return lcm(*(x.denominator for x in numbers if isinstance(x, Fraction)))


def _sign(value: Number) -> int:
    if value == 0:
        return 0
    return 1 if value > 0 else -1


def _signs_by_phase(x: Sequence, stride: int, hints: Hints) -> Periodic[int] | None:
    """The signs of all terms, if each of the sequences that go through x at this stride is shown to settle."""
    phases = []
    last_to_settle = 0
    for first in range(x.start, x.start + stride):
        phase = x.every(stride, first)
        settled = _settled_from(phase, hints, _FARTHEST // stride)
        if settled is None:
            return None
        phases.append(phase)
        last_to_settle = max(last_to_settle, settled)
    found = [_sign(x[n]) for n in range(x.start)]
    for i in range(last_to_settle + 1):
        found += [_sign(phase[i]) for phase in phases]
    return shortest(tuple(found), len(found) - stride)


def _settled_from(x: Sequence, hints: Hints, farthest: int) -> int | None:
    """Finds an n from which the sign is shown to stay as it is."""
    if not x.order:
        return x.start  # From there on, every term is 0.
    ratios = [Fraction(ratio) for ratio in hints.ratios(x.coefficients)]
    if len(ratios) != x.order or min(ratios) <= 0 or _has_negative_factor(x, ratios):
        return None
    for doublings in range(farthest.bit_length()):
        n = x.start + (1 << doublings) - 1
        if _all_share_a_sign(x, ratios, n):
            return n
    return None


def _has_negative_factor(x: Sequence, ratios: list[Fraction]) -> bool:
    """Whether some gi has a negative factor in gk.

    Divide the characteristic polynomial by t − r0, the quotient by t − r1, and so on. The polynomial sends x to 0, so
    the remainder of division i is minus the factor of gi.
    """
    polynomial: list[Number] = [1, *(-c for c in x.coefficients)]
    for ratio in ratios:
        for i in range(1, len(polynomial)):  # This is Horner's rule, which leaves the remainder last.
            polynomial[i] += polynomial[i - 1] * ratio
        if polynomial.pop() > 0:
            return True
    return False


def _all_share_a_sign(x: Sequence, ratios: list[Fraction], n: int) -> bool:
    """Whether g0(n) is not 0, and no gi(n) has the opposite sign."""
    g = [x[n + i] for i in range(x.order)]
    sign = _sign(g[0])
    for ratio in ratios:
        if g[0] * sign < 0:
            return False
        g = [later - ratio * earlier for earlier, later in pairwise(g)]
    return sign != 0
