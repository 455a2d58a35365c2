"""Rearranges a linear comparison, and gives one to an automaton. `Linear.lean` checks both."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from hanoi_proofs.lean.automata.prover import Answer, AutomataProver
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.steps import Step, equivalence
from hanoi_proofs.lean.proof.variables import Encoded
from hanoi_proofs.lean.terms import NUMBER, Call, Numeral, Term, call, head_of, numeral

_ONE = numeral(1)
_CONSTRUCTORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "negative": "neg"}
_LEMMA_SUFFIXES = {"≤": "le", "=": "eq"}
Factors = dict[Term, Fraction]  # The factor of each atom. The constant is the factor of the numeral 1.


@dataclass(frozen=True)
class Comparison:
    """A comparison `left ≤ right` or `left = right`. `factors` and `constant` are those of `left - right`."""

    relation: Literal["≤", "="]
    left: Term
    right: Term
    factors: Factors
    constant: Fraction

    def in_normal_form(self) -> Step:
        """The step that collects the atoms on the left, and the constant on the right."""
        return self._rearranged(_sum(self.factors), Numeral(-self.constant), Fraction(1))

    def solved_for(self, atom: Term) -> Step:
        """The step that leaves the atom alone on one side."""
        factor = self.factors[atom]
        others = {other: -value / factor for other, value in self.factors.items() if other != atom}
        rest: Term = Numeral(-self.constant / factor)
        if others:
            rest = call("+", _sum(others), rest)
        if factor > 0 or self.relation == "=":
            return self._rearranged(atom, rest, 1 / factor)
        return self._rearranged(rest, atom, -1 / factor)

    def _rearranged(self, left: Term, right: Term, scale: Fraction) -> Step:
        atoms: list[Term] = []
        sides = " ".join(_reflected(side, atoms) for side in (self.left, self.right, left, right))
        lemma = f"Linear.rearrange_{_LEMMA_SUFFIXES[self.relation]}"
        proof = f"({lemma} {_list_text(atoms)} {sides} {explicit(Numeral(scale))} (by decide +kernel))"
        return equivalence(call(self.relation, left, right), proof)

    @property
    def can_be_read(self) -> bool:
        """Whether each atom is a value that an automaton can read on a track."""
        return all(_variable_read_for(atom) for atom in self.factors)

    def answer(self, automata: AutomataProver) -> tuple[Answer, str]:
        """The automaton for a comparison that can be read, and a proof that it bounds the comparison."""
        numbers = [*self.factors.values(), self.constant]
        scale = Fraction(math.lcm(*[x.denominator for x in numbers]), math.gcd(*[x.numerator for x in numbers]))
        factors = [int(scale * factor) for factor in self.factors.values()]
        bound = int(-scale * self.constant)
        variables = [variable for variable in map(_variable_read_for, self.factors) if variable]
        tracks = [variable.track for variable in variables]
        answer, is_dot = automata.linear(list(zip(factors, tracks, strict=True)), self.relation, bound)
        read = "Linear.Read.nil"
        for variable in reversed(variables):
            read = f"(Linear.Read.cons (Linear.read_{variable.kind.lower()} {variable.fact_name}) {read})"
        atoms = list(self.factors)
        sides = " ".join(_reflected(side, atoms) for side in (self.left, self.right))
        assert len(atoms) == len(variables)  # The comparison is in normal form if any atom cancels.
        values = ", ".join(track.value for track in tracks)
        lemma = f"Linear.to_dot_{_LEMMA_SUFFIXES[self.relation]}"
        form = f"{explicit(Numeral(scale))} {factors} ({bound})"
        same = f"({lemma} {_list_text(atoms)} [{values}] {read} {sides} {form} (by decide +kernel))"
        return answer, f"(Bound.via {is_dot} (Bound.of_iff {same}))"

    @property
    def has_cancelled_atoms(self) -> bool:
        atoms: list[Term] = []
        _reflected(call("-", self.left, self.right), atoms)
        return len(atoms) > len(self.factors)


def comparison_in(formula: Term) -> Comparison | None:
    match formula:
        case Call("≤" | "=" as relation, (left, right)) if left.type == NUMBER:
            factors = _factors(call("-", left, right))
            constant = factors.pop(_ONE, Fraction(0))
            return Comparison(relation, left, right, factors, constant)
    return None


def identity(left: Term, right: Term) -> str:
    """Proves that two ways to write one linear expression are equal."""
    comparison = comparison_in(call("=", left, right))
    assert comparison is not None
    proof = f"Bound.implication {comparison.in_normal_form().proof} rfl"
    return f"(show {explicit(left)} = {explicit(right)} from {proof})"


def _variable_read_for(atom: Term) -> Encoded | None:
    match atom:
        case Call("^", (base, Encoded(kind="Unary") as exponent)) if base == numeral(2):
            return exponent
        case Encoded(kind="Binary"):
            return atom
    return None


def _is_linear(term: Term) -> bool:
    """Whether the term is an operation that keeps a linear expression linear."""
    match term:
        case Call("*", (left, right)):
            return isinstance(left, Numeral) or isinstance(right, Numeral)
        case Call("/", (_, divisor)):
            return isinstance(divisor, Numeral) and divisor.value != 0
    return head_of(term) in ("+", "-", "negative")


def _factors(term: Term) -> Factors:
    """The factors that are not zero."""
    match term:
        case Numeral(value):
            return _combined((value, {_ONE: Fraction(1)}))
        case _ if not _is_linear(term):
            return {term: Fraction(1)}
        case Call("+" | "-" as operator, (left, right)):
            return _combined((Fraction(1), _factors(left)), (Fraction(f"{operator}1"), _factors(right)))
        case Call("*", (Numeral(value), operand) | (operand, Numeral(value))):
            return _combined((value, _factors(operand)))
        case Call("/", (operand, Numeral(value))):
            return _combined((1 / value, _factors(operand)))
    assert isinstance(term, Call)
    return _combined((Fraction(-1), _factors(term.arguments[0])))


def _combined(*weighted: tuple[Fraction, Factors]) -> Factors:
    total: Factors = {}
    for weight, factors in weighted:
        for atom, factor in factors.items():
            total[atom] = total.get(atom, Fraction(0)) + weight * factor
    return {atom: factor for atom, factor in total.items() if factor}


def _sum(factors: Factors) -> Term:
    summands = [atom if factor == 1 else call("*", Numeral(factor), atom) for atom, factor in factors.items()]
    total = summands[0] if summands else numeral(0)
    for summand in summands[1:]:
        total = call("+", total, summand)
    return total


def _reflected(term: Term, atoms: list[Term]) -> str:
    """The term as a value of the type `Linear`. An atom that is not yet in `atoms` is added."""
    if isinstance(term, Numeral):
        return f"(.constant {explicit(term)})"
    if isinstance(term, Call) and _is_linear(term):
        operands = " ".join([_reflected(operand, atoms) for operand in term.arguments])
        return f"(.{_CONSTRUCTORS[str(term.head)]} {operands})"
    if term not in atoms:
        atoms.append(term)
    return f"(.atom {atoms.index(term)})"


def _list_text(atoms: list[Term]) -> str:
    return "[" + ", ".join(explicit(atom) for atom in atoms) + "]"
