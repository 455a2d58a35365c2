"""The queries of a proof on a variant. They say what those of `obligations.py` say, in smaller pieces.

A step is asked for each value of the letters and each fact on its own, since the solvers do not finish otherwise.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.methods.induction import obligations, smtlib
from hanoi_proofs.methods.induction.obligations import Obligation
from hanoi_proofs.methods.induction.system import Run
from hanoi_proofs.methods.induction.terms import And, Eq, Not, Operation, Term, Variable, variables
from hanoi_proofs.methods.induction.variants.folds import VariantSystem

_MOST_RUNS = 3**12  # A conclusion at one n has all n steps if the letters have no more values than this.


class VariantObligations(obligations.Obligations):
    def __init__(self, system: VariantSystem) -> None:
        super().__init__(system)
        self._variant = system
        self._runs: dict[tuple[Variable, ...], Run] = {}

    def start(self, invariant: Term) -> str:
        return _query(*(Eq(x, self._variant.start[x]) for x in variables(invariant)), Not(invariant))

    def steps(self, invariant: Term) -> Iterator[Obligation]:
        system, before = self._variant, _asserted(invariant)
        groups: dict[tuple[Variable, ...], list[Term]] = defaultdict(list)
        for fact in invariant.operands if isinstance(invariant, Operation) and invariant.sign == "and" else [invariant]:
            groups[tuple(system.letters_in(fact))].append(fact)
        declared = _declared(system.cone(invariant)[0])
        for letters, facts in groups.items():
            for values in system.values_of(letters):
                known = dict(zip(letters, values, strict=True))
                queries = smtlib.in_turn([_asserted(Not(system.following(fact, known))) for fact in facts])
                case = ", ".join(f"{letter.name} = {value}" for letter, value in zip(letters, values, strict=True))
                yield Obligation(case and f" with {case}", declared + before + queries)

    def conclusion(self, goal: Term, disks: DiskRange, invariants: Sequence[Term]) -> str:
        return _query(*invariants, obligations.within(disks), Not(goal))

    def conclusion_at(self, goal: Term, n: int, invariants: Sequence[Term]) -> str:
        facts = [*invariants, self.fixed_at(n, goal, *invariants)]
        if self.is_unrolled(goal, n):
            return super().conclusion_at(goal, n, facts)
        return _query(*facts, Not(goal))

    def is_unrolled(self, goal: Term, n: int) -> bool:
        return bool(self._variant.alphabet ** (len(self._variant.cone(goal)[1]) * n) <= _MOST_RUNS)

    def fixed_at(self, n: int, *terms: Term) -> Term:
        """The values of the terms' registers that depend on no letter, which are found by running them."""
        system = self._variant
        fixed = tuple(x for x in system.cone(*terms)[0] if not system.letters_in(x))
        if fixed not in self._runs:
            self._runs[fixed] = Run(system, And(*(Eq(x, x) for x in fixed)))
        return And(*(Eq(x, value) for x, value in self._runs[fixed].registers_at(n).items()))


def _query(*facts: Term) -> str:
    return _declared(variables(*facts)) + "".join(map(_asserted, facts)) + "(check-sat)\n"


def _declared(registers: Sequence[Variable]) -> str:
    return "(set-logic QF_LIA)\n" + "".join(f"(declare-const {x.name} {smtlib.sort(x)})\n" for x in registers)


def _asserted(fact: Term) -> str:
    return f"(assert {smtlib.write(fact)})\n"
