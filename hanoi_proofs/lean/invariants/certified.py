"""Reads the invariants of a certificate as facts about the registers of a proof in Lean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from hanoi_proofs.lean.invariants.facts import facts_in
from hanoi_proofs.lean.invariants.registers import Registers
from hanoi_proofs.methods.induction.auxiliaries import add_fold
from hanoi_proofs.methods.induction.records import read_invariant
from hanoi_proofs.methods.induction.terms import Term, Variable, variables

Certified = Sequence[list[str]]  # Invariants, each as the lines that a certificate has.


def certified_facts(invariants: Certified, registers: Registers) -> Iterator[Term]:
    """They are only suggestions, so it leaves out any fact that it cannot read, such as one about a recurrence."""
    known = registers.system.start

    def register(name: str) -> Variable:
        add_fold(name, registers.system, registers.folds, registers.puzzle)
        return Variable(name, Variable(name, is_bool=True) in known)

    for lines in invariants:
        with suppress(ValueError):
            facts = facts_in([read_invariant(lines, register)])
            yield from (fact for fact in facts if known.keys() >= set(variables(fact)))
