"""The queries of a proof. A goal holds for every n of a range if each obligation of some proof is `unsat`.

An invariant holds before any disk is read (start). If it holds, it still does after one more size of disk, on any pegs
(step). So it holds after n steps, for every n and for all states. It remains to show that the invariants imply the
goal wherever n is in the range (conclusion).
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.induction.system import N, Run, System
from hanoi_proofs.methods.induction.terms import And, Eq, Not, Operation, Term, Variable, make, variables

_MOST_WORDS = 3**12  # A word is a value for each letter at each step. With tables, more are too slow to unroll.


@dataclass(frozen=True)
class Proof:
    """A list of invariants. If it is `unrolled`, the range is finite, and each n has a conclusion of its own."""

    invariants: tuple[Term, ...] = ()
    unrolled: bool = False


class Obligation(NamedTuple):
    """An SMT-LIB script that must be `unsat`, with a name for messages."""

    name: str
    script: str


class Obligations:
    """Builds the SMT queries for a transition system."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._runs: dict[tuple[Variable, ...], Run] = {}

    def of_invariant(self, number: int, invariant: Term) -> Iterator[Obligation]:
        """Asks for a failure of the invariant at the start, and then for a step that breaks it.

        Solvers do not finish on a step that has a whole table in it. So a step is asked for each case of the tables,
        and for each conjunct of the invariant on its own. Letters by which no table is indexed stay unknown.
        """
        system = self._system
        at_start = [Eq(x, system.start[x]) for x in variables(invariant)]
        yield Obligation(f"start of invariant {number}", _query(*at_start, Not(invariant)))

        facts_by_letters = defaultdict(list)
        for fact in _conjuncts(invariant):
            facts_by_letters[system.table_letters(fact)].append(fact)
        registers, letters = system.cone(invariant)
        before = "(set-logic QF_LIA)\n" + smtlib.declarations(registers + letters)
        before += smtlib.assertion(And(_are_letters(system, letters), invariant))
        for table_letters, facts in facts_by_letters.items():
            for values in system.values_of(table_letters):
                failures = [smtlib.assertion(Not(system.following(fact, values))) for fact in facts]
                name = f"step of invariant {number}"
                if values:
                    name += " with " + ", ".join(f"{x.name} = {values[x]}" for x in values)
                yield Obligation(name, before + smtlib.in_turn(failures))

    def of_goal(self, goal: Term, disks: DiskRange, proof: Proof) -> Iterator[Obligation]:
        """Asks for an n of the range at which the invariants hold and the goal does not."""
        if proof.unrolled and disks.last is not None:
            for n in disks:
                yield Obligation(f"conclusion at n = {n}", self.conclusion_at(goal, n, proof.invariants))
        else:
            yield Obligation("conclusion", _query(*proof.invariants, within(disks), Not(goal)))

    def conclusion_at(self, goal: Term, n: int, invariants: Sequence[Term]) -> str:
        """Asks for a failure of the goal at one n. The query has all n steps too, if a solver can follow them."""
        facts = [*invariants, self.fixed_at(n, goal, *invariants)]
        if self.is_unrolled(goal, n):
            return unrolled(self._system, goal, n, facts)
        return _query(*facts, Not(goal))

    def is_unrolled(self, goal: Term, n: int) -> bool:
        """Whether the query for n spells out all n steps. It is sound either way: without them, it assumes less."""
        letters = self._system.letters_in(goal)
        words: int = self._system.alphabet ** (len(letters) * n)
        return not self._system.tables or words <= _MOST_WORDS

    def fixed_at(self, n: int, *terms: Term) -> Term:
        """States the values at n of those registers of the terms that depend on no letter. They are found by a run."""
        registers, _ = self._system.cone(*terms)
        fixed = tuple(x for x in registers if not self._system.letters_in(x))
        if fixed not in self._runs:
            self._runs[fixed] = Run(self._system, fixed)
        values = self._runs[fixed].registers_at(n)
        return And(*(Eq(x, value) for x, value in values.items()))


def within(disks: DiskRange) -> Term:
    """States that n is in the range. It leaves out `0 <= n`, so that no invariant has to show that."""
    from_first = disks.first == 0 or make("<=", disks.first, N)
    to_last = disks.last is None or make("<=", N, disks.last)
    return And(from_first, to_last)


def at(time: int | str, originals: Sequence[Variable]) -> list[Variable]:
    """Gives a copy of each variable, for its value at some time."""
    return [Variable(f"{x.name}@{time}", x.is_bool) for x in originals]


def transition(system: System, registers: list[Variable], letters: list[Variable]) -> str:
    """Defines `start` on the registers, and `step` on the registers, the letters and the new registers."""
    new = at("new", registers)
    starts = [Eq(x, system.start[x]) for x in registers]
    steps = [Eq(after, system.step[x]) for x, after in zip(registers, new, strict=True)]
    start = smtlib.predicate("start", registers, And(*starts))
    step = smtlib.predicate("step", registers + letters + new, And(_are_letters(system, letters), *steps))
    return start + step


def unrolled(system: System, goal: Term, n: int, facts: Sequence[Term] = ()) -> str:
    """Asks for n steps from the start, after which the facts hold and the goal does not."""
    registers, letters = system.cone(goal, *facts)
    lines = ["(set-logic ALL)\n", transition(system, registers, letters)]
    lines.append(smtlib.predicate("failure", registers, And(*facts, Not(goal))))
    now = at(0, registers)
    lines += [smtlib.declarations(now), _holds_of("start", now)]
    for time in range(n):
        read = at(time, letters)
        after = at(time + 1, registers)
        lines += [smtlib.declarations(read + after), _holds_of("step", now + read + after)]
        now = after
    lines += [_holds_of("failure", now), "(check-sat)\n"]
    return "".join(lines)


def _holds_of(predicate: str, arguments: list[Variable]) -> str:
    return f"(assert {smtlib.applied(predicate, [x.name for x in arguments])})\n"


def _query(*facts: Term) -> str:
    """Asks for any values of the variables with which all the facts hold."""
    assertions = "".join(map(smtlib.assertion, facts))
    return "(set-logic QF_LIA)\n" + smtlib.declarations(variables(*facts)) + assertions + "(check-sat)\n"


def _are_letters(system: System, letters: list[Variable]) -> Term:
    """States that each letter has one of its possible values."""
    bounds = []
    for letter in letters:
        bounds += [make("<=", 0, letter), make("<=", letter, system.alphabet - 1)]
    return And(*bounds)


def _conjuncts(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Operation) and term.sign == "and":
        return term.operands
    return (term,)
