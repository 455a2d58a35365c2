"""Executable solvers. Each streams its moves; none is trusted until they have been replayed."""

from hanoi_proofs.solvers.catalogue import SOLVERS, NotCovered, Solver, solver_named

__all__ = ["SOLVERS", "NotCovered", "Solver", "solver_named"]
