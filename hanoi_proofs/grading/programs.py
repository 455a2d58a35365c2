"""A user's solver as a command to run: a Python call, or a program in any language."""

import ast
import glob
import importlib.util
import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from hanoi_proofs.grading.calling.runner import WATCH
from hanoi_proofs.grading.folders import natural
from hanoi_proofs.grading.task import Task
from hanoi_proofs.puzzle import State

_BLANK = r"\{(n|pegs|state|stacks|from|to|to_stacks)\}"
_STRING = r"""(?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_OPERATOR = re.compile(r"[|&;<>]+|\d>&?\S*")
_START_RUNNER = """
import sys
sys.path.append(sys.argv[1])
from hanoi_proofs.grading.calling.runner import main
sys.path.pop()
main(*sys.argv[2:])
"""


@dataclass(frozen=True)
class Program:
    """`words` is a command, or else a Python file or module and a call. It and `stdin` have blanks such as `{n}`."""

    name: str
    words: tuple[str, ...]
    is_python: bool
    stdin: str
    largest_first: bool

    @property
    def blanks(self) -> set[str]:
        return {blank for text in (*self.words, self.stdin) for blank in re.findall(_BLANK, text)}

    @property
    def is_given_stacks(self) -> bool:
        return self.is_python and "{stacks}" in self.words[1]

    @property
    def files(self) -> list[Path]:
        """Those that it names."""
        names = [self.words[0], self.words[0].replace(".", "/") + ".py"] if self.is_python else self.words
        return [Path(name) for name in names if os.path.isfile(name)]  # noqa: PTH113 (a word may be too long for a path)

    @property
    def runner(self) -> list[str]:
        return [sys.executable, "-P", "-c", _START_RUNNER, str(Path(__file__).parents[2]), self.words[0]]

    def call(self, task: Task, watch: bool) -> str:
        """A blank inside quotes becomes text, and one outside them a Python value."""
        values = self._values(task)

        def fill(found: re.Match[str]) -> str:
            if found["string"]:
                return _filled(found[0], values)
            literal = json.dumps(values[found[2]])
            return f"{WATCH}({literal})" if watch and found[2] == "stacks" else literal

        return re.sub(f"{_STRING}|{_BLANK}", fill, self.words[1])

    def call_with(self, names: Mapping[str, str], constants: Collection[str], task: Task) -> str:
        """Puts these names for blanks outside quotes, and fills the `constants`. Raises `KeyError` for any other."""
        values = {blank: value for blank, value in self._values(task).items() if blank in constants}

        def fill(found: re.Match[str]) -> str:
            if found["string"]:
                return _filled(found[0], values)
            return f"({names[found[2]]})" if found[2] in names else json.dumps(values[found[2]])

        return re.sub(f"{_STRING}|{_BLANK}", fill, self.words[1])

    def command(self, task: Task, folder: Path, watch: bool) -> list[str]:
        if self.is_python:
            return [*self.runner, self.call(task, watch), str(folder)]
        return [_filled(word, self._values(task)) for word in self.words]

    def require_told(self, task: Task, every: Collection[str]) -> None:
        """Raises `ValueError` unless its blanks fit the tasks. `every` has the ends, "from" or "to", that vary."""
        self.input(task)
        for end, name, blanks in (("from", "start", ["state", "stacks"]), ("to", "goal", ["to", "to_stacks"])):
            if end in every and self.blanks.isdisjoint(blanks):
                raise ValueError(
                    f"with --{end} all, the program must be told its {name}; pass it {{{blanks[0]}}} or {{{blanks[1]}}}"
                )

    def input(self, task: Task) -> str:
        return _filled(self.stdin, self._values(task)).removesuffix("\n") + "\n"

    def _values(self, task: Task) -> dict[str, object]:
        def stacks(state: State) -> list[list[int]]:
            return [[state.size + 1 - x if self.largest_first else x for x in stack[::-1]] for stack in state.stacks]

        def name(state: State | None) -> str | int:
            if state in task.towers and state and task.first_peg is not None:
                return task.towers[state] + task.first_peg
            return str(task.towers.get(state, state)) if state else "any"

        values: dict[str, object] = {"n": task.start.size, "state": str(task.start), "stacks": stacks(task.start)}
        values |= {"pegs": task.puzzle.pegs, "from": name(task.start), "to": name(task.goal)}
        if task.goal:
            values["to_stacks"] = stacks(task.goal)
        elif "to_stacks" in self.blanks:
            raise ValueError("{to_stacks} needs one goal, and --to any has several")
        return values


def _filled(text: str, values: Mapping[str, object]) -> str:
    return re.sub(_BLANK, lambda blank: str(values[blank[1]]), text)


def each_solver(text: str) -> list[str]:
    """`class/*.py:CALL` stands for that call into each file that fits."""
    stem, colon, call = text.partition(".py:")
    files = glob.glob(f"{stem}.py", recursive=True) if colon and not Path(f"{stem}.py").exists() else []  # noqa: PTH207
    return [f"{file}:{call}" for file in sorted(files, key=natural)] or [text]


def python_call(text: str, stdin: str, largest_first: bool) -> Program:
    """Reads `FILE.py:CALL` or `MODULE:CALL`. Raises `ValueError` if that cannot be run."""
    found = re.fullmatch(r"(.*?\.py|\w+(?:\.\w+)*):(.*\S.*)", text, re.DOTALL)
    if not found:
        raise ValueError('give a file or a module, and a call, as in \'hanoi.py:hanoi({n}, "A", "C", "B")\'')
    target, call = found.groups()
    top = target.split(".")[0]
    if target.endswith(".py") and not Path(target).is_file():
        raise ValueError(f"there is no file {target!r}")
    if not (
        target.endswith(".py") or Path(top).is_dir() or Path(f"{top}.py").is_file() or importlib.util.find_spec(top)
    ):
        raise ValueError(f"there is no module {top!r}, here or among those that are installed")
    call = f"{call.strip()}({{n}})" if all(map(str.isidentifier, call.strip().split("."))) else call.strip()
    try:
        ast.parse(re.sub(_BLANK, "0", call), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"{call!r} is not a Python expression") from None
    return Program(text, (target, call), True, stdin, largest_first)


def command_line(text: str, stdin: str, largest_first: bool) -> Program:
    """Splits the words as a shell would, but no shell runs. Raises `ValueError` if there is no such program."""
    if not (words := shlex.split(text.replace("\\", "/") if os.name == "nt" else text)):
        raise ValueError("give a program, as in './hanoi {n}'")
    if operator := next(filter(_OPERATOR.fullmatch, re.sub(_STRING, "_", text).split()), None):
        raise ValueError(f"no shell runs, so {operator!r} would be an argument; quote it, or for input give --stdin")
    if not shutil.which(words[0]):
        raise ValueError(f"there is no program {words[0]!r} that can be run")
    return Program(text, tuple(words), False, stdin, largest_first)
