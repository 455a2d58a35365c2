"""State a Tower of Hanoi conjecture in a few lines of TOML, and have it proved or refuted for every n."""

from importlib import import_module
from typing import TYPE_CHECKING

from hanoi_proofs.version import __version__ as __version__

if TYPE_CHECKING:
    from hanoi_proofs.claims.loading import load_spec
    from hanoi_proofs.claims.source import SpecError
    from hanoi_proofs.computing.examinations import check_solver
    from hanoi_proofs.computing.formulas import Formula, formula
    from hanoi_proofs.computing.solutions import solve
    from hanoi_proofs.grading.lists import check
    from hanoi_proofs.prover.api import prove
    from hanoi_proofs.prover.exporting import Export
    from hanoi_proofs.prover.result import Result
    from hanoi_proofs.publish.exporting import export
    from hanoi_proofs.puzzle import Move, Puzzle, State

__all__ = [
    "Export",
    "Formula",
    "Move",
    "Puzzle",
    "Result",
    "SpecError",
    "State",
    "check",
    "check_solver",
    "export",
    "formula",
    "load_spec",
    "prove",
    "solve",
]

# Names load on first use, because pytest imports this package at the start of every run.
_HOMES = {
    "Export": "prover.exporting",
    "Formula": "computing.formulas",
    "Move": "puzzle",
    "Puzzle": "puzzle",
    "Result": "prover.result",
    "SpecError": "claims.source",
    "State": "puzzle",
    "check": "grading.lists",
    "check_solver": "computing.examinations",
    "export": "publish.exporting",
    "formula": "computing.formulas",
    "load_spec": "claims.loading",
    "prove": "prover.api",
    "solve": "computing.solutions",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
