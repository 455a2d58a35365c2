"""Chooses what a clamped search keeps of the unbounded registers: the differences that a goal compares."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product
from math import ceil, floor, gcd, lcm

from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.terms import Operation, Term, Variable, is_bool, make, operations, substitute

Form = frozenset[tuple[Variable, Fraction]]  # A linear combination of unbounded registers.
Span = tuple[Fraction, Fraction]
Shapes = dict[Form, Span]  # A term is one of these forms, plus something within its span.
_MOST_FORMS, _MOST_SHAPES, _DEPTH, _ROUNDS = 80, 300, 5, 12
_ZERO = Fraction(0)


class TooMany(Exception):
    """The goal compares too many things for a clamped search."""


class Forms:
    """`windows` has, for each form, the values that must be told apart. `residues` are forms with a modulus."""

    def __init__(self, system: System, goal: Term) -> None:
        self._system = system
        self._shapes: dict[Term, Shapes] = {}
        self.windows: dict[Form, Span] = {}
        self.residues: dict[tuple[Form, int], None] = {}
        registers, letters = system.cone(goal)
        counters = [register for register in registers if register in system.unbounded]
        self._steps = [
            {
                register: substitute(system.step[register], dict(zip(letters, pegs, strict=True)))
                for register in counters
            }
            for pegs in product(range(3), repeat=len(letters))
        ]
        self._note_comparisons([goal, *(system.step[register] for register in registers)])
        if not self._close():
            # Registers that grow at different rates are compared. Their signs may be what keeps them apart.
            for register in counters:
                self._widen(frozenset({(register, Fraction(1))}), (_ZERO, _ZERO))

    def _note_comparisons(self, terms: Iterable[Term]) -> None:
        for operation in operations(terms):
            if operation.sign in ("<=", "=") and not is_bool(operation.operands[0]):
                self._note_difference(*operation.operands)
            elif operation.sign in ("div", "mod"):
                number, modulus = operation.operands
                assert isinstance(modulus, int)
                for form in self._shape(number):
                    self._note_residue(form, modulus)
                for inner in operations([number]):
                    if inner.sign in ("min", "max"):
                        self._note_difference(*inner.operands)

    def _note_difference(self, x: Term, y: Term) -> None:
        for form, (low, high) in self._shape(make("+", x, make("*", -1, y))).items():
            self._widen(form, (-high, -low))

    def _note_residue(self, form: Form, modulus: int) -> None:
        scale = lcm(*(factor.denominator for _, factor in form))
        reduced = frozenset((x, rest) for x, factor in form if (rest := factor * scale % (modulus * scale)))
        if reduced:
            self.residues[reduced, modulus * scale] = None

    def _widen(self, form: Form, span: Span, new: bool = True) -> None:
        if form:
            factors = [factor for _, factor in sorted(form, key=lambda part: part[0].name)]
            scale = Fraction(lcm(*(f.denominator for f in factors)), gcd(*(f.numerator for f in factors)))
            for primitive, window in _scaled({form: span}, scale if factors[0] > 0 else -scale).items():
                if new or primitive in self.windows:
                    _merge(self.windows, primitive, window)

    def _close(self) -> bool:
        """Adds what decides each form after one more disk. False if there is no end to that."""
        earlier: dict[Form, list[tuple[Form, Span]]] = {}
        for round_ in range(_ROUNDS):
            for form, (low, high) in list(self.windows.items()):
                if form not in earlier:
                    earlier[form] = list(dict.fromkeys(self._before(form)))
                for source, (least, most) in earlier[form]:
                    self._widen(source, (low - most, high - least), new=round_ < _DEPTH)
            for form, modulus in list(self.residues):
                for source, _ in self._before(form):
                    self._note_residue(source, modulus)
            if len(self.windows) + len(self.residues) > _MOST_FORMS:
                raise TooMany
            if round_ == _DEPTH - 1:
                found_all_forms = earlier.keys() == self.windows.keys()
        return found_all_forms

    def _before(self, form: Form) -> Iterator[tuple[Form, Span]]:
        for step in self._steps:
            yield from self._shape(make("+", *(make("*", int(factor), step[x]) for x, factor in form))).items()

    def _shape(self, term: Term) -> Shapes:
        if isinstance(term, int):
            return {frozenset(): (Fraction(term), Fraction(term))}
        if isinstance(term, Variable):
            is_counter = term in self._system.unbounded
            return (
                {frozenset({(term, Fraction(1))}): (_ZERO, _ZERO)}
                if is_counter
                else {frozenset(): (_ZERO, Fraction(3))}
            )
        if term not in self._shapes:
            self._shapes[term] = self._shape_of_operation(term)
            if len(self._shapes[term]) > _MOST_SHAPES:
                raise TooMany
        return self._shapes[term]

    def _shape_of_operation(self, term: Operation) -> Shapes:
        shapes: Shapes = {}
        match term.sign, term.operands:
            case "*", (int(factor), number):
                return _scaled(self._shape(number), Fraction(factor))
            case "mod", (_, int(modulus)):
                return {frozenset(): (_ZERO, Fraction(modulus - 1))}
            case "div", (number, int(modulus)):
                lowered = {form: (low - modulus + 1, high) for form, (low, high) in self._shape(number).items()}
                return _scaled(lowered, Fraction(1, modulus))
            case "+", (first, *rest):
                for (f, (a, b)), (g, (c, d)) in product(
                    self._shape(first).items(), self._shape(make("+", *rest)).items()
                ):
                    total = {x: dict(f).get(x, _ZERO) + dict(g).get(x, _ZERO) for x, _ in f | g}
                    _merge(shapes, frozenset(part for part in total.items() if part[1]), (a + c, b + d))
            case _:
                for branch in term.operands[-2:]:
                    for form, span in self._shape(branch).items():
                        _merge(shapes, form, span)
        return shapes

    def observations(self) -> list[tuple[Term, int | None, int | None]]:
        """Terms to watch: each with the least and the greatest value to clamp it to, or None for no clamp."""
        clamped = [(_term(form), ceil(low) - 1, floor(high) + 1) for form, (low, high) in self.windows.items()]
        return [*((make("mod", _term(form), modulus), None, None) for form, modulus in self.residues), *clamped]


def _term(form: Form) -> Term:
    return make("+", *(make("*", int(factor), x) for x, factor in sorted(form, key=lambda part: part[0].name)))


def _scaled(shapes: Shapes, scale: Fraction) -> Shapes:
    return {
        frozenset((x, factor * scale) for x, factor in form if scale): (
            min(a * scale, b * scale),
            max(a * scale, b * scale),
        )
        for form, (a, b) in shapes.items()
    }


def _merge(shapes: Shapes, form: Form, span: Span) -> None:
    low, high = shapes.get(form, span)
    shapes[form] = min(low, span[0]), max(high, span[1])
