"""Finds the file and the call of a Python solver, for the reader of Python."""

import pkgutil
import sys
from pathlib import Path

from hanoi_proofs import limits
from hanoi_proofs.grading.calling.runner import folders_of
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.task import Task
from hanoi_proofs.python.reading import DISKS_NAME, STACKS_NAME, Invocation
from hanoi_proofs.python.source import Source
from hanoi_proofs.python.trees import Access
from hanoi_proofs.python.values import Stop


def file_of(program: Program) -> Path:
    """The one file that has all the program's own code. Raises `Stop` if there is none."""
    if not program.is_python:
        raise Stop("only Python that is given with --solver is read")
    target = program.words[0]
    if target.endswith(".py"):
        return Path(target)
    path = Path(f"{target}.py")
    if "." in target or target in sys.stdlib_module_names or Path(target).exists() or not path.is_file():
        raise Stop("a module is read only if it is one file in this folder; give its file, as in FILE.py:CALL")
    return path


def code_of(program: Program) -> bytes:
    with file_of(program).open("rb") as file:
        code = file.read(limits.SPEC_BYTES + 1)
    if len(code) > limits.SPEC_BYTES:
        raise Stop(f"a file is read only if it has at most {limits.SPEC_BYTES:,} bytes")
    return code


def invocation_of(program: Program, code: bytes, task: Task, channel: Access, is_from_any_state: bool) -> Invocation:
    """Raises `Stop` if the call has a blank whose value is not followed for every n."""
    symbols = {"n": DISKS_NAME, "stacks": STACKS_NAME}
    constants = {"pegs"} | (set() if is_from_any_state else {"from"}) | {"to"}
    if any(name.encode() in code or name in program.words[1] for name in symbols.values()):
        raise Stop(f"the names {DISKS_NAME} and {STACKS_NAME} are not read")
    try:
        call = program.call_with(symbols, constants, task)
    except KeyError as error:
        raise Stop(
            f"the blank {{{error.args[0]}}} is not read here; {{n}} and {{stacks}} are, outside quotes"
        ) from None
    folders = [str(folder) for folder in folders_of(program.words[0])]
    neighbours = {module.name for module in pkgutil.iter_modules(folders)}
    try:
        source = Source(code, neighbours)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Stop("the file cannot be parsed") from None
    return Invocation(source, call, channel, gets_n_as_input=program.stdin.removesuffix("\n") == "{n}")
