"""Finds an invariant for a goal about n alone, where the registers have a single run.

The invariant lists the first values outright. Of the rest it says what a sample suggests, less whatever
turns out not to survive a step.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import gcd

from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.forms import Forms, TooMany
from hanoi_proofs.methods.induction.system import N, System
from hanoi_proofs.methods.induction.terms import And, Eq, Not, Or, Term, Variable, make, variables

_SAMPLE = 60


def tail_invariant(system: System, goal: Term, listed: int, is_unsat: Callable[[str], bool]) -> Term | None:
    registers, letters = system.cone(goal, N)
    if letters:
        return None
    step = compile_terms(registers, [system.step[x] for x in registers])
    run = [tuple(system.start[x] for x in registers)]
    for _ in range(listed + _SAMPLE):
        run.append(step(*run[-1]))
    facts = list(dict.fromkeys(_guesses(system, goal, registers, run[listed:])))
    while (lasting := [x for x in facts if is_unsat(_breaks(system, And(*facts), x))]) != facts:
        facts = lasting
    return Or(*(And(*map(Eq, registers, values)) for values in run[:listed]), And(*facts))


def _breaks(system: System, before: Term, after: Term) -> str:
    """Asks for one more disk that leads from where `before` is true to where `after` is false."""
    failure = And(before, Not(system.following(after, {})))
    return f"(set-logic QF_LIA){smtlib.declarations(variables(failure))}{smtlib.assertion(failure)}(check-sat)"


def _guesses(system: System, goal: Term, registers: list[Variable], run: list[tuple[int, ...]]) -> Iterator[Term]:
    def sample(terms: Sequence[Term]) -> list[tuple[int, ...]]:
        read = compile_terms(registers, terms)
        return [read(*values) for values in run]

    try:
        observations = Forms(system, goal).observations()
    except TooMany:
        observations = []
    counters = [x for x in registers if x in system.unbounded]
    finite = [x for x in registers if x not in counters] + [x for x, low, _ in observations if low is None]
    yield Or(*(And(*map(Eq, finite, values)) for values in dict.fromkeys(sample(finite))))
    for *factors, constant in linear_relations([(*values, 1) for values in sample(counters)]):
        yield Eq(make("+", *(make("*", k, x) for k, x in zip(factors, counters, strict=True) if k)), -constant)
    differences = [make("+", x, make("*", -1, y)) for x, y in combinations(counters, 2)]
    growing = counters + differences + [x for x, low, _ in observations if low is not None]
    for term, values in zip(growing, zip(*sample(growing), strict=True), strict=True):
        early = values[: _SAMPLE // 2]
        yield min(values) not in early or make("<=", min(values), term)
        yield max(values) not in early or make("<=", term, max(values))


def linear_relations(rows: list[tuple[int, ...]]) -> list[list[int]]:
    """A basis of the vectors that are orthogonal to every row."""
    basis = [[int(i == j) for j in range(len(rows[0]))] for i in range(len(rows[0]))]
    for row in rows:
        require_time()
        products = [(sum(k * x for k, x in zip(vector, row, strict=True)), vector) for vector in basis]
        for size, pivot in [product for product in products if product[0]][:1]:
            combined = ([size * x - own * y for x, y in zip(vector, pivot, strict=True)] for own, vector in products)
            basis = [[x // gcd(*vector) for x in vector] for vector in combined if any(vector)]
    return basis
