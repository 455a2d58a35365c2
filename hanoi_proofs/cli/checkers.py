"""The option `--with`, which `verify` and `cite` share."""

import shutil
from importlib.util import find_spec
from typing import TYPE_CHECKING

from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import refuse
from hanoi_proofs.methods.induction.smtlib import SOLVERS

if TYPE_CHECKING:
    from hanoi_proofs.lean.toolchain import Toolchain
    from hanoi_proofs.prover.certificates.verification import Checker

_TIMEOUT = 600.0
_LEAST_SECONDS_TO_FIND_LEAN = 5.0  # A short time-out must not make Lean seem to be missing.


def read_checker(name: str | None, timeout: float | None) -> "Checker":
    """Refuses a checker that is unknown, or is not installed."""
    from hanoi_proofs.prover.certificates.verification import Checker  # It loads the schemas, which is slow.

    seconds = options.read_options(None, None, timeout).timeout or _TIMEOUT
    if name not in (None, *SOLVERS, "mona", "lean"):
        refuse(f"--with: the checkers are {', '.join(SOLVERS)}, mona and lean")
    if name in SOLVERS and not find_spec(name):
        refuse(f"{name} is not installed", f"run: pip install {name}")
    if name == "mona" and not shutil.which("mona"):
        refuse("mona is not installed", "on Debian or Ubuntu, run: apt install mona")
    return Checker(name, seconds, _installed_lean(seconds) if name == "lean" else None)


def _installed_lean(seconds: float) -> "Toolchain":
    from hanoi_proofs.lean.toolchain import Unavailable, find_toolchain

    try:
        return find_toolchain(max(seconds, _LEAST_SECONDS_TO_FIND_LEAN))
    except Unavailable as error:
        refuse(str(error), error.hint)
