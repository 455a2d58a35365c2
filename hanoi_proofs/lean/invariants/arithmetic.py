"""Translates a formula of a statement into one about registers, with a proof that the two are equivalent.

`Folds/Ratios.lean` has a lemma for each case.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import lcm

from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.invariants import expressions
from hanoi_proofs.lean.invariants.expressions import NO, YES, Expression, difference
from hanoi_proofs.lean.invariants.registers import Registers, integer
from hanoi_proofs.lean.invariants.results import Number, Steps, Truth
from hanoi_proofs.lean.invariants.rewriting import Rewrite, known_branch, rewritten
from hanoi_proofs.lean.invariants.sequences import Sequences
from hanoi_proofs.lean.invariants.states import StateWords
from hanoi_proofs.lean.invariants.tracks import DISKS
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.terms import NUMBER, Call, Numeral, Term, call, numeral, subterms
from hanoi_proofs.methods.induction import terms as smt
from hanoi_proofs.methods.induction.linear import Linear, combine
from hanoi_proofs.methods.induction.system import N

_MOST_BITS = 10_000
# For each operator: its lemma, and what it does to expressions and to the finders' terms.
_CONNECTIVES: dict[str, tuple[str, Callable[..., Expression], Callable[..., smt.Term]]] = {
    "∧": ("and", expressions.both, smt.And),
    "∨": ("or", expressions.either, smt.Or),
    "↔": ("iff", expressions.equivalence, smt.Eq),
}
_OPERATIONS: dict[str, tuple[str, Callable[..., Expression], Callable[..., Linear]]] = {
    "+": ("add", expressions.add, lambda x, y: x + y),
    "-": ("sub", difference, lambda x, y: x + y * -1),
    "min": ("min", expressions.minimum, partial(combine, "min")),
    "max": ("max", expressions.maximum, partial(combine, "max")),
}


class Translation:
    """Translates the parts of one formula. `shortcut` may rewrite a part before it is translated."""

    def __init__(
        self, registers: Registers, script: Script, sequences: Sequences, shortcut: Callable[[Term], Rewrite | None]
    ) -> None:
        self._registers = registers
        self._script = script
        self._shortcut = shortcut
        self._sequences = sequences
        self._truths: dict[Term, Truth] = {}
        self._numbers: dict[Term, Number] = {}
        self.steps = Steps()
        self._states = StateWords(registers, script, self.steps, self._size)

    def truth(self, term: Term) -> Truth:
        if term not in self._truths:
            try:
                self._truths[term] = self._truth(term)
            except Obstacle as obstacle:
                settled = self._sequences.truth_by_automata(term, self.number)
                if settled is None:
                    raise obstacle.within(term) from None
                self._truths[term] = self._truth_after(settled)
        return self._truths[term]

    def number(self, term: Term) -> Number:
        if term not in self._numbers:
            try:
                self._numbers[term] = self._number(term)
            except Obstacle as obstacle:
                recurrence = self._sequences.for_a_register(term)
                if recurrence is None:
                    raise obstacle.within(term) from None
                self._numbers[term] = self._number_after(recurrence)
        return self._numbers[term]

    def _rewritten(self, term: Term) -> Rewrite:
        found = rewritten(term, self._script)
        if found is None:
            raise Obstacle(_reason_for(term))
        return found

    def _truth(self, term: Term) -> Truth:
        shortcut = self._shortcut(term)
        if shortcut:
            return self._truth_after(shortcut)
        match term:
            case Call("True"):
                return Truth(YES, True, "(Folds.Means.yes point)")
            case Call("False"):
                return Truth(NO, False, "(Folds.Means.no point)")
            case _ if value_of(term) is not None:
                pass
            case Call("¬", (operand,)):
                inner = self.truth(operand)
                proof = self.steps.add(f"Folds.Means.not {inner.proof}")
                return Truth(expressions.negation(inner.expression), smt.Not(inner.term), proof)
            case Call(str(head), operands) if head in _CONNECTIVES:
                left, right = map(self.truth, operands)
                lemma, join, join_terms = _CONNECTIVES[head]
                proof = self.steps.add(f"Folds.Means.{lemma} {left.proof} {right.proof}")
                return Truth(join(left.expression, right.expression), join_terms(left.term, right.term), proof)
            case Call("≤" | "<" | "=" as head, (x, y)) if x.type == NUMBER:
                return self._comparison(head, *self._alike(x, y))
        return self._states.truth(term) or self._truth_after(self._rewritten(term))

    def _truth_after(self, rewrite: Rewrite) -> Truth:
        new = self.truth(rewrite.term)
        return new._replace(proof=self.steps.add(f"Folds.Means.of_eq {rewrite.proof} {new.proof}"))

    def _comparison(self, head: str, x: Number, y: Number) -> Truth:
        lemma = {"≤": "le", "<": "lt", "=": "eq"}[head]
        proof = self._by(lemma, x.proof, y.proof)
        excess = x.value + y.value * -1
        if head == "≤":
            return Truth(difference(y.expression, x.expression), excess.compared_with_zero("<="), proof)
        gap = difference(x.expression, y.expression)
        if head == "<":
            return Truth(expressions.negation(gap), smt.Not((excess * -1).compared_with_zero("<=")), proof)
        return Truth(expressions.is_zero(gap), excess.compared_with_zero("="), proof)

    def _by(self, lemma: str, *arguments: str) -> str:
        return self.steps.add(" ".join([f"Folds.Ratio.{lemma}", *arguments]))

    def _number(self, term: Term) -> Number:
        value = value_of(term)
        if isinstance(value, Numeral):
            return self._constant(term, value.value)
        if term == DISKS:
            return Number(expressions.register(N), 1, Linear.of(N), "(Folds.Ratio.size point)")
        assert isinstance(term, Call)
        shortcut = self._shortcut(term)
        if shortcut:
            return self._number_after(shortcut)
        found = self._arithmetic(term) or self._states.number(term) or self._sequences.in_a_register(term)
        return found or self._number_after(self._rewritten(term))

    def _number_after(self, rewrite: Rewrite) -> Number:
        new = self.number(rewrite.term)
        return new._replace(proof=self._by("of_eq", rewrite.proof, new.proof))

    def _constant(self, term: Term, value: Fraction) -> Number:
        numerator, denominator = (f"({integer(part)} : Int)" for part in value.as_integer_ratio())
        statement = f"0 < {denominator} ∧ {explicit(term)} * ({denominator} : Number) = ({numerator} : Number)"
        proof = self._by("constant", "point", self._script.prove("value", "", statement, "by decide +kernel"))
        return Number(expressions.constant(value.numerator), value.denominator, Linear.of(value), proof)

    def _alike(self, first: Term, second: Term) -> tuple[Number, Number]:
        """The two numbers over one denominator."""
        x = self.number(first)
        y = self.number(second)
        denominator = lcm(x.denominator, y.denominator)
        return self._over(x, denominator), self._over(y, denominator)

    def _over(self, x: Number, denominator: int) -> Number:
        factor = denominator // x.denominator
        if factor == 1:
            return x
        proof = self._by("widen", x.proof, integer(factor), integer(denominator), "(by decide)")
        return Number(expressions.scale(factor, x.expression), denominator, x.value, proof)

    def _arithmetic(self, term: Call) -> Number | None:
        match term.head, term.arguments:
            case str(head), (first, second) if head in _OPERATIONS:
                x, y = self._alike(first, second)
                lemma, join, join_values = _OPERATIONS[head]
                value = join_values(x.value, y.value)
                return Number(join(x.expression, y.expression), x.denominator, value, self._by(lemma, x.proof, y.proof))
            case "negative", (operand,):
                x = self.number(operand)
                return Number(
                    expressions.scale(-1, x.expression), x.denominator, x.value * -1, self._by("neg", x.proof)
                )
            case "*", (first, second):
                return self._product(self.number(first), self.number(second))
            case "/", (dividend, divisor):
                return self._quotient(dividend, divisor)
            case "floor", (operand,):
                x = self.number(operand)
                return Number(
                    expressions.quotient(x.expression, x.denominator), 1, x.value.floor(), self._by("floor", x.proof)
                )
            case "^", (base, exponent):
                return self._power(base, self.number(exponent))
            case "if", (test, yes, no) if not known_branch(term, self._script):
                return self._choice(self.truth(test), *self._alike(yes, no))
        return None

    def _choice(self, test: Truth, x: Number, y: Number) -> Number:
        expression = expressions.choice(test.expression, x.expression, y.expression)
        value = combine("ite", x.value, y.value, test.term)
        return Number(expression, x.denominator, value, self._by("choice", test.proof, x.proof, y.proof))

    def _product(self, x: Number, y: Number) -> Number:
        if x.expression.kind == "constant":
            denominator = x.denominator * y.denominator
            proof = self._by("constant_times", x.proof, y.proof, integer(denominator), "(by decide)")
            expression = expressions.scale(x.expression.parts[0], y.expression)
            return Number(expression, denominator, y.value * x.value.constant, proof)
        if y.expression.kind != "constant":
            raise Obstacle("multiplies two numbers that both vary")
        product = self._product(y, x)
        return product._replace(proof=self._by("commuted", product.proof))

    def _quotient(self, dividend: Term, divisor: Term) -> Number:
        if value_of(divisor) is None:
            raise Obstacle("divides by a number that varies")
        product = self._product(self.number(call("/", numeral(1), divisor)), self.number(dividend))
        return product._replace(proof=self._by("div", product.proof))

    def _power(self, base: Term, exponent: Number) -> Number:
        root = value_of(base)
        times = int(dict(exponent.value.parts).get(N, 0))
        is_linear = exponent.denominator == 1 and len(exponent.value.parts) == 1 and times > 0
        if not isinstance(root, Numeral) or root.value.denominator != 1 or root.value == 0 or not is_linear:
            raise Obstacle("is a power that is not like 3^(n + 1), with a whole constant as its base")
        shift = int(exponent.value.constant)
        if int(root.value).bit_length() * max(times, abs(shift)) > _MOST_BITS:
            raise Obstacle("is a power with too large a constant")
        ratio = int(root.value) ** times
        factor = root.value**shift
        numbers = {"m": times, "shift": shift, "base": ratio, "factor": factor.numerator, "d": factor.denominator}
        named = [f"(x := {explicit(base)})", *(f"({name} := {integer(value)})" for name, value in numbers.items())]
        proof = self._by("power", exponent.proof, *named, "(by decide +kernel)", "(by by_sizes point)")
        power = self._registers.system.power(ratio)
        expression = expressions.scale(factor.numerator, expressions.register(power))
        return Number(expression, factor.denominator, Linear.of(power) * factor, proof)

    def _size(self, term: Term) -> tuple[int, str]:
        """The size of a tower less n, with the proof of its `Ratio`."""
        size = self.number(term)
        if size.denominator != 1 or dict(size.value.parts) != {N: 1}:
            raise Obstacle("has a tower whose size is neither a constant, nor n plus a constant")
        return int(size.value.constant), size.proof


def _reason_for(term: Term) -> str:
    """Why a term has neither a register nor a rule."""
    for part in subterms(term):
        match part:
            case Call("states"):
                return "goes over all states for more than all(...), any(...), max(...) or min(...), on a move graph"
            case Call(str(name)) if name.startswith("Statements."):
                return "calls a recursive definition for which no linear recurrence could be proved"
            case Call("disks" | "stack" | "top" | "range" | "range_by" as word) if value_of(part) is None:
                return f"uses '{word.removesuffix('_by')}', which no invariant on a move graph follows"
    return "is outside what the proofs in Lean cover on a move graph"
