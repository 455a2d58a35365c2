"""Finds the certificate with which `Folds/Refutation.lean` sees that some conditions cannot all hold.

It reads an expression exactly as that checker does. Of the conditions that are left, it reads next one that leaves
few cases open.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from hanoi_proofs.lean.invariants import expressions
from hanoi_proofs.lean.invariants.expressions import Expression
from hanoi_proofs.lean.invariants.registers import natural
from hanoi_proofs.lean.invariants.simplex import ONE, Simplex
from hanoi_proofs.lean.proof.obstacles import Obstacle

_GOAL = 0
_FEW_FORMS = 500
_BUDGETS = (5_000, 100_000)
_MOST_CUTS = 40


class _Form(NamedTuple):
    """A linear form, with the bound that Lean keeps on its digits."""

    factors: Mapping[int, int]
    bound: int

    def plus(self, other: "_Form") -> "_Form":
        factors = {key: self.factors.get(key, 0) + other.factors.get(key, 0) for key in {*self.factors, *other.factors}}
        return _Form({key: factor for key, factor in factors.items() if factor}, self.bound + other.bound)

    def times(self, multiple: int) -> "_Form":
        return _Form({key: multiple * factor for key, factor in self.factors.items()}, abs(multiple) * self.bound)

    def negation(self) -> "_Form":
        return self.plus(_UNIT).times(-1)


_UNIT = _Form({ONE: 1}, 1)


class _Known(NamedTuple):
    """The forms that are not negative in some case, the oldest first, and a solution of them.

    `added` is the number of conditions that the cases have put in front of the given ones.
    """

    forms: tuple[_Form, ...]
    solution: Simplex
    added: int = 0


@dataclass
class _Node:
    """A part of a certificate: the text of its constructor, and the parts that follow. An open case has no text yet."""

    text: str = ""
    parts: list["_Node"] = field(default_factory=list)

    def written(self) -> str:
        parts = [part.written() for part in self.parts]
        if self.text == ".onward" and not parts[0].startswith(("(.absurd", "(.onward")):
            return parts[0]
        return f"({' '.join([self.text, *parts])})"


class _OverBudget(Exception):
    pass


class _TooManyCases(Exception):
    pass


_Check = Callable[[_Known], _Node]
_OpenCases = list[tuple[_Node, _Known]]


def argument_against(conditions: Mapping[int, Expression], text: Callable[[Expression], str]) -> str:
    """An `Argument` in Lean, given the conditions by their positions. Raises `Obstacle` if none is found.

    The condition at position 0 is the negation of a goal. No order of reading suits all conditions, so where the first
    gives a long certificate, it also tries to begin with the longest fact, and with the goal.
    """
    by_size = dict(sorted(conditions.items(), key=lambda entry: entry[1].size))
    longest_fact = [position for position in by_size if position != _GOAL][-1:]
    for budget in _BUDGETS:
        arguments = []
        for first in (None, *longest_fact, _GOAL):
            search = _Search(text, budget, first)
            with suppress(_OverBudget):
                arguments.append(search.argument(by_size))
                budget = search.forms_tried if search.forms_tried > _FEW_FORMS else 0
        if arguments:
            return min(arguments, key=len)
    raise Obstacle("has too many cases for a proof in Lean")


class _Search:
    """`budget` is the number of forms that it may try. It reads `first` before any condition that has cases."""

    def __init__(self, text: Callable[[Expression], str], budget: int, first: int | None) -> None:
        self._text = text
        self._budget = budget
        self._first = first
        self._atoms: dict[Expression, int] = {}
        self._base = 2
        self.forms_tried = 0

    def argument(self, conditions: Mapping[int, Expression]) -> str:
        certificate = self._refutation(conditions, _Known((), Simplex()), 0)
        atoms = ", ".join(map(self._text, self._atoms))
        return f"⟨{natural(self._base)}, [{atoms}],\n    {certificate.written()}⟩"

    def _refutation(self, unread: Mapping[int, Expression], known: _Known, cuts: int) -> _Node:
        if unread:
            position, node, cases = self._narrowest(unread, known)
            unread = {other: condition for other, condition in unread.items() if other != position}
        else:
            node, cases = self._cut(known, cuts)
            cuts += 1
        for case, more in cases:
            filled = self._refutation(unread, more, cuts)
            case.text = filled.text
            case.parts = filled.parts
        return node

    def _narrowest(self, unread: Mapping[int, Expression], known: _Known) -> tuple[int, _Node, _OpenCases]:
        """Reads a condition that leaves about the fewest cases open."""
        most_cases = 1
        while True:
            for position, condition in unread.items():
                cases: _OpenCases = []
                with suppress(_TooManyCases):
                    return position, self._use(condition, position, _leaving_open(cases, most_cases))(known), cases
            most_cases *= 2
            if self._first is not None and self._first in unread:
                unread = {self._first: unread[self._first]}

    def _use(self, condition: Expression, position: int, rest: _Check) -> _Check:
        """Reads a condition. Its position is counted from the first of the given ones, so it may be negative."""

        def check(known: _Known) -> _Node:
            parts = expressions.branches(condition)
            if parts is None:
                read = self._with_form(condition, lambda form: self._assume(form, rest))
                return _Node(f".use {position + known.added}", [read(known)])
            test, yes, no = parts
            inner = known._replace(added=known.added + 2)
            cases = [
                self._case(test, yes, no, -inner.added, rest),
                self._case(expressions.negation(test), no, yes, -inner.added, rest),
            ]
            return _Node(f".cases {position + known.added}", [case(inner) for case in cases])

        return check

    def _case(self, test: Expression, branch: Expression, other: Expression, position: int, rest: _Check) -> _Check:
        """Reads one case of a choice. The branch is at this position, and the test at the next."""
        if expressions.known_truth(branch):
            return self._use(test, position + 1, rest)
        read_branch = self._use(branch, position, rest)
        # The second case of `A or B` can do without `not A`. For a goal of many parts, that saves a product of cases.
        is_idle = self._first == _GOAL and expressions.known_truth(other) and expressions.branches(test)
        if is_idle or expressions.known_truth(branch) is False:
            return read_branch
        return self._use(test, position + 1, read_branch)

    def _cut(self, known: _Known, cuts: int) -> tuple[_Node, _OpenCases]:
        """Takes two cases that leave out the solution, which is not whole."""
        cut = known.solution.cut()
        if cut is None or cuts == _MOST_CUTS:
            raise Obstacle("needs a step of arithmetic for which no certificate was found")
        terms = [expressions.scale(cut[key], atom) for atom, key in self._atoms.items() if cut.get(key)]
        expression = reduce(expressions.add, terms, expressions.constant(cut[ONE]))
        cases: _OpenCases = []
        leave_open = _leaving_open(cases, 2)
        rest = self._with_form(expression, lambda form: self._by_sign(form, leave_open, leave_open))(known)
        return _Node(f".consider {self._text(expression)}", [rest]), cases

    def _with_form(self, expression: Expression, rest: Callable[[_Form], _Check]) -> _Check:
        """In each case, gives `rest` a form that has the value of the expression."""
        return lambda known: self._read(expression, rest)(known)

    def _read(self, expression: Expression, rest: Callable[[_Form], _Check]) -> _Check:
        read = self._with_form
        match expression.kind, expression.parts:
            case "constant", (value,):
                return rest(_UNIT.times(value))
            case "add", (x, y):
                return read(x, lambda f: read(y, lambda g: rest(f.plus(g))))
            case "scale", (factor, x):
                return read(x, lambda f: rest(f.times(factor)))
            case "div", (x, divisor):
                return read(x, lambda f: self._with_remainder(f, self._atom(expression), divisor, rest))
            case "min", (x, y):
                return read(x, lambda f: read(y, lambda g: self._by_sign(g.plus(f.times(-1)), rest(f), rest(g))))
            case "choice", (test, yes, no):
                return read(test, lambda f: self._by_sign(f, read(yes, rest), read(no, rest)))
            case "not", (x,):
                return read(x, lambda f: rest(f.negation()))
            case "zero", (x,):
                return read(x, lambda f: self._by_sign(f, rest(f.times(-1)), rest(f)))
        return rest(self._atom(expression))

    def _atom(self, expression: Expression) -> _Form:
        key = self._atoms.setdefault(expression, ONE - 1 - len(self._atoms))
        return _Form({key: 1}, 1)

    def _with_remainder(
        self, dividend: _Form, quotient: _Form, divisor: int, rest: Callable[[_Form], _Check]
    ) -> _Check:
        remainder = dividend.plus(quotient.times(-divisor))
        is_small = remainder.plus(_UNIT.times(-divisor)).negation()
        return self._assume(remainder, self._assume(is_small, rest(quotient)))

    def _by_sign(self, form: _Form, yes: _Check, no: _Check) -> _Check:
        cases = [self._assume(form, yes), self._assume(form.negation(), no)]
        return lambda known: _Node(".split", [case(known) for case in cases])

    def _assume(self, form: _Form, rest: _Check) -> _Check:
        def check(known: _Known) -> _Node:
            self.forms_tried += 1
            if self.forms_tried > self._budget:
                raise _OverBudget
            forms = (*known.forms, form)
            solution = known.solution.with_form(form.factors)
            if isinstance(solution, Simplex):
                return _Node(".onward", [rest(_Known(forms, solution, known.added))])
            return self._absurd(forms, solution)

        return check

    def _absurd(self, forms: tuple[_Form, ...], factors: Mapping[int, int]) -> _Node:
        total = reduce(_Form.plus, [forms[position].times(factor) for position, factor in factors.items()])
        self._base = max(self._base, 2 * total.bound + 1)
        radix = max(factors.values()) + 1
        packed = sum(factor * radix ** (len(forms) - 1 - position) for position, factor in factors.items())
        return _Node(f".absurd {natural(radix)} {natural(packed)}")


def _leaving_open(cases: _OpenCases, most: int) -> _Check:
    def check(known: _Known) -> _Node:
        if len(cases) == most:
            raise _TooManyCases
        cases.append((_Node(), known))
        return cases[-1][0]

    return check
