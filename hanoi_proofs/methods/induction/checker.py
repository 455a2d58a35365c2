"""Checks that invariants prove a goal about some registers. It writes each query itself, and only `unsat` counts."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.induction.obligations import Obligation, Obligations, Proof
from hanoi_proofs.methods.induction.system import Run, System, Table
from hanoi_proofs.methods.induction.terms import Term, Variable, is_constant_for, variables


class Audit(NamedTuple):
    """How to check a certificate: `solver` is asked every obligation, and `tell` is told of each answer."""

    solver: str
    tell: Callable[[Obligation, str], None]


class Auxiliary(NamedTuple):
    """A register that an invariant speaks of although the claim does not, with its start value and its step."""

    register: Variable
    start: int
    step: Table


class Checker:
    """Checks proofs about one `System`. It takes and gives only immutable data, so no caller can change a register."""

    def __init__(self, system: System, disks: DiskRange, deadline: float, audit: Audit | None = None) -> None:
        self._system = system
        self._disks = disks
        self._deadline = deadline
        self._audit = audit
        self._obligations = Obligations(system)
        self._proved_invariants: set[Term] = set()
        self._unsat_scripts: set[str] = set()
        self._runs: dict[Term, Run] = {}
        self.last_refuted = ""  # For messages only: the name of the last obligation that was `sat`.

    def registers_and_letters(self) -> tuple[tuple[Variable, ...], tuple[Variable, ...]]:
        """Lists the variables of the system."""
        return tuple(self._system.start), tuple(self._system.letters)

    def add(self, auxiliaries: Sequence[Auxiliary]) -> None:
        """Adds registers for invariants to use. No earlier register reads them, so the goal keeps its meaning.

        Raises `ValueError` unless each has a new name, a constant start, and a step for all values of the letters.
        A start such as the register plus 1 would leave no first state, and then any invariant would hold in it.
        """
        system = self._system
        taken = {x.name for x in system.start}
        readable = {*system.start, *system.letters, *(x.register for x in auxiliaries)}
        for register, start, table in auxiliaries:
            # Such a name is one word in SMT-LIB, and is no letter's.
            has_new_name = re.fullmatch(r"[a-z]+_[\w~.-]+", register.name) and register.name not in taken
            has_all_cases = len(table.cases) == system.alphabet ** len(table.letters)
            reads_known = set(table.letters) <= set(system.letters) and set(variables(*table.cases)) <= readable
            if not (has_new_name and is_constant_for(register, start) and has_all_cases and reads_known):
                raise ValueError(f"{register.name!r} cannot be added as a register")
            taken.add(register.name)
        for register, start, table in auxiliaries:
            system.start[register] = start
            # With a table that it could change, the caller could prove two invariants about different steps.
            own_table = Table(tuple(table.letters), tuple(table.cases))
            system.set_step(register, own_table)

    def proves(self, goal: Term, proof: Proof, share: float = 1, part: str = "") -> bool:
        """Whether the proof shows the goal at each n of the range. False means only that it was not shown.

        Each query may take the fraction `share` of the time that is left. `part` is a label for an audit's messages.
        """
        return self._proves(goal, proof, self._disks, share, part)

    def proves_at(self, goal: Term, n: int, invariants: Sequence[Term]) -> bool:
        """Whether the invariants hold, and the goal holds at this n."""
        proof = Proof(tuple(invariants), unrolled=True)
        return self._proves(goal, proof, DiskRange(n, n), share=1, part="")

    def ask(self, script: str, seconds: float, names: Sequence[str] = ()) -> smtlib.Model:
        """Gives Z3's answer to a script, and for `sat` the values of the named variables.

        Finders ask through this too, so that no `unsat` query is asked twice. That is safe whatever they ask, because
        only Z3's own answer is remembered, and only for the very same text.
        """
        if script in self._unsat_scripts:
            return "unsat", {}
        if seconds <= 0:
            return "unknown", {}
        answer, values = smtlib.model(script, names, seconds)
        if answer == "unsat":
            self._unsat_scripts.add(script)
        return answer, values

    def _proves(self, goal: Term, proof: Proof, disks: DiskRange, share: float, part: str) -> bool:
        self._require_registers(goal, "the goal")
        takes_each_n_alone = proof.unrolled and disks.last is not None
        if takes_each_n_alone and not self._audit and not self._system.letters_in(goal):
            return self._holds_when_run(goal, disks)
        for number, invariant in enumerate(proof.invariants, 1):
            if invariant not in self._proved_invariants:
                self._require_registers(invariant, f"invariant {number}")
                if not self._are_unsat(self._obligations.of_invariant(number, invariant), share, part):
                    return False
                self._proved_invariants.add(invariant)
        return self._are_unsat(self._obligations.of_goal(goal, disks, proof), share, part)

    def _require_registers(self, term: Term, role: str) -> None:
        for variable in variables(term):
            if variable not in self._system.start:
                raise ValueError(f"{role} is about more than the registers: it names {variable.name}")

    def _holds_when_run(self, goal: Term, disks: DiskRange) -> bool:
        """Whether the goal holds at each n. It depends on no letter, so its one value is computed with no solver."""
        if goal not in self._runs:
            self._runs[goal] = Run(self._system, [goal])
        run = self._runs[goal]
        return all(run.value_at(n, goal) is True for n in disks)

    def _are_unsat(self, obligations: Iterable[Obligation], share: float, part: str) -> bool:
        for name, script in obligations:
            if self._audit:
                answer = smtlib.answer(script, self._audit.solver)
                self._audit.tell(Obligation(f"{part}: {name}", script), answer)
            else:
                seconds_left = self._deadline - time.monotonic()
                answer, _ = self.ask(script, seconds_left * share)
            if answer == "sat":
                self.last_refuted = name
            if answer != "unsat":
                return False
        return True
