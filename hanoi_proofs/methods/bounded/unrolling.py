"""A Z3 solver that holds a growing chain of frames, each one step from the one before."""

import re
from collections.abc import Sequence
from itertools import product

import z3

from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.bounded.encoding import NEXT, Clause, Encoding, at, no
from hanoi_proofs.puzzle import State


class Unrolling:
    """Questions are assumptions, so what Z3 learns from one serves the next.

    A step may be idle, so frames beyond those that a question names constrain nothing.
    """

    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self.steps = 0
        frame = encoding.frame()
        self._frame = _script(frame, known=[])
        self._step = _script(encoding.step(), known=frame)
        # A context of its own: Z3 lets queries in one context affect each other.
        self._context = z3.Context()
        self._run("(set-logic QF_FD)" + self._frame.format(0))

    def learn(self, clause: Clause) -> bool:
        """Adds a clause to the steps to come, but only if Z3 proves that one step implies it."""
        self.extend(1)
        opposite = (no(x) if x == _variable(x) else _variable(x) for x in clause)
        if self.allows([literal.format(0, 1) for literal in opposite]):
            return False
        self._step += _script([clause], known=[clause])
        return True

    def extend(self, steps: int) -> None:
        for time in range(self.steps, steps):
            self._run(self._frame.format(time + 1) + self._step.format(time, time + 1))
            self.steps = time + 1

    def allows(self, assumptions: Sequence[str]) -> bool:
        """True for `sat` and False for `unsat`. Any other answer is no answer."""
        answer = self._run(f"(check-sat-assuming ({' '.join(assumptions)}))").strip()
        if answer not in ("sat", "unsat"):
            raise OutOfReach(f"Z3 answered {answer!r}: {self._run('(get-info :reason-unknown)').strip()}")
        return answer == "sat"

    def states(self, steps: int) -> list[State]:
        """The frames 0 to `steps` of the model that the last `sat` found."""
        sizes, placements = self.encoding.sizes, self.encoding.placements
        variables = (at(*index) for index in product(range(steps + 1), sizes, placements.values()))
        true = set(re.findall(r"(\w+) true", self._run(f"(get-value ({' '.join(variables)}))")))
        return [
            self.encoding.puzzle.assemble([x for d in sizes for x, i in placements.items() if at(t, d, i) in true])
            for t in range(steps + 1)
        ]

    def _run(self, script: str) -> str:
        """Z3's output. An error in the script raises `Z3Exception`."""
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), script))


def _script(clauses: list[Clause], known: list[Clause]) -> str:
    fresh = sorted(name for name in _variables(clauses) - _variables(known) if NEXT not in name)
    declarations = "".join(f"(declare-const {name} Bool)" for name in fresh)
    return declarations + "".join(f"(assert (or {' '.join(clause)}))" for clause in clauses)


def _variables(clauses: list[Clause]) -> set[str]:
    return {_variable(literal) for clause in clauses for literal in clause}


def _variable(literal: str) -> str:
    return literal.removeprefix("(not ").removesuffix(")")
