"""Has Lean check one exported theorem."""

import re
import tempfile
from pathlib import Path

from hanoi_proofs import progress
from hanoi_proofs.lean.project import AUDIT, theorem_files
from hanoi_proofs.lean.theorem import Exported
from hanoi_proofs.lean.toolchain import Toolchain
from hanoi_proofs.limits import OutOfReach

_EXIT_CODE_OF_AN_ERROR = 1
_LIMITS_OF_LEAN = re.compile(
    r"maximum recursion depth|deep recursion|\(deterministic\) timeout|deterministic timeout"
    r"|out of memory|excessive memory|no space left",
    re.IGNORECASE,
)


def objection_to(theorem: Exported, toolchain: Toolchain, library: Path, memory: int) -> str | None:
    """Why Lean rejects the theorem, or None if it accepts it. `library` comes from `built_library`.

    Raises `OutOfReach` if Lean crashes, meets one of its own limits or cannot read the statement, since that says
    nothing about the proof.
    """
    files = theorem_files(theorem)
    statement, proof = files
    modules = [name.removesuffix(".lean").replace("/", ".") for name in files]
    # Each step has what it does, the rejection that its failure means, and its command.
    steps = [
        ("compiling the statement", None, _compilation(statement)),
        ("checking the proof", "Lean rejects the proof", _compilation(proof)),
        ("auditing the theorem and its axioms", "the audit rejects the proof", ["lean", "--run", str(AUDIT)]),
        ("checking the proof again with leanchecker", "leanchecker rejects the proof", ["leanchecker", *modules]),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, text in files.items():
            (folder / name).parent.mkdir()
            (folder / name).write_bytes(text.encode())
        for activity, rejection, command in steps:
            progress.tell(progress.Advice(f"Lean was {activity}"))
            run = toolchain.run(command, folder, memory, activity, [library, folder])
            if run.code == 0:
                continue
            if run.code != _EXIT_CODE_OF_AN_ERROR or _LIMITS_OF_LEAN.search(run.complaint):
                raise OutOfReach(f"Lean could not finish: {run.complaint}")
            if rejection is None:
                raise OutOfReach(f"Lean cannot read the statement that this tool wrote: {run.complaint}")
            return f"{rejection}: {run.complaint}"
    return None


def _compilation(source: str) -> list[str]:
    return ["lean", source, "-o", source.removesuffix(".lean") + ".olean"]
