"""The numbers that have a weighted automaton of their own: powers and linear recurrences in one variable."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.proof.hints import is_small
from hanoi_proofs.lean.proof.linear import comparison_in, identity
from hanoi_proofs.lean.proof.variables import Encoded, Kind, has_kind
from hanoi_proofs.lean.terms import NUMBER, Call, Lambda, Numeral, Term, Variable, abstracted, call, numeral
from hanoi_proofs.lean.weighted import operations
from hanoi_proofs.lean.weighted.operations import ONE, ZERO, Combination, Weighted, number_text
from hanoi_proofs.lean.weighted.reduction import combination_text

_LONGEST_PERIOD = 32


@dataclass(frozen=True)
class Known:
    """An automaton that reads one variable, and a proof that it gives the term."""

    automaton: Weighted[int]
    variable: Encoded
    proof: str


@dataclass(frozen=True)
class Applied:
    """The term is a function at an argument, and has an automaton once the argument is a variable of this kind."""

    function: Lambda
    argument: Term
    kind: Kind


class Sequences:
    """Gives the weighted automata of powers, and of the recurrences that the script defines."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._recurrences: dict[object, tuple[Weighted[int], str]] = {}

    def recurrent(self, initial: Sequence[Fraction], last: Combination[int], position: Term) -> Term:
        """The term at this position of a sequence. `last` gives the term after the initial ones from those."""
        initial_text = f"[{', '.join(map(number_text, initial))}]"
        last_text = combination_text(last)
        name = self._script.define("sequence", "Number → Number", f"Weighted.recurrent {initial_text} {last_text}")
        text = f"(Weighted.shifted {initial_text}.length {last_text}) ({initial_text}.getD · 0)"
        rows = [[(j + 1, ONE)] for j in range(len(initial) - 1)]
        automaton = operations.sequence(text, [*rows, last], initial)
        self._recurrences[name] = automaton, f"Weighted.Gives.recurrent {initial_text} {last_text}"
        return Call(name, (position,), NUMBER)

    def known(self, term: Term) -> Known | None:
        """The automaton for a power or a recurrence at a variable."""
        match term:
            case Call(name, (Encoded(kind="Unary") as k,)) if name in self._recurrences:
                automaton, theorem = self._recurrences[name]
                return Known(automaton, k, f"({theorem} {k.name} {k.fact_name})")
            case Call("power_x" | "power_y" as part, (Numeral(k), Numeral(x), Numeral(y), Encoded() as exponent)):
                return _power_of_root(part, k, x, y, exponent) if exponent.kind == "Unary" else None
            case Call("^", (Numeral(base), Call("popcount", (Encoded(kind="Binary") as k,)))):
                proof = f"(Weighted.Gives.power_of_ones {number_text(base)} {k.name})"
                return Known(operations.power_of_ones(base), k, proof)
            case Call("^", (Numeral(base), exponent)) if base:
                return _power(base, exponent)
        return None

    def applied(self, term: Term) -> Applied | None:
        """Takes a power or a recurrence apart, if its argument is not yet a variable."""
        hole = Variable("hole", NUMBER)
        match term:
            case Call("^", (Numeral() as base, Call("popcount", (argument,)))):
                return Applied(abstracted(hole, call("^", base, call("popcount", hole))), argument, "Binary")
            case Call(head, (*constants, argument)) if head in self._recurrences or head in ("power_x", "power_y", "^"):
                if all(isinstance(constant, Numeral) for constant in constants) and not has_kind(argument, "Unary"):
                    function = abstracted(hole, replace(term, arguments=(*constants, hole)))
                    return Applied(function, argument, "Unary") if head != "^" or is_small(argument) else None
        return None


def _power(base: Fraction, exponent: Term) -> Known | None:
    """The exponent must be linear in one unary variable."""
    line = comparison_in(call("=", exponent, numeral(0)))
    assert line is not None
    if len(line.factors) != 1:
        return None
    ((k, slope),) = line.factors.items()
    period = slope.denominator
    if not isinstance(k, Encoded) or k.kind != "Unary" or period > _LONGEST_PERIOD:
        return None
    exponents = [slope * period, *[slope * j + line.constant for j in range(period)]]
    powers = [value_of(call("^", numeral(base), numeral(power))) for power in exponents]
    values = [power.value for power in powers if isinstance(power, Numeral)]
    if len(values) < len(powers):
        return None
    ratio, *first_terms = values
    rows: list[Combination[int]] = [[(j + 1, ONE)] for j in range(period - 1)]
    base_text, slope_text, offset_text = map(number_text, (base, slope, line.constant))
    constants = f"{base_text} {slope_text} {offset_text} {period}"
    text = f"(Weighted.powerSteps {base_text} {slope_text} {period})"
    text += f" (fun (j : Nat) => {base_text} ^ ({slope_text} * (j : Number) + {offset_text}))"
    automaton = operations.sequence(text, [*rows, [(0, ratio)]], first_terms)
    straight = call("+", call("*", numeral(slope), k), numeral(line.constant))
    same = f"(congrArg (fun (exponent : Number) => {base_text} ^ exponent) {identity(exponent, straight)})"
    gives = f"(Weighted.Gives.power {constants} {k.name} {k.fact_name} (by decide +kernel))"
    return Known(automaton, k, f"(Weighted.Gives.congr {same} {gives})")


def _power_of_root(part: str, k: Fraction, x: Fraction, y: Fraction, exponent: Encoded) -> Known:
    """The first sequence is the part that is asked for, and the second is the other part."""
    k_text, x_text, y_text = map(number_text, (k, x, y))
    if part == "power_x":
        same, other, first_terms = k * y, y, [ONE, ZERO]
        steps = f"{x_text} ({k_text} * {y_text}) {y_text}"
    else:
        same, other, first_terms = y, k * y, [ZERO, ONE]
        steps = f"{x_text} {y_text} ({k_text} * {y_text})"
    text = f"(Weighted.rootSteps {steps}) (fun j => if j = 0 then {first_terms[0]} else {first_terms[1]})"
    automaton = operations.sequence(text, [[(0, x), (1, same)], [(1, x), (0, other)]], first_terms)
    proof = f"(Weighted.Gives.{part} {k_text} {x_text} {y_text} {exponent.name} {exponent.fact_name})"
    return Known(automaton, exponent, proof)
