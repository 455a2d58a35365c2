"""Proves invariants in Lean: each holds before any disk, and survives one more letter of each word."""

from collections.abc import Iterable, Iterator, Sequence

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.invariants.cores import Cores
from hanoi_proofs.lean.invariants.expressions import Expression, constant, difference, expression_of, negation, register
from hanoi_proofs.lean.invariants.refutation import argument_against
from hanoi_proofs.lean.invariants.registers import Registers
from hanoi_proofs.methods.induction.system import LetterValues, N
from hanoi_proofs.methods.induction.terms import Operation, Term, Variable, make, substitute

_Reasons = list[tuple[LetterValues, list[Term]]]  # For each case of the next letters, the facts that a step needs.
_SIZE_IS_NATURAL = make("<=", 0, N)


def facts_in(invariants: Iterable[Term]) -> Iterator[Term]:
    for invariant in invariants:
        if isinstance(invariant, Operation) and invariant.sign == "and":
            yield from facts_in(invariant.operands)
        elif invariant is not True:
            yield invariant


class Facts:
    """`proved` has the facts that hold for every size and all words, in the order of their list in Lean."""

    def __init__(self, registers: Registers, script: Script) -> None:
        self._registers = registers
        self._system = registers.system
        self._script = script
        self.proved: dict[Term, Expression] = {_SIZE_IS_NATURAL: register(N)}
        self._list = f"[{registers.text(register(N))}]"
        self._theorem = f"(Folds.Always.size {registers.arcs})"

    def conclusion(self, goal: Expression, disks: DiskRange, reasons: Sequence[Term]) -> str:
        """The name of a theorem that the goal holds over the range. It must follow from these proved facts."""
        bounds = [difference(register(N), constant(disks.first))]
        statement, lemma = f"From {self._registers.arcs} {disks.first}", "from"
        if disks.last is not None:
            bounds.append(difference(constant(disks.last), register(N)))
            statement, lemma = f"Between {self._registers.arcs} {disks.first} {disks.last}", "between"
        proof = f"Folds.Always.{lemma} {self._theorem} {self._argument(goal, bounds, reasons)}\n  (by decide +kernel)"
        return self._script.prove("conclusion", "", f"Folds.{statement} {self._registers.text(goal)}", proof)

    def prove(self, wanted: Iterable[Term], cores: Cores) -> bool:
        """Proves the wanted facts, with those facts of `cores` that their steps need. It fails if there are none."""
        steps: dict[Term, _Reasons] = {}
        pending = list(wanted)
        while pending:
            fact = pending.pop()
            if fact in steps or fact in self.proved:
                continue
            reasons = self._reasons_that_it_lasts(fact, cores, {*self.proved, *steps, *pending, fact})
            if reasons is None:
                return False
            steps[fact] = reasons
            pending += [reason for _, needed in reasons for reason in needed]
        if steps:
            self._write(steps)
        return True

    def _reasons_that_it_lasts(self, fact: Term, cores: Cores, taken: set[Term]) -> _Reasons | None:
        system = self._system
        if substitute(fact, system.start) is not True:
            return None
        reasons: _Reasons = []
        for values in system.values_of(system.table_letters(fact)):
            needed = cores.reasons_for(system.following(fact, values), taken)
            if needed is None:
                return None
            taken.update(needed)
            reasons.append((values, needed))
        return reasons

    def _write(self, steps: dict[Term, _Reasons]) -> None:
        """Writes the list of the facts, a theorem that each of them lasts, and the induction."""
        arcs = self._registers.arcs
        new = {fact: expression_of(fact) for fact in steps}
        names = [self._script.define("fact", "Folds.Expr", self._registers.text(fact)) for fact in new.values()]
        listed = f"[{', '.join(names)}]"
        self.proved = new | self.proved
        self._list = self._script.define("invariant", "List Folds.Expr", f"{listed} ++ {self._list}")
        theorems = []
        for name, (fact, reasons) in zip(names, steps.items(), strict=True):
            cases = []
            for values, needed in reasons:
                cases.append(f"(.known {self._argument(self._registers.following(new[fact], values), [], needed)})")
            proof = f"⟨{self._by_letters(self._system.table_letters(fact), cases)},\n  by decide +kernel⟩"
            theorems.append(self._script.prove("lasts", "", f"Folds.Lasts {arcs} {self._list} {name}", proof))
        induction = f"Folds.Always.extend (new := {listed}) {self._theorem} ⟨{', '.join(theorems)}, True.intro⟩"
        self._theorem = self._script.prove("always", "", f"Folds.Always {arcs} {self._list}", induction)

    def _argument(self, goal: Expression, bounds: Sequence[Expression], reasons: Sequence[Term]) -> str:
        conditions = dict(enumerate([negation(goal), *bounds]))
        for position, (fact, expression) in enumerate(self.proved.items(), len(conditions)):
            if fact in reasons:
                conditions[position] = expression
        return argument_against(conditions, self._registers.text)

    def _by_letters(self, letters: Sequence[Variable], cases: list[str]) -> str:
        """Joins the cases for each row of values of the letters, which are in lexicographic order."""
        if not letters:
            return cases[0]
        per_peg = len(cases) // 3
        parts = [self._by_letters(letters[1:], cases[at : at + per_peg]) for at in range(0, len(cases), per_peg)]
        return f"(.letter {self._system.letters.index(letters[0])}\n  " + "\n  ".join(parts) + ")"
