"""Asks Z3 which few facts imply a formula. That only guides the search for a certificate, which Lean checks."""

from collections.abc import Container, Iterable

from hanoi_proofs.lean.invariants.expressions import expression_of
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.induction.terms import Not, Term, variables

_MILLISECONDS = 20_000


class Cores:
    """Answers questions about one collection of facts."""

    def __init__(self, facts: Iterable[Term]) -> None:
        import z3

        self._context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("timeout", _MILLISECONDS)
        self._facts = sorted(dict.fromkeys(facts), key=lambda fact: expression_of(fact).size)
        self._switches = [z3.Bool(f"fact{position}", self._context) for position in range(len(self._facts))]
        self._positions = {switch.get_id(): position for position, switch in enumerate(self._switches)}
        for position, fact in enumerate(self._facts):
            self._assert(fact, f"(declare-const fact{position} Bool)(assert (=> fact{position} {smtlib.write(fact)}))")

    def reasons_for(self, formula: Term, preferred: Container[Term] = ()) -> list[Term] | None:
        """Facts that imply the formula, none of which can be left out. It is None if all of them are not known to.

        It takes the preferred facts if it can, and after those the shortest, since each fact needs a proof.
        """
        order = sorted(range(len(self._facts)), key=lambda position: self._facts[position] not in preferred)
        self._solver.push()
        try:
            self._assert(formula, smtlib.assertion(Not(formula)))
            core = self._core(order)
            return None if core is None else [self._facts[position] for position in self._least(core, order)]
        finally:
            self._solver.pop()

    def _least(self, core: list[int], order: list[int]) -> list[int]:
        """Tries to replace the last fact of the core by earlier ones, until each fact has been found to be needed."""
        needed: list[int] = []
        while core:
            last = max(core, key=order.index)
            smaller = self._core([*order[: order.index(last)], *needed])
            if smaller is None:
                needed.append(last)
            core = [position for position in (core if smaller is None else smaller) if position not in needed]
        return needed

    def _core(self, positions: Iterable[int]) -> list[int] | None:
        import z3

        chosen = [self._switches[position].ast for position in positions]
        switches = (z3.Ast * len(chosen))(*chosen)
        answer = z3.Z3_solver_check_assumptions(self._context.ref(), self._solver.solver, len(chosen), switches)
        if answer != z3.Z3_L_FALSE:
            return None
        return [self._positions[switch.get_id()] for switch in self._solver.unsat_core()]

    def _assert(self, formula: Term, assertion: str) -> None:
        import z3

        script = smtlib.declarations(variables(formula)) + assertion
        self._solver.add(z3.parse_smt2_string(script, ctx=self._context))
