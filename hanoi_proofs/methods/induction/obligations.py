"""The queries of a proof. A goal holds for every n of a range if each obligation of some proof is `unsat`.

An invariant holds before any disk (start) and survives one more (step), so it holds after any number of
disks on any pegs. It remains to show that the invariants imply the goal wherever n is in the range.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.induction.system import N, System
from hanoi_proofs.methods.induction.terms import And, Eq, Not, Term, Variable, make


@dataclass(frozen=True)
class Proof:
    """If `unrolled`, the range is finite, and each n has a conclusion of its own that may use all n steps."""

    invariants: tuple[Term, ...] = ()
    unrolled: bool = False


class Obligation(NamedTuple):
    name: str
    script: str


class Obligations:
    """Builds the SMT queries for a transition system."""

    def __init__(self, system: System) -> None:
        self._system = system

    def of_invariant(self, number: int, invariant: Term) -> Iterator[Obligation]:
        yield Obligation(f"start of invariant {number}", self.start(invariant))
        for case, script in self.steps(invariant):
            yield Obligation(f"step of invariant {number}{case}", script)

    def of_goal(self, goal: Term, disks: DiskRange, proof: Proof) -> Iterator[Obligation]:
        if proof.unrolled and disks.last is not None:
            for n in disks:
                yield Obligation(f"conclusion at n = {n}", self.conclusion_at(goal, n, proof.invariants))
        else:
            yield Obligation("conclusion", self.conclusion(goal, disks, proof.invariants))

    def start(self, invariant: Term) -> str:
        return _script(self._system, True, 0, [(0, Not(invariant))])

    def steps(self, invariant: Term) -> Iterator[Obligation]:
        """Each is named by its case."""
        yield Obligation("", breaks(self._system, invariant, invariant))

    def conclusion(self, goal: Term, disks: DiskRange, invariants: Sequence[Term]) -> str:
        return _script(self._system, False, 0, [(0, fact) for fact in (*invariants, within(disks), Not(goal))])

    def conclusion_at(self, goal: Term, n: int, invariants: Sequence[Term]) -> str:
        return unrolled(self._system, goal, n, invariants)


def breaks(system: System, before: Term, after: Term) -> str:
    """Asks for one more disk that leads from where `before` is true to where `after` is false."""
    return _script(system, False, 1, [(0, before), (1, Not(after))])


def unrolled(system: System, goal: Term, n: int, invariants: Sequence[Term] = ()) -> str:
    """Asks for n disks after which the goal is false."""
    return _script(system, True, n, [(n, fact) for fact in (*invariants, Not(goal))])


def within(disks: DiskRange) -> Term:
    """Without `0 <= n`, so that no invariant has to show it."""
    return And(disks.first == 0 or make("<=", disks.first, N), disks.last is None or make("<=", N, disks.last))


def at(variable: Variable, time: int) -> str:
    return f"{variable.name}@{time}"


def transition(system: System, registers: list[Variable], letters: list[Variable]) -> str:
    """Defines `start` on the registers, and `step` on the registers, the letters and the new registers."""
    new = [Variable(f"{register.name}@new", register.is_bool) for register in registers]
    are_letters = [And(make("<=", 0, letter), make("<=", letter, system.alphabet - 1)) for letter in letters]
    updates = [Eq(after, system.step[register]) for register, after in zip(registers, new, strict=True)]
    start = And(*(Eq(register, system.start[register]) for register in registers))
    return smtlib.predicate("start", registers, start) + smtlib.predicate(
        "step", [*registers, *letters, *new], And(*are_letters, *updates)
    )


def _script(system: System, from_start: bool, steps: int, facts: list[tuple[int, Term]]) -> str:
    """Asks whether the registers can take `steps` steps with each fact true at its time."""
    registers, letters = system.cone(*(fact for _, fact in facts))

    def asserted(name: str, *groups: tuple[list[Variable], int]) -> str:
        return f"(assert {smtlib.applied(name, [at(x, time) for group, time in groups for x in group])})\n"

    lines = ["(set-logic ALL)\n", transition(system, registers, letters)]
    for time in range(steps + 1):
        lines += (f"(declare-const {at(x, time)} {smtlib.sort(x)})\n" for x in registers + letters * (time < steps))
    lines += [asserted("start", (registers, 0))] * from_start
    lines += (asserted("step", (registers, time), (letters, time), (registers, time + 1)) for time in range(steps))
    for number, (time, fact) in enumerate(facts):
        lines += [smtlib.predicate(f"fact{number}", registers, fact), asserted(f"fact{number}", (registers, time))]
    return "".join(lines) + "(check-sat)\n"
