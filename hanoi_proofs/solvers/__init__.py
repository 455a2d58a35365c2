"""Executable solvers. Each streams its moves; none is trusted until they have been replayed."""

from hanoi_proofs.solvers.catalogue import SOLVERS, NotCovered, Solver, shortest, solver_named
from hanoi_proofs.solvers.largest import covers as has_shortest

__all__ = ["SOLVERS", "NotCovered", "Solver", "has_shortest", "shortest", "solver_named"]
