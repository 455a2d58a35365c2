"""The machines of the Lean library, and the text of the module `Hanoi.Tables` that holds the fixed ones.

Each machine here copies one in `library/Hanoi/Atoms/`, where it is proved right. Lean checks every step
of the copy against the original, so a slip here makes the build fail.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from hanoi_proofs.lean.automata.machine import Machine
from hanoi_proofs.lean.automata.tables import Table
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.terms import Numeral

_HEADER = """\
import Hanoi.Atoms.CommonBits
import Hanoi.Atoms.Distance
import Hanoi.Atoms.Markers
import Hanoi.Atoms.Tied
import Hanoi.Automata.Machine
/-!
# The fixed automata

hanoi-proofs generates this file. It has a minimal automaton for each machine in `Atoms/`, and the
proof that the two agree.
-/
namespace Hanoi.Tables
open Automata

"""

# The summaries of a machine that reads a power of 2, whose single one marks a place.
_WAITING = 0
_FOUND = 1
_FAILED = 2

# The summaries of the machine for distances that are below this one mean that the states are equal so far.
_PARTED = 3
# A route has two pegs, and a slack from 0 to 3.
_ROUTES = 3 * 3 * 4


@cache
def table(name: str) -> Table:
    """The minimal automaton that has this name in Lean, such as `Tables.distance`."""
    for machine, _ in _machines():
        if name == f"Tables.{machine.name}":
            return replace(machine.table, name=name)
    raise KeyError(f"the Lean library has no automaton called {name}")


def machine_for(lean_property: str, parameters: Sequence[Fraction]) -> Machine:
    """The machine that decides a property with parameters, such as `Atoms.HasOnes`, for these values of them."""
    return {"Atoms.HasOnes": _has_ones}[lean_property](*parameters)


@cache
def module_text() -> str:
    """The text of `Hanoi/Tables.lean`."""
    parts = []
    for machine, lean_property in _machines():
        values = ", ".join(f"v{track}" for track in range(len(machine.bases)))
        parts.append(machine.lean_text(f"{lean_property} [{values}]"))
    return _HEADER + "\n".join(parts) + "\nend Hanoi.Tables\n"


@cache
def _machines() -> list[tuple[Machine, str]]:
    """Each machine, with the Lean name of the property that it decides."""
    fits = Machine("fits", "Atoms.fits", (3, 2), _WAITING, _step_fits, _is_found)
    is_power = Machine("is_power", "Atoms.isPower", (2,), _WAITING, _step_power, _is_found)
    machines = [(fits, "Atoms.Fits"), (is_power, "Atoms.IsPower")]
    for digit, peg in enumerate("abc"):
        step = partial(_step_has_digit, digit)
        on_peg = Machine(f"on_{peg}", f"Atoms.hasDigit {digit}", (3, 2), _WAITING, step, _is_found)
        machines.append((on_peg, f"Atoms.HasDigit {digit}"))
    distance = Machine("distance", "Atoms.hasDistance", (3, 3, 2), 0, _step_distance, _accepts_distance)
    machines.append((distance, "Atoms.HasDistance"))
    tied = Machine("tied", "Atoms.areTied", (3, 3), 0, _step_tied, _accepts_tied)
    machines.append((tied, "Atoms.AreTied"))
    common_bits = Machine("common_bits", "Atoms.commonBits", (2, 2, 2), 0, _step_common_bits, _no_wrong_bit)
    machines.append((common_bits, "Atoms.HasCommonBits"))
    return machines


# The machines of Markers.lean


def _next_summary(summary: int, bit: int, good_place: bool) -> int:
    if bit == 0:
        return summary
    return _FOUND if summary == _WAITING and good_place else _FAILED


def _step_power(summary: int, digits: tuple[int, ...]) -> int:
    (bit,) = digits
    return _next_summary(summary, bit, good_place=True)


def _step_fits(summary: int, digits: tuple[int, ...]) -> int:
    digit, bit = digits
    if summary == _WAITING and digit != 0:
        return _FAILED
    return _next_summary(summary, bit, good_place=True)


def _step_has_digit(wanted: int, summary: int, digits: tuple[int, ...]) -> int:
    digit, bit = digits
    return _next_summary(summary, bit, good_place=digit == wanted)


def _is_found(summary: int) -> bool:
    return summary == _FOUND


# The machine of CommonBits.lean


def _step_common_bits(summary: int, digits: tuple[int, ...]) -> int:
    x, y, z = digits
    return 0 if summary == 0 and x & y == z else 1


def _no_wrong_bit(summary: int) -> bool:
    return summary == 0


# The machine of Ones.lean


def _has_ones(modulus: Fraction, low: Fraction, high: Fraction) -> Machine:
    def step(summary: int, digits: tuple[int, ...]) -> int:
        (bit,) = digits
        return (summary + bit) % int(modulus)

    arguments = " ".join(explicit(Numeral(value)) for value in (modulus, low, high))
    return Machine("ones", f"Atoms.hasOnes {arguments}", (2,), 0, step, lambda summary: low <= summary <= high)


# The machine of Distance.lean


def _third(p: int, q: int) -> int:
    """The peg that is neither p nor q, or p if they are the same."""
    return 2 * (p + q) % 3


def _route(first: int, second: int, slack: int) -> int:
    """The summary of a route that gathers the smaller disks of the two states on these pegs."""
    return first + 3 * second + 9 * max(0, min(3, slack))


def _slack(route: int) -> int:
    return route // 9


def _step_route(route: int, p: int, q: int, bit: int) -> int:
    first = route % 3
    second = route // 3 % 3
    cost = int(p != first) + int(q != second)
    return _route(_third(p, first), _third(q, second), 2 * _slack(route) + bit - (1 + cost))


def _step_distance(summary: int, digits: tuple[int, ...]) -> int:
    p, q, bit = digits
    if summary < _PARTED:
        k = 2 * summary + bit
        if p == q:
            return min(2, k)
        once = _route(_third(p, q), _third(p, q), k + 1)
        twice = _route(q, p, k)
    else:
        twice, once = divmod(summary - _PARTED, _ROUTES)
        once = _step_route(once, p, q, bit)
        twice = _step_route(twice, p, q, bit)
    return _PARTED + once + _ROUTES * twice


def _accepts_distance(summary: int) -> bool:
    if summary < _PARTED:
        return summary == 0
    twice, once = divmod(summary - _PARTED, _ROUTES)
    return max(_slack(once), _slack(twice)) == 2


# The machine of Tied.lean


def _parted_summary(once: int, twice: int, gap: int) -> int:
    return 1 + once + 9 * twice + 81 * max(0, min(4, gap))


def _gap(summary: int) -> int:
    return (summary - 1) // 81


def _step_pegs(pegs: int, p: int, q: int) -> int:
    return _third(p, pegs % 3) + 3 * _third(q, pegs // 3)


def _added_cost(pegs: int, p: int, q: int) -> int:
    return int(p != pegs % 3) + int(q != pegs // 3)


def _step_tied(summary: int, digits: tuple[int, ...]) -> int:
    p, q = digits
    if summary == 0:
        return 0 if p == q else _parted_summary(_third(p, q) + 3 * _third(p, q), q + 3 * p, 1)
    once = (summary - 1) % 9
    twice = (summary - 1) // 9 % 9
    gap = 2 * _gap(summary) + _added_cost(once, p, q) - (2 + _added_cost(twice, p, q))
    return _parted_summary(_step_pegs(once, p, q), _step_pegs(twice, p, q), gap)


def _accepts_tied(summary: int) -> bool:
    return _gap(summary) == 2
