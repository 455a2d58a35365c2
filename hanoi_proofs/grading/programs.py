"""A user's solver as a command to run: a Python call, or a program in any language."""

import ast
import json
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hanoi_proofs.grading import runner
from hanoi_proofs.grading.task import Task
from hanoi_proofs.puzzle import State

_BLANK = r"\{(n|state|stacks|from|to|to_stacks)\}"
_STRING = r"""(?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_OPERATOR = re.compile(r"[|&;<>]+|\d>&?\S*")


@dataclass(frozen=True)
class Program:
    """`words` is a command; or, for Python, a file and a call. Those and `stdin` have blanks such as `{n}`."""

    name: str
    words: tuple[str, ...]
    is_python: bool
    stdin: str

    @property
    def blanks(self) -> set[str]:
        return {blank for text in (*self.words, self.stdin) for blank in re.findall(_BLANK, text)}

    def command(self, task: Task, returned: Path) -> list[str]:
        values = self._values(task)
        if not self.is_python:
            return [_filled(word, values) for word in self.words]
        return [sys.executable, "-P", runner.__file__, self.words[0], _call(self.words[1], values), str(returned)]

    def input(self, task: Task) -> str:
        return _filled(self.stdin, self._values(task)).removesuffix("\n") + "\n"

    def _values(self, task: Task) -> dict[str, object]:
        def stacks(state: State) -> list[list[int]]:
            return [list(stack[::-1]) for stack in state.stacks]

        def name(state: State | None) -> str:
            return str(task.towers.get(state, state)) if state else "any"

        values: dict[str, object] = {"n": task.start.size, "state": str(task.start), "stacks": stacks(task.start)}
        values |= {"from": name(task.start), "to": name(task.goal)}
        if task.goal:
            values["to_stacks"] = stacks(task.goal)
        elif "to_stacks" in self.blanks:
            raise ValueError("{to_stacks} needs one goal, and --to any has several")
        return values


def _filled(text: str, values: Mapping[str, object]) -> str:
    return re.sub(_BLANK, lambda blank: str(values[blank[1]]), text)


def _call(text: str, values: Mapping[str, object]) -> str:
    """A blank inside quotes becomes text, and one outside them a Python value."""
    return re.sub(
        f"{_STRING}|{_BLANK}", lambda x: _filled(x[0], values) if x["string"] else json.dumps(values[x[2]]), text
    )


def python_call(text: str, stdin: str) -> Program:
    """Reads `FILE.py:CALL`. Raises `ValueError` if that cannot be run."""
    stem, colon, call = text.partition(".py:")
    if not colon or not call.strip():
        raise ValueError('give a file and a call, as in \'hanoi.py:hanoi({n}, "A", "C", "B")\'')
    if not Path(file := f"{stem}.py").is_file():
        raise ValueError(f"there is no file {file!r}")
    call = f"{call.strip()}({{n}})" if all(map(str.isidentifier, call.strip().split("."))) else call.strip()
    try:
        ast.parse(re.sub(_BLANK, "0", call), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"{call!r} is not a Python expression") from None
    return Program(text, (file, call), True, stdin)


def command_line(text: str, stdin: str) -> Program:
    """Splits the words as a shell would, but no shell runs. Raises `ValueError` if there is no such program."""
    if not (words := shlex.split(text)):
        raise ValueError("give a program, as in './hanoi {n}'")
    if operator := next(filter(_OPERATOR.fullmatch, re.sub(_STRING, "_", text).split()), None):
        raise ValueError(f"no shell runs, so {operator!r} would be an argument; quote it, or for input give --stdin")
    if not shutil.which(words[0]):
        raise ValueError(f"there is no program {words[0]!r} that can be run")
    return Program(text, tuple(words), False, stdin)
