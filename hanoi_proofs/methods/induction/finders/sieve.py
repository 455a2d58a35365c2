"""Finds, among candidate facts, an invariant that implies a target. It is the algorithm of Houdini, made lazy:
only a fact that the target needs, or that such a fact needs for its step, is ever checked."""

from collections.abc import Sequence
from typing import Any

from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.methods.induction import smtlib
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.samples import Samples, Values
from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.terms import And, Not, Term
from hanoi_proofs.notation.numbers import read_whole_number

_SECONDS = 2.0  # For one query. A fact that takes longer is dropped.


class Sieve:
    """Each fact holds before any disk. Use it within `deadline.limited`."""

    def __init__(self, system: System, samples: Samples, facts: Sequence[Term]) -> None:
        import z3

        self._system, self._samples, self._facts = system, samples, facts
        self._context = context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=context)
        self._solver.set("timeout", int(_SECONDS * 1000))
        self._constants = {x.name: (z3.Bool if x.is_bool else z3.Int)(x.name, context) for x in samples.registers}
        self._alive = {i: z3.Bool(f"fact{i}", context) for i in range(len(facts))}
        self._numbers = {switch.get_id(): i for i, switch in self._alive.items()}
        switches = {f"fact{i}": switch for i, switch in self._alive.items()}
        text = "".join(f"(assert (=> fact{i} {smtlib.write(fact)}))" for i, fact in enumerate(facts))
        self._solver.add(z3.parse_smt2_string(text, decls=self._constants | switches, ctx=context))
        self._hold = compile_terms(samples.registers, facts)
        self._reasons: dict[Term, list[int]] = {}

    def invariant_for(self, target: Term) -> Term | None:
        while isinstance(pending := self._why(target), list):
            needed: dict[int, None] = {}
            pending = list(pending)
            while pending and (fact := pending[-1]) in self._alive:
                pending.pop()
                if fact not in needed:
                    needed[fact] = None
                    pending += self._why_it_lasts(fact)
            if not pending and needed.keys() <= self._alive.keys():
                return And(*(self._facts[i] for i in sorted(needed)))
        return None

    def _why_it_lasts(self, fact: int) -> list[int]:
        """The facts from which it follows after a step. If there are none, it is dropped."""
        system, found = self._system, []
        for known in system.values_of(system.table_letters(self._facts[fact])):
            why = self._why(system.following(self._facts[fact], known))
            if not isinstance(why, list):
                del self._alive[fact]
                if why:  # Whatever else fails after that step is no part of an invariant either.
                    holds = self._hold(*self._samples.step(tuple(known.get(x, 0) for x in self._samples.letters))(*why))
                    self._alive = {i: switch for i, switch in self._alive.items() if holds[i]}
                return [fact]
            found += why
        return found

    def _why(self, claim: Term) -> list[int] | Values | None:
        """The facts that imply it, or else values of the registers at which it fails."""
        import z3

        if claim in self._reasons and self._alive.keys() >= set(self._reasons[claim]):
            return self._reasons[claim]
        require_time()
        solver, context = self._solver, self._context
        solver.push()
        try:
            solver.add(z3.parse_smt2_string(f"(assert {smtlib.write(Not(claim))})", decls=self._constants, ctx=context))
            switches = (z3.Ast * len(self._alive))(*(switch.ast for switch in self._alive.values()))
            answer = z3.Z3_solver_check_assumptions(context.ref(), solver.solver, len(switches), switches)
            if answer == z3.Z3_L_FALSE:
                self._reasons[claim] = [self._numbers[switch.get_id()] for switch in solver.unsat_core()]
                return self._reasons[claim]
            if answer != z3.Z3_L_TRUE:
                return None
            model = solver.model()
            return tuple(_value(model.eval(x, model_completion=True)) for x in self._constants.values())
        finally:
            solver.pop()


def _value(constant: Any) -> int:
    import z3

    if z3.is_bool(constant):
        return bool(z3.is_true(constant))
    digits = constant.as_string()
    return -read_whole_number(digits[1:]) if digits[0] == "-" else read_whole_number(digits)
